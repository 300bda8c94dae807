# PIPELINE DEFINITION
# Name: distill-embedding
# Description: Distil a semantic teacher and a speech teacher into the detector's frame embedding.
# Inputs:
#    cpus: str [Default: '']
#    fetch_start: system.Artifact
#    gpus: str [Default: '0']
#    max_memory: str [Default: '']
#    memory: str [Default: '']
#    pseudo_label_events: system.Artifact
#    sync: system.Dataset
#    synthesise_speech: system.Dataset
#    task: str [Default: '{}']
#    tracking_uri: str [Default: '']
# Outputs:
#    metrics: system.Metrics
#    model: system.Model
components:
  comp-distill-embedding:
    executorLabel: exec-distill-embedding
    inputDefinitions:
      artifacts:
        fetch_start:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
          description: What fetch_start made.
        pseudo_label_events:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
          description: What pseudo_label_events made.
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
    exec-distill-embedding:
      container:
        args:
        - '{{$}}'
        command:
        - earmark
        - stage
        - distill_embedding
        - --kubeflow
        image: earmark/distill_embedding:0.1.0
pipelineInfo:
  name: distill-embedding
root:
  dag:
    outputs:
      artifacts:
        metrics:
          artifactSelectors:
          - outputArtifactKey: metrics
            producerSubtask: distill-embedding
        model:
          artifactSelectors:
          - outputArtifactKey: model
            producerSubtask: distill-embedding
    tasks:
      distill-embedding:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-distill-embedding
        inputs:
          artifacts:
            fetch_start:
              componentInputArtifact: fetch_start
            pseudo_label_events:
              componentInputArtifact: pseudo_label_events
            sync:
              componentInputArtifact: sync
            synthesise_speech:
              componentInputArtifact: synthesise_speech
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
          name: distill-embedding
  inputDefinitions:
    artifacts:
      fetch_start:
        artifactType:
          schemaTitle: system.Artifact
          schemaVersion: 0.0.1
        description: What fetch_start made.
      pseudo_label_events:
        artifactType:
          schemaTitle: system.Artifact
          schemaVersion: 0.0.1
        description: What pseudo_label_events made.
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
