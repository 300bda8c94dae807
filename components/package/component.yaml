# PIPELINE DEFINITION
# Name: package
# Description: Export the networks to ONNX, try them on the validation classes, and write the model card.
# Inputs:
#    cpus: str [Default: '']
#    distill_embedding: system.Model
#    fetch_start: system.Artifact
#    max_memory: str [Default: '']
#    memory: str [Default: '']
#    meta_train: system.Model
#    meta_train_detector: system.Model
#    pseudo_label_events: system.Artifact
#    sync: system.Dataset
#    synthesise_speech: system.Dataset
#    task: str [Default: '{}']
#    tracking_uri: str [Default: '']
#    train_delta: system.Model
#    train_semantic: system.Model
# Outputs:
#    metrics: system.Metrics
#    model: system.Model
components:
  comp-package:
    executorLabel: exec-package
    inputDefinitions:
      artifacts:
        distill_embedding:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What distill_embedding made.
        fetch_start:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
          description: What fetch_start made.
        meta_train:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: 'What meta_train made: one task''s folder, or a folder of them.'
        meta_train_detector:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What meta_train_detector made.
        pseudo_label_events:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
          description: What pseudo_label_events made.
        sync:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: What sync made.
        synthesise_speech:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: What synthesise_speech made.
        train_delta:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What train_delta made.
        train_semantic:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What train_semantic made.
      parameters:
        cpus:
          defaultValue: ''
          description: The pod's CPU request, which sets the number of threads.
          isOptional: true
          parameterType: STRING
        max_memory:
          defaultValue: ''
          description: The pod's memory limit.
          isOptional: true
          parameterType: STRING
        memory:
          defaultValue: ''
          description: The pod's memory request.
          isOptional: true
          parameterType: STRING
        task:
          defaultValue: '{}'
          description: YAML or JSON with any of name, seed and settings (the task's
            section of params.yaml).
          isOptional: true
          parameterType: STRING
        tracking_uri:
          defaultValue: ''
          description: 'The MLflow server. Empty: MLFLOW_TRACKING_URI.'
          isOptional: true
          parameterType: STRING
    outputDefinitions:
      artifacts:
        metrics:
          artifactType:
            schemaTitle: system.Metrics
            schemaVersion: 0.0.1
        model:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
deploymentSpec:
  executors:
    exec-package:
      container:
        args:
        - '{{$}}'
        command:
        - earmark
        - stage
        - package
        - --kubeflow
        image: earmark/package:0.1.0
pipelineInfo:
  name: package
root:
  dag:
    outputs:
      artifacts:
        metrics:
          artifactSelectors:
          - outputArtifactKey: metrics
            producerSubtask: package
        model:
          artifactSelectors:
          - outputArtifactKey: model
            producerSubtask: package
    tasks:
      package:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-package
        inputs:
          artifacts:
            distill_embedding:
              componentInputArtifact: distill_embedding
            fetch_start:
              componentInputArtifact: fetch_start
            meta_train:
              componentInputArtifact: meta_train
            meta_train_detector:
              componentInputArtifact: meta_train_detector
            pseudo_label_events:
              componentInputArtifact: pseudo_label_events
            sync:
              componentInputArtifact: sync
            synthesise_speech:
              componentInputArtifact: synthesise_speech
            train_delta:
              componentInputArtifact: train_delta
            train_semantic:
              componentInputArtifact: train_semantic
          parameters:
            cpus:
              componentInputParameter: cpus
            max_memory:
              componentInputParameter: max_memory
            memory:
              componentInputParameter: memory
            task:
              componentInputParameter: task
            tracking_uri:
              componentInputParameter: tracking_uri
        taskInfo:
          name: package
  inputDefinitions:
    artifacts:
      distill_embedding:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
        description: What distill_embedding made.
      fetch_start:
        artifactType:
          schemaTitle: system.Artifact
          schemaVersion: 0.0.1
        description: What fetch_start made.
      meta_train:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
        description: 'What meta_train made: one task''s folder, or a folder of them.'
      meta_train_detector:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
        description: What meta_train_detector made.
      pseudo_label_events:
        artifactType:
          schemaTitle: system.Artifact
          schemaVersion: 0.0.1
        description: What pseudo_label_events made.
      sync:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
        description: What sync made.
      synthesise_speech:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
        description: What synthesise_speech made.
      train_delta:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
        description: What train_delta made.
      train_semantic:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
        description: What train_semantic made.
    parameters:
      cpus:
        defaultValue: ''
        description: The pod's CPU request, which sets the number of threads.
        isOptional: true
        parameterType: STRING
      max_memory:
        defaultValue: ''
        description: The pod's memory limit.
        isOptional: true
        parameterType: STRING
      memory:
        defaultValue: ''
        description: The pod's memory request.
        isOptional: true
        parameterType: STRING
      task:
        defaultValue: '{}'
        description: YAML or JSON with any of name, seed and settings (the task's
          section of params.yaml).
        isOptional: true
        parameterType: STRING
      tracking_uri:
        defaultValue: ''
        description: 'The MLflow server. Empty: MLFLOW_TRACKING_URI.'
        isOptional: true
        parameterType: STRING
  outputDefinitions:
    artifacts:
      metrics:
        artifactType:
          schemaTitle: system.Metrics
          schemaVersion: 0.0.1
      model:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
