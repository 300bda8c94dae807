# PIPELINE DEFINITION
# Name: synthesise-speech
# Description: Have text-to-speech voices say made-up words, several takes of each, for the detection networks.
# Inputs:
#    cpus: str [Default: '']
#    max_memory: str [Default: '']
#    memory: str [Default: '']
#    task: str [Default: '{}']
#    tracking_uri: str [Default: '']
# Outputs:
#    metrics: system.Metrics
#    speech: system.Dataset
components:
  comp-synthesise-speech:
    executorLabel: exec-synthesise-speech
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
        metrics:
          artifactType:
            schemaTitle: system.Metrics
            schemaVersion: 0.0.1
        speech:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
deploymentSpec:
  executors:
    exec-synthesise-speech:
      container:
        args:
        - '{{$}}'
        command:
        - earmark
        - stage
        - synthesise_speech
        - --kubeflow
        image: earmark/synthesise_speech:0.1.0
pipelineInfo:
  name: synthesise-speech
root:
  dag:
    outputs:
      artifacts:
        metrics:
          artifactSelectors:
          - outputArtifactKey: metrics
            producerSubtask: synthesise-speech
        speech:
          artifactSelectors:
          - outputArtifactKey: speech
            producerSubtask: synthesise-speech
    tasks:
      synthesise-speech:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-synthesise-speech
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
          name: synthesise-speech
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
      metrics:
        artifactType:
          schemaTitle: system.Metrics
          schemaVersion: 0.0.1
      speech:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
