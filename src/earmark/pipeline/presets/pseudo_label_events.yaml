demo: {clips: 96}
esc50: {}
release:
  inputs: {teacher: null}
  yamnet: data/yamnet.tflite
audioset: {clips: 20000}
