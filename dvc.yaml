# Written by `earmark render` from the stage graph and params.yaml. Edits here are overwritten.
stages:
  sync:
    cmd: earmark stage sync --output artifacts/sync
    params:
    - seed
    - sync
    deps:
    - src/earmark/audio/boxes.py
    - src/earmark/audio/decode.py
    - src/earmark/audio/excerpts.py
    - src/earmark/audio/feed.py
    - src/earmark/audio/find.py
    - src/earmark/audio/headers.py
    - src/earmark/audio/mel.py
    - src/earmark/audio/mix.py
    - src/earmark/audio/parts.py
    - src/earmark/audio/recording.py
    - src/earmark/audio/track.py
    - src/earmark/corpora/assignments.py
    - src/earmark/corpora/build.py
    - src/earmark/corpora/clips.py
    - src/earmark/corpora/corpus.py
    - src/earmark/corpora/cuts.py
    - src/earmark/corpora/demo.py
    - src/earmark/corpora/duplicates.py
    - src/earmark/corpora/extras.py
    - src/earmark/corpora/grouping.py
    - src/earmark/corpora/index.py
    - src/earmark/corpora/layouts/audioset.py
    - src/earmark/corpora/layouts/esc50.py
    - src/earmark/corpora/layouts/folders.py
    - src/earmark/corpora/layouts/fsd50k.py
    - src/earmark/corpora/layouts/hierarchy.py
    - src/earmark/corpora/layouts/manifest.py
    - src/earmark/corpora/layouts/recognise.py
    - src/earmark/corpora/layouts/recordings.py
    - src/earmark/corpora/listing.py
    - src/earmark/corpora/partition.py
    - src/earmark/corpora/plan.py
    - src/earmark/corpora/shards.py
    - src/earmark/corpora/sources/archive.py
    - src/earmark/corpora/sources/download.py
    - src/earmark/corpora/sources/locate.py
    - src/earmark/corpora/sources/s3.py
    - src/earmark/corpora/sources/tree.py
    - src/earmark/corpora/sources/versioned.py
    - src/earmark/corpora/tables.py
    - src/earmark/digests.py
    - src/earmark/errors.py
    - src/earmark/files.py
    - src/earmark/job.py
    - src/earmark/labels/columns.py
    - src/earmark/labels/event.py
    - src/earmark/labels/jsonl.py
    - src/earmark/labels/pairing.py
    - src/earmark/labels/read.py
    - src/earmark/labels/table.py
    - src/earmark/progress.py
    - src/earmark/runtime/threads.py
    - src/earmark/settings.py
    - src/earmark/stages/contract.py
    - src/earmark/stages/sync.py
    outs:
    - artifacts/sync:
        persist: true
  synthesise_speech:
    cmd: earmark stage synthesise_speech --output artifacts/synthesise_speech
    params:
    - seed
    - synthesise_speech
    deps:
    - src/earmark/audio/boxes.py
    - src/earmark/audio/decode.py
    - src/earmark/audio/feed.py
    - src/earmark/audio/headers.py
    - src/earmark/audio/mel.py
    - src/earmark/audio/mix.py
    - src/earmark/audio/parts.py
    - src/earmark/audio/recording.py
    - src/earmark/audio/track.py
    - src/earmark/errors.py
    - src/earmark/files.py
    - src/earmark/job.py
    - src/earmark/progress.py
    - src/earmark/settings.py
    - src/earmark/stages/contract.py
    - src/earmark/stages/synthesise_speech.py
    - src/earmark/synthesis/levels.py
    - src/earmark/synthesis/speech.py
    - src/earmark/synthesis/takes.py
    - src/earmark/synthesis/words.py
    outs:
    - artifacts/synthesise_speech
  train_teacher-reference:
    cmd: earmark stage train_teacher/reference --input corpus=artifacts/sync --output artifacts/train_teacher/reference
    params:
    - seed
    - train_teacher.reference
    deps:
    - artifacts/sync
    - src/earmark/audio/mel.py
    - src/earmark/corpora/clips.py
    - src/earmark/corpora/corpus.py
    - src/earmark/corpora/index.py
    - src/earmark/corpora/lineage.py
    - src/earmark/errors.py
    - src/earmark/evaluation/tagging.py
    - src/earmark/files.py
    - src/earmark/job.py
    - src/earmark/models/backbones.py
    - src/earmark/models/checkpoint.py
    - src/earmark/models/external.py
    - src/earmark/models/frontend.py
    - src/earmark/models/tagger.py
    - src/earmark/models/teacher.py
    - src/earmark/progress.py
    - src/earmark/settings.py
    - src/earmark/stages/contract.py
    - src/earmark/stages/train_teacher.py
    - src/earmark/training/augment.py
    - src/earmark/training/batches.py
    - src/earmark/training/hardware.py
    - src/earmark/training/loop.py
    - src/earmark/training/muon.py
    - src/earmark/training/recipe.py
    - src/earmark/training/resume.py
    - src/earmark/training/tagging.py
    outs:
    - artifacts/train_teacher/reference
  train_teacher-large:
    cmd: earmark stage train_teacher/large --input corpus=artifacts/sync --output artifacts/train_teacher/large
    params:
    - seed
    - train_teacher.large
    deps:
    - artifacts/sync
    - src/earmark/audio/mel.py
    - src/earmark/corpora/clips.py
    - src/earmark/corpora/corpus.py
    - src/earmark/corpora/index.py
    - src/earmark/corpora/lineage.py
    - src/earmark/errors.py
    - src/earmark/evaluation/tagging.py
    - src/earmark/files.py
    - src/earmark/job.py
    - src/earmark/models/backbones.py
    - src/earmark/models/checkpoint.py
    - src/earmark/models/external.py
    - src/earmark/models/frontend.py
    - src/earmark/models/tagger.py
    - src/earmark/models/teacher.py
    - src/earmark/progress.py
    - src/earmark/settings.py
    - src/earmark/stages/contract.py
    - src/earmark/stages/train_teacher.py
    - src/earmark/training/augment.py
    - src/earmark/training/batches.py
    - src/earmark/training/hardware.py
    - src/earmark/training/loop.py
    - src/earmark/training/muon.py
    - src/earmark/training/recipe.py
    - src/earmark/training/resume.py
    - src/earmark/training/tagging.py
    outs:
    - artifacts/train_teacher/large
  distill-kd:
    cmd: earmark stage distill/kd --input corpus=artifacts/sync --input 'teacher=artifacts/${distill.kd.inputs.teacher}'
      --output artifacts/distill/kd
    params:
    - seed
    - distill.kd
    deps:
    - artifacts/sync
    - artifacts/${distill.kd.inputs.teacher}
    - src/earmark/audio/mel.py
    - src/earmark/corpora/clips.py
    - src/earmark/corpora/corpus.py
    - src/earmark/corpora/index.py
    - src/earmark/corpora/lineage.py
    - src/earmark/errors.py
    - src/earmark/evaluation/tagging.py
    - src/earmark/files.py
    - src/earmark/job.py
    - src/earmark/models/backbones.py
    - src/earmark/models/checkpoint.py
    - src/earmark/models/external.py
    - src/earmark/models/frontend.py
    - src/earmark/models/tagger.py
    - src/earmark/models/teacher.py
    - src/earmark/progress.py
    - src/earmark/settings.py
    - src/earmark/stages/contract.py
    - src/earmark/stages/distill.py
    - src/earmark/training/augment.py
    - src/earmark/training/batches.py
    - src/earmark/training/hardware.py
    - src/earmark/training/loop.py
    - src/earmark/training/muon.py
    - src/earmark/training/recipe.py
    - src/earmark/training/resume.py
    - src/earmark/training/tagging.py
    outs:
    - artifacts/distill/kd
  distill-plain:
    cmd: earmark stage distill/plain --input corpus=artifacts/sync --output artifacts/distill/plain
    params:
    - seed
    - distill.plain
    deps:
    - artifacts/sync
    - src/earmark/audio/mel.py
    - src/earmark/corpora/clips.py
    - src/earmark/corpora/corpus.py
    - src/earmark/corpora/index.py
    - src/earmark/corpora/lineage.py
    - src/earmark/errors.py
    - src/earmark/evaluation/tagging.py
    - src/earmark/files.py
    - src/earmark/job.py
    - src/earmark/models/backbones.py
    - src/earmark/models/checkpoint.py
    - src/earmark/models/external.py
    - src/earmark/models/frontend.py
    - src/earmark/models/tagger.py
    - src/earmark/models/teacher.py
    - src/earmark/progress.py
    - src/earmark/settings.py
    - src/earmark/stages/contract.py
    - src/earmark/stages/distill.py
    - src/earmark/training/augment.py
    - src/earmark/training/batches.py
    - src/earmark/training/hardware.py
    - src/earmark/training/loop.py
    - src/earmark/training/muon.py
    - src/earmark/training/recipe.py
    - src/earmark/training/resume.py
    - src/earmark/training/tagging.py
    outs:
    - artifacts/distill/plain
  pseudo_label:
    cmd: earmark stage pseudo_label --input corpus=artifacts/sync --input 'teacher=artifacts/${pseudo_label.inputs.teacher}'
      --output artifacts/pseudo_label
    params:
    - seed
    - pseudo_label
    deps:
    - artifacts/sync
    - artifacts/${pseudo_label.inputs.teacher}
    - src/earmark/audio/mel.py
    - src/earmark/corpora/clips.py
    - src/earmark/corpora/corpus.py
    - src/earmark/corpora/index.py
    - src/earmark/corpora/lineage.py
    - src/earmark/errors.py
    - src/earmark/files.py
    - src/earmark/job.py
    - src/earmark/models/backbones.py
    - src/earmark/models/checkpoint.py
    - src/earmark/models/external.py
    - src/earmark/models/frontend.py
    - src/earmark/models/tagger.py
    - src/earmark/models/teacher.py
    - src/earmark/progress.py
    - src/earmark/settings.py
    - src/earmark/stages/contract.py
    - src/earmark/stages/pseudo_label.py
    - src/earmark/training/hardware.py
    - src/earmark/training/pseudo_labels.py
    outs:
    - artifacts/pseudo_label
  train_strong:
    cmd: earmark stage train_strong --input corpus=artifacts/sync --input 'student=artifacts/${train_strong.inputs.student}'
      --input labels=artifacts/pseudo_label --output artifacts/train_strong
    params:
    - seed
    - train_strong
    deps:
    - artifacts/sync
    - artifacts/${train_strong.inputs.student}
    - artifacts/pseudo_label
    - src/earmark/audio/mel.py
    - src/earmark/corpora/clips.py
    - src/earmark/corpora/corpus.py
    - src/earmark/corpora/index.py
    - src/earmark/corpora/lineage.py
    - src/earmark/errors.py
    - src/earmark/evaluation/tagging.py
    - src/earmark/files.py
    - src/earmark/job.py
    - src/earmark/models/backbones.py
    - src/earmark/models/checkpoint.py
    - src/earmark/models/external.py
    - src/earmark/models/frontend.py
    - src/earmark/models/tagger.py
    - src/earmark/models/teacher.py
    - src/earmark/progress.py
    - src/earmark/settings.py
    - src/earmark/stages/contract.py
    - src/earmark/stages/train_strong.py
    - src/earmark/training/augment.py
    - src/earmark/training/batches.py
    - src/earmark/training/hardware.py
    - src/earmark/training/loop.py
    - src/earmark/training/muon.py
    - src/earmark/training/pseudo_labels.py
    - src/earmark/training/recipe.py
    - src/earmark/training/resume.py
    - src/earmark/training/tagging.py
    outs:
    - artifacts/train_strong
  pseudo_label_events:
    cmd: earmark stage pseudo_label_events --input corpus=artifacts/sync --input 'teacher=artifacts/${pseudo_label_events.inputs.teacher}'
      --output artifacts/pseudo_label_events
    params:
    - seed
    - pseudo_label_events
    deps:
    - artifacts/sync
    - artifacts/${pseudo_label_events.inputs.teacher}
    - src/earmark/audio/boxes.py
    - src/earmark/audio/decode.py
    - src/earmark/audio/feed.py
    - src/earmark/audio/headers.py
    - src/earmark/audio/mel.py
    - src/earmark/audio/mix.py
    - src/earmark/audio/parts.py
    - src/earmark/audio/recording.py
    - src/earmark/audio/track.py
    - src/earmark/corpora/clips.py
    - src/earmark/corpora/corpus.py
    - src/earmark/corpora/index.py
    - src/earmark/corpora/lineage.py
    - src/earmark/errors.py
    - src/earmark/files.py
    - src/earmark/job.py
    - src/earmark/models/backbones.py
    - src/earmark/models/checkpoint.py
    - src/earmark/models/frontend.py
    - src/earmark/models/semantic.py
    - src/earmark/models/tagger.py
    - src/earmark/models/yamnet.py
    - src/earmark/progress.py
    - src/earmark/runtime/timing.py
    - src/earmark/settings.py
    - src/earmark/stages/contract.py
    - src/earmark/stages/pseudo_label_events.py
    - src/earmark/synthesis/backgrounds.py
    - src/earmark/synthesis/bank.py
    - src/earmark/synthesis/calls.py
    - src/earmark/synthesis/draw.py
    - src/earmark/synthesis/drones.py
    - src/earmark/synthesis/filters.py
    - src/earmark/synthesis/kinds.py
    - src/earmark/synthesis/levels.py
    - src/earmark/synthesis/melodies.py
    - src/earmark/synthesis/phrases.py
    - src/earmark/synthesis/rooms.py
    - src/earmark/synthesis/scenes.py
    - src/earmark/synthesis/takes.py
    - src/earmark/synthesis/words.py
    - src/earmark/training/events.py
    - src/earmark/training/hardware.py
    - src/earmark/training/studio.py
    outs:
    - artifacts/pseudo_label_events
  distill_embedding:
    cmd: earmark stage distill_embedding --input corpus=artifacts/sync --input speech=artifacts/synthesise_speech
      --input events=artifacts/pseudo_label_events --output artifacts/distill_embedding
    params:
    - seed
    - distill_embedding
    deps:
    - artifacts/sync
    - artifacts/synthesise_speech
    - artifacts/pseudo_label_events
    - src/earmark/audio/boxes.py
    - src/earmark/audio/decode.py
    - src/earmark/audio/feed.py
    - src/earmark/audio/headers.py
    - src/earmark/audio/mel.py
    - src/earmark/audio/mix.py
    - src/earmark/audio/parts.py
    - src/earmark/audio/recording.py
    - src/earmark/audio/track.py
    - src/earmark/corpora/clips.py
    - src/earmark/corpora/corpus.py
    - src/earmark/corpora/index.py
    - src/earmark/corpora/lineage.py
    - src/earmark/errors.py
    - src/earmark/files.py
    - src/earmark/job.py
    - src/earmark/models/backbones.py
    - src/earmark/models/checkpoint.py
    - src/earmark/models/embedding.py
    - src/earmark/models/external.py
    - src/earmark/models/frontend.py
    - src/earmark/models/layers.py
    - src/earmark/models/semantic.py
    - src/earmark/models/speech_teacher.py
    - src/earmark/models/tagger.py
    - src/earmark/models/yamnet.py
    - src/earmark/progress.py
    - src/earmark/runtime/timing.py
    - src/earmark/settings.py
    - src/earmark/stages/contract.py
    - src/earmark/stages/distill_embedding.py
    - src/earmark/synthesis/backgrounds.py
    - src/earmark/synthesis/bank.py
    - src/earmark/synthesis/calls.py
    - src/earmark/synthesis/draw.py
    - src/earmark/synthesis/drones.py
    - src/earmark/synthesis/filters.py
    - src/earmark/synthesis/kinds.py
    - src/earmark/synthesis/levels.py
    - src/earmark/synthesis/melodies.py
    - src/earmark/synthesis/phrases.py
    - src/earmark/synthesis/rooms.py
    - src/earmark/synthesis/scenes.py
    - src/earmark/synthesis/takes.py
    - src/earmark/synthesis/words.py
    - src/earmark/training/embedding.py
    - src/earmark/training/events.py
    - src/earmark/training/hardware.py
    - src/earmark/training/loop.py
    - src/earmark/training/muon.py
    - src/earmark/training/resume.py
    - src/earmark/training/studio.py
    outs:
    - artifacts/distill_embedding
  meta_train_detector:
    cmd: earmark stage meta_train_detector --input corpus=artifacts/sync --input speech=artifacts/synthesise_speech
      --input events=artifacts/pseudo_label_events --input embedding=artifacts/distill_embedding --output artifacts/meta_train_detector
    params:
    - seed
    - meta_train_detector
    deps:
    - artifacts/sync
    - artifacts/synthesise_speech
    - artifacts/pseudo_label_events
    - artifacts/distill_embedding
    - src/earmark/audio/boxes.py
    - src/earmark/audio/decode.py
    - src/earmark/audio/feed.py
    - src/earmark/audio/headers.py
    - src/earmark/audio/mel.py
    - src/earmark/audio/mix.py
    - src/earmark/audio/parts.py
    - src/earmark/audio/recording.py
    - src/earmark/audio/track.py
    - src/earmark/corpora/clips.py
    - src/earmark/corpora/corpus.py
    - src/earmark/corpora/index.py
    - src/earmark/corpora/lineage.py
    - src/earmark/detection/example.py
    - src/earmark/detection/peaks.py
    - src/earmark/detection/spectrogram.py
    - src/earmark/errors.py
    - src/earmark/files.py
    - src/earmark/job.py
    - src/earmark/models/backbones.py
    - src/earmark/models/checkpoint.py
    - src/earmark/models/detector.py
    - src/earmark/models/embedding.py
    - src/earmark/models/frontend.py
    - src/earmark/models/layers.py
    - src/earmark/models/locator.py
    - src/earmark/models/semantic.py
    - src/earmark/models/tagger.py
    - src/earmark/models/yamnet.py
    - src/earmark/progress.py
    - src/earmark/runtime/timing.py
    - src/earmark/runtime/vectors.py
    - src/earmark/settings.py
    - src/earmark/stages/contract.py
    - src/earmark/stages/meta_train_detector.py
    - src/earmark/synthesis/acoustics.py
    - src/earmark/synthesis/backgrounds.py
    - src/earmark/synthesis/bank.py
    - src/earmark/synthesis/calls.py
    - src/earmark/synthesis/draw.py
    - src/earmark/synthesis/drones.py
    - src/earmark/synthesis/episodes.py
    - src/earmark/synthesis/filters.py
    - src/earmark/synthesis/kinds.py
    - src/earmark/synthesis/levels.py
    - src/earmark/synthesis/melodies.py
    - src/earmark/synthesis/phrases.py
    - src/earmark/synthesis/rooms.py
    - src/earmark/synthesis/scenes.py
    - src/earmark/synthesis/takes.py
    - src/earmark/synthesis/tracks.py
    - src/earmark/synthesis/words.py
    - src/earmark/training/calibration.py
    - src/earmark/training/detector.py
    - src/earmark/training/episodes.py
    - src/earmark/training/events.py
    - src/earmark/training/hardware.py
    - src/earmark/training/loop.py
    - src/earmark/training/muon.py
    - src/earmark/training/resume.py
    - src/earmark/training/studio.py
    outs:
    - artifacts/meta_train_detector
  train_semantic:
    cmd: earmark stage train_semantic --input corpus=artifacts/sync --input speech=artifacts/synthesise_speech --input
      'start=artifacts/${train_semantic.inputs.start}' --output artifacts/train_semantic
    params:
    - seed
    - train_semantic
    deps:
    - artifacts/sync
    - artifacts/synthesise_speech
    - artifacts/${train_semantic.inputs.start}
    - src/earmark/audio/boxes.py
    - src/earmark/audio/decode.py
    - src/earmark/audio/feed.py
    - src/earmark/audio/headers.py
    - src/earmark/audio/mel.py
    - src/earmark/audio/mix.py
    - src/earmark/audio/parts.py
    - src/earmark/audio/recording.py
    - src/earmark/audio/track.py
    - src/earmark/corpora/clips.py
    - src/earmark/corpora/corpus.py
    - src/earmark/corpora/index.py
    - src/earmark/corpora/lineage.py
    - src/earmark/errors.py
    - src/earmark/files.py
    - src/earmark/job.py
    - src/earmark/models/backbones.py
    - src/earmark/models/checkpoint.py
    - src/earmark/models/frontend.py
    - src/earmark/models/semantic.py
    - src/earmark/models/tagger.py
    - src/earmark/models/yamnet.py
    - src/earmark/progress.py
    - src/earmark/runtime/timing.py
    - src/earmark/settings.py
    - src/earmark/stages/contract.py
    - src/earmark/stages/train_semantic.py
    - src/earmark/synthesis/backgrounds.py
    - src/earmark/synthesis/bank.py
    - src/earmark/synthesis/calls.py
    - src/earmark/synthesis/draw.py
    - src/earmark/synthesis/drones.py
    - src/earmark/synthesis/filters.py
    - src/earmark/synthesis/kinds.py
    - src/earmark/synthesis/levels.py
    - src/earmark/synthesis/melodies.py
    - src/earmark/synthesis/phrases.py
    - src/earmark/synthesis/rooms.py
    - src/earmark/synthesis/scenes.py
    - src/earmark/synthesis/takes.py
    - src/earmark/synthesis/words.py
    - src/earmark/training/hardware.py
    - src/earmark/training/loop.py
    - src/earmark/training/muon.py
    - src/earmark/training/resume.py
    - src/earmark/training/semantic.py
    - src/earmark/training/studio.py
    outs:
    - artifacts/train_semantic
  train_delta:
    cmd: earmark stage train_delta --input corpus=artifacts/sync --input embedding=artifacts/train_semantic --output
      artifacts/train_delta
    params:
    - seed
    - train_delta
    deps:
    - artifacts/sync
    - artifacts/train_semantic
    - src/earmark/audio/mel.py
    - src/earmark/corpora/clips.py
    - src/earmark/corpora/corpus.py
    - src/earmark/corpora/index.py
    - src/earmark/corpora/lineage.py
    - src/earmark/errors.py
    - src/earmark/files.py
    - src/earmark/job.py
    - src/earmark/models/backbones.py
    - src/earmark/models/checkpoint.py
    - src/earmark/models/delta.py
    - src/earmark/models/export.py
    - src/earmark/models/frontend.py
    - src/earmark/models/semantic.py
    - src/earmark/models/tagger.py
    - src/earmark/models/yamnet.py
    - src/earmark/progress.py
    - src/earmark/runtime/timing.py
    - src/earmark/settings.py
    - src/earmark/stages/contract.py
    - src/earmark/stages/train_delta.py
    - src/earmark/synthesis/draw.py
    - src/earmark/synthesis/filters.py
    - src/earmark/synthesis/rooms.py
    - src/earmark/training/delta.py
    - src/earmark/training/hardware.py
    - src/earmark/training/loop.py
    - src/earmark/training/muon.py
    - src/earmark/training/resume.py
    outs:
    - artifacts/train_delta
  warm_up-convnet:
    cmd: earmark stage warm_up/convnet --input corpus=artifacts/sync --output artifacts/warm_up/convnet
    params:
    - seed
    - warm_up.convnet
    deps:
    - artifacts/sync
    - src/earmark/audio/mel.py
    - src/earmark/corpora/clips.py
    - src/earmark/corpora/corpus.py
    - src/earmark/corpora/index.py
    - src/earmark/corpora/lineage.py
    - src/earmark/errors.py
    - src/earmark/fewshot/bank.py
    - src/earmark/fewshot/episodes.py
    - src/earmark/fewshot/mixup.py
    - src/earmark/files.py
    - src/earmark/job.py
    - src/earmark/models/attention.py
    - src/earmark/models/backbones.py
    - src/earmark/models/checkpoint.py
    - src/earmark/models/convnet.py
    - src/earmark/models/encoder.py
    - src/earmark/models/first_block.py
    - src/earmark/models/log_mel.py
    - src/earmark/models/tagger.py
    - src/earmark/progress.py
    - src/earmark/settings.py
    - src/earmark/stages/contract.py
    - src/earmark/stages/warm_up.py
    - src/earmark/training/hardware.py
    - src/earmark/training/loop.py
    - src/earmark/training/muon.py
    - src/earmark/training/resume.py
    - src/earmark/training/variations.py
    - src/earmark/training/warm_up.py
    outs:
    - artifacts/warm_up/convnet
  meta_train-head:
    cmd: earmark stage meta_train/head --input corpus=artifacts/sync --input 'start=artifacts/${meta_train.head.inputs.start}'
      --output artifacts/meta_train/head
    params:
    - seed
    - meta_train.head
    deps:
    - artifacts/sync
    - artifacts/${meta_train.head.inputs.start}
    - src/earmark/audio/mel.py
    - src/earmark/corpora/clips.py
    - src/earmark/corpora/corpus.py
    - src/earmark/corpora/index.py
    - src/earmark/corpora/lineage.py
    - src/earmark/errors.py
    - src/earmark/fewshot/adaptive.py
    - src/earmark/fewshot/bank.py
    - src/earmark/fewshot/episodes.py
    - src/earmark/fewshot/learner.py
    - src/earmark/fewshot/method.py
    - src/earmark/fewshot/methods/attentional.py
    - src/earmark/fewshot/methods/matching.py
    - src/earmark/fewshot/methods/neighbour_kmeans.py
    - src/earmark/fewshot/methods/protonet.py
    - src/earmark/fewshot/methods/relation.py
    - src/earmark/fewshot/methods/similarity.py
    - src/earmark/fewshot/methods/soft_kmeans.py
    - src/earmark/fewshot/methods/tpn.py
    - src/earmark/fewshot/mixup.py
    - src/earmark/fewshot/recipe.py
    - src/earmark/fewshot/solver.py
    - src/earmark/fewshot/start.py
    - src/earmark/files.py
    - src/earmark/job.py
    - src/earmark/models/attention.py
    - src/earmark/models/backbones.py
    - src/earmark/models/checkpoint.py
    - src/earmark/models/convnet.py
    - src/earmark/models/encoder.py
    - src/earmark/models/first_block.py
    - src/earmark/models/frontend.py
    - src/earmark/models/log_mel.py
    - src/earmark/models/semantic.py
    - src/earmark/models/tagger.py
    - src/earmark/models/yamnet.py
    - src/earmark/progress.py
    - src/earmark/runtime/timing.py
    - src/earmark/settings.py
    - src/earmark/stages/contract.py
    - src/earmark/stages/meta_train.py
    - src/earmark/training/episodic.py
    - src/earmark/training/hardware.py
    - src/earmark/training/loop.py
    - src/earmark/training/muon.py
    - src/earmark/training/resume.py
    outs:
    - artifacts/meta_train/head
  meta_train-full:
    cmd: earmark stage meta_train/full --input corpus=artifacts/sync --input 'start=artifacts/${meta_train.full.inputs.start}'
      --output artifacts/meta_train/full
    params:
    - seed
    - meta_train.full
    deps:
    - artifacts/sync
    - artifacts/${meta_train.full.inputs.start}
    - src/earmark/audio/mel.py
    - src/earmark/corpora/clips.py
    - src/earmark/corpora/corpus.py
    - src/earmark/corpora/index.py
    - src/earmark/corpora/lineage.py
    - src/earmark/errors.py
    - src/earmark/fewshot/adaptive.py
    - src/earmark/fewshot/bank.py
    - src/earmark/fewshot/episodes.py
    - src/earmark/fewshot/learner.py
    - src/earmark/fewshot/method.py
    - src/earmark/fewshot/methods/attentional.py
    - src/earmark/fewshot/methods/matching.py
    - src/earmark/fewshot/methods/neighbour_kmeans.py
    - src/earmark/fewshot/methods/protonet.py
    - src/earmark/fewshot/methods/relation.py
    - src/earmark/fewshot/methods/similarity.py
    - src/earmark/fewshot/methods/soft_kmeans.py
    - src/earmark/fewshot/methods/tpn.py
    - src/earmark/fewshot/mixup.py
    - src/earmark/fewshot/recipe.py
    - src/earmark/fewshot/solver.py
    - src/earmark/fewshot/start.py
    - src/earmark/files.py
    - src/earmark/job.py
    - src/earmark/models/attention.py
    - src/earmark/models/backbones.py
    - src/earmark/models/checkpoint.py
    - src/earmark/models/convnet.py
    - src/earmark/models/encoder.py
    - src/earmark/models/first_block.py
    - src/earmark/models/frontend.py
    - src/earmark/models/log_mel.py
    - src/earmark/models/semantic.py
    - src/earmark/models/tagger.py
    - src/earmark/models/yamnet.py
    - src/earmark/progress.py
    - src/earmark/runtime/timing.py
    - src/earmark/settings.py
    - src/earmark/stages/contract.py
    - src/earmark/stages/meta_train.py
    - src/earmark/training/episodic.py
    - src/earmark/training/hardware.py
    - src/earmark/training/loop.py
    - src/earmark/training/muon.py
    - src/earmark/training/resume.py
    outs:
    - artifacts/meta_train/full
  meta_train-no-animal:
    cmd: earmark stage meta_train/no-animal --input corpus=artifacts/sync --input 'start=artifacts/${meta_train.no-animal.inputs.start}'
      --output artifacts/meta_train/no-animal
    params:
    - seed
    - meta_train.no-animal
    deps:
    - artifacts/sync
    - artifacts/${meta_train.no-animal.inputs.start}
    - src/earmark/audio/mel.py
    - src/earmark/corpora/clips.py
    - src/earmark/corpora/corpus.py
    - src/earmark/corpora/index.py
    - src/earmark/corpora/lineage.py
    - src/earmark/errors.py
    - src/earmark/fewshot/adaptive.py
    - src/earmark/fewshot/bank.py
    - src/earmark/fewshot/episodes.py
    - src/earmark/fewshot/learner.py
    - src/earmark/fewshot/method.py
    - src/earmark/fewshot/methods/attentional.py
    - src/earmark/fewshot/methods/matching.py
    - src/earmark/fewshot/methods/neighbour_kmeans.py
    - src/earmark/fewshot/methods/protonet.py
    - src/earmark/fewshot/methods/relation.py
    - src/earmark/fewshot/methods/similarity.py
    - src/earmark/fewshot/methods/soft_kmeans.py
    - src/earmark/fewshot/methods/tpn.py
    - src/earmark/fewshot/mixup.py
    - src/earmark/fewshot/recipe.py
    - src/earmark/fewshot/solver.py
    - src/earmark/fewshot/start.py
    - src/earmark/files.py
    - src/earmark/job.py
    - src/earmark/models/attention.py
    - src/earmark/models/backbones.py
    - src/earmark/models/checkpoint.py
    - src/earmark/models/convnet.py
    - src/earmark/models/encoder.py
    - src/earmark/models/first_block.py
    - src/earmark/models/frontend.py
    - src/earmark/models/log_mel.py
    - src/earmark/models/semantic.py
    - src/earmark/models/tagger.py
    - src/earmark/models/yamnet.py
    - src/earmark/progress.py
    - src/earmark/runtime/timing.py
    - src/earmark/settings.py
    - src/earmark/stages/contract.py
    - src/earmark/stages/meta_train.py
    - src/earmark/training/episodic.py
    - src/earmark/training/hardware.py
    - src/earmark/training/loop.py
    - src/earmark/training/muon.py
    - src/earmark/training/resume.py
    outs:
    - artifacts/meta_train/no-animal
  evaluate:
    cmd: earmark stage evaluate --input corpus=artifacts/sync --input taggers=artifacts/train_teacher/reference
      --input taggers=artifacts/train_teacher/large --input taggers=artifacts/distill/kd --input taggers=artifacts/distill/plain
      --input taggers=artifacts/train_strong --input learners=artifacts/meta_train/head --input learners=artifacts/meta_train/full
      --input learners=artifacts/meta_train/no-animal --output artifacts/evaluate
    params:
    - seed
    - evaluate
    deps:
    - artifacts/sync
    - artifacts/train_teacher/reference
    - artifacts/train_teacher/large
    - artifacts/distill/kd
    - artifacts/distill/plain
    - artifacts/train_strong
    - artifacts/meta_train/head
    - artifacts/meta_train/full
    - artifacts/meta_train/no-animal
    - src/earmark/audio/boxes.py
    - src/earmark/audio/decode.py
    - src/earmark/audio/feed.py
    - src/earmark/audio/headers.py
    - src/earmark/audio/mel.py
    - src/earmark/audio/mix.py
    - src/earmark/audio/parts.py
    - src/earmark/audio/recording.py
    - src/earmark/audio/track.py
    - src/earmark/corpora/clips.py
    - src/earmark/corpora/corpus.py
    - src/earmark/corpora/index.py
    - src/earmark/corpora/lineage.py
    - src/earmark/detection/example.py
    - src/earmark/detection/margin/augmentation.py
    - src/earmark/detection/margin/classifier.py
    - src/earmark/detection/margin/curation.py
    - src/earmark/detection/margin/frames.py
    - src/earmark/detection/margin/loss.py
    - src/earmark/detection/margin/network.py
    - src/earmark/detection/matcher.py
    - src/earmark/detection/peaks.py
    - src/earmark/errors.py
    - src/earmark/evaluation/fewshot.py
    - src/earmark/evaluation/intervals.py
    - src/earmark/evaluation/recordings.py
    - src/earmark/evaluation/sequences.py
    - src/earmark/evaluation/subject.py
    - src/earmark/evaluation/tagging.py
    - src/earmark/fewshot/adaptive.py
    - src/earmark/fewshot/bank.py
    - src/earmark/fewshot/episodes.py
    - src/earmark/fewshot/learner.py
    - src/earmark/fewshot/method.py
    - src/earmark/fewshot/methods/attentional.py
    - src/earmark/fewshot/methods/matching.py
    - src/earmark/fewshot/methods/neighbour_kmeans.py
    - src/earmark/fewshot/methods/protonet.py
    - src/earmark/fewshot/methods/relation.py
    - src/earmark/fewshot/methods/similarity.py
    - src/earmark/fewshot/methods/soft_kmeans.py
    - src/earmark/fewshot/methods/tpn.py
    - src/earmark/fewshot/recipe.py
    - src/earmark/fewshot/solver.py
    - src/earmark/fewshot/start.py
    - src/earmark/files.py
    - src/earmark/job.py
    - src/earmark/models/attention.py
    - src/earmark/models/backbones.py
    - src/earmark/models/checkpoint.py
    - src/earmark/models/convnet.py
    - src/earmark/models/delta.py
    - src/earmark/models/encoder.py
    - src/earmark/models/external.py
    - src/earmark/models/first_block.py
    - src/earmark/models/frontend.py
    - src/earmark/models/log_mel.py
    - src/earmark/models/semantic.py
    - src/earmark/models/tagger.py
    - src/earmark/models/teacher.py
    - src/earmark/models/yamnet.py
    - src/earmark/progress.py
    - src/earmark/runtime/blocks.py
    - src/earmark/runtime/model.py
    - src/earmark/runtime/threads.py
    - src/earmark/runtime/timing.py
    - src/earmark/runtime/vectors.py
    - src/earmark/settings.py
    - src/earmark/stages/contract.py
    - src/earmark/stages/evaluate.py
    - src/earmark/synthesis/draw.py
    - src/earmark/synthesis/filters.py
    - src/earmark/synthesis/levels.py
    - src/earmark/synthesis/rooms.py
    - src/earmark/training/delta.py
    - src/earmark/training/hardware.py
    - src/earmark/training/loop.py
    - src/earmark/training/muon.py
    - src/earmark/training/resume.py
    outs:
    - artifacts/evaluate
  evaluate_mismatch:
    cmd: earmark stage evaluate_mismatch --input corpus=artifacts/sync --input learners=artifacts/meta_train/head
      --input learners=artifacts/meta_train/full --input learners=artifacts/meta_train/no-animal --output artifacts/evaluate_mismatch
    params:
    - seed
    - evaluate_mismatch
    deps:
    - artifacts/sync
    - artifacts/meta_train/head
    - artifacts/meta_train/full
    - artifacts/meta_train/no-animal
    - src/earmark/audio/mel.py
    - src/earmark/corpora/clips.py
    - src/earmark/corpora/corpus.py
    - src/earmark/corpora/index.py
    - src/earmark/corpora/lineage.py
    - src/earmark/errors.py
    - src/earmark/evaluation/fewshot.py
    - src/earmark/evaluation/intervals.py
    - src/earmark/evaluation/mismatch.py
    - src/earmark/evaluation/subject.py
    - src/earmark/fewshot/adaptive.py
    - src/earmark/fewshot/bank.py
    - src/earmark/fewshot/episodes.py
    - src/earmark/fewshot/learner.py
    - src/earmark/fewshot/method.py
    - src/earmark/fewshot/methods/attentional.py
    - src/earmark/fewshot/methods/matching.py
    - src/earmark/fewshot/methods/neighbour_kmeans.py
    - src/earmark/fewshot/methods/protonet.py
    - src/earmark/fewshot/methods/relation.py
    - src/earmark/fewshot/methods/similarity.py
    - src/earmark/fewshot/methods/soft_kmeans.py
    - src/earmark/fewshot/methods/tpn.py
    - src/earmark/fewshot/recipe.py
    - src/earmark/fewshot/solver.py
    - src/earmark/fewshot/start.py
    - src/earmark/files.py
    - src/earmark/job.py
    - src/earmark/models/attention.py
    - src/earmark/models/backbones.py
    - src/earmark/models/checkpoint.py
    - src/earmark/models/convnet.py
    - src/earmark/models/encoder.py
    - src/earmark/models/first_block.py
    - src/earmark/models/frontend.py
    - src/earmark/models/log_mel.py
    - src/earmark/models/semantic.py
    - src/earmark/models/tagger.py
    - src/earmark/models/yamnet.py
    - src/earmark/progress.py
    - src/earmark/runtime/timing.py
    - src/earmark/settings.py
    - src/earmark/stages/contract.py
    - src/earmark/stages/evaluate_mismatch.py
    - src/earmark/training/hardware.py
    outs:
    - artifacts/evaluate_mismatch
  package:
    cmd: earmark stage package --input corpus=artifacts/sync --input detector=artifacts/meta_train_detector --input
      semantic=artifacts/train_semantic --input delta=artifacts/train_delta --input 'head=artifacts/${package.inputs.head}'
      --output artifacts/package
    params:
    - seed
    - package
    deps:
    - artifacts/sync
    - artifacts/meta_train_detector
    - artifacts/train_semantic
    - artifacts/train_delta
    - artifacts/${package.inputs.head}
    - src/earmark/audio/boxes.py
    - src/earmark/audio/decode.py
    - src/earmark/audio/excerpts.py
    - src/earmark/audio/feed.py
    - src/earmark/audio/find.py
    - src/earmark/audio/headers.py
    - src/earmark/audio/mel.py
    - src/earmark/audio/mix.py
    - src/earmark/audio/parts.py
    - src/earmark/audio/recording.py
    - src/earmark/audio/source.py
    - src/earmark/audio/track.py
    - src/earmark/classification/head.py
    - src/earmark/corpora/clips.py
    - src/earmark/corpora/corpus.py
    - src/earmark/corpora/index.py
    - src/earmark/corpora/lineage.py
    - src/earmark/detection/band.py
    - src/earmark/detection/detector.py
    - src/earmark/detection/enrol.py
    - src/earmark/detection/example.py
    - src/earmark/detection/intake.py
    - src/earmark/detection/learned.py
    - src/earmark/detection/margin/augmentation.py
    - src/earmark/detection/margin/classifier.py
    - src/earmark/detection/margin/curation.py
    - src/earmark/detection/margin/frames.py
    - src/earmark/detection/margin/loss.py
    - src/earmark/detection/margin/method.py
    - src/earmark/detection/margin/network.py
    - src/earmark/detection/margin/search.py
    - src/earmark/detection/matcher.py
    - src/earmark/detection/methods.py
    - src/earmark/detection/peaks.py
    - src/earmark/detection/scan.py
    - src/earmark/detection/search.py
    - src/earmark/detection/spectrogram.py
    - src/earmark/detection/storage.py
    - src/earmark/detection/support.py
    - src/earmark/digests.py
    - src/earmark/errors.py
    - src/earmark/evaluation/intervals.py
    - src/earmark/fewshot/adaptive.py
    - src/earmark/fewshot/export.py
    - src/earmark/fewshot/learner.py
    - src/earmark/fewshot/method.py
    - src/earmark/fewshot/methods/attentional.py
    - src/earmark/fewshot/methods/matching.py
    - src/earmark/fewshot/methods/neighbour_kmeans.py
    - src/earmark/fewshot/methods/protonet.py
    - src/earmark/fewshot/methods/relation.py
    - src/earmark/fewshot/methods/similarity.py
    - src/earmark/fewshot/methods/soft_kmeans.py
    - src/earmark/fewshot/methods/tpn.py
    - src/earmark/fewshot/recipe.py
    - src/earmark/files.py
    - src/earmark/job.py
    - src/earmark/labels/event.py
    - src/earmark/labels/matching.py
    - src/earmark/labels/scoring.py
    - src/earmark/models/attention.py
    - src/earmark/models/backbones.py
    - src/earmark/models/checkpoint.py
    - src/earmark/models/convnet.py
    - src/earmark/models/detector.py
    - src/earmark/models/embedding.py
    - src/earmark/models/encoder.py
    - src/earmark/models/export.py
    - src/earmark/models/export_detector.py
    - src/earmark/models/first_block.py
    - src/earmark/models/layers.py
    - src/earmark/models/locator.py
    - src/earmark/models/log_mel.py
    - src/earmark/models/semantic.py
    - src/earmark/models/tagger.py
    - src/earmark/models/yamnet.py
    - src/earmark/progress.py
    - src/earmark/registry/assemble.py
    - src/earmark/registry/card.py
    - src/earmark/registry/gate.py
    - src/earmark/registry/tasks.py
    - src/earmark/registry/trials.py
    - src/earmark/runtime/blocks.py
    - src/earmark/runtime/model.py
    - src/earmark/runtime/threads.py
    - src/earmark/runtime/timing.py
    - src/earmark/runtime/vectors.py
    - src/earmark/settings.py
    - src/earmark/stages/contract.py
    - src/earmark/stages/package.py
    outs:
    - artifacts/package
  register:
    cmd: earmark stage register --input corpus=artifacts/sync --input model=artifacts/package --output artifacts/register
    params:
    - seed
    - register
    deps:
    - artifacts/sync
    - artifacts/package
    - src/earmark/audio/boxes.py
    - src/earmark/audio/decode.py
    - src/earmark/audio/excerpts.py
    - src/earmark/audio/feed.py
    - src/earmark/audio/find.py
    - src/earmark/audio/headers.py
    - src/earmark/audio/mel.py
    - src/earmark/audio/mix.py
    - src/earmark/audio/parts.py
    - src/earmark/audio/recording.py
    - src/earmark/audio/source.py
    - src/earmark/audio/track.py
    - src/earmark/classification/classify.py
    - src/earmark/classification/clips.py
    - src/earmark/classification/fusion.py
    - src/earmark/classification/head.py
    - src/earmark/classification/timbre.py
    - src/earmark/corpora/clips.py
    - src/earmark/corpora/corpus.py
    - src/earmark/corpora/index.py
    - src/earmark/corpora/lineage.py
    - src/earmark/detection/band.py
    - src/earmark/detection/detector.py
    - src/earmark/detection/enrol.py
    - src/earmark/detection/example.py
    - src/earmark/detection/intake.py
    - src/earmark/detection/learned.py
    - src/earmark/detection/margin/augmentation.py
    - src/earmark/detection/margin/classifier.py
    - src/earmark/detection/margin/curation.py
    - src/earmark/detection/margin/frames.py
    - src/earmark/detection/margin/loss.py
    - src/earmark/detection/margin/method.py
    - src/earmark/detection/margin/network.py
    - src/earmark/detection/margin/search.py
    - src/earmark/detection/matcher.py
    - src/earmark/detection/methods.py
    - src/earmark/detection/peaks.py
    - src/earmark/detection/scan.py
    - src/earmark/detection/search.py
    - src/earmark/detection/spectrogram.py
    - src/earmark/detection/storage.py
    - src/earmark/detection/support.py
    - src/earmark/digests.py
    - src/earmark/errors.py
    - src/earmark/evaluation/intervals.py
    - src/earmark/files.py
    - src/earmark/job.py
    - src/earmark/labels/event.py
    - src/earmark/labels/matching.py
    - src/earmark/labels/scoring.py
    - src/earmark/progress.py
    - src/earmark/registry/aliases.py
    - src/earmark/registry/card.py
    - src/earmark/registry/entry.py
    - src/earmark/registry/gate.py
    - src/earmark/registry/promotion.py
    - src/earmark/registry/resolve.py
    - src/earmark/registry/served.py
    - src/earmark/registry/store.py
    - src/earmark/registry/tasks.py
    - src/earmark/registry/trials.py
    - src/earmark/registry/versions.py
    - src/earmark/runtime/blocks.py
    - src/earmark/runtime/model.py
    - src/earmark/runtime/threads.py
    - src/earmark/runtime/timing.py
    - src/earmark/runtime/vectors.py
    - src/earmark/settings.py
    - src/earmark/stages/contract.py
    - src/earmark/stages/register.py
    outs:
    - artifacts/register
  report:
    cmd: earmark stage report --input corpus=artifacts/sync --input labels=artifacts/pseudo_label --input results=artifacts/evaluate
      --input mismatch=artifacts/evaluate_mismatch --input model=artifacts/package --input registration=artifacts/register
      --input trained=artifacts/train_teacher/reference --input trained=artifacts/train_teacher/large --input trained=artifacts/distill/kd
      --input trained=artifacts/distill/plain --input trained=artifacts/train_strong --input trained=artifacts/distill_embedding
      --input trained=artifacts/meta_train_detector --input trained=artifacts/train_semantic --input trained=artifacts/train_delta
      --input trained=artifacts/warm_up/convnet --input trained=artifacts/meta_train/head --input trained=artifacts/meta_train/full
      --input trained=artifacts/meta_train/no-animal --output reports
    params:
    - params.yaml: null
    deps:
    - artifacts/sync
    - artifacts/pseudo_label
    - artifacts/evaluate
    - artifacts/evaluate_mismatch
    - artifacts/package
    - artifacts/register
    - artifacts/train_teacher/reference
    - artifacts/train_teacher/large
    - artifacts/distill/kd
    - artifacts/distill/plain
    - artifacts/train_strong
    - artifacts/distill_embedding
    - artifacts/meta_train_detector
    - artifacts/train_semantic
    - artifacts/train_delta
    - artifacts/warm_up/convnet
    - artifacts/meta_train/head
    - artifacts/meta_train/full
    - artifacts/meta_train/no-animal
    - src/earmark/audio/mel.py
    - src/earmark/corpora/clips.py
    - src/earmark/corpora/corpus.py
    - src/earmark/corpora/index.py
    - src/earmark/corpora/lineage.py
    - src/earmark/errors.py
    - src/earmark/evaluation/intervals.py
    - src/earmark/evaluation/published.py
    - src/earmark/files.py
    - src/earmark/job.py
    - src/earmark/registry/card.py
    - src/earmark/registry/gate.py
    - src/earmark/reporting/charts.py
    - src/earmark/reporting/findings.py
    - src/earmark/reporting/numbers.py
    - src/earmark/reporting/page.py
    - src/earmark/reporting/tables.py
    - src/earmark/reporting/templates/report.css
    - src/earmark/reporting/templates/report.html
    - src/earmark/settings.py
    - src/earmark/stages/contract.py
    - src/earmark/stages/report.py
    outs:
    - reports
metrics:
- reports/metrics.json
plots:
- artifacts/train_teacher/reference/curves.csv:
    x: step
    y: loss
    title: train_teacher/reference
- artifacts/train_teacher/large/curves.csv:
    x: step
    y: loss
    title: train_teacher/large
- artifacts/distill/kd/curves.csv:
    x: step
    y: loss
    title: distill/kd
- artifacts/distill/plain/curves.csv:
    x: step
    y: loss
    title: distill/plain
- artifacts/train_strong/curves.csv:
    x: step
    y: loss
    title: train_strong
- artifacts/distill_embedding/curves.csv:
    x: step
    y: loss
    title: distill_embedding
- artifacts/meta_train_detector/curves.csv:
    x: step
    y: loss
    title: meta_train_detector
- artifacts/train_semantic/curves.csv:
    x: step
    y: loss
    title: train_semantic
- artifacts/train_delta/curves.csv:
    x: step
    y: loss
    title: train_delta
- artifacts/warm_up/convnet/curves.csv:
    x: step
    y: loss
    title: warm_up/convnet
- artifacts/meta_train/head/curves.csv:
    x: step
    y: loss
    title: meta_train/head
- artifacts/meta_train/full/curves.csv:
    x: step
    y: loss
    title: meta_train/full
- artifacts/meta_train/no-animal/curves.csv:
    x: step
    y: loss
    title: meta_train/no-animal
- reports/plots/confusion.csv:
    template: confusion
    x: actual
    y: predicted
