demo:
  convnet: {encoder: {channels: 16, attention: true}, without: animal, steps: 60, batch: 32, optimiser: {learning_rate: 0.01}}
esc50:
  convnet: &narrow {encoder: {channels: 32, attention: true}, steps: 300, batch: 32, optimiser: {learning_rate: 0.005}}
  no-animal: {<<: *narrow, without: animal, steps: 200}
release:
  convnet: {<<: *narrow, without: animal}
audioset:
  convnet: &long {encoder: {attention: true}, steps: 20000, batch: 256}
audioset-mismatch:
  convnet: *long
  no-animal: {<<: *long, without: animal}
  no-music: {<<: *long, without: music}
