demo:
  recordings: 8
release:
  recordings: 16
