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
zhao:
  scratch:
    encoder: {backbone: resnet18, fft: 1024, hop: 500}
    augment: true
    steps: 4000
    batch: 128
    optimiser: {learning_rate: 0.003, weight_decay: 0.05}
  imagenet:
    encoder: {backbone: resnet18, fft: 1024, hop: 500}
    augment: true
    steps: 1500
    batch: 128
    optimiser: {learning_rate: 0.002, weight_decay: 0.05}
    imagenet: timm/resnet18.a1_in1k
  attention: {encoder: {attention: true}, steps: 600}
  plain: {steps: 600}
  attention-noisy: {encoder: {attention: true}, steps: 600, noisy: true}
  plain-noisy: {steps: 600, noisy: true}
  attention-no-animal: {encoder: {attention: true}, steps: 600, without: animal}
  plain-no-animal: {steps: 600, without: animal}
  attention-seed1: {encoder: {attention: true}, steps: 600, repeat: 1}
  plain-seed1: {steps: 600, repeat: 1}
  attention-seed2: {encoder: {attention: true}, steps: 600, repeat: 2}
  plain-seed2: {steps: 600, repeat: 2}
  attention-noisy-seed1: {encoder: {attention: true}, steps: 600, noisy: true, repeat: 1}
  plain-noisy-seed1: {steps: 600, noisy: true, repeat: 1}
  attention-noisy-seed2: {encoder: {attention: true}, steps: 600, noisy: true, repeat: 2}
  plain-noisy-seed2: {steps: 600, noisy: true, repeat: 2}
