demo:
  fine_tuning: {steps: 10}
  steps: 80
  episodes: 8
  block: 10
  passes: 4
  locator_steps: 80
  calibration: 24
  longest: 1.6
  generated: 10
  network: {width: 32}
  optimiser: {learning_rate: 0.008, warm_up: 0.1, weight_decay: 0.05, max_gradient_norm: 1, muon: true}
esc50:
  steps: 800
  episodes: 16
  locator_steps: 200
  calibration: 300
  longest: 4
  generated: 120
release:
  # From scratch, on a GPU, set `episodes` to 384.
  steps: 8000
  episodes: 48
  block: 16
  calibration: 4000
  locator_steps: 800
  least_takes: 3
  # A longer fine-tuning on batches this small memorises the recorded sounds.
  fine_tuning: {steps: 96, learning_rate: 0.00025, encoder: true}
  generated: 700
audioset:
  steps: 100000
  generated: 4000
