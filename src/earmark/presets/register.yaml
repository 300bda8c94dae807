demo:
  limits: {episodes: 100, recordings: 8}
