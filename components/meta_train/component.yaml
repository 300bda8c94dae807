# PIPELINE DEFINITION
# Name: meta-train
# Description: Train a few-shot method on episodes, over Zhao's ConvNet or over a frozen embedding.
# Inputs:
#    cpus: str [Default: '']
#    distill: system.Model
#    gpus: str [Default: '0']
#    max_memory: str [Default: '']
#    memory: str [Default: '']
#    sync: system.Dataset
#    task: str [Default: '{}']
#    tracking_uri: str [Default: '']
#    train_semantic: system.Model
#    train_strong: system.Model
#    warm_up: system.Model
# Outputs:
#    metrics: system.Metrics
#    model: system.Model
components:
  comp-meta-train:
    executorLabel: exec-meta-train
    inputDefinitions:
      artifacts:
        distill:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: 'What distill made: one task''s folder, or a folder of them.'
        sync:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: What sync made.
        train_semantic:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What train_semantic made.
        train_strong:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What train_strong made.
        warm_up:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: 'What warm_up made: one task''s folder, or a folder of them.'
      parameters:
        cpus:
          defaultValue: ''
          description: The pod's CPU request, which sets the number of threads.
          isOptional: true
          parameterType: STRING
        gpus:
          defaultValue: '0'
          description: GPUs for the task.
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
    exec-meta-train:
      container:
        args:
        - '{{$}}'
        command:
        - earmark
        - stage
        - meta_train
        - --kubeflow
        image: earmark/meta_train:0.1.0
pipelineInfo:
  name: meta-train
root:
  dag:
    outputs:
      artifacts:
        metrics:
          artifactSelectors:
          - outputArtifactKey: metrics
            producerSubtask: meta-train
        model:
          artifactSelectors:
          - outputArtifactKey: model
            producerSubtask: meta-train
    tasks:
      meta-train:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-meta-train
        inputs:
          artifacts:
            distill:
              componentInputArtifact: distill
            sync:
              componentInputArtifact: sync
            train_semantic:
              componentInputArtifact: train_semantic
            train_strong:
              componentInputArtifact: train_strong
            warm_up:
              componentInputArtifact: warm_up
          parameters:
            cpus:
              componentInputParameter: cpus
            gpus:
              componentInputParameter: gpus
            max_memory:
              componentInputParameter: max_memory
            memory:
              componentInputParameter: memory
            task:
              componentInputParameter: task
            tracking_uri:
              componentInputParameter: tracking_uri
        taskInfo:
          name: meta-train
  inputDefinitions:
    artifacts:
      distill:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
        description: 'What distill made: one task''s folder, or a folder of them.'
      sync:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
        description: What sync made.
      train_semantic:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
        description: What train_semantic made.
      train_strong:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
        description: What train_strong made.
      warm_up:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
        description: 'What warm_up made: one task''s folder, or a folder of them.'
    parameters:
      cpus:
        defaultValue: ''
        description: The pod's CPU request, which sets the number of threads.
        isOptional: true
        parameterType: STRING
      gpus:
        defaultValue: '0'
        description: GPUs for the task.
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
