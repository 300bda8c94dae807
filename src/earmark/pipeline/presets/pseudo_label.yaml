# On a CPU's budget MobileNetV2-L is both the better-trained teacher and the cheaper one to ask.
esc50:
  inputs: {teacher: train_teacher/large}
audioset:
  batch_size: 2048
release: {skip: true}
