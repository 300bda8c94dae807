demo:
  recipe:
    epochs: 2
    batch_size: 16
    seconds: 0.95
    augmentation: {mixup: 0.1, gain_db: 6, masks: 1}
    optimiser: {learning_rate: 0.003}
    validations: 2
esc50:
  recipe:
    epochs: 4
    batch_size: 32
    seconds: 1.91
    augmentation: {mixup: 0.2}
    optimiser: {learning_rate: 0.0005}
    validations: 2
release: {skip: true}
