# PIPELINE DEFINITION
# Name: train-teacher
# Description: Train a large tagger on weak labels: the ResNet-50 reference, or MobileNetV2-L (Kowtha et al., 3.1).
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
  comp-train-teacher:
    executorLabel: exec-train-teacher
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
    exec-train-teacher:
      container:
        args:
        - '{{$}}'
        command:
        - earmark
        - stage
        - train_teacher
        - --kubeflow
        image: earmark/train_teacher:0.1.0
pipelineInfo:
  name: train-teacher
root:
  dag:
    outputs:
      artifacts:
        metrics:
          artifactSelectors:
          - outputArtifactKey: metrics
            producerSubtask: train-teacher
        model:
          artifactSelectors:
          - outputArtifactKey: model
            producerSubtask: train-teacher
    tasks:
      train-teacher:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-train-teacher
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
          name: train-teacher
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
