# PIPELINE DEFINITION
# Name: report
# Description: Write index.html, which says whether to promote the model and shows why, and the figures for DVC.
# Inputs:
#    cpus: str [Default: '']
#    distill: system.Model
#    distill_embedding: system.Model
#    evaluate: system.Artifact
#    evaluate_mismatch: system.Artifact
#    max_memory: str [Default: '']
#    memory: str [Default: '']
#    meta_train: system.Model
#    meta_train_detector: system.Model
#    package: system.Model
#    pseudo_label: system.Dataset
#    register: system.Artifact
#    sync: system.Dataset
#    task: str [Default: '{}']
#    tracking_uri: str [Default: '']
#    train_delta: system.Model
#    train_semantic: system.Model
#    train_strong: system.Model
#    train_teacher: system.Model
#    warm_up: system.Model
# Outputs:
#    confusion: system.ClassificationMetrics
#    metrics: system.Metrics
#    page: system.HTML
#    report: system.Artifact
components:
  comp-report:
    executorLabel: exec-report
    inputDefinitions:
      artifacts:
        distill:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: 'What distill made: one task''s folder, or a folder of them.'
        distill_embedding:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What distill_embedding made.
        evaluate:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
          description: What evaluate made.
        evaluate_mismatch:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
          description: What evaluate_mismatch made.
        meta_train:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: 'What meta_train made: one task''s folder, or a folder of them.'
        meta_train_detector:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What meta_train_detector made.
        package:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What package made.
        pseudo_label:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: What pseudo_label made.
        register:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
          description: What register made.
        sync:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: What sync made.
        train_delta:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What train_delta made.
        train_semantic:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What train_semantic made.
        train_strong:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What train_strong made.
        train_teacher:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: 'What train_teacher made: one task''s folder, or a folder of
            them.'
        warm_up:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: 'What warm_up made: one task''s folder, or a folder of them.'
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
        confusion:
          artifactType:
            schemaTitle: system.ClassificationMetrics
            schemaVersion: 0.0.1
        metrics:
          artifactType:
            schemaTitle: system.Metrics
            schemaVersion: 0.0.1
        page:
          artifactType:
            schemaTitle: system.HTML
            schemaVersion: 0.0.1
        report:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
deploymentSpec:
  executors:
    exec-report:
      container:
        args:
        - '{{$}}'
        command:
        - earmark
        - stage
        - report
        - --kubeflow
        image: earmark/report:0.1.0
pipelineInfo:
  name: report
root:
  dag:
    outputs:
      artifacts:
        confusion:
          artifactSelectors:
          - outputArtifactKey: confusion
            producerSubtask: report
        metrics:
          artifactSelectors:
          - outputArtifactKey: metrics
            producerSubtask: report
        page:
          artifactSelectors:
          - outputArtifactKey: page
            producerSubtask: report
        report:
          artifactSelectors:
          - outputArtifactKey: report
            producerSubtask: report
    tasks:
      report:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-report
        inputs:
          artifacts:
            distill:
              componentInputArtifact: distill
            distill_embedding:
              componentInputArtifact: distill_embedding
            evaluate:
              componentInputArtifact: evaluate
            evaluate_mismatch:
              componentInputArtifact: evaluate_mismatch
            meta_train:
              componentInputArtifact: meta_train
            meta_train_detector:
              componentInputArtifact: meta_train_detector
            package:
              componentInputArtifact: package
            pseudo_label:
              componentInputArtifact: pseudo_label
            register:
              componentInputArtifact: register
            sync:
              componentInputArtifact: sync
            train_delta:
              componentInputArtifact: train_delta
            train_semantic:
              componentInputArtifact: train_semantic
            train_strong:
              componentInputArtifact: train_strong
            train_teacher:
              componentInputArtifact: train_teacher
            warm_up:
              componentInputArtifact: warm_up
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
          name: report
  inputDefinitions:
    artifacts:
      distill:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
        description: 'What distill made: one task''s folder, or a folder of them.'
      distill_embedding:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
        description: What distill_embedding made.
      evaluate:
        artifactType:
          schemaTitle: system.Artifact
          schemaVersion: 0.0.1
        description: What evaluate made.
      evaluate_mismatch:
        artifactType:
          schemaTitle: system.Artifact
          schemaVersion: 0.0.1
        description: What evaluate_mismatch made.
      meta_train:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
        description: 'What meta_train made: one task''s folder, or a folder of them.'
      meta_train_detector:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
        description: What meta_train_detector made.
      package:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
        description: What package made.
      pseudo_label:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
        description: What pseudo_label made.
      register:
        artifactType:
          schemaTitle: system.Artifact
          schemaVersion: 0.0.1
        description: What register made.
      sync:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
        description: What sync made.
      train_delta:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
        description: What train_delta made.
      train_semantic:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
        description: What train_semantic made.
      train_strong:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
        description: What train_strong made.
      train_teacher:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
        description: 'What train_teacher made: one task''s folder, or a folder of
          them.'
      warm_up:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
        description: 'What warm_up made: one task''s folder, or a folder of them.'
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
      confusion:
        artifactType:
          schemaTitle: system.ClassificationMetrics
          schemaVersion: 0.0.1
      metrics:
        artifactType:
          schemaTitle: system.Metrics
          schemaVersion: 0.0.1
      page:
        artifactType:
          schemaTitle: system.HTML
          schemaVersion: 0.0.1
      report:
        artifactType:
          schemaTitle: system.Artifact
          schemaVersion: 0.0.1
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
