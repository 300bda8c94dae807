demo:
  command: earmark preset demo && dvc repro
  episodes: 100
  recordings: 4
esc50:
  command: earmark preset esc50 && dvc repro
release:
  command: earmark preset release && dvc repro package
