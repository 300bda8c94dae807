demo:
  steps: 80
  scenes: 6
  rivals: 3
  network: {channels: [8, 8, 16], width: 48, dimensions: 32}
  sources: {generated: 16}
esc50:
  steps: 300
  scenes: 8
  sources: {generated: 128}
release:
  steps: 9000
  scenes: 8
  sources: {generated: 1024}
  optimiser: {learning_rate: 0.003, warm_up: 0.03, weight_decay: 0.05, muon: true}
audioset:
  steps: 100000
  sources: {clips: 10000, generated: 4096}
