# PIPELINE DEFINITION
# Name: evaluate-mismatch
# Description: Measure the served detector, and learners that never trained on it, in each domain, such as music.
# Inputs:
#    cpus: str [Default: '']
#    gpus: str [Default: '0']
#    max_memory: str [Default: '']
#    memory: str [Default: '']
#    meta_train: system.Model
#    package: system.Model
#    sync: system.Dataset
#    task: str [Default: '{}']
#    tracking_uri: str [Default: '']
# Outputs:
#    metrics: system.Metrics
#    results: system.Artifact
components:
  comp-evaluate-mismatch:
    executorLabel: exec-evaluate-mismatch
    inputDefinitions:
      artifacts:
        meta_train:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: 'What meta_train made: one task''s folder, or a folder of them.'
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
        results:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
deploymentSpec:
  executors:
    exec-evaluate-mismatch:
      container:
        args:
        - '{{$}}'
        command:
        - earmark
        - stage
        - evaluate_mismatch
        - --kubeflow
        image: earmark/evaluate_mismatch:0.1.0
pipelineInfo:
  name: evaluate-mismatch
root:
  dag:
    outputs:
      artifacts:
        metrics:
          artifactSelectors:
          - outputArtifactKey: metrics
            producerSubtask: evaluate-mismatch
        results:
          artifactSelectors:
          - outputArtifactKey: results
            producerSubtask: evaluate-mismatch
    tasks:
      evaluate-mismatch:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-evaluate-mismatch
        inputs:
          artifacts:
            meta_train:
              componentInputArtifact: meta_train
            package:
              componentInputArtifact: package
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
          name: evaluate-mismatch
  inputDefinitions:
    artifacts:
      meta_train:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
        description: 'What meta_train made: one task''s folder, or a folder of them.'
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
      results:
        artifactType:
          schemaTitle: system.Artifact
          schemaVersion: 0.0.1
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
