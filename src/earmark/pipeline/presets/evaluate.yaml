demo:
  recordings: 20
  few_shot: {episodes: 40, curve: 5}
  sequences: {sequences: 4, recordings: 3, repetitions: 1, ablated: 1, delta: {clips: 32, steps: 20}}
esc50:
  sequences: {sequences: 20, recordings: 5, repetitions: 2, ablated: 1, delta: {clips: 128, steps: 400}}
release:
  recordings: 48
  few_shot: {episodes: 200}
  sequence_embeddings: []
