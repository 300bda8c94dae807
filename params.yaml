# Started from the demo preset. Edit it, then run `dvc repro`.
# After adding or removing a task, or changing a list of `inputs`, run `earmark render` first.

# Seeds every stage.
seed: 0

# Fetch and check the data, fix which classes stay novel, and pack the audio into shards.
sync:
  # A folder, table, archive, URL, s3://BUCKET/PREFIX or dvc+REPOSITORY#PATH. `demo` is generated.
  source: demo
  # The git commit or tag at which dvc+ locations are read.
  revision: ''
  # The data's terms, for the model card. Empty: those of the recognised data set.
  licence: ''
  # Whether the source's files are `clips`, or `recordings` with label files. `auto` goes by its tables.
  layout: auto
  # How labelled recordings are cut into clips.
  recordings:
    # Audio kept on each side of an event, as far as the next label.
    context_seconds: 0.25
    # The most background to take from between a recording's events. Use 0 if some events have no label.
    background_seconds: 60.0
    # The column that names each sound, where earmark cannot tell.
    label_column: ''
    # Labels such as Unknown, whose stretches become neither clips nor background.
    ignore: []
  # Which classes stay novel.
  partition:
    # Novel classes for final figures: names, or how many to draw. null: the data set's own, or a fifth.
    test: null
    # Novel classes for choosing settings, likewise. null: the data set's own, or a tenth; at least 5.
    validation: null
    # How many of the remaining classes to draw for training. null: all of them.
    train: null
    # The share of each training class kept back for mAP, where the data set marks none itself.
    holdout: 0.2
    # The fewest clips that a class may have: an episode's shots plus its queries.
    min_clips: 20
    # For the draws above and the noisy variant. It is not the training seed, so that runs share a split.
    seed: 0
  # Domains for the mismatch test, beside the data set's own: a list of its classes, or other data.
  domains: {}
  # Impulse responses, for evaluation. Like the next two it is optional, and any kind of location.
  rooms: ''
  # Long recordings of scenes, for the noisy variant and for evaluation.
  backgrounds: ''
  # Tunes or other fixed sequences, one a file, for evaluation only.
  sequences: ''
  # Recordings of any sounds, from which the detector's training events are cut.
  unlabelled: ''
  # Recordings of speech, on which the speech teacher is distilled. They need no transcripts.
  speech: ''
  # A folder of labelled recordings that nothing trains on. The gate judges each model on them too.
  benchmark: ''
  # Patterns such as "*bark*" for unlabelled files that hold a held-out class under another name.
  leave_out: []
  # How far the noisy variant's clips stand above their backgrounds.
  snr_db: 10.0
  # Pass over damaged files with a warning, and do not stop.
  skip_unreadable: false

# Fetch the served model that this run fine-tunes, if there is one.
fetch_start:
  # `packaged`, a model's folder, models:/NAME@ALIAS or models:/NAME/VERSION. null: train from scratch.
  model: null
  # Serve the start's networks for `classify` and `--method margin`, in place of those of this run.
  classifier: true

# Have text-to-speech voices say made-up words, several takes of each, for the detection networks.
synthesise_speech:
  # Words for each voice to say. A voice is espeak, flite-NAME or a Piper voice (needs piper-tts).
  voices: {}
  # Times that each word is said.
  takes: 3

# Train a large tagger on weak labels: the ResNet-50 reference, or MobileNetV2-L (Kowtha et al., 3.1).
train_teacher:
  reference:
    architecture:
      # MobileNetV2 or ResNet-50.
      family: resnet
      # Multiplies the channels of every layer: 1.4 in MobileNetV2-L.
      width: 0.125
      # Multiplies the blocks of every stage, rounding up.
      depth: 0.1
      # Of MobileNet's last convolution (512 in S, 1500 in L), or of ResNet's hidden layer (1024).
      channels: 128
    # A timm model on the Hugging Face hub to start from, such as timm/resnet50.a1_in1k; null for scratch.
    imagenet: null
    # A tagger to use in place of `architecture` and `imagenet`, such as {source: yamnet.tflite}.
    external: null
    recipe:
      # One epoch draws as many clips as the training split holds.
      epochs: 4.0
      # Clips in a step, over all processes together.
      batch_size: 16
      # Longer clips are cropped to this around a loud moment; shorter ones are padded.
      seconds: 0.63
      augmentation:
        # Resample by up to this share, faster or slower.
        speed: 0.1
        # Mix pairs of clips in shares drawn from Beta(mixup, mixup); 0 turns it off.
        mixup: 0.1
        # Amplify or attenuate by up to this much.
        gain_db: 6.0
        # SpecAugment masks on each axis.
        masks: 1
        # The most mel bands under one mask.
        mask_bands: 8
        # The largest share of the frames under one mask.
        mask_time: 0.064
      optimiser:
        # The peak of the one-cycle schedule.
        learning_rate: 0.005
        # Where the schedule ends.
        final_learning_rate: 1.0e-05
        # The share of the steps spent rising to the peak.
        warm_up: 0.1
        # On all but biases and normalisation.
        weight_decay: 0.01
        # Longer gradients are scaled down to this.
        max_gradient_norm: 5.0
        # Optimise the larger weights with Muon. From scratch, it matches AdamW in far fewer steps.
        muon: false
      # How often mAP is measured for the curves. It chooses nothing: the last weights are kept.
      validations: 2
      # The most holdout clips in one such measurement.
      validation_clips: 2000
  large:
    architecture:
      family: mobilenet
      width: 0.35
      depth: 0.1
      channels: 192
    imagenet: null
    external: null
    recipe:
      epochs: 5.0
      batch_size: 16
      seconds: 0.63
      augmentation:
        speed: 0.1
        mixup: 0.1
        gain_db: 6.0
        masks: 1
        mask_bands: 8
        mask_time: 0.064
      optimiser:
        learning_rate: 0.01
        final_learning_rate: 1.0e-05
        warm_up: 0.1
        weight_decay: 0.01
        max_gradient_norm: 5.0
        muon: false
      validations: 2
      validation_clips: 2000

# Train MobileNetV2-S on weak labels and a teacher's scores (Kowtha et al., 3.1).
distill:
  kd:
    inputs: {teacher: train_teacher/large}
    architecture:
      # MobileNetV2 or ResNet-50.
      family: mobilenet
      # Multiplies the channels of every layer: 1.4 in MobileNetV2-L.
      width: 0.25
      # Multiplies the blocks of every stage, rounding up.
      depth: 0.1
      # Of MobileNet's last convolution (512 in S, 1500 in L), or of ResNet's hidden layer (1024).
      channels: 128
    # A timm model on the Hugging Face hub to start from, such as timm/mobilenetv2_100.ra_in1k.
    imagenet: null
    recipe:
      # One epoch draws as many clips as the training split holds.
      epochs: 4.0
      # Clips in a step, over all processes together.
      batch_size: 16
      # Longer clips are cropped to this around a loud moment; shorter ones are padded.
      seconds: 0.63
      augmentation:
        # Resample by up to this share, faster or slower.
        speed: 0.1
        # Mix pairs of clips in shares drawn from Beta(mixup, mixup); 0 turns it off.
        mixup: 0.1
        # Amplify or attenuate by up to this much.
        gain_db: 6.0
        # SpecAugment masks on each axis.
        masks: 1
        # The most mel bands under one mask.
        mask_bands: 8
        # The largest share of the frames under one mask.
        mask_time: 0.064
      optimiser:
        # The peak of the one-cycle schedule.
        learning_rate: 0.01
        # Where the schedule ends.
        final_learning_rate: 1.0e-05
        # The share of the steps spent rising to the peak.
        warm_up: 0.1
        # On all but biases and normalisation.
        weight_decay: 0.01
        # Longer gradients are scaled down to this.
        max_gradient_norm: 5.0
        # Optimise the larger weights with Muon. From scratch, it matches AdamW in far fewer steps.
        muon: false
      # How often mAP is measured for the curves. It chooses nothing: the last weights are kept.
      validations: 2
      # The most holdout clips in one such measurement.
      validation_clips: 2000
    distillation:
      # The teacher's share of the loss; the labels have the rest.
      weight: 0.5
      # Divides both models' logits, which gives weight to the classes that the teacher finds unlikely.
      temperature: 2.0
  plain:
    inputs: {teacher: null}
    architecture:
      family: mobilenet
      width: 0.25
      depth: 0.1
      channels: 128
    imagenet: null
    recipe:
      epochs: 4.0
      batch_size: 16
      seconds: 0.63
      augmentation:
        speed: 0.1
        mixup: 0.1
        gain_db: 6.0
        masks: 1
        mask_bands: 8
        mask_time: 0.064
      optimiser:
        learning_rate: 0.01
        final_learning_rate: 1.0e-05
        warm_up: 0.1
        weight_decay: 0.01
        max_gradient_norm: 5.0
        muon: false
      validations: 2
      validation_clips: 2000
    distillation:
      weight: 0.5
      temperature: 2.0

# Label the training clips every 100 ms with a teacher's scores on 0.5 s windows (Kowtha et al., 3.2).
pseudo_label:
  inputs: {teacher: train_teacher/reference}
  # A class fires in a window where the teacher gives it at least this probability.
  threshold: 0.5
  # Windows in one call of the teacher.
  batch_size: 128

# Train MobileNetV2-S-Strong: the distilled student, taught to classify every 320 ms (Kowtha et al., 3.1).
train_strong:
  inputs: {student: distill/kd}
  recipe:
    # One epoch draws as many clips as the training split holds.
    epochs: 2.0
    # Clips in a step, over all processes together.
    batch_size: 16
    # Longer clips are cropped to this around a loud moment; shorter ones are padded.
    seconds: 0.95
    augmentation:
      # Resample by up to this share, faster or slower.
      speed: 0.1
      # Mix pairs of clips in shares drawn from Beta(mixup, mixup); 0 turns it off.
      mixup: 0.1
      # Amplify or attenuate by up to this much.
      gain_db: 6.0
      # SpecAugment masks on each axis.
      masks: 1
      # The most mel bands under one mask.
      mask_bands: 8
      # The largest share of the frames under one mask.
      mask_time: 0.064
    optimiser:
      # The peak of the one-cycle schedule.
      learning_rate: 0.003
      # Where the schedule ends.
      final_learning_rate: 1.0e-05
      # The share of the steps spent rising to the peak.
      warm_up: 0.1
      # On all but biases and normalisation.
      weight_decay: 0.01
      # Longer gradients are scaled down to this.
      max_gradient_norm: 5.0
      # Optimise the larger weights with Muon. From scratch, it matches AdamW in far fewer steps.
      muon: false
    # How often mAP is measured for the curves. It chooses nothing: the last weights are kept.
    validations: 2
    # The most holdout clips in one such measurement.
    validation_clips: 2000

# Cut events out of the training audio, and let a teacher say which are of one kind.
pseudo_label_events:
  inputs: {teacher: train_strong}
  # The path of Google's 8-bit yamnet.tflite, as the teacher in place of the pipeline's own embedding.
  yamnet: null
  # Use the corpus's training clips as well as its unlabelled audio.
  labelled: true
  # The most pieces of up to 10 s to use, and of labelled events. Later stages hold them in memory.
  clips: 96
  # The cosine, by the teacher, from which two events are of one kind.
  similarity: 0.55

# Distil a semantic teacher and a speech teacher into the detector's frame embedding.
distill_embedding:
  # A Whisper model on the Hugging Face hub, such as openai/whisper-tiny, or its folder.
  speech_teacher: null
  # Optimiser steps, from scratch.
  steps: 20
  # Pairs of 3 s scenes in a step.
  scenes: 4
  # Of the contrastive loss.
  temperature: 0.1
  network:
    # Of the time-frequency convolutions.
    channels: [8, 8, 16]
    # Of the temporal blocks.
    width: 32
  sources:
    # Melodies, calls, rooms and backgrounds of each sort to generate.
    generated: 20
    # The weight of the corpus's sounds among the scenes.
    recorded: 3.0
    # The weight of synthesised speech, if there is any.
    words: 3.0
    # The weight of generated melodies.
    melodies: 2.0
    # The weight of generated calls.
    calls: 2.0
  # The weight of the corpus's recorded speech, if there is any, beside those of `sources`.
  running_speech: 3.0
  optimiser:
    # The peak of the one-cycle schedule.
    learning_rate: 0.004
    # Where the schedule ends.
    final_learning_rate: 1.0e-05
    # The share of the steps spent rising to the peak.
    warm_up: 0.03
    # On all but biases and normalisation.
    weight_decay: 0.05
    # Longer gradients are scaled down to this.
    max_gradient_norm: 5.0
    # Optimise the larger weights with Muon. From scratch, it matches AdamW in far fewer steps.
    muon: true
  # With a fetch_start.model, these stand in for the settings above, and the network is the start's.
  fine_tuning:
    # 0 keeps the start's embedding. To train it further, give it the teachers that it had before.
    steps: 0
    learning_rate: 0.0003

# Make the semantic network robust to reverberation and noise, by self-distillation.
train_semantic:
  inputs: {start: train_strong}
  # The path of Google's 8-bit yamnet.tflite, to start from in place of the pipeline's own embedding.
  yamnet: null
  # Optimiser steps.
  steps: 20
  # Patches of 0.96 s in a step.
  patches: 16
  # The share of the layers that learn, from the input on. The rest keep their start.
  learning: 1.0
  # The share of each weight's change that is kept. The start knows clean clips best.
  kept: 1.0
  sources:
    # Melodies, calls, rooms and backgrounds of each sort to generate.
    generated: 16
    # The weight of the corpus's sounds among the scenes.
    recorded: 14.0
    # The weight of synthesised speech, if there is any.
    words: 2.0
    # The weight of generated melodies.
    melodies: 1.0
    # The weight of generated calls.
    calls: 2.0
    # The most training clips to take sounds from; they are held in memory.
    clips: 2000
  optimiser:
    # The peak of the one-cycle schedule.
    learning_rate: 0.0001
    # Where the schedule ends.
    final_learning_rate: 1.0e-06
    # The share of the steps spent rising to the peak.
    warm_up: 0.1
    # On all but biases and normalisation.
    weight_decay: 0.0
    # Longer gradients are scaled down to this.
    max_gradient_norm: 5.0
    # Optimise the larger weights with Muon. From scratch, it matches AdamW in far fewer steps.
    muon: false

# Train the detector on episodes, then its locator for unmarked examples, and fit its rescorer.
meta_train_detector:
  # Optimiser steps of the detector, from scratch.
  steps: 80
  # In a step.
  episodes: 8
  # Episodes are made for this many steps at once.
  block: 10
  # Times that each episode is used. More are cheaper, but the network memorises episodes.
  passes: 4
  # Each has a quarter as many groups of unmarked recordings as a step of the detector has episodes.
  locator_steps: 80
  # Further episodes, on which the rescorer is fitted.
  calibration: 24
  # Scales the weight of true events in that fit. A higher one trades precision for recall.
  miss_cost: 0.19
  rescorer:
    # Multiplies the fitted semantic weight, which is low as the detector knows the training sounds.
    semantic_gain: 3.5
  # The most seconds that a training sound lasts. Longer ones look the same to the detector.
  longest: 1.6
  # Melodies, rooms and backgrounds of each sort to generate, with eight times as many calls.
  generated: 10
  # A real event with fewer like it gets time-stretched copies, up to this many takes.
  least_takes: 1
  weights:
    # Pseudo-labelled events, each with those like it in its own recording.
    repeats: 3.0
    # Pseudo-labelled events of one kind and length from several recordings.
    classes: 3.0
    # Pseudo-labelled events of one broad kind, each from another recording.
    categories: 5.0
    # Stretches of the recordings, cut without labels.
    excerpts: 1.0
    calls: 4.0
    phrases: 1.5
    melodies: 1.5
    drones: 0.7
    # Synthesised words in one voice.
    one_speaker: 1.5
    # Synthesised words in several voices.
    any_speaker: 3.0
    # Stretches of recorded speech.
    running_speech: 1.0
  network:
    # Of the temporal blocks.
    width: 32
  optimiser:
    # The peak of the one-cycle schedule.
    learning_rate: 0.008
    # Where the schedule ends.
    final_learning_rate: 1.0e-05
    # The share of the steps spent rising to the peak.
    warm_up: 0.1
    # On all but biases and normalisation.
    weight_decay: 0.05
    # Longer gradients are scaled down to this.
    max_gradient_norm: 1.0
    # Optimise the larger weights with Muon. From scratch, it matches AdamW in far fewer steps.
    muon: true
  # With a fetch_start.model, these stand in for the settings above, and the networks are the start's.
  fine_tuning:
    # Of the detector.
    steps: 10
    # 0 keeps the start's locator.
    locator_steps: 0
    learning_rate: 0.0005
    # Also train the encoder, the layers before the comparison. It is slower.
    encoder: false
    # The share of the detector's change that is kept, so that it forgets less.
    kept: 0.5

# Learn how reverberation changes the semantic embedding, to augment `enroll --method margin`'s examples.
train_delta:
  # Training clips, each of which gives a pair of frames every 320 ms for up to 3 s.
  clips: 64
  # Each on 128 pairs.
  steps: 120
  # Units in the encoder's hidden layer, and in the decoder's.
  hidden: 64
  # AdamW on a one-cycle schedule.
  optimiser:
    # The peak of the one-cycle schedule.
    learning_rate: 0.002
    # Where the schedule ends.
    final_learning_rate: 1.0e-05
    # The share of the steps spent rising to the peak.
    warm_up: 0.1
    # On all but biases and normalisation.
    weight_decay: 0.01
    # Longer gradients are scaled down to this.
    max_gradient_norm: 5.0
    # Optimise the larger weights with Muon. From scratch, it matches AdamW in far fewer steps.
    muon: false

# Train an encoder on the training classes, as the shared start of several meta_train tasks.
warm_up:
  convnet:
    # Train on excerpts this long, which is quicker than on whole clips.
    frames: null
    # Masked mixup. A method with +DA needs this: masks that first come in its episodes undo the warm-up.
    mixup: false
    # Augment tempo, pitch, gain, equaliser and background, and mask. Otherwise clips only shift in time.
    augment: false
    # Make further classes from each: any of higher, lower, inverted and reversed.
    variants: []
    encoder:
      # Zhao's `convnet`, which meta_train goes on training; or a network that it freezes: `deep`, which has
      # the same blocks, or one of timm's EfficientNet family, such as `mobilenetv2_100`.
      backbone: convnet
      # Of each of the ConvNet's blocks.
      channels: [16, 16, 16]
      # The max pooling of each of the ConvNet's blocks.
      pools: [4, 4, 1]
      # Whether the ConvNet's blocks have temporal and channel attention.
      attention: true
      # Samples in a spectrogram frame.
      fft: 2048
      # Samples between frames.
      hop: 497
    # Weights for the backbone on the Hugging Face hub, such as timm/mobilenetv2_100.ra_in1k.
    imagenet: null
    # Train on the corpus's noisy variant.
    noisy: false
    # A domain to keep out of training.
    without: animal
    # Added to the seed.
    repeat: 0
    steps: 60
    # Clips a step.
    batch: 32
    optimiser:
      # The peak of the one-cycle schedule.
      learning_rate: 0.01
      # Where the schedule ends.
      final_learning_rate: 1.0e-05
      # The share of the steps spent rising to the peak.
      warm_up: 0.1
      # On all but biases and normalisation.
      weight_decay: 0.01
      # Longer gradients are scaled down to this.
      max_gradient_norm: 5.0
      # Optimise the larger weights with Muon. From scratch, it matches AdamW in far fewer steps.
      muon: false

# Train a few-shot method on episodes, over Zhao's ConvNet or over a frozen embedding.
meta_train:
  head:
    inputs: {start: train_semantic}
    # A row of Zhao's Table I, such as "TA+TPN+DA (temporal&channel)", or any other blend of its parts.
    method: OrderFreeTA+SoftKMeans
    # Classes an episode, or all that there are. The published module (TA+) then serves only this many.
    ways: 5
    # In each episode: the shots, and queries for the rest.
    clips_per_class: 16
    # Episodes go round from one shot to this many.
    most_shots: 5
    episodes: 30
    # Under +DA, the share of episodes with masked mixup. The last ones are clean, as real queries are.
    mixed: 0.5
    # What becomes of the encoder's time axis: max, mean or flatten.
    pooling: max
    # Train, and later evaluate, on the corpus's noisy variant.
    noisy: false
    # A domain to keep out of training, which makes this a task for evaluate_mismatch.
    without: null
    # Added to the seed.
    repeat: 0
    optimiser:
      # The peak of the one-cycle schedule.
      learning_rate: 0.001
      # Where the schedule ends.
      final_learning_rate: 1.0e-05
      # The share of the steps spent rising to the peak.
      warm_up: 0.1
      # On all but biases and normalisation.
      weight_decay: 0.01
      # Longer gradients are scaled down to this.
      max_gradient_norm: 5.0
      # Optimise the larger weights with Muon. From scratch, it matches AdamW in far fewer steps.
      muon: false
  full:
    inputs: {start: warm_up/convnet}
    method: TA+TPN+DA (temporal&channel)
    ways: 5
    clips_per_class: 10
    most_shots: 5
    episodes: 15
    mixed: 0.5
    pooling: max
    noisy: false
    without: null
    repeat: 0
    optimiser:
      learning_rate: 0.001
      final_learning_rate: 1.0e-05
      warm_up: 0.1
      weight_decay: 0.01
      max_gradient_norm: 5.0
      muon: false
  no-animal:
    inputs: {start: warm_up/convnet}
    method: TA+TPN+DA (temporal&channel)
    ways: 5
    clips_per_class: 10
    most_shots: 5
    episodes: 15
    mixed: 0.5
    pooling: max
    noisy: false
    without: animal
    repeat: 0
    optimiser:
      learning_rate: 0.001
      final_learning_rate: 1.0e-05
      warm_up: 0.1
      weight_decay: 0.01
      max_gradient_norm: 5.0
      muon: false

# Export the networks to ONNX, try them on the validation classes, and write the model card.
package:
  inputs: {head: meta_train/head}
  # 1-shot classification episodes on the validation classes.
  episodes: 100
  # Detection tasks for each sort of sound: the validation classes, brief calls, words and tunes.
  recordings: 8
  # For the model card: a credit and licence for each source or speech teacher, shown if it was used.
  source_credits: {}
  # For the model card: further lines on what the model learnt from, which are always shown.
  credits: []

# Measure the served model as a detector, and the papers' models by the papers' protocols.
evaluate:
  inputs: {model: package}
  # Detection tasks for the served model, on the classes of `few_shot.split`.
  recordings: 20
  few_shot:
    # Tasks behind each figure, the same for every method.
    episodes: 40
    ways: [5, 10]
    shots: [1, 5]
    # Also measure 5-way accuracy at every number of shots up to this.
    curve: 5
    # Of each class in a task, or as many as the classes have to spare.
    queries: 15
    # Choose settings on validation, and report test.
    split: test
  sequences:
    # The most sequences to use, spread evenly from the shortest to the longest.
    sequences: 4
    # Near-field recordings of each sequence, and as many far-field ones.
    recordings: 3
    # Enrolments of each sequence, from new shots.
    repetitions: 1
    # How many of those enrolments are repeated without each part of the method in turn.
    ablated: 1
    # Each embedding's own Delta-encoder.
    delta:
      # Training clips, each of which gives a pair of frames every 320 ms for up to 3 s.
      clips: 32
      # Each on 128 pairs.
      steps: 20
      # Units in the encoder's hidden layer, and in the decoder's.
      hidden: 192
      # AdamW on a one-cycle schedule.
      optimiser:
        # The peak of the one-cycle schedule.
        learning_rate: 0.002
        # Where the schedule ends.
        final_learning_rate: 1.0e-05
        # The share of the steps spent rising to the peak.
        warm_up: 0.1
        # On all but biases and normalisation.
        weight_decay: 0.01
        # Longer gradients are scaled down to this.
        max_gradient_norm: 5.0
        # Optimise the larger weights with Muon. From scratch, it matches AdamW in far fewer steps.
        muon: false
  # The taggers that the sequence protocol compares, by task name. The first is ablated; [] skips it.
  sequence_embeddings: [strong, kd]

# Measure the served detector, and learners that never trained on it, in each domain, such as music.
evaluate_mismatch:
  inputs: {model: package}
  # Tasks behind each figure, the same for every method.
  episodes: 1000
  ways: 5
  shots: [1, 5]
  # Of each class in a task, or as many as the classes have to spare.
  queries: 15
  # Detection tasks for the served model in each domain, and on the test classes outside them.
  recordings: 8

# Register the served model in MLflow as the challenger, and compare it with the champion.
register:
  # The registered model, as in models:/NAME@champion.
  name: earmark
  # Move `champion` to this version if it passes every check.
  promote: false
  # What the comparison with the champion asks of this version.
  limits:
    # 1-shot classification episodes on the validation classes.
    episodes: 100
    # Detection tasks for each sort of sound: the validation classes, brief calls, words and tunes.
    recordings: 8
    # A folder of your own labelled recordings that nothing trains on, as a further group of tasks.
    benchmark: ''
    # The 95% interval must rule out a larger loss over all tasks, and must not show one in any group.
    tolerance: 0.03
    # In each group, whose tasks are fewer, the interval must rule out a loss larger than this.
    group_tolerance: 0.15
    # The share by which false alarms may exceed the champion's, unless F1 is better beyond noise.
    more_false_alarms: 0.25
    # How far accuracy and detection AP must exceed chance.
    above_chance: 0.1
    # The largest served model.
    max_megabytes: 25.0
    # The slowest detection, in seconds of audio for a second of one core, on the machine that compares.
    min_speed: 100.0

# Write index.html, which says whether to promote the model and shows why, and the figures for DVC.
report:
  inputs: {labels: pseudo_label}
