# PIPELINE DEFINITION
# Name: train-semantic
# Description: Make the semantic network robust to reverberation and noise, by self-distillation.
# Inputs:
#    cpus: str [Default: '']
#    gpus: str [Default: '0']
#    max_memory: str [Default: '']
#    memory: str [Default: '']
#    sync: system.Dataset
#    synthesise_speech: system.Dataset
#    task: str [Default: '{}']
#    tracking_uri: str [Default: '']
#    train_strong: system.Model
# Outputs:
#    metrics: system.Metrics
#    model: system.Model
components:
  comp-train-semantic:
    executorLabel: exec-train-semantic
    inputDefinitions:
      artifacts:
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
        train_strong:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What train_strong made.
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
    exec-train-semantic:
      container:
        args:
        - '{{$}}'
        command:
        - earmark
        - stage
        - train_semantic
        - --kubeflow
        image: earmark/train_semantic:0.1.0
pipelineInfo:
  name: train-semantic
root:
  dag:
    outputs:
      artifacts:
        metrics:
          artifactSelectors:
          - outputArtifactKey: metrics
            producerSubtask: train-semantic
        model:
          artifactSelectors:
          - outputArtifactKey: model
            producerSubtask: train-semantic
    tasks:
      train-semantic:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-train-semantic
        inputs:
          artifacts:
            sync:
              componentInputArtifact: sync
            synthesise_speech:
              componentInputArtifact: synthesise_speech
            train_strong:
              componentInputArtifact: train_strong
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
          name: train-semantic
  inputDefinitions:
    artifacts:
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
      train_strong:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
        description: What train_strong made.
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
