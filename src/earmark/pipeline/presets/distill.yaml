demo:
  kd: &demo
    architecture: {width: 0.25, depth: 0.1, channels: 128}
    recipe:
      epochs: 4
      batch_size: 16
      seconds: 0.63
      augmentation: {mixup: 0.1, gain_db: 6, masks: 1}
      optimiser: {learning_rate: 0.01}
      validations: 2
  plain: {<<: *demo, inputs: {teacher: null}}

esc50:
  kd: &esc50
    imagenet: timm/mobilenetv2_100.ra_in1k
    recipe:
      epochs: 16
      batch_size: 32
      seconds: 1.91
      augmentation: {mixup: 0.2}
      optimiser: {learning_rate: 0.002}
      validations: 3
  plain: {<<: *esc50, inputs: {teacher: null}}

audioset:
  kd: {}
  plain: {inputs: {teacher: null}}

release:
  kd: {skip: true}
