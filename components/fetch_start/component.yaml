# PIPELINE DEFINITION
# Name: fetch-start
# Description: Fetch the served model that this run fine-tunes, if there is one.
# Inputs:
#    cpus: str [Default: '']
#    max_memory: str [Default: '']
#    memory: str [Default: '']
#    sync: system.Dataset
#    task: str [Default: '{}']
#    tracking_uri: str [Default: '']
# Outputs:
#    metrics: system.Metrics
#    start: system.Artifact
components:
  comp-fetch-start:
    executorLabel: exec-fetch-start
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
        start:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
deploymentSpec:
  executors:
    exec-fetch-start:
      container:
        args:
        - '{{$}}'
        command:
        - earmark
        - stage
        - fetch_start
        - --kubeflow
        image: earmark/fetch_start:0.1.0
pipelineInfo:
  name: fetch-start
root:
  dag:
    outputs:
      artifacts:
        metrics:
          artifactSelectors:
          - outputArtifactKey: metrics
            producerSubtask: fetch-start
        start:
          artifactSelectors:
          - outputArtifactKey: start
            producerSubtask: fetch-start
    tasks:
      fetch-start:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-fetch-start
        inputs:
          artifacts:
            sync:
              componentInputArtifact: sync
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
          name: fetch-start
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
      start:
        artifactType:
          schemaTitle: system.Artifact
          schemaVersion: 0.0.1
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
