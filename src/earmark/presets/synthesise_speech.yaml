release:
  voices: {en_US-john-medium: 1400, en_US-ljspeech-medium: 1400, en_GB-cori-high: 400, espeak: 700,
    flite-slt: 600, flite-rms: 700, flite-awb: 700, flite-kal16: 400}
