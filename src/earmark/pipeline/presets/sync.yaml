demo: {}
esc50: &esc50
  # By commit, with no checksum: GitHub does not promise the same bytes for an archive that it generates.
  source: https://github.com/karolpiczak/ESC-50/archive/33c8ce9eb2cf0b1c2f8bcf322eb349b6be34dbb6.zip
release:
  source: data/objects
  licence: CC BY 3.0
  partition:
    validation: [balloon, camera, rubber_band, tape, theremin]
    test: [bottle, chain, guitar, marbles, whistle]
    holdout: 0.05
    min_clips: 10
  unlabelled: data/unlabelled
  speech: data/speech
  # ESC-50's held-out classes, and ringtones, by their names in the Berklee library and Sonic Pi
  leave_out: ["*alarm*", "*engine*", "*motor*", "*glassbreak*", "*glass_break*", "*breath*", "*dog*", "*mooo*",
    "*fire_*", "*church*", "*thunder*", "*storm*", "*plane_*", "*vacuum*", "*_phone*", "*misc_crow*", "*animal*"]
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
