# PIPELINE DEFINITION
# Name: sync
# Description: Fetch and check the data, fix which classes stay novel, and pack the audio into shards.
# Inputs:
#    cpus: str [Default: '']
#    max_memory: str [Default: '']
#    memory: str [Default: '']
#    task: str [Default: '{}']
#    tracking_uri: str [Default: '']
# Outputs:
#    corpus: system.Dataset
#    metrics: system.Metrics
components:
  comp-sync:
    executorLabel: exec-sync
    inputDefinitions:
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
        corpus:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        metrics:
          artifactType:
            schemaTitle: system.Metrics
            schemaVersion: 0.0.1
deploymentSpec:
  executors:
    exec-sync:
      container:
        args:
        - '{{$}}'
        command:
        - earmark
        - stage
        - sync
        - --kubeflow
        image: earmark/sync:0.1.0
pipelineInfo:
  name: sync
root:
  dag:
    outputs:
      artifacts:
        corpus:
          artifactSelectors:
          - outputArtifactKey: corpus
            producerSubtask: sync
        metrics:
          artifactSelectors:
          - outputArtifactKey: metrics
            producerSubtask: sync
    tasks:
      sync:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-sync
        inputs:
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
          name: sync
  inputDefinitions:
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
      corpus:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
      metrics:
        artifactType:
          schemaTitle: system.Metrics
          schemaVersion: 0.0.1
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
