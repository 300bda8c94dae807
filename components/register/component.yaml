# PIPELINE DEFINITION
# Name: register
# Description: Register the served model in MLflow as the challenger, and compare it with the champion.
# Inputs:
#    cpus: str [Default: '']
#    max_memory: str [Default: '']
#    memory: str [Default: '']
#    package: system.Model
#    sync: system.Dataset
#    task: str [Default: '{}']
#    tracking_uri: str [Default: '']
# Outputs:
#    metrics: system.Metrics
#    registration: system.Artifact
components:
  comp-register:
    executorLabel: exec-register
    inputDefinitions:
      artifacts:
        package:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What package made.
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
        registration:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
deploymentSpec:
  executors:
    exec-register:
      container:
        args:
        - '{{$}}'
        command:
        - earmark
        - stage
        - register
        - --kubeflow
        image: earmark/register:0.1.0
pipelineInfo:
  name: register
root:
  dag:
    outputs:
      artifacts:
        metrics:
          artifactSelectors:
          - outputArtifactKey: metrics
            producerSubtask: register
        registration:
          artifactSelectors:
          - outputArtifactKey: registration
            producerSubtask: register
    tasks:
      register:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-register
        inputs:
          artifacts:
            package:
              componentInputArtifact: package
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
          name: register
  inputDefinitions:
    artifacts:
      package:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
        description: What package made.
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
      registration:
        artifactType:
          schemaTitle: system.Artifact
          schemaVersion: 0.0.1
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
