demo:
  episodes: 100
  recordings: 8
