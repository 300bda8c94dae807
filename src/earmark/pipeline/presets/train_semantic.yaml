demo:
  steps: 20
  patches: 16
  sources: {generated: 16, recorded: 14, words: 2, melodies: 1, calls: 2}
esc50:
  steps: 60
  patches: 32
  sources: {generated: 64, recorded: 14, words: 2, melodies: 1, calls: 2}
release:
  inputs: {start: null}
  # Google's 8-bit YAMNet, from the test data of github.com/tensorflow/tflite-support
  yamnet: data/yamnet.tflite
  steps: 1200
  kept: 0.65
  patches: 32
  sources: {generated: 256, recorded: 14, words: 2, melodies: 1, calls: 2}
audioset:
  steps: 40000
  sources: {clips: 10000, generated: 2048, recorded: 14, words: 2, melodies: 1, calls: 2}
