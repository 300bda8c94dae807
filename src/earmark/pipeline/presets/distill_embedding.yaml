demo:
  steps: 20
  scenes: 4
  network: {channels: [8, 8, 16], width: 32}
  sources: {generated: 20}
esc50:
  steps: 300
  scenes: 10
  sources: {generated: 120}
release:
  speech_teacher: openai/whisper-tiny
  steps: 2300
  scenes: 160
  sources: {generated: 1500, recorded: 5, words: 3, melodies: 1.5, calls: 1.5}
audioset:
  speech_teacher: openai/whisper-tiny
  steps: 100000
  sources: {generated: 4000, recorded: 5, words: 3, melodies: 1.5, calls: 1.5}
