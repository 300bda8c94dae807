demo:
  limits: {episodes: 100, recordings: 8}
release:
  limits: {recordings: 32}
