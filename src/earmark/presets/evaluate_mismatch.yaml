demo:
  recordings: 8
