# PIPELINE DEFINITION
# Name: gather
# Description: Put the outputs of a stage's tasks in one folder. A list of artifacts cannot enter a later loop.
# Inputs:
#    earlier: system.Metrics
#    orders: list
#    parts: system.Artifact
# Outputs:
#    gathered: system.Artifact
components:
  comp-gather:
    executorLabel: exec-gather
    inputDefinitions:
      artifacts:
        earlier:
          artifactType:
            schemaTitle: system.Metrics
            schemaVersion: 0.0.1
          description: The metrics of a stage that the tasks read. It lets Kubeflow
            fetch those that were cached.
        parts:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
          description: The folders of the stage's tasks.
          isArtifactList: true
      parameters:
        orders:
          description: The tasks' orders. They serve only as the cache key.
          parameterType: LIST
    outputDefinitions:
      artifacts:
        gathered:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
deploymentSpec:
  executors:
    exec-gather:
      container:
        args:
        - '{{$}}'
        command:
        - earmark
        - step
        - gather
        image: earmark/gather:0.1.0
pipelineInfo:
  name: gather
root:
  dag:
    outputs:
      artifacts:
        gathered:
          artifactSelectors:
          - outputArtifactKey: gathered
            producerSubtask: gather
    tasks:
      gather:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-gather
        inputs:
          artifacts:
            earlier:
              componentInputArtifact: earlier
            parts:
              componentInputArtifact: parts
          parameters:
            orders:
              componentInputParameter: orders
        taskInfo:
          name: gather
  inputDefinitions:
    artifacts:
      earlier:
        artifactType:
          schemaTitle: system.Metrics
          schemaVersion: 0.0.1
        description: The metrics of a stage that the tasks read. It lets Kubeflow
          fetch those that were cached.
      parts:
        artifactType:
          schemaTitle: system.Artifact
          schemaVersion: 0.0.1
        description: The folders of the stage's tasks.
        isArtifactList: true
    parameters:
      orders:
        description: The tasks' orders. They serve only as the cache key.
        parameterType: LIST
  outputDefinitions:
    artifacts:
      gathered:
        artifactType:
          schemaTitle: system.Artifact
          schemaVersion: 0.0.1
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
