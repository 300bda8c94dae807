demo: {clips: 64, steps: 120, hidden: 64}
esc50: {}
audioset: {clips: 10000, steps: 20000}
