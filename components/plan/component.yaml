# PIPELINE DEFINITION
# Name: plan
# Description: Check the form, look at the data, start the MLflow run, and give each task its orders.
# Inputs:
#    data_revision: str [Default: '']
#    data_uri: str [Default: '']
#    epochs: int [Default: 0.0]
#    gpus: int [Default: 0.0]
#    methods: str [Default: '']
#    overrides: str [Default: '']
#    preset: str [Default: 'demo']
#    promote: bool [Default: False]
#    publish_to: str [Default: '']
#    shares: int [Default: 1.0]
#    tracking_uri: str [Default: 'http://mlflow.mlflow:5000']
# Outputs:
#    all_gpus: str
#    distill: list
#    distill_cpus: str
#    distill_embedding: str
#    distill_embedding_cpus: str
#    distill_embedding_max_memory: str
#    distill_embedding_memory: str
#    distill_max_memory: str
#    distill_memory: str
#    evaluate: str
#    evaluate_cpus: str
#    evaluate_max_memory: str
#    evaluate_memory: str
#    evaluate_mismatch: str
#    evaluate_mismatch_cpus: str
#    evaluate_mismatch_max_memory: str
#    evaluate_mismatch_memory: str
#    fetch_start: str
#    fetch_start_cpus: str
#    fetch_start_max_memory: str
#    fetch_start_memory: str
#    meta_train: list
#    meta_train_cpus: str
#    meta_train_detector: str
#    meta_train_detector_cpus: str
#    meta_train_detector_max_memory: str
#    meta_train_detector_memory: str
#    meta_train_max_memory: str
#    meta_train_memory: str
#    one_gpu: str
#    package: str
#    package_cpus: str
#    package_max_memory: str
#    package_memory: str
#    params: system.Artifact
#    pseudo_label: str
#    pseudo_label_cpus: str
#    pseudo_label_events: str
#    pseudo_label_events_cpus: str
#    pseudo_label_events_max_memory: str
#    pseudo_label_events_memory: str
#    pseudo_label_max_memory: str
#    pseudo_label_memory: str
#    pseudo_label_shares: list
#    register: str
#    register_cpus: str
#    register_max_memory: str
#    register_memory: str
#    report: str
#    report_cpus: str
#    report_max_memory: str
#    report_memory: str
#    sync: str
#    sync_cpus: str
#    sync_max_memory: str
#    sync_memory: str
#    sync_shares: list
#    synthesise_speech: str
#    synthesise_speech_cpus: str
#    synthesise_speech_max_memory: str
#    synthesise_speech_memory: str
#    train_delta: str
#    train_delta_cpus: str
#    train_delta_max_memory: str
#    train_delta_memory: str
#    train_semantic: str
#    train_semantic_cpus: str
#    train_semantic_max_memory: str
#    train_semantic_memory: str
#    train_strong: str
#    train_strong_cpus: str
#    train_strong_max_memory: str
#    train_strong_memory: str
#    train_teacher: list
#    train_teacher_cpus: str
#    train_teacher_max_memory: str
#    train_teacher_memory: str
#    warm_up: list
#    warm_up_cpus: str
#    warm_up_max_memory: str
#    warm_up_memory: str
components:
  comp-plan:
    executorLabel: exec-plan
    inputDefinitions:
      parameters:
        data_revision:
          defaultValue: ''
          description: The git commit or tag at which a dvc+ URI is read.
          isOptional: true
          parameterType: STRING
        data_uri:
          defaultValue: ''
          description: 's3://BUCKET/PREFIX, an archive''s URL, or dvc+REPOSITORY#PATH.
            Empty: the preset''s data.'
          isOptional: true
          parameterType: STRING
        epochs:
          defaultValue: 0.0
          description: 'Epochs for every task that trains a tagger. 0: the preset''s.'
          isOptional: true
          parameterType: NUMBER_INTEGER
        gpus:
          defaultValue: 0.0
          description: GPUs for each training task. Needs the CUDA images.
          isOptional: true
          parameterType: NUMBER_INTEGER
        methods:
          defaultValue: ''
          description: 'Which of the preset''s meta_train tasks to run, separated
            by commas. Empty: all.'
          isOptional: true
          parameterType: STRING
        overrides:
          defaultValue: ''
          description: 'Anything else, separated by semicolons: seed=1; distill.*.recipe.epochs=64;
            resources.distill.cpus=8'
          isOptional: true
          parameterType: STRING
        preset:
          defaultValue: demo
          description: 'The settings to start from: demo, esc50, audioset, audioset-mismatch
            or zhao.'
          isOptional: true
          parameterType: STRING
        promote:
          defaultValue: false
          description: Make the new model champion if it passes the gate. Otherwise
            it stays challenger.
          isOptional: true
          parameterType: BOOLEAN
        publish_to:
          defaultValue: ''
          description: 'A DVC remote, such as s3://BUCKET/dvc, from which `dvc pull`
            can then fetch this run. Empty: none.'
          isOptional: true
          parameterType: STRING
        shares:
          defaultValue: 1.0
          description: Tasks that divide the work of sync, and of pseudo_label, between
            them. The results are the same.
          isOptional: true
          parameterType: NUMBER_INTEGER
        tracking_uri:
          defaultValue: http://mlflow.mlflow:5000
          description: The MLflow server. Its user and password belong in the earmark
            secret, not here.
          isOptional: true
          parameterType: STRING
    outputDefinitions:
      artifacts:
        params:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
      parameters:
        all_gpus:
          parameterType: STRING
        distill:
          parameterType: LIST
        distill_cpus:
          parameterType: STRING
        distill_embedding:
          parameterType: STRING
        distill_embedding_cpus:
          parameterType: STRING
        distill_embedding_max_memory:
          parameterType: STRING
        distill_embedding_memory:
          parameterType: STRING
        distill_max_memory:
          parameterType: STRING
        distill_memory:
          parameterType: STRING
        evaluate:
          parameterType: STRING
        evaluate_cpus:
          parameterType: STRING
        evaluate_max_memory:
          parameterType: STRING
        evaluate_memory:
          parameterType: STRING
        evaluate_mismatch:
          parameterType: STRING
        evaluate_mismatch_cpus:
          parameterType: STRING
        evaluate_mismatch_max_memory:
          parameterType: STRING
        evaluate_mismatch_memory:
          parameterType: STRING
        fetch_start:
          parameterType: STRING
        fetch_start_cpus:
          parameterType: STRING
        fetch_start_max_memory:
          parameterType: STRING
        fetch_start_memory:
          parameterType: STRING
        meta_train:
          parameterType: LIST
        meta_train_cpus:
          parameterType: STRING
        meta_train_detector:
          parameterType: STRING
        meta_train_detector_cpus:
          parameterType: STRING
        meta_train_detector_max_memory:
          parameterType: STRING
        meta_train_detector_memory:
          parameterType: STRING
        meta_train_max_memory:
          parameterType: STRING
        meta_train_memory:
          parameterType: STRING
        one_gpu:
          parameterType: STRING
        package:
          parameterType: STRING
        package_cpus:
          parameterType: STRING
        package_max_memory:
          parameterType: STRING
        package_memory:
          parameterType: STRING
        pseudo_label:
          parameterType: STRING
        pseudo_label_cpus:
          parameterType: STRING
        pseudo_label_events:
          parameterType: STRING
        pseudo_label_events_cpus:
          parameterType: STRING
        pseudo_label_events_max_memory:
          parameterType: STRING
        pseudo_label_events_memory:
          parameterType: STRING
        pseudo_label_max_memory:
          parameterType: STRING
        pseudo_label_memory:
          parameterType: STRING
        pseudo_label_shares:
          parameterType: LIST
        register:
          parameterType: STRING
        register_cpus:
          parameterType: STRING
        register_max_memory:
          parameterType: STRING
        register_memory:
          parameterType: STRING
        report:
          parameterType: STRING
        report_cpus:
          parameterType: STRING
        report_max_memory:
          parameterType: STRING
        report_memory:
          parameterType: STRING
        sync:
          parameterType: STRING
        sync_cpus:
          parameterType: STRING
        sync_max_memory:
          parameterType: STRING
        sync_memory:
          parameterType: STRING
        sync_shares:
          parameterType: LIST
        synthesise_speech:
          parameterType: STRING
        synthesise_speech_cpus:
          parameterType: STRING
        synthesise_speech_max_memory:
          parameterType: STRING
        synthesise_speech_memory:
          parameterType: STRING
        train_delta:
          parameterType: STRING
        train_delta_cpus:
          parameterType: STRING
        train_delta_max_memory:
          parameterType: STRING
        train_delta_memory:
          parameterType: STRING
        train_semantic:
          parameterType: STRING
        train_semantic_cpus:
          parameterType: STRING
        train_semantic_max_memory:
          parameterType: STRING
        train_semantic_memory:
          parameterType: STRING
        train_strong:
          parameterType: STRING
        train_strong_cpus:
          parameterType: STRING
        train_strong_max_memory:
          parameterType: STRING
        train_strong_memory:
          parameterType: STRING
        train_teacher:
          parameterType: LIST
        train_teacher_cpus:
          parameterType: STRING
        train_teacher_max_memory:
          parameterType: STRING
        train_teacher_memory:
          parameterType: STRING
        warm_up:
          parameterType: LIST
        warm_up_cpus:
          parameterType: STRING
        warm_up_max_memory:
          parameterType: STRING
        warm_up_memory:
          parameterType: STRING
deploymentSpec:
  executors:
    exec-plan:
      container:
        args:
        - '{{$}}'
        command:
        - earmark
        - step
        - plan
        image: earmark/plan:0.1.0
pipelineInfo:
  name: plan
root:
  dag:
    outputs:
      artifacts:
        params:
          artifactSelectors:
          - outputArtifactKey: params
            producerSubtask: plan
      parameters:
        all_gpus:
          valueFromParameter:
            outputParameterKey: all_gpus
            producerSubtask: plan
        distill:
          valueFromParameter:
            outputParameterKey: distill
            producerSubtask: plan
        distill_cpus:
          valueFromParameter:
            outputParameterKey: distill_cpus
            producerSubtask: plan
        distill_embedding:
          valueFromParameter:
            outputParameterKey: distill_embedding
            producerSubtask: plan
        distill_embedding_cpus:
          valueFromParameter:
            outputParameterKey: distill_embedding_cpus
            producerSubtask: plan
        distill_embedding_max_memory:
          valueFromParameter:
            outputParameterKey: distill_embedding_max_memory
            producerSubtask: plan
        distill_embedding_memory:
          valueFromParameter:
            outputParameterKey: distill_embedding_memory
            producerSubtask: plan
        distill_max_memory:
          valueFromParameter:
            outputParameterKey: distill_max_memory
            producerSubtask: plan
        distill_memory:
          valueFromParameter:
            outputParameterKey: distill_memory
            producerSubtask: plan
        evaluate:
          valueFromParameter:
            outputParameterKey: evaluate
            producerSubtask: plan
        evaluate_cpus:
          valueFromParameter:
            outputParameterKey: evaluate_cpus
            producerSubtask: plan
        evaluate_max_memory:
          valueFromParameter:
            outputParameterKey: evaluate_max_memory
            producerSubtask: plan
        evaluate_memory:
          valueFromParameter:
            outputParameterKey: evaluate_memory
            producerSubtask: plan
        evaluate_mismatch:
          valueFromParameter:
            outputParameterKey: evaluate_mismatch
            producerSubtask: plan
        evaluate_mismatch_cpus:
          valueFromParameter:
            outputParameterKey: evaluate_mismatch_cpus
            producerSubtask: plan
        evaluate_mismatch_max_memory:
          valueFromParameter:
            outputParameterKey: evaluate_mismatch_max_memory
            producerSubtask: plan
        evaluate_mismatch_memory:
          valueFromParameter:
            outputParameterKey: evaluate_mismatch_memory
            producerSubtask: plan
        fetch_start:
          valueFromParameter:
            outputParameterKey: fetch_start
            producerSubtask: plan
        fetch_start_cpus:
          valueFromParameter:
            outputParameterKey: fetch_start_cpus
            producerSubtask: plan
        fetch_start_max_memory:
          valueFromParameter:
            outputParameterKey: fetch_start_max_memory
            producerSubtask: plan
        fetch_start_memory:
          valueFromParameter:
            outputParameterKey: fetch_start_memory
            producerSubtask: plan
        meta_train:
          valueFromParameter:
            outputParameterKey: meta_train
            producerSubtask: plan
        meta_train_cpus:
          valueFromParameter:
            outputParameterKey: meta_train_cpus
            producerSubtask: plan
        meta_train_detector:
          valueFromParameter:
            outputParameterKey: meta_train_detector
            producerSubtask: plan
        meta_train_detector_cpus:
          valueFromParameter:
            outputParameterKey: meta_train_detector_cpus
            producerSubtask: plan
        meta_train_detector_max_memory:
          valueFromParameter:
            outputParameterKey: meta_train_detector_max_memory
            producerSubtask: plan
        meta_train_detector_memory:
          valueFromParameter:
            outputParameterKey: meta_train_detector_memory
            producerSubtask: plan
        meta_train_max_memory:
          valueFromParameter:
            outputParameterKey: meta_train_max_memory
            producerSubtask: plan
        meta_train_memory:
          valueFromParameter:
            outputParameterKey: meta_train_memory
            producerSubtask: plan
        one_gpu:
          valueFromParameter:
            outputParameterKey: one_gpu
            producerSubtask: plan
        package:
          valueFromParameter:
            outputParameterKey: package
            producerSubtask: plan
        package_cpus:
          valueFromParameter:
            outputParameterKey: package_cpus
            producerSubtask: plan
        package_max_memory:
          valueFromParameter:
            outputParameterKey: package_max_memory
            producerSubtask: plan
        package_memory:
          valueFromParameter:
            outputParameterKey: package_memory
            producerSubtask: plan
        pseudo_label:
          valueFromParameter:
            outputParameterKey: pseudo_label
            producerSubtask: plan
        pseudo_label_cpus:
          valueFromParameter:
            outputParameterKey: pseudo_label_cpus
            producerSubtask: plan
        pseudo_label_events:
          valueFromParameter:
            outputParameterKey: pseudo_label_events
            producerSubtask: plan
        pseudo_label_events_cpus:
          valueFromParameter:
            outputParameterKey: pseudo_label_events_cpus
            producerSubtask: plan
        pseudo_label_events_max_memory:
          valueFromParameter:
            outputParameterKey: pseudo_label_events_max_memory
            producerSubtask: plan
        pseudo_label_events_memory:
          valueFromParameter:
            outputParameterKey: pseudo_label_events_memory
            producerSubtask: plan
        pseudo_label_max_memory:
          valueFromParameter:
            outputParameterKey: pseudo_label_max_memory
            producerSubtask: plan
        pseudo_label_memory:
          valueFromParameter:
            outputParameterKey: pseudo_label_memory
            producerSubtask: plan
        pseudo_label_shares:
          valueFromParameter:
            outputParameterKey: pseudo_label_shares
            producerSubtask: plan
        register:
          valueFromParameter:
            outputParameterKey: register
            producerSubtask: plan
        register_cpus:
          valueFromParameter:
            outputParameterKey: register_cpus
            producerSubtask: plan
        register_max_memory:
          valueFromParameter:
            outputParameterKey: register_max_memory
            producerSubtask: plan
        register_memory:
          valueFromParameter:
            outputParameterKey: register_memory
            producerSubtask: plan
        report:
          valueFromParameter:
            outputParameterKey: report
            producerSubtask: plan
        report_cpus:
          valueFromParameter:
            outputParameterKey: report_cpus
            producerSubtask: plan
        report_max_memory:
          valueFromParameter:
            outputParameterKey: report_max_memory
            producerSubtask: plan
        report_memory:
          valueFromParameter:
            outputParameterKey: report_memory
            producerSubtask: plan
        sync:
          valueFromParameter:
            outputParameterKey: sync
            producerSubtask: plan
        sync_cpus:
          valueFromParameter:
            outputParameterKey: sync_cpus
            producerSubtask: plan
        sync_max_memory:
          valueFromParameter:
            outputParameterKey: sync_max_memory
            producerSubtask: plan
        sync_memory:
          valueFromParameter:
            outputParameterKey: sync_memory
            producerSubtask: plan
        sync_shares:
          valueFromParameter:
            outputParameterKey: sync_shares
            producerSubtask: plan
        synthesise_speech:
          valueFromParameter:
            outputParameterKey: synthesise_speech
            producerSubtask: plan
        synthesise_speech_cpus:
          valueFromParameter:
            outputParameterKey: synthesise_speech_cpus
            producerSubtask: plan
        synthesise_speech_max_memory:
          valueFromParameter:
            outputParameterKey: synthesise_speech_max_memory
            producerSubtask: plan
        synthesise_speech_memory:
          valueFromParameter:
            outputParameterKey: synthesise_speech_memory
            producerSubtask: plan
        train_delta:
          valueFromParameter:
            outputParameterKey: train_delta
            producerSubtask: plan
        train_delta_cpus:
          valueFromParameter:
            outputParameterKey: train_delta_cpus
            producerSubtask: plan
        train_delta_max_memory:
          valueFromParameter:
            outputParameterKey: train_delta_max_memory
            producerSubtask: plan
        train_delta_memory:
          valueFromParameter:
            outputParameterKey: train_delta_memory
            producerSubtask: plan
        train_semantic:
          valueFromParameter:
            outputParameterKey: train_semantic
            producerSubtask: plan
        train_semantic_cpus:
          valueFromParameter:
            outputParameterKey: train_semantic_cpus
            producerSubtask: plan
        train_semantic_max_memory:
          valueFromParameter:
            outputParameterKey: train_semantic_max_memory
            producerSubtask: plan
        train_semantic_memory:
          valueFromParameter:
            outputParameterKey: train_semantic_memory
            producerSubtask: plan
        train_strong:
          valueFromParameter:
            outputParameterKey: train_strong
            producerSubtask: plan
        train_strong_cpus:
          valueFromParameter:
            outputParameterKey: train_strong_cpus
            producerSubtask: plan
        train_strong_max_memory:
          valueFromParameter:
            outputParameterKey: train_strong_max_memory
            producerSubtask: plan
        train_strong_memory:
          valueFromParameter:
            outputParameterKey: train_strong_memory
            producerSubtask: plan
        train_teacher:
          valueFromParameter:
            outputParameterKey: train_teacher
            producerSubtask: plan
        train_teacher_cpus:
          valueFromParameter:
            outputParameterKey: train_teacher_cpus
            producerSubtask: plan
        train_teacher_max_memory:
          valueFromParameter:
            outputParameterKey: train_teacher_max_memory
            producerSubtask: plan
        train_teacher_memory:
          valueFromParameter:
            outputParameterKey: train_teacher_memory
            producerSubtask: plan
        warm_up:
          valueFromParameter:
            outputParameterKey: warm_up
            producerSubtask: plan
        warm_up_cpus:
          valueFromParameter:
            outputParameterKey: warm_up_cpus
            producerSubtask: plan
        warm_up_max_memory:
          valueFromParameter:
            outputParameterKey: warm_up_max_memory
            producerSubtask: plan
        warm_up_memory:
          valueFromParameter:
            outputParameterKey: warm_up_memory
            producerSubtask: plan
    tasks:
      plan:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-plan
        inputs:
          parameters:
            data_revision:
              componentInputParameter: data_revision
            data_uri:
              componentInputParameter: data_uri
            epochs:
              componentInputParameter: epochs
            gpus:
              componentInputParameter: gpus
            methods:
              componentInputParameter: methods
            overrides:
              componentInputParameter: overrides
            preset:
              componentInputParameter: preset
            promote:
              componentInputParameter: promote
            publish_to:
              componentInputParameter: publish_to
            shares:
              componentInputParameter: shares
            tracking_uri:
              componentInputParameter: tracking_uri
        taskInfo:
          name: plan
  inputDefinitions:
    parameters:
      data_revision:
        defaultValue: ''
        description: The git commit or tag at which a dvc+ URI is read.
        isOptional: true
        parameterType: STRING
      data_uri:
        defaultValue: ''
        description: 's3://BUCKET/PREFIX, an archive''s URL, or dvc+REPOSITORY#PATH.
          Empty: the preset''s data.'
        isOptional: true
        parameterType: STRING
      epochs:
        defaultValue: 0.0
        description: 'Epochs for every task that trains a tagger. 0: the preset''s.'
        isOptional: true
        parameterType: NUMBER_INTEGER
      gpus:
        defaultValue: 0.0
        description: GPUs for each training task. Needs the CUDA images.
        isOptional: true
        parameterType: NUMBER_INTEGER
      methods:
        defaultValue: ''
        description: 'Which of the preset''s meta_train tasks to run, separated by
          commas. Empty: all.'
        isOptional: true
        parameterType: STRING
      overrides:
        defaultValue: ''
        description: 'Anything else, separated by semicolons: seed=1; distill.*.recipe.epochs=64;
          resources.distill.cpus=8'
        isOptional: true
        parameterType: STRING
      preset:
        defaultValue: demo
        description: 'The settings to start from: demo, esc50, audioset, audioset-mismatch
          or zhao.'
        isOptional: true
        parameterType: STRING
      promote:
        defaultValue: false
        description: Make the new model champion if it passes the gate. Otherwise
          it stays challenger.
        isOptional: true
        parameterType: BOOLEAN
      publish_to:
        defaultValue: ''
        description: 'A DVC remote, such as s3://BUCKET/dvc, from which `dvc pull`
          can then fetch this run. Empty: none.'
        isOptional: true
        parameterType: STRING
      shares:
        defaultValue: 1.0
        description: Tasks that divide the work of sync, and of pseudo_label, between
          them. The results are the same.
        isOptional: true
        parameterType: NUMBER_INTEGER
      tracking_uri:
        defaultValue: http://mlflow.mlflow:5000
        description: The MLflow server. Its user and password belong in the earmark
          secret, not here.
        isOptional: true
        parameterType: STRING
  outputDefinitions:
    artifacts:
      params:
        artifactType:
          schemaTitle: system.Artifact
          schemaVersion: 0.0.1
    parameters:
      all_gpus:
        parameterType: STRING
      distill:
        parameterType: LIST
      distill_cpus:
        parameterType: STRING
      distill_embedding:
        parameterType: STRING
      distill_embedding_cpus:
        parameterType: STRING
      distill_embedding_max_memory:
        parameterType: STRING
      distill_embedding_memory:
        parameterType: STRING
      distill_max_memory:
        parameterType: STRING
      distill_memory:
        parameterType: STRING
      evaluate:
        parameterType: STRING
      evaluate_cpus:
        parameterType: STRING
      evaluate_max_memory:
        parameterType: STRING
      evaluate_memory:
        parameterType: STRING
      evaluate_mismatch:
        parameterType: STRING
      evaluate_mismatch_cpus:
        parameterType: STRING
      evaluate_mismatch_max_memory:
        parameterType: STRING
      evaluate_mismatch_memory:
        parameterType: STRING
      fetch_start:
        parameterType: STRING
      fetch_start_cpus:
        parameterType: STRING
      fetch_start_max_memory:
        parameterType: STRING
      fetch_start_memory:
        parameterType: STRING
      meta_train:
        parameterType: LIST
      meta_train_cpus:
        parameterType: STRING
      meta_train_detector:
        parameterType: STRING
      meta_train_detector_cpus:
        parameterType: STRING
      meta_train_detector_max_memory:
        parameterType: STRING
      meta_train_detector_memory:
        parameterType: STRING
      meta_train_max_memory:
        parameterType: STRING
      meta_train_memory:
        parameterType: STRING
      one_gpu:
        parameterType: STRING
      package:
        parameterType: STRING
      package_cpus:
        parameterType: STRING
      package_max_memory:
        parameterType: STRING
      package_memory:
        parameterType: STRING
      pseudo_label:
        parameterType: STRING
      pseudo_label_cpus:
        parameterType: STRING
      pseudo_label_events:
        parameterType: STRING
      pseudo_label_events_cpus:
        parameterType: STRING
      pseudo_label_events_max_memory:
        parameterType: STRING
      pseudo_label_events_memory:
        parameterType: STRING
      pseudo_label_max_memory:
        parameterType: STRING
      pseudo_label_memory:
        parameterType: STRING
      pseudo_label_shares:
        parameterType: LIST
      register:
        parameterType: STRING
      register_cpus:
        parameterType: STRING
      register_max_memory:
        parameterType: STRING
      register_memory:
        parameterType: STRING
      report:
        parameterType: STRING
      report_cpus:
        parameterType: STRING
      report_max_memory:
        parameterType: STRING
      report_memory:
        parameterType: STRING
      sync:
        parameterType: STRING
      sync_cpus:
        parameterType: STRING
      sync_max_memory:
        parameterType: STRING
      sync_memory:
        parameterType: STRING
      sync_shares:
        parameterType: LIST
      synthesise_speech:
        parameterType: STRING
      synthesise_speech_cpus:
        parameterType: STRING
      synthesise_speech_max_memory:
        parameterType: STRING
      synthesise_speech_memory:
        parameterType: STRING
      train_delta:
        parameterType: STRING
      train_delta_cpus:
        parameterType: STRING
      train_delta_max_memory:
        parameterType: STRING
      train_delta_memory:
        parameterType: STRING
      train_semantic:
        parameterType: STRING
      train_semantic_cpus:
        parameterType: STRING
      train_semantic_max_memory:
        parameterType: STRING
      train_semantic_memory:
        parameterType: STRING
      train_strong:
        parameterType: STRING
      train_strong_cpus:
        parameterType: STRING
      train_strong_max_memory:
        parameterType: STRING
      train_strong_memory:
        parameterType: STRING
      train_teacher:
        parameterType: LIST
      train_teacher_cpus:
        parameterType: STRING
      train_teacher_max_memory:
        parameterType: STRING
      train_teacher_memory:
        parameterType: STRING
      warm_up:
        parameterType: LIST
      warm_up_cpus:
        parameterType: STRING
      warm_up_max_memory:
        parameterType: STRING
      warm_up_memory:
        parameterType: STRING
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
