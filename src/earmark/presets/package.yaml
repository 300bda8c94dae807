demo:
  command: earmark preset demo && dvc repro
  episodes: 100
  recordings: 4
esc50:
  command: earmark preset esc50 && dvc repro
release:
  command: earmark preset release && dvc repro package
  credits:
    - >-
      ESC-50 is by K. J. Piczak (ACM Multimedia 2015) from clips by Freesound users:
      github.com/karolpiczak/ESC-50. Its licence makes this model non-commercial.
    - >-
      The semantic network is fine-tuned from Google's YAMNet (Apache-2.0), which was trained on AudioSet:
      the 8-bit LiteRT file in github.com/tensorflow/tflite-support at dd3362e.
    - >-
      Made-up words were spoken by eSpeak NG and by the Piper voices en_US-john-medium and
      en_US-ljspeech-medium (huggingface.co/rhasspy/piper-voices). No part of them is in the model's files.
