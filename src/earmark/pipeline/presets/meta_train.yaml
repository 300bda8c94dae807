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
  head: {method: SoftKMeans}
audioset:
  head: {episodes: 5000}
audioset-mismatch:
  head: {episodes: 5000}
  full: &long {inputs: {start: warm_up/convnet}, method: TA+TPN+DA (temporal&channel), episodes: 20000}
  no-animal: {<<: *long, inputs: {start: warm_up/no-animal}, without: animal}
  no-music: {<<: *long, inputs: {start: warm_up/no-music}, without: music}
zhao:
  head: {}
  scratch: {method: NeighbourKMeans, inputs: {start: warm_up/scratch}}
  imagenet: {method: NeighbourKMeans, inputs: {start: warm_up/imagenet}}
  ta-tpn-da-attention: {<<: &budget {episodes: 1200, clips_per_class: 12}, inputs: {start: warm_up/attention}, method: TA+TPN+DA (temporal&channel)}
  ta-tpn-da-attention-10way: {<<: &ten {<<: *budget, ways: 10, episodes: 600}, inputs: {start: warm_up/attention}, method: TA+TPN+DA (temporal&channel)}
  matchingnet: {<<: *budget, inputs: {start: warm_up/plain}, method: MatchingNet}
  relationnet: {<<: *budget, inputs: {start: warm_up/plain}, method: RelationNet}
  similarity: {<<: *budget, inputs: {start: warm_up/plain}, method: SimilarityEmbeddingNet}
  protonet: {<<: *budget, inputs: {start: warm_up/plain}, method: ProtoNet}
  protonet-as: {<<: *budget, inputs: {start: warm_up/plain}, method: ProtoNet+AS}
  tpn: {<<: *budget, inputs: {start: warm_up/plain}, method: TPN}
  protonet-da: {<<: *budget, inputs: {start: warm_up/da}, method: ProtoNet+DA}
  ta-protonet: {<<: *budget, inputs: {start: warm_up/plain}, method: TA+ProtoNet}
  ta-protonet-10way: {<<: *ten, inputs: {start: warm_up/plain}, method: TA+ProtoNet}
  ta-protonet-da: {<<: *budget, inputs: {start: warm_up/da}, method: TA+ProtoNet+DA}
  ta-protonet-da-10way: {<<: *ten, inputs: {start: warm_up/da}, method: TA+ProtoNet+DA}
  ta-protonet-da-attention: {<<: *budget, inputs: {start: warm_up/attention}, method: TA+ProtoNet+DA (temporal&channel)}
  ta-protonet-da-attention-10way: {<<: *ten, inputs: {start: warm_up/attention}, method: TA+ProtoNet+DA (temporal&channel)}
  tpn-da: {<<: *budget, inputs: {start: warm_up/da}, method: TPN+DA}
  ta-tpn: {<<: *budget, inputs: {start: warm_up/plain}, method: TA+TPN}
  ta-tpn-10way: {<<: *ten, inputs: {start: warm_up/plain}, method: TA+TPN}
  ta-tpn-da: {<<: *budget, inputs: {start: warm_up/da}, method: TA+TPN+DA}
  ta-tpn-da-10way: {<<: *ten, inputs: {start: warm_up/da}, method: TA+TPN+DA}
  ta-tpn-da-attention-noisy: {<<: *budget, inputs: {start: warm_up/attention-noisy}, method: TA+TPN+DA (temporal&channel), noisy: true}
  ta-tpn-da-attention-10way-noisy: {<<: *ten, inputs: {start: warm_up/attention-noisy}, method: TA+TPN+DA (temporal&channel), noisy: true}
  matchingnet-noisy: {<<: *budget, inputs: {start: warm_up/plain-noisy}, method: MatchingNet, noisy: true}
  relationnet-noisy: {<<: *budget, inputs: {start: warm_up/plain-noisy}, method: RelationNet, noisy: true}
  similarity-noisy: {<<: *budget, inputs: {start: warm_up/plain-noisy}, method: SimilarityEmbeddingNet, noisy: true}
  protonet-noisy: {<<: *budget, inputs: {start: warm_up/plain-noisy}, method: ProtoNet, noisy: true}
  protonet-as-noisy: {<<: *budget, inputs: {start: warm_up/plain-noisy}, method: ProtoNet+AS, noisy: true}
  tpn-noisy: {<<: *budget, inputs: {start: warm_up/plain-noisy}, method: TPN, noisy: true}
  protonet-da-noisy: {<<: *budget, inputs: {start: warm_up/da-noisy}, method: ProtoNet+DA, noisy: true}
  ta-protonet-noisy: {<<: *budget, inputs: {start: warm_up/plain-noisy}, method: TA+ProtoNet, noisy: true}
  ta-protonet-10way-noisy: {<<: *ten, inputs: {start: warm_up/plain-noisy}, method: TA+ProtoNet, noisy: true}
  ta-protonet-da-noisy: {<<: *budget, inputs: {start: warm_up/da-noisy}, method: TA+ProtoNet+DA, noisy: true}
  ta-protonet-da-10way-noisy: {<<: *ten, inputs: {start: warm_up/da-noisy}, method: TA+ProtoNet+DA, noisy: true}
  ta-protonet-da-attention-noisy: {<<: *budget, inputs: {start: warm_up/attention-noisy}, method: TA+ProtoNet+DA (temporal&channel), noisy: true}
  ta-protonet-da-attention-10way-noisy: {<<: *ten, inputs: {start: warm_up/attention-noisy}, method: TA+ProtoNet+DA (temporal&channel), noisy: true}
  tpn-da-noisy: {<<: *budget, inputs: {start: warm_up/da-noisy}, method: TPN+DA, noisy: true}
  ta-tpn-noisy: {<<: *budget, inputs: {start: warm_up/plain-noisy}, method: TA+TPN, noisy: true}
  ta-tpn-10way-noisy: {<<: *ten, inputs: {start: warm_up/plain-noisy}, method: TA+TPN, noisy: true}
  ta-tpn-da-noisy: {<<: *budget, inputs: {start: warm_up/da-noisy}, method: TA+TPN+DA, noisy: true}
  ta-tpn-da-10way-noisy: {<<: *ten, inputs: {start: warm_up/da-noisy}, method: TA+TPN+DA, noisy: true}
  ta-tpn-da-attention-no-animal: {<<: *budget, inputs: {start: warm_up/attention-no-animal}, method: TA+TPN+DA (temporal&channel), without: animal}
  ta-tpn-da-no-animal: {<<: *budget, inputs: {start: warm_up/da-no-animal}, method: TA+TPN+DA, without: animal}
  ta-tpn-no-animal: {<<: *budget, inputs: {start: warm_up/plain-no-animal}, method: TA+TPN, without: animal}
  tpn-da-no-animal: {<<: *budget, inputs: {start: warm_up/da-no-animal}, method: TPN+DA, without: animal}
  ta-protonet-da-attention-no-animal: {<<: *budget, inputs: {start: warm_up/attention-no-animal}, method: TA+ProtoNet+DA (temporal&channel), without: animal}
  ta-protonet-da-no-animal: {<<: *budget, inputs: {start: warm_up/da-no-animal}, method: TA+ProtoNet+DA, without: animal}
  ta-protonet-no-animal: {<<: *budget, inputs: {start: warm_up/plain-no-animal}, method: TA+ProtoNet, without: animal}
  protonet-da-no-animal: {<<: *budget, inputs: {start: warm_up/da-no-animal}, method: ProtoNet+DA, without: animal}
  tpn-no-animal: {<<: *budget, inputs: {start: warm_up/plain-no-animal}, method: TPN, without: animal}
  protonet-as-no-animal: {<<: *budget, inputs: {start: warm_up/plain-no-animal}, method: ProtoNet+AS, without: animal}
  protonet-no-animal: {<<: *budget, inputs: {start: warm_up/plain-no-animal}, method: ProtoNet, without: animal}
  ta-tpn-da-attention-seed1: {<<: *budget, inputs: {start: warm_up/attention-seed1}, method: TA+TPN+DA (temporal&channel), repeat: 1}
  ta-tpn-da-attention-10way-seed1: {<<: *ten, inputs: {start: warm_up/attention-seed1}, method: TA+TPN+DA (temporal&channel), repeat: 1}
  tpn-seed1: {<<: *budget, inputs: {start: warm_up/plain-seed1}, method: TPN, repeat: 1}
  protonet-seed1: {<<: *budget, inputs: {start: warm_up/plain-seed1}, method: ProtoNet, repeat: 1}
  ta-tpn-da-attention-seed2: {<<: *budget, inputs: {start: warm_up/attention-seed2}, method: TA+TPN+DA (temporal&channel), repeat: 2}
  ta-tpn-da-attention-10way-seed2: {<<: *ten, inputs: {start: warm_up/attention-seed2}, method: TA+TPN+DA (temporal&channel), repeat: 2}
  tpn-seed2: {<<: *budget, inputs: {start: warm_up/plain-seed2}, method: TPN, repeat: 2}
  protonet-seed2: {<<: *budget, inputs: {start: warm_up/plain-seed2}, method: ProtoNet, repeat: 2}
  orderfreeta-tpn-da-attention: {<<: *budget, inputs: {start: warm_up/attention}, method: OrderFreeTA+TPN+DA (temporal&channel)}
  ta-tpn-da-attention-noisy-seed1: {<<: *budget, inputs: {start: warm_up/attention-noisy-seed1}, method: TA+TPN+DA (temporal&channel), noisy: true, repeat: 1}
  ta-tpn-da-attention-10way-noisy-seed1: {<<: *ten, inputs: {start: warm_up/attention-noisy-seed1}, method: TA+TPN+DA (temporal&channel), noisy: true, repeat: 1}
  tpn-noisy-seed1: {<<: *budget, inputs: {start: warm_up/plain-noisy-seed1}, method: TPN, noisy: true, repeat: 1}
  protonet-noisy-seed1: {<<: *budget, inputs: {start: warm_up/plain-noisy-seed1}, method: ProtoNet, noisy: true, repeat: 1}
  ta-tpn-da-attention-noisy-seed2: {<<: *budget, inputs: {start: warm_up/attention-noisy-seed2}, method: TA+TPN+DA (temporal&channel), noisy: true, repeat: 2}
  ta-tpn-da-attention-10way-noisy-seed2: {<<: *ten, inputs: {start: warm_up/attention-noisy-seed2}, method: TA+TPN+DA (temporal&channel), noisy: true, repeat: 2}
  tpn-noisy-seed2: {<<: *budget, inputs: {start: warm_up/plain-noisy-seed2}, method: TPN, noisy: true, repeat: 2}
  protonet-noisy-seed2: {<<: *budget, inputs: {start: warm_up/plain-noisy-seed2}, method: ProtoNet, noisy: true, repeat: 2}
