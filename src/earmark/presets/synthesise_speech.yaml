release:
  voices: {en_US-john-medium: 900, en_US-ljspeech-medium: 500, espeak: 900}
