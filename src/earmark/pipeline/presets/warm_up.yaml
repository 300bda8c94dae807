demo:
  convnet: {encoder: {channels: [16, 16, 16], attention: true}, without: animal, steps: 60, batch: 32, optimiser: {learning_rate: 0.01}}
esc50:
  convnet: &narrow {encoder: {channels: [32, 32, 32], attention: true}, steps: 300, batch: 32, optimiser: {learning_rate: 0.005}}
  no-animal: {<<: *narrow, without: animal, steps: 200}
release:
  convnet: {skip: true}
audioset:
  convnet: &long {encoder: {attention: true}, mixup: true, steps: 20000, batch: 256}
audioset-mismatch:
  convnet: *long
  no-animal: {<<: *long, without: animal}
  no-music: {<<: *long, without: music}
zhao:
  scratch:
    encoder: {backbone: deep, channels: [32, 64, 128, 256, 512], pools: [4, 2, 2, 2, 1], fft: 1024, hop: 250}
    frames: 128
    augment: true
    variants: [higher, lower]
    steps: 3000
    batch: 64
    optimiser: {learning_rate: 0.006, weight_decay: 0.05, muon: true}
  imagenet:
    encoder: {backbone: mobilenetv2_100, fft: 1024, hop: 200}
    frames: 160
    augment: true
    steps: 1600
    batch: 32
    optimiser: {learning_rate: 0.0015, weight_decay: 0.05}
    imagenet: timm/mobilenetv2_100.ra_in1k
  # Narrower than the paper's ConvNet, and five times as quick.
  plain: &plain {encoder: &quick {channels: [32, 64, 128]}, frames: 80, steps: 3600, batch: 32, optimiser: {learning_rate: 0.004}}
  da: &da {<<: *plain, mixup: true}
  attention: &attention {<<: *da, encoder: {<<: *quick, attention: true}}
  plain-noisy: {<<: *plain, noisy: true}
  da-noisy: {<<: *da, noisy: true}
  attention-noisy: {<<: *attention, noisy: true}
  plain-no-animal: {<<: *plain, without: animal}
  da-no-animal: {<<: *da, without: animal}
  attention-no-animal: {<<: *attention, without: animal}
  plain-seed1: {<<: *plain, repeat: 1}
  attention-seed1: {<<: *attention, repeat: 1}
  plain-seed2: {<<: *plain, repeat: 2}
  attention-seed2: {<<: *attention, repeat: 2}
  plain-noisy-seed1: {<<: *plain, noisy: true, repeat: 1}
  attention-noisy-seed1: {<<: *attention, noisy: true, repeat: 1}
  plain-noisy-seed2: {<<: *plain, noisy: true, repeat: 2}
  attention-noisy-seed2: {<<: *attention, noisy: true, repeat: 2}
