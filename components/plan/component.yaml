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
#    distill: list
#    evaluate: str
#    evaluate_mismatch: str
#    meta_train: list
#    one_gpu: int
#    package: str
#    params: system.Artifact
#    pseudo_label: str
#    pseudo_label_shares: list
#    register: str
#    report: str
#    sync: str
#    sync_shares: list
#    synthesise_speech: str
#    train_delta: str
#    train_fine: str
#    train_semantic: str
#    train_strong: str
#    train_teacher: list
#    warm_up: list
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
          description: 'Any other parameters, as in params.yaml, separated by semicolons:
            seed=1; distill.*.recipe.epochs=64'
          isOptional: true
          parameterType: STRING
        preset:
          defaultValue: demo
          description: 'The settings to start from: demo, esc50, audioset, audioset-mismatch,
            zhao or release.'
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
        distill:
          parameterType: LIST
        evaluate:
          parameterType: STRING
        evaluate_mismatch:
          parameterType: STRING
        meta_train:
          parameterType: LIST
        one_gpu:
          parameterType: NUMBER_INTEGER
        package:
          parameterType: STRING
        pseudo_label:
          parameterType: STRING
        pseudo_label_shares:
          parameterType: LIST
        register:
          parameterType: STRING
        report:
          parameterType: STRING
        sync:
          parameterType: STRING
        sync_shares:
          parameterType: LIST
        synthesise_speech:
          parameterType: STRING
        train_delta:
          parameterType: STRING
        train_fine:
          parameterType: STRING
        train_semantic:
          parameterType: STRING
        train_strong:
          parameterType: STRING
        train_teacher:
          parameterType: LIST
        warm_up:
          parameterType: LIST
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
        distill:
          valueFromParameter:
            outputParameterKey: distill
            producerSubtask: plan
        evaluate:
          valueFromParameter:
            outputParameterKey: evaluate
            producerSubtask: plan
        evaluate_mismatch:
          valueFromParameter:
            outputParameterKey: evaluate_mismatch
            producerSubtask: plan
        meta_train:
          valueFromParameter:
            outputParameterKey: meta_train
            producerSubtask: plan
        one_gpu:
          valueFromParameter:
            outputParameterKey: one_gpu
            producerSubtask: plan
        package:
          valueFromParameter:
            outputParameterKey: package
            producerSubtask: plan
        pseudo_label:
          valueFromParameter:
            outputParameterKey: pseudo_label
            producerSubtask: plan
        pseudo_label_shares:
          valueFromParameter:
            outputParameterKey: pseudo_label_shares
            producerSubtask: plan
        register:
          valueFromParameter:
            outputParameterKey: register
            producerSubtask: plan
        report:
          valueFromParameter:
            outputParameterKey: report
            producerSubtask: plan
        sync:
          valueFromParameter:
            outputParameterKey: sync
            producerSubtask: plan
        sync_shares:
          valueFromParameter:
            outputParameterKey: sync_shares
            producerSubtask: plan
        synthesise_speech:
          valueFromParameter:
            outputParameterKey: synthesise_speech
            producerSubtask: plan
        train_delta:
          valueFromParameter:
            outputParameterKey: train_delta
            producerSubtask: plan
        train_fine:
          valueFromParameter:
            outputParameterKey: train_fine
            producerSubtask: plan
        train_semantic:
          valueFromParameter:
            outputParameterKey: train_semantic
            producerSubtask: plan
        train_strong:
          valueFromParameter:
            outputParameterKey: train_strong
            producerSubtask: plan
        train_teacher:
          valueFromParameter:
            outputParameterKey: train_teacher
            producerSubtask: plan
        warm_up:
          valueFromParameter:
            outputParameterKey: warm_up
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
        description: 'Any other parameters, as in params.yaml, separated by semicolons:
          seed=1; distill.*.recipe.epochs=64'
        isOptional: true
        parameterType: STRING
      preset:
        defaultValue: demo
        description: 'The settings to start from: demo, esc50, audioset, audioset-mismatch,
          zhao or release.'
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
      distill:
        parameterType: LIST
      evaluate:
        parameterType: STRING
      evaluate_mismatch:
        parameterType: STRING
      meta_train:
        parameterType: LIST
      one_gpu:
        parameterType: NUMBER_INTEGER
      package:
        parameterType: STRING
      pseudo_label:
        parameterType: STRING
      pseudo_label_shares:
        parameterType: LIST
      register:
        parameterType: STRING
      report:
        parameterType: STRING
      sync:
        parameterType: STRING
      sync_shares:
        parameterType: LIST
      synthesise_speech:
        parameterType: STRING
      train_delta:
        parameterType: STRING
      train_fine:
        parameterType: STRING
      train_semantic:
        parameterType: STRING
      train_strong:
        parameterType: STRING
      train_teacher:
        parameterType: LIST
      warm_up:
        parameterType: LIST
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
