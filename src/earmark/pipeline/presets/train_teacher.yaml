demo:
  reference:
    architecture: {family: resnet, width: 0.125, depth: 0.1, channels: 128}
    recipe: &demo
      epochs: 4
      batch_size: 16
      seconds: 0.63
      augmentation: {mixup: 0.1, gain_db: 6, masks: 1}
      optimiser: {learning_rate: 0.005}
      validations: 2
  large:
    architecture: {width: 0.35, depth: 0.1, channels: 192}
    recipe: {<<: *demo, epochs: 5, optimiser: {learning_rate: 0.01}}

# Crops stop 10 ms short of a multiple of 320 ms, so that no layer computes a column for one spare frame.
esc50:
  reference:
    imagenet: timm/resnet50.a1_in1k
    recipe:
      epochs: 3
      batch_size: 16
      seconds: 1.27
      augmentation: {mixup: 0.2}
      optimiser: {learning_rate: 0.001}
      validations: 1
      validation_clips: 100
  large:
    architecture: &large {width: 1.4, channels: 1500}
    imagenet: timm/mobilenetv2_100.ra_in1k
    recipe:
      epochs: 12
      batch_size: 32
      seconds: 1.91
      augmentation: {mixup: 0.2}
      optimiser: {learning_rate: 0.002}
      validations: 2

audioset:
  reference: {}
  large:
    architecture: *large

release:
  reference: {skip: true}
  large: {skip: true}
