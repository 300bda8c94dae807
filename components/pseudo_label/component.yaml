# PIPELINE DEFINITION
# Name: pseudo-label
# Description: Label the training clips every 100 ms with a teacher's scores on 0.5 s windows (Kowtha et al., 3.2).
# Inputs:
#    cpus: str [Default: '']
#    gpus: str [Default: '0']
#    max_memory: str [Default: '']
#    memory: str [Default: '']
#    sync: system.Dataset
#    task: str [Default: '{}']
#    tracking_uri: str [Default: '']
#    train_teacher: system.Model
# Outputs:
#    labels: system.Dataset
#    metrics: system.Metrics
components:
  comp-pseudo-label:
    executorLabel: exec-pseudo-label
    inputDefinitions:
      artifacts:
        sync:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: What sync made.
        train_teacher:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: 'What train_teacher made: one task''s folder, or a folder of
            them.'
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
        labels:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        metrics:
          artifactType:
            schemaTitle: system.Metrics
            schemaVersion: 0.0.1
deploymentSpec:
  executors:
    exec-pseudo-label:
      container:
        args:
        - '{{$}}'
        command:
        - earmark
        - stage
        - pseudo_label
        - --kubeflow
        image: earmark/pseudo_label:0.1.0
pipelineInfo:
  name: pseudo-label
root:
  dag:
    outputs:
      artifacts:
        labels:
          artifactSelectors:
          - outputArtifactKey: labels
            producerSubtask: pseudo-label
        metrics:
          artifactSelectors:
          - outputArtifactKey: metrics
            producerSubtask: pseudo-label
    tasks:
      pseudo-label:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-pseudo-label
        inputs:
          artifacts:
            sync:
              componentInputArtifact: sync
            train_teacher:
              componentInputArtifact: train_teacher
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
          name: pseudo-label
  inputDefinitions:
    artifacts:
      sync:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
        description: What sync made.
      train_teacher:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
        description: 'What train_teacher made: one task''s folder, or a folder of
          them.'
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
      labels:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
      metrics:
        artifactType:
          schemaTitle: system.Metrics
          schemaVersion: 0.0.1
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
