# PIPELINE DEFINITION
# Name: warm-up
# Description: Train an encoder on the training classes, as the shared start of several meta_train tasks.
# Inputs:
#    cpus: str [Default: '']
#    gpus: str [Default: '0']
#    max_memory: str [Default: '']
#    memory: str [Default: '']
#    sync: system.Dataset
#    task: str [Default: '{}']
#    tracking_uri: str [Default: '']
# Outputs:
#    metrics: system.Metrics
#    model: system.Model
components:
  comp-warm-up:
    executorLabel: exec-warm-up
    inputDefinitions:
      artifacts:
        sync:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: What sync made.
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
    exec-warm-up:
      container:
        args:
        - '{{$}}'
        command:
        - earmark
        - stage
        - warm_up
        - --kubeflow
        image: earmark/warm_up:0.1.0
pipelineInfo:
  name: warm-up
root:
  dag:
    outputs:
      artifacts:
        metrics:
          artifactSelectors:
          - outputArtifactKey: metrics
            producerSubtask: warm-up
        model:
          artifactSelectors:
          - outputArtifactKey: model
            producerSubtask: warm-up
    tasks:
      warm-up:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-warm-up
        inputs:
          artifacts:
            sync:
              componentInputArtifact: sync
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
          name: warm-up
  inputDefinitions:
    artifacts:
      sync:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
        description: What sync made.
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
