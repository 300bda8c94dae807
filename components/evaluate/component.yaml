# PIPELINE DEFINITION
# Name: evaluate
# Description: Measure every model: Kowtha et al.'s Table 1 and sequence protocol, and few-shot accuracy on novel classes.
# Inputs:
#    distill: system.Model
#    gpus: int [Default: 0.0]
#    meta_train: system.Model
#    sync: system.Dataset
#    task: str [Default: '{}']
#    tracking_uri: str [Default: '']
#    train_strong: system.Model
#    train_teacher: system.Model
# Outputs:
#    metrics: system.Metrics
#    results: system.Artifact
components:
  comp-evaluate:
    executorLabel: exec-evaluate
    inputDefinitions:
      artifacts:
        distill:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What distill made.
          isArtifactList: true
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
        train_strong:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What train_strong made.
        train_teacher:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What train_teacher made.
          isArtifactList: true
      parameters:
        gpus:
          defaultValue: 0.0
          description: GPUs for the task.
          isOptional: true
          parameterType: NUMBER_INTEGER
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
        results:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
deploymentSpec:
  executors:
    exec-evaluate:
      container:
        args:
        - '{{$}}'
        command:
        - earmark
        - stage
        - evaluate
        - --kubeflow
        image: earmark/evaluate:0.1.0
pipelineInfo:
  name: evaluate
root:
  dag:
    outputs:
      artifacts:
        metrics:
          artifactSelectors:
          - outputArtifactKey: metrics
            producerSubtask: evaluate
        results:
          artifactSelectors:
          - outputArtifactKey: results
            producerSubtask: evaluate
    tasks:
      evaluate:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-evaluate
        inputs:
          artifacts:
            distill:
              componentInputArtifact: distill
            meta_train:
              componentInputArtifact: meta_train
            sync:
              componentInputArtifact: sync
            train_strong:
              componentInputArtifact: train_strong
            train_teacher:
              componentInputArtifact: train_teacher
          parameters:
            gpus:
              componentInputParameter: gpus
            task:
              componentInputParameter: task
            tracking_uri:
              componentInputParameter: tracking_uri
        taskInfo:
          name: evaluate
  inputDefinitions:
    artifacts:
      distill:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
        description: What distill made.
        isArtifactList: true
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
      train_strong:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
        description: What train_strong made.
      train_teacher:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
        description: What train_teacher made.
        isArtifactList: true
    parameters:
      gpus:
        defaultValue: 0.0
        description: GPUs for the task.
        isOptional: true
        parameterType: NUMBER_INTEGER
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
      results:
        artifactType:
          schemaTitle: system.Artifact
          schemaVersion: 0.0.1
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
