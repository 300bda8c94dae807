# PIPELINE DEFINITION
# Name: package
# Description: Export the networks to ONNX, try them on the validation classes, and write the model card.
# Inputs:
#    meta_train: system.Model
#    sync: system.Dataset
#    task: str [Default: '{}']
#    tracking_uri: str [Default: '']
#    train_delta: system.Model
#    train_fine: system.Model
#    train_semantic: system.Model
# Outputs:
#    metrics: system.Metrics
#    model: system.Model
components:
  comp-package:
    executorLabel: exec-package
    inputDefinitions:
      artifacts:
        meta_train:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What meta_train made.
          isArtifactList: true
        sync:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: What sync made.
        train_delta:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What train_delta made.
        train_fine:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What train_fine made.
        train_semantic:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What train_semantic made.
      parameters:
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
            meta_train:
              componentInputArtifact: meta_train
            sync:
              componentInputArtifact: sync
            train_delta:
              componentInputArtifact: train_delta
            train_fine:
              componentInputArtifact: train_fine
            train_semantic:
              componentInputArtifact: train_semantic
          parameters:
            task:
              componentInputParameter: task
            tracking_uri:
              componentInputParameter: tracking_uri
        taskInfo:
          name: package
  inputDefinitions:
    artifacts:
      meta_train:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
        description: What meta_train made.
        isArtifactList: true
      sync:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
        description: What sync made.
      train_delta:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
        description: What train_delta made.
      train_fine:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
        description: What train_fine made.
      train_semantic:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
        description: What train_semantic made.
    parameters:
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
