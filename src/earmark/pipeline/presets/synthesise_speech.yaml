release:
  voices: {en_US-john-medium: 600, en_US-ljspeech-medium: 600, en_GB-cori-high: 100, espeak: 400,
    flite-slt: 300, flite-rms: 350, flite-awb: 350, flite-kal16: 250}
