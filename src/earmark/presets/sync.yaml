demo: {}
esc50: &esc50
  source: https://github.com/karolpiczak/ESC-50/archive/master.zip
release:
  <<: *esc50
  unlabelled: data/unlabelled
  speech: data/speech
  # ESC-50's held-out classes, and ringtones, by their names in the Berklee library and Sonic Pi
  leave_out: ["*alarm*", "*engine*", "*motor*", "*glassbreak*", "*glass_break*", "*breath*", "*dog*", "*mooo*",
    "*fire_long*", "*church*", "*thunder[0-9]*", "*storm*", "*plane_*", "*vacuum*", "*_phone*", "*misc_crow*", "*animal*"]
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
