demo: {}
esc50: &esc50
  source: https://github.com/karolpiczak/ESC-50/archive/master.zip
zhao:
  <<: *esc50
  backgrounds: data/scenes
  domains: {music: data/instruments}
audioset:
  source: data/audioset
  skip_unreadable: true
  partition: {validation: 0, test: 0}
audioset-mismatch:
  source: data/audioset
  skip_unreadable: true
  partition: {train: 99, validation: 21, test: 21}
