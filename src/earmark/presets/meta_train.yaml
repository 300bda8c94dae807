# `head` is the task that `register` serves.
demo:
  head: {episodes: 30}
  full: &demo {inputs: {start: warm_up/convnet}, method: TA+TPN+DA (temporal&channel), episodes: 15, clips_per_class: 10}
  no-animal: {<<: *demo, without: animal}
esc50:
  head: {}
  strong-protonet: {inputs: {start: train_strong}, method: TA+ProtoNet+DA, episodes: 200}
  strong-tpn: {inputs: {start: train_strong}, method: TPN, episodes: 200}
  full: &brief {inputs: {start: warm_up/convnet}, method: TA+TPN+DA (temporal&channel), episodes: 40}
  no-animal: {<<: *brief, inputs: {start: warm_up/no-animal}, without: animal}
release:
  head: {}
  no-animal: {<<: *brief, without: animal}
audioset:
  head: {episodes: 5000}
audioset-mismatch:
  head: {episodes: 5000}
  full: &long {inputs: {start: warm_up/convnet}, method: TA+TPN+DA (temporal&channel), episodes: 20000}
  no-animal: {<<: *long, inputs: {start: warm_up/no-animal}, without: animal}
  no-music: {<<: *long, inputs: {start: warm_up/no-music}, without: music}
