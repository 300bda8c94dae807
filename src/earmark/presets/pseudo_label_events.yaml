demo: {clips: 96}
esc50: {}
release:
  inputs: {teacher: null}
  yamnet: data/yamnet.tflite
  labelled: false
audioset: {clips: 20000}
