# PIPELINE DEFINITION
# Name: earmark
# Description: Train, evaluate and register a model that learns a sound from a few examples.
# Inputs:
#    data_revision: str [Default: '']
#    data_uri: str [Default: '']
#    epochs: int [Default: 0.0]
#    gpus: int [Default: 0.0]
#    methods: str [Default: '']
#    overrides: str [Default: '']
#    preset: str [Default: 'demo']
#    promote: bool [Default: False]
#    publish_to: str [Default: '']
#    shares: int [Default: 1.0]
#    tracking_uri: str [Default: 'http://mlflow.mlflow:5000']
components:
  comp-condition-1:
    dag:
      tasks:
        for-loop-2:
          componentRef:
            name: comp-for-loop-2
          inputs:
            parameters:
              pipelinechannel--shares:
                componentInputParameter: pipelinechannel--shares
              pipelinechannel--tasks:
                componentInputParameter: pipelinechannel--tasks
              pipelinechannel--tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          parameterIterator:
            itemInput: pipelinechannel--tasks-loop-item
            items:
              inputParameter: pipelinechannel--tasks
          taskInfo:
            name: for-loop-2
    inputDefinitions:
      parameters:
        pipelinechannel--shares:
          parameterType: NUMBER_INTEGER
        pipelinechannel--tasks:
          parameterType: LIST
        pipelinechannel--tracking_uri:
          parameterType: STRING
  comp-condition-1-2:
    dag:
      tasks:
        for-loop-2:
          componentRef:
            name: comp-for-loop-2-2
          inputs:
            artifacts:
              pipelinechannel--sync:
                componentInputArtifact: pipelinechannel--sync
              pipelinechannel--train_teacher:
                componentInputArtifact: pipelinechannel--train_teacher
            parameters:
              pipelinechannel--gpus:
                componentInputParameter: pipelinechannel--gpus
              pipelinechannel--shares:
                componentInputParameter: pipelinechannel--shares
              pipelinechannel--tasks:
                componentInputParameter: pipelinechannel--tasks
              pipelinechannel--tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          parameterIterator:
            itemInput: pipelinechannel--tasks-loop-item
            items:
              inputParameter: pipelinechannel--tasks
          taskInfo:
            name: for-loop-2
    inputDefinitions:
      artifacts:
        pipelinechannel--sync:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        pipelinechannel--train_teacher:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          isArtifactList: true
      parameters:
        pipelinechannel--gpus:
          parameterType: NUMBER_INTEGER
        pipelinechannel--shares:
          parameterType: NUMBER_INTEGER
        pipelinechannel--tasks:
          parameterType: LIST
        pipelinechannel--tracking_uri:
          parameterType: STRING
  comp-condition-2:
    dag:
      tasks:
        publish:
          cachingOptions: {}
          componentRef:
            name: comp-publish
          inputs:
            artifacts:
              distill:
                componentInputArtifact: pipelinechannel--each-distill-Output
              evaluate:
                componentInputArtifact: pipelinechannel--evaluate-results
              evaluate_mismatch:
                componentInputArtifact: pipelinechannel--evaluate-mismatch-results
              meta_train:
                componentInputArtifact: pipelinechannel--each-meta-train-Output
              package:
                componentInputArtifact: pipelinechannel--package-model
              params:
                componentInputArtifact: pipelinechannel--plan-params
              pseudo_label:
                componentInputArtifact: pipelinechannel--pseudo-label-labels
              register:
                componentInputArtifact: pipelinechannel--register-registration
              report:
                componentInputArtifact: pipelinechannel--report-report
              sync:
                componentInputArtifact: pipelinechannel--sync-corpus
              synthesise_speech:
                componentInputArtifact: pipelinechannel--synthesise-speech-speech
              train_delta:
                componentInputArtifact: pipelinechannel--train-delta-model
              train_fine:
                componentInputArtifact: pipelinechannel--train-fine-model
              train_semantic:
                componentInputArtifact: pipelinechannel--train-semantic-model
              train_strong:
                componentInputArtifact: pipelinechannel--train-strong-model
              train_teacher:
                componentInputArtifact: pipelinechannel--each-train-teacher-Output
              warm_up:
                componentInputArtifact: pipelinechannel--each-warm-up-Output
            parameters:
              publish_to:
                componentInputParameter: pipelinechannel--publish_to
          retryPolicy:
            backoffDuration: 30s
            backoffFactor: 2.0
            backoffMaxDuration: 3600s
            maxRetryCount: 2
          taskInfo:
            name: publish
    inputDefinitions:
      artifacts:
        pipelinechannel--each-distill-Output:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          isArtifactList: true
        pipelinechannel--each-meta-train-Output:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          isArtifactList: true
        pipelinechannel--each-train-teacher-Output:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          isArtifactList: true
        pipelinechannel--each-warm-up-Output:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          isArtifactList: true
        pipelinechannel--evaluate-mismatch-results:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
        pipelinechannel--evaluate-results:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
        pipelinechannel--package-model:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        pipelinechannel--plan-params:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
        pipelinechannel--pseudo-label-labels:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        pipelinechannel--register-registration:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
        pipelinechannel--report-report:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
        pipelinechannel--sync-corpus:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        pipelinechannel--synthesise-speech-speech:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        pipelinechannel--train-delta-model:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        pipelinechannel--train-fine-model:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        pipelinechannel--train-semantic-model:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        pipelinechannel--train-strong-model:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
      parameters:
        pipelinechannel--publish_to:
          parameterType: STRING
  comp-distill:
    executorLabel: exec-distill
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
          description: What train_teacher made.
          isArtifactList: true
      parameters:
        gpus:
          defaultValue: 0.0
          description: GPUs for the task.
          isOptional: true
          parameterType: NUMBER_INTEGER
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
  comp-each-distill:
    dag:
      outputs:
        artifacts:
          Output:
            artifactSelectors:
            - outputArtifactKey: pipelinechannel--distill-model
              producerSubtask: for-loop-1
      tasks:
        for-loop-1:
          componentRef:
            name: comp-for-loop-1-2
          inputs:
            artifacts:
              pipelinechannel--sync:
                componentInputArtifact: sync
              pipelinechannel--train_teacher:
                componentInputArtifact: train_teacher
            parameters:
              pipelinechannel--gpus:
                componentInputParameter: gpus
              pipelinechannel--tasks:
                componentInputParameter: tasks
              pipelinechannel--tracking_uri:
                componentInputParameter: tracking_uri
          iteratorPolicy:
            parallelismLimit: 4
          parameterIterator:
            itemInput: pipelinechannel--tasks-loop-item
            items:
              inputParameter: pipelinechannel--tasks
          taskInfo:
            name: for-loop-1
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
          description: What train_teacher made.
          isArtifactList: true
      parameters:
        gpus:
          defaultValue: 0.0
          description: GPUs for the task.
          isOptional: true
          parameterType: NUMBER_INTEGER
        tasks:
          description: Orders for each task.
          parameterType: LIST
        tracking_uri:
          defaultValue: ''
          description: 'The MLflow server. Empty: MLFLOW_TRACKING_URI.'
          isOptional: true
          parameterType: STRING
    outputDefinitions:
      artifacts:
        Output:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          isArtifactList: true
  comp-each-meta-train:
    dag:
      outputs:
        artifacts:
          Output:
            artifactSelectors:
            - outputArtifactKey: pipelinechannel--meta-train-model
              producerSubtask: for-loop-1
      tasks:
        for-loop-1:
          componentRef:
            name: comp-for-loop-1-4
          inputs:
            artifacts:
              pipelinechannel--distill:
                componentInputArtifact: distill
              pipelinechannel--sync:
                componentInputArtifact: sync
              pipelinechannel--train_semantic:
                componentInputArtifact: train_semantic
              pipelinechannel--train_strong:
                componentInputArtifact: train_strong
              pipelinechannel--warm_up:
                componentInputArtifact: warm_up
            parameters:
              pipelinechannel--gpus:
                componentInputParameter: gpus
              pipelinechannel--tasks:
                componentInputParameter: tasks
              pipelinechannel--tracking_uri:
                componentInputParameter: tracking_uri
          iteratorPolicy:
            parallelismLimit: 4
          parameterIterator:
            itemInput: pipelinechannel--tasks-loop-item
            items:
              inputParameter: pipelinechannel--tasks
          taskInfo:
            name: for-loop-1
    inputDefinitions:
      artifacts:
        distill:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What distill made.
          isArtifactList: true
        sync:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: What sync made.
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
        warm_up:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What warm_up made.
          isArtifactList: true
      parameters:
        gpus:
          defaultValue: 0.0
          description: GPUs for the task.
          isOptional: true
          parameterType: NUMBER_INTEGER
        tasks:
          description: Orders for each task.
          parameterType: LIST
        tracking_uri:
          defaultValue: ''
          description: 'The MLflow server. Empty: MLFLOW_TRACKING_URI.'
          isOptional: true
          parameterType: STRING
    outputDefinitions:
      artifacts:
        Output:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          isArtifactList: true
  comp-each-train-teacher:
    dag:
      outputs:
        artifacts:
          Output:
            artifactSelectors:
            - outputArtifactKey: pipelinechannel--train-teacher-model
              producerSubtask: for-loop-1
      tasks:
        for-loop-1:
          componentRef:
            name: comp-for-loop-1
          inputs:
            artifacts:
              pipelinechannel--sync:
                componentInputArtifact: sync
            parameters:
              pipelinechannel--gpus:
                componentInputParameter: gpus
              pipelinechannel--tasks:
                componentInputParameter: tasks
              pipelinechannel--tracking_uri:
                componentInputParameter: tracking_uri
          iteratorPolicy:
            parallelismLimit: 4
          parameterIterator:
            itemInput: pipelinechannel--tasks-loop-item
            items:
              inputParameter: pipelinechannel--tasks
          taskInfo:
            name: for-loop-1
    inputDefinitions:
      artifacts:
        sync:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: What sync made.
      parameters:
        gpus:
          defaultValue: 0.0
          description: GPUs for the task.
          isOptional: true
          parameterType: NUMBER_INTEGER
        tasks:
          description: Orders for each task.
          parameterType: LIST
        tracking_uri:
          defaultValue: ''
          description: 'The MLflow server. Empty: MLFLOW_TRACKING_URI.'
          isOptional: true
          parameterType: STRING
    outputDefinitions:
      artifacts:
        Output:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          isArtifactList: true
  comp-each-warm-up:
    dag:
      outputs:
        artifacts:
          Output:
            artifactSelectors:
            - outputArtifactKey: pipelinechannel--warm-up-model
              producerSubtask: for-loop-1
      tasks:
        for-loop-1:
          componentRef:
            name: comp-for-loop-1-3
          inputs:
            artifacts:
              pipelinechannel--sync:
                componentInputArtifact: sync
            parameters:
              pipelinechannel--gpus:
                componentInputParameter: gpus
              pipelinechannel--tasks:
                componentInputParameter: tasks
              pipelinechannel--tracking_uri:
                componentInputParameter: tracking_uri
          iteratorPolicy:
            parallelismLimit: 4
          parameterIterator:
            itemInput: pipelinechannel--tasks-loop-item
            items:
              inputParameter: pipelinechannel--tasks
          taskInfo:
            name: for-loop-1
    inputDefinitions:
      artifacts:
        sync:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: What sync made.
      parameters:
        gpus:
          defaultValue: 0.0
          description: GPUs for the task.
          isOptional: true
          parameterType: NUMBER_INTEGER
        tasks:
          description: Orders for each task.
          parameterType: LIST
        tracking_uri:
          defaultValue: ''
          description: 'The MLflow server. Empty: MLFLOW_TRACKING_URI.'
          isOptional: true
          parameterType: STRING
    outputDefinitions:
      artifacts:
        Output:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          isArtifactList: true
  comp-evaluate:
    executorLabel: exec-evaluate
    inputDefinitions:
      artifacts:
        distill:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What distill made.
          isArtifactList: true
        meta_train:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What meta_train made.
          isArtifactList: true
        sync:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: What sync made.
        train_strong:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What train_strong made.
        train_teacher:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What train_teacher made.
          isArtifactList: true
      parameters:
        gpus:
          defaultValue: 0.0
          description: GPUs for the task.
          isOptional: true
          parameterType: NUMBER_INTEGER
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
  comp-evaluate-mismatch:
    executorLabel: exec-evaluate-mismatch
    inputDefinitions:
      artifacts:
        meta_train:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What meta_train made.
          isArtifactList: true
        sync:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: What sync made.
      parameters:
        gpus:
          defaultValue: 0.0
          description: GPUs for the task.
          isOptional: true
          parameterType: NUMBER_INTEGER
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
  comp-exit-handler-1:
    dag:
      tasks:
        condition-2:
          componentRef:
            name: comp-condition-2
          dependentTasks:
          - each-distill
          - each-meta-train
          - each-train-teacher
          - each-warm-up
          - evaluate
          - evaluate-mismatch
          - package
          - pseudo-label
          - register
          - report
          - sync
          - synthesise-speech
          - train-delta
          - train-fine
          - train-semantic
          - train-strong
          inputs:
            artifacts:
              pipelinechannel--each-distill-Output:
                taskOutputArtifact:
                  outputArtifactKey: Output
                  producerTask: each-distill
              pipelinechannel--each-meta-train-Output:
                taskOutputArtifact:
                  outputArtifactKey: Output
                  producerTask: each-meta-train
              pipelinechannel--each-train-teacher-Output:
                taskOutputArtifact:
                  outputArtifactKey: Output
                  producerTask: each-train-teacher
              pipelinechannel--each-warm-up-Output:
                taskOutputArtifact:
                  outputArtifactKey: Output
                  producerTask: each-warm-up
              pipelinechannel--evaluate-mismatch-results:
                taskOutputArtifact:
                  outputArtifactKey: results
                  producerTask: evaluate-mismatch
              pipelinechannel--evaluate-results:
                taskOutputArtifact:
                  outputArtifactKey: results
                  producerTask: evaluate
              pipelinechannel--package-model:
                taskOutputArtifact:
                  outputArtifactKey: model
                  producerTask: package
              pipelinechannel--plan-params:
                componentInputArtifact: pipelinechannel--plan-params
              pipelinechannel--pseudo-label-labels:
                taskOutputArtifact:
                  outputArtifactKey: labels
                  producerTask: pseudo-label
              pipelinechannel--register-registration:
                taskOutputArtifact:
                  outputArtifactKey: registration
                  producerTask: register
              pipelinechannel--report-report:
                taskOutputArtifact:
                  outputArtifactKey: report
                  producerTask: report
              pipelinechannel--sync-corpus:
                taskOutputArtifact:
                  outputArtifactKey: corpus
                  producerTask: sync
              pipelinechannel--synthesise-speech-speech:
                taskOutputArtifact:
                  outputArtifactKey: speech
                  producerTask: synthesise-speech
              pipelinechannel--train-delta-model:
                taskOutputArtifact:
                  outputArtifactKey: model
                  producerTask: train-delta
              pipelinechannel--train-fine-model:
                taskOutputArtifact:
                  outputArtifactKey: model
                  producerTask: train-fine
              pipelinechannel--train-semantic-model:
                taskOutputArtifact:
                  outputArtifactKey: model
                  producerTask: train-semantic
              pipelinechannel--train-strong-model:
                taskOutputArtifact:
                  outputArtifactKey: model
                  producerTask: train-strong
            parameters:
              pipelinechannel--publish_to:
                componentInputParameter: pipelinechannel--publish_to
          taskInfo:
            name: publishing
          triggerPolicy:
            condition: inputs.parameter_values['pipelinechannel--publish_to'] != ''
        each-distill:
          cachingOptions:
            enableCache: true
          componentRef:
            name: comp-each-distill
          dependentTasks:
          - each-train-teacher
          - sync
          inputs:
            artifacts:
              sync:
                taskOutputArtifact:
                  outputArtifactKey: corpus
                  producerTask: sync
              train_teacher:
                taskOutputArtifact:
                  outputArtifactKey: Output
                  producerTask: each-train-teacher
            parameters:
              gpus:
                componentInputParameter: pipelinechannel--gpus
              tasks:
                componentInputParameter: pipelinechannel--plan-distill
              tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          taskInfo:
            name: each-distill
        each-meta-train:
          cachingOptions:
            enableCache: true
          componentRef:
            name: comp-each-meta-train
          dependentTasks:
          - each-distill
          - each-warm-up
          - sync
          - train-semantic
          - train-strong
          inputs:
            artifacts:
              distill:
                taskOutputArtifact:
                  outputArtifactKey: Output
                  producerTask: each-distill
              sync:
                taskOutputArtifact:
                  outputArtifactKey: corpus
                  producerTask: sync
              train_semantic:
                taskOutputArtifact:
                  outputArtifactKey: model
                  producerTask: train-semantic
              train_strong:
                taskOutputArtifact:
                  outputArtifactKey: model
                  producerTask: train-strong
              warm_up:
                taskOutputArtifact:
                  outputArtifactKey: Output
                  producerTask: each-warm-up
            parameters:
              gpus:
                componentInputParameter: pipelinechannel--gpus
              tasks:
                componentInputParameter: pipelinechannel--plan-meta_train
              tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          taskInfo:
            name: each-meta-train
        each-train-teacher:
          cachingOptions:
            enableCache: true
          componentRef:
            name: comp-each-train-teacher
          dependentTasks:
          - sync
          inputs:
            artifacts:
              sync:
                taskOutputArtifact:
                  outputArtifactKey: corpus
                  producerTask: sync
            parameters:
              gpus:
                componentInputParameter: pipelinechannel--gpus
              tasks:
                componentInputParameter: pipelinechannel--plan-train_teacher
              tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          taskInfo:
            name: each-train-teacher
        each-warm-up:
          cachingOptions:
            enableCache: true
          componentRef:
            name: comp-each-warm-up
          dependentTasks:
          - sync
          inputs:
            artifacts:
              sync:
                taskOutputArtifact:
                  outputArtifactKey: corpus
                  producerTask: sync
            parameters:
              gpus:
                componentInputParameter: pipelinechannel--gpus
              tasks:
                componentInputParameter: pipelinechannel--plan-warm_up
              tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          taskInfo:
            name: each-warm-up
        evaluate:
          cachingOptions:
            enableCache: true
          componentRef:
            name: comp-evaluate
          dependentTasks:
          - each-distill
          - each-meta-train
          - each-train-teacher
          - sync
          - train-strong
          inputs:
            artifacts:
              distill:
                taskOutputArtifact:
                  outputArtifactKey: Output
                  producerTask: each-distill
              meta_train:
                taskOutputArtifact:
                  outputArtifactKey: Output
                  producerTask: each-meta-train
              sync:
                taskOutputArtifact:
                  outputArtifactKey: corpus
                  producerTask: sync
              train_strong:
                taskOutputArtifact:
                  outputArtifactKey: model
                  producerTask: train-strong
              train_teacher:
                taskOutputArtifact:
                  outputArtifactKey: Output
                  producerTask: each-train-teacher
            parameters:
              accelerator_count:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-one_gpu'']}}'
              gpus:
                componentInputParameter: pipelinechannel--plan-one_gpu
              pipelinechannel--plan-one_gpu:
                componentInputParameter: pipelinechannel--plan-one_gpu
              task:
                componentInputParameter: pipelinechannel--plan-evaluate
              tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          retryPolicy:
            backoffDuration: 30s
            backoffFactor: 2.0
            backoffMaxDuration: 3600s
            maxRetryCount: 2
          taskInfo:
            name: evaluate
        evaluate-mismatch:
          cachingOptions:
            enableCache: true
          componentRef:
            name: comp-evaluate-mismatch
          dependentTasks:
          - each-meta-train
          - sync
          inputs:
            artifacts:
              meta_train:
                taskOutputArtifact:
                  outputArtifactKey: Output
                  producerTask: each-meta-train
              sync:
                taskOutputArtifact:
                  outputArtifactKey: corpus
                  producerTask: sync
            parameters:
              accelerator_count:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-one_gpu'']}}'
              gpus:
                componentInputParameter: pipelinechannel--plan-one_gpu
              pipelinechannel--plan-one_gpu:
                componentInputParameter: pipelinechannel--plan-one_gpu
              task:
                componentInputParameter: pipelinechannel--plan-evaluate_mismatch
              tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          retryPolicy:
            backoffDuration: 30s
            backoffFactor: 2.0
            backoffMaxDuration: 3600s
            maxRetryCount: 2
          taskInfo:
            name: evaluate-mismatch
        package:
          cachingOptions:
            enableCache: true
          componentRef:
            name: comp-package
          dependentTasks:
          - each-meta-train
          - sync
          - train-delta
          - train-fine
          - train-semantic
          inputs:
            artifacts:
              meta_train:
                taskOutputArtifact:
                  outputArtifactKey: Output
                  producerTask: each-meta-train
              sync:
                taskOutputArtifact:
                  outputArtifactKey: corpus
                  producerTask: sync
              train_delta:
                taskOutputArtifact:
                  outputArtifactKey: model
                  producerTask: train-delta
              train_fine:
                taskOutputArtifact:
                  outputArtifactKey: model
                  producerTask: train-fine
              train_semantic:
                taskOutputArtifact:
                  outputArtifactKey: model
                  producerTask: train-semantic
            parameters:
              task:
                componentInputParameter: pipelinechannel--plan-package
              tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          retryPolicy:
            backoffDuration: 30s
            backoffFactor: 2.0
            backoffMaxDuration: 3600s
            maxRetryCount: 2
          taskInfo:
            name: package
        pseudo-label:
          cachingOptions:
            enableCache: true
          componentRef:
            name: comp-pseudo-label
          dependentTasks:
          - each-train-teacher
          - shares-of-pseudo-label
          - sync
          inputs:
            artifacts:
              sync:
                taskOutputArtifact:
                  outputArtifactKey: corpus
                  producerTask: sync
              train_teacher:
                taskOutputArtifact:
                  outputArtifactKey: Output
                  producerTask: each-train-teacher
            parameters:
              accelerator_count:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-one_gpu'']}}'
              gpus:
                componentInputParameter: pipelinechannel--plan-one_gpu
              pipelinechannel--plan-one_gpu:
                componentInputParameter: pipelinechannel--plan-one_gpu
              task:
                componentInputParameter: pipelinechannel--plan-pseudo_label
              tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          retryPolicy:
            backoffDuration: 30s
            backoffFactor: 2.0
            backoffMaxDuration: 3600s
            maxRetryCount: 2
          taskInfo:
            name: pseudo-label
        register:
          cachingOptions: {}
          componentRef:
            name: comp-register
          dependentTasks:
          - package
          - sync
          inputs:
            artifacts:
              package:
                taskOutputArtifact:
                  outputArtifactKey: model
                  producerTask: package
              sync:
                taskOutputArtifact:
                  outputArtifactKey: corpus
                  producerTask: sync
            parameters:
              task:
                componentInputParameter: pipelinechannel--plan-register
              tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          retryPolicy:
            backoffDuration: 30s
            backoffFactor: 2.0
            backoffMaxDuration: 3600s
          taskInfo:
            name: register
        report:
          cachingOptions:
            enableCache: true
          componentRef:
            name: comp-report
          dependentTasks:
          - each-distill
          - each-meta-train
          - each-train-teacher
          - each-warm-up
          - evaluate
          - evaluate-mismatch
          - package
          - pseudo-label
          - register
          - sync
          - train-delta
          - train-fine
          - train-semantic
          - train-strong
          inputs:
            artifacts:
              distill:
                taskOutputArtifact:
                  outputArtifactKey: Output
                  producerTask: each-distill
              evaluate:
                taskOutputArtifact:
                  outputArtifactKey: results
                  producerTask: evaluate
              evaluate_mismatch:
                taskOutputArtifact:
                  outputArtifactKey: results
                  producerTask: evaluate-mismatch
              meta_train:
                taskOutputArtifact:
                  outputArtifactKey: Output
                  producerTask: each-meta-train
              package:
                taskOutputArtifact:
                  outputArtifactKey: model
                  producerTask: package
              pseudo_label:
                taskOutputArtifact:
                  outputArtifactKey: labels
                  producerTask: pseudo-label
              register:
                taskOutputArtifact:
                  outputArtifactKey: registration
                  producerTask: register
              sync:
                taskOutputArtifact:
                  outputArtifactKey: corpus
                  producerTask: sync
              train_delta:
                taskOutputArtifact:
                  outputArtifactKey: model
                  producerTask: train-delta
              train_fine:
                taskOutputArtifact:
                  outputArtifactKey: model
                  producerTask: train-fine
              train_semantic:
                taskOutputArtifact:
                  outputArtifactKey: model
                  producerTask: train-semantic
              train_strong:
                taskOutputArtifact:
                  outputArtifactKey: model
                  producerTask: train-strong
              train_teacher:
                taskOutputArtifact:
                  outputArtifactKey: Output
                  producerTask: each-train-teacher
              warm_up:
                taskOutputArtifact:
                  outputArtifactKey: Output
                  producerTask: each-warm-up
            parameters:
              task:
                componentInputParameter: pipelinechannel--plan-report
              tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          retryPolicy:
            backoffDuration: 30s
            backoffFactor: 2.0
            backoffMaxDuration: 3600s
            maxRetryCount: 2
          taskInfo:
            name: report
        shares-of-pseudo-label:
          cachingOptions:
            enableCache: true
          componentRef:
            name: comp-shares-of-pseudo-label
          dependentTasks:
          - each-train-teacher
          - sync
          inputs:
            artifacts:
              sync:
                taskOutputArtifact:
                  outputArtifactKey: corpus
                  producerTask: sync
              train_teacher:
                taskOutputArtifact:
                  outputArtifactKey: Output
                  producerTask: each-train-teacher
            parameters:
              gpus:
                componentInputParameter: pipelinechannel--plan-one_gpu
              shares:
                componentInputParameter: pipelinechannel--shares
              tasks:
                componentInputParameter: pipelinechannel--plan-pseudo_label_shares
              tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          taskInfo:
            name: shares-of-pseudo-label
        shares-of-sync:
          cachingOptions:
            enableCache: true
          componentRef:
            name: comp-shares-of-sync
          inputs:
            parameters:
              shares:
                componentInputParameter: pipelinechannel--shares
              tasks:
                componentInputParameter: pipelinechannel--plan-sync_shares
              tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          taskInfo:
            name: shares-of-sync
        sync:
          cachingOptions:
            enableCache: true
          componentRef:
            name: comp-sync
          dependentTasks:
          - shares-of-sync
          inputs:
            parameters:
              task:
                componentInputParameter: pipelinechannel--plan-sync
              tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          retryPolicy:
            backoffDuration: 30s
            backoffFactor: 2.0
            backoffMaxDuration: 3600s
            maxRetryCount: 2
          taskInfo:
            name: sync
        synthesise-speech:
          cachingOptions:
            enableCache: true
          componentRef:
            name: comp-synthesise-speech
          inputs:
            parameters:
              task:
                componentInputParameter: pipelinechannel--plan-synthesise_speech
              tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          retryPolicy:
            backoffDuration: 30s
            backoffFactor: 2.0
            backoffMaxDuration: 3600s
            maxRetryCount: 2
          taskInfo:
            name: synthesise-speech
        train-delta:
          cachingOptions:
            enableCache: true
          componentRef:
            name: comp-train-delta
          dependentTasks:
          - sync
          - train-semantic
          inputs:
            artifacts:
              sync:
                taskOutputArtifact:
                  outputArtifactKey: corpus
                  producerTask: sync
              train_semantic:
                taskOutputArtifact:
                  outputArtifactKey: model
                  producerTask: train-semantic
            parameters:
              task:
                componentInputParameter: pipelinechannel--plan-train_delta
              tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          retryPolicy:
            backoffDuration: 30s
            backoffFactor: 2.0
            backoffMaxDuration: 3600s
            maxRetryCount: 2
          taskInfo:
            name: train-delta
        train-fine:
          cachingOptions:
            enableCache: true
          componentRef:
            name: comp-train-fine
          dependentTasks:
          - sync
          - synthesise-speech
          inputs:
            artifacts:
              sync:
                taskOutputArtifact:
                  outputArtifactKey: corpus
                  producerTask: sync
              synthesise_speech:
                taskOutputArtifact:
                  outputArtifactKey: speech
                  producerTask: synthesise-speech
            parameters:
              accelerator_count:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--gpus'']}}'
              gpus:
                componentInputParameter: pipelinechannel--gpus
              pipelinechannel--gpus:
                componentInputParameter: pipelinechannel--gpus
              task:
                componentInputParameter: pipelinechannel--plan-train_fine
              tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          retryPolicy:
            backoffDuration: 30s
            backoffFactor: 2.0
            backoffMaxDuration: 3600s
            maxRetryCount: 2
          taskInfo:
            name: train-fine
        train-semantic:
          cachingOptions:
            enableCache: true
          componentRef:
            name: comp-train-semantic
          dependentTasks:
          - sync
          - synthesise-speech
          - train-strong
          inputs:
            artifacts:
              sync:
                taskOutputArtifact:
                  outputArtifactKey: corpus
                  producerTask: sync
              synthesise_speech:
                taskOutputArtifact:
                  outputArtifactKey: speech
                  producerTask: synthesise-speech
              train_strong:
                taskOutputArtifact:
                  outputArtifactKey: model
                  producerTask: train-strong
            parameters:
              accelerator_count:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--gpus'']}}'
              gpus:
                componentInputParameter: pipelinechannel--gpus
              pipelinechannel--gpus:
                componentInputParameter: pipelinechannel--gpus
              task:
                componentInputParameter: pipelinechannel--plan-train_semantic
              tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          retryPolicy:
            backoffDuration: 30s
            backoffFactor: 2.0
            backoffMaxDuration: 3600s
            maxRetryCount: 2
          taskInfo:
            name: train-semantic
        train-strong:
          cachingOptions:
            enableCache: true
          componentRef:
            name: comp-train-strong
          dependentTasks:
          - each-distill
          - pseudo-label
          - sync
          inputs:
            artifacts:
              distill:
                taskOutputArtifact:
                  outputArtifactKey: Output
                  producerTask: each-distill
              pseudo_label:
                taskOutputArtifact:
                  outputArtifactKey: labels
                  producerTask: pseudo-label
              sync:
                taskOutputArtifact:
                  outputArtifactKey: corpus
                  producerTask: sync
            parameters:
              accelerator_count:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--gpus'']}}'
              gpus:
                componentInputParameter: pipelinechannel--gpus
              pipelinechannel--gpus:
                componentInputParameter: pipelinechannel--gpus
              task:
                componentInputParameter: pipelinechannel--plan-train_strong
              tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          retryPolicy:
            backoffDuration: 30s
            backoffFactor: 2.0
            backoffMaxDuration: 3600s
            maxRetryCount: 2
          taskInfo:
            name: train-strong
    inputDefinitions:
      artifacts:
        pipelinechannel--plan-params:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
      parameters:
        pipelinechannel--gpus:
          parameterType: NUMBER_INTEGER
        pipelinechannel--plan-distill:
          parameterType: LIST
        pipelinechannel--plan-evaluate:
          parameterType: STRING
        pipelinechannel--plan-evaluate_mismatch:
          parameterType: STRING
        pipelinechannel--plan-meta_train:
          parameterType: LIST
        pipelinechannel--plan-one_gpu:
          parameterType: NUMBER_INTEGER
        pipelinechannel--plan-package:
          parameterType: STRING
        pipelinechannel--plan-pseudo_label:
          parameterType: STRING
        pipelinechannel--plan-pseudo_label_shares:
          parameterType: LIST
        pipelinechannel--plan-register:
          parameterType: STRING
        pipelinechannel--plan-report:
          parameterType: STRING
        pipelinechannel--plan-sync:
          parameterType: STRING
        pipelinechannel--plan-sync_shares:
          parameterType: LIST
        pipelinechannel--plan-synthesise_speech:
          parameterType: STRING
        pipelinechannel--plan-train_delta:
          parameterType: STRING
        pipelinechannel--plan-train_fine:
          parameterType: STRING
        pipelinechannel--plan-train_semantic:
          parameterType: STRING
        pipelinechannel--plan-train_strong:
          parameterType: STRING
        pipelinechannel--plan-train_teacher:
          parameterType: LIST
        pipelinechannel--plan-warm_up:
          parameterType: LIST
        pipelinechannel--publish_to:
          parameterType: STRING
        pipelinechannel--shares:
          parameterType: NUMBER_INTEGER
        pipelinechannel--tracking_uri:
          parameterType: STRING
  comp-finish:
    executorLabel: exec-finish
    inputDefinitions:
      parameters:
        status:
          description: How the run ended.
          isOptional: true
          parameterType: TASK_FINAL_STATUS
        tracking_uri:
          defaultValue: ''
          description: 'The MLflow server. Empty: MLFLOW_TRACKING_URI.'
          isOptional: true
          parameterType: STRING
  comp-for-loop-1:
    dag:
      outputs:
        artifacts:
          pipelinechannel--train-teacher-model:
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
                componentInputArtifact: pipelinechannel--sync
            parameters:
              accelerator_count:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--gpus'']}}'
              gpus:
                componentInputParameter: pipelinechannel--gpus
              pipelinechannel--gpus:
                componentInputParameter: pipelinechannel--gpus
              task:
                componentInputParameter: pipelinechannel--tasks-loop-item
              tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          retryPolicy:
            backoffDuration: 30s
            backoffFactor: 2.0
            backoffMaxDuration: 3600s
            maxRetryCount: 2
          taskInfo:
            name: train-teacher
    inputDefinitions:
      artifacts:
        pipelinechannel--sync:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
      parameters:
        pipelinechannel--gpus:
          parameterType: NUMBER_INTEGER
        pipelinechannel--tasks:
          parameterType: LIST
        pipelinechannel--tasks-loop-item:
          parameterType: STRING
        pipelinechannel--tracking_uri:
          parameterType: STRING
    outputDefinitions:
      artifacts:
        pipelinechannel--train-teacher-model:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          isArtifactList: true
  comp-for-loop-1-2:
    dag:
      outputs:
        artifacts:
          pipelinechannel--distill-model:
            artifactSelectors:
            - outputArtifactKey: model
              producerSubtask: distill
      tasks:
        distill:
          cachingOptions:
            enableCache: true
          componentRef:
            name: comp-distill
          inputs:
            artifacts:
              sync:
                componentInputArtifact: pipelinechannel--sync
              train_teacher:
                componentInputArtifact: pipelinechannel--train_teacher
            parameters:
              accelerator_count:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--gpus'']}}'
              gpus:
                componentInputParameter: pipelinechannel--gpus
              pipelinechannel--gpus:
                componentInputParameter: pipelinechannel--gpus
              task:
                componentInputParameter: pipelinechannel--tasks-loop-item
              tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          retryPolicy:
            backoffDuration: 30s
            backoffFactor: 2.0
            backoffMaxDuration: 3600s
            maxRetryCount: 2
          taskInfo:
            name: distill
    inputDefinitions:
      artifacts:
        pipelinechannel--sync:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        pipelinechannel--train_teacher:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          isArtifactList: true
      parameters:
        pipelinechannel--gpus:
          parameterType: NUMBER_INTEGER
        pipelinechannel--tasks:
          parameterType: LIST
        pipelinechannel--tasks-loop-item:
          parameterType: STRING
        pipelinechannel--tracking_uri:
          parameterType: STRING
    outputDefinitions:
      artifacts:
        pipelinechannel--distill-model:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          isArtifactList: true
  comp-for-loop-1-3:
    dag:
      outputs:
        artifacts:
          pipelinechannel--warm-up-model:
            artifactSelectors:
            - outputArtifactKey: model
              producerSubtask: warm-up
      tasks:
        warm-up:
          cachingOptions:
            enableCache: true
          componentRef:
            name: comp-warm-up
          inputs:
            artifacts:
              sync:
                componentInputArtifact: pipelinechannel--sync
            parameters:
              accelerator_count:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--gpus'']}}'
              gpus:
                componentInputParameter: pipelinechannel--gpus
              pipelinechannel--gpus:
                componentInputParameter: pipelinechannel--gpus
              task:
                componentInputParameter: pipelinechannel--tasks-loop-item
              tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          retryPolicy:
            backoffDuration: 30s
            backoffFactor: 2.0
            backoffMaxDuration: 3600s
            maxRetryCount: 2
          taskInfo:
            name: warm-up
    inputDefinitions:
      artifacts:
        pipelinechannel--sync:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
      parameters:
        pipelinechannel--gpus:
          parameterType: NUMBER_INTEGER
        pipelinechannel--tasks:
          parameterType: LIST
        pipelinechannel--tasks-loop-item:
          parameterType: STRING
        pipelinechannel--tracking_uri:
          parameterType: STRING
    outputDefinitions:
      artifacts:
        pipelinechannel--warm-up-model:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          isArtifactList: true
  comp-for-loop-1-4:
    dag:
      outputs:
        artifacts:
          pipelinechannel--meta-train-model:
            artifactSelectors:
            - outputArtifactKey: model
              producerSubtask: meta-train
      tasks:
        meta-train:
          cachingOptions:
            enableCache: true
          componentRef:
            name: comp-meta-train
          inputs:
            artifacts:
              distill:
                componentInputArtifact: pipelinechannel--distill
              sync:
                componentInputArtifact: pipelinechannel--sync
              train_semantic:
                componentInputArtifact: pipelinechannel--train_semantic
              train_strong:
                componentInputArtifact: pipelinechannel--train_strong
              warm_up:
                componentInputArtifact: pipelinechannel--warm_up
            parameters:
              accelerator_count:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--gpus'']}}'
              gpus:
                componentInputParameter: pipelinechannel--gpus
              pipelinechannel--gpus:
                componentInputParameter: pipelinechannel--gpus
              task:
                componentInputParameter: pipelinechannel--tasks-loop-item
              tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          retryPolicy:
            backoffDuration: 30s
            backoffFactor: 2.0
            backoffMaxDuration: 3600s
            maxRetryCount: 2
          taskInfo:
            name: meta-train
    inputDefinitions:
      artifacts:
        pipelinechannel--distill:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          isArtifactList: true
        pipelinechannel--sync:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        pipelinechannel--train_semantic:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        pipelinechannel--train_strong:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        pipelinechannel--warm_up:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          isArtifactList: true
      parameters:
        pipelinechannel--gpus:
          parameterType: NUMBER_INTEGER
        pipelinechannel--tasks:
          parameterType: LIST
        pipelinechannel--tasks-loop-item:
          parameterType: STRING
        pipelinechannel--tracking_uri:
          parameterType: STRING
    outputDefinitions:
      artifacts:
        pipelinechannel--meta-train-model:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          isArtifactList: true
  comp-for-loop-2:
    dag:
      tasks:
        sync:
          cachingOptions:
            enableCache: true
          componentRef:
            name: comp-sync-2
          inputs:
            parameters:
              task:
                componentInputParameter: pipelinechannel--tasks-loop-item
              tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          retryPolicy:
            backoffDuration: 30s
            backoffFactor: 2.0
            backoffMaxDuration: 3600s
            maxRetryCount: 2
          taskInfo:
            name: sync
    inputDefinitions:
      parameters:
        pipelinechannel--shares:
          parameterType: NUMBER_INTEGER
        pipelinechannel--tasks:
          parameterType: LIST
        pipelinechannel--tasks-loop-item:
          parameterType: STRING
        pipelinechannel--tracking_uri:
          parameterType: STRING
  comp-for-loop-2-2:
    dag:
      tasks:
        pseudo-label:
          cachingOptions:
            enableCache: true
          componentRef:
            name: comp-pseudo-label-2
          inputs:
            artifacts:
              sync:
                componentInputArtifact: pipelinechannel--sync
              train_teacher:
                componentInputArtifact: pipelinechannel--train_teacher
            parameters:
              accelerator_count:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--gpus'']}}'
              gpus:
                componentInputParameter: pipelinechannel--gpus
              pipelinechannel--gpus:
                componentInputParameter: pipelinechannel--gpus
              task:
                componentInputParameter: pipelinechannel--tasks-loop-item
              tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          retryPolicy:
            backoffDuration: 30s
            backoffFactor: 2.0
            backoffMaxDuration: 3600s
            maxRetryCount: 2
          taskInfo:
            name: pseudo-label
    inputDefinitions:
      artifacts:
        pipelinechannel--sync:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        pipelinechannel--train_teacher:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          isArtifactList: true
      parameters:
        pipelinechannel--gpus:
          parameterType: NUMBER_INTEGER
        pipelinechannel--shares:
          parameterType: NUMBER_INTEGER
        pipelinechannel--tasks:
          parameterType: LIST
        pipelinechannel--tasks-loop-item:
          parameterType: STRING
        pipelinechannel--tracking_uri:
          parameterType: STRING
  comp-meta-train:
    executorLabel: exec-meta-train
    inputDefinitions:
      artifacts:
        distill:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What distill made.
          isArtifactList: true
        sync:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: What sync made.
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
        warm_up:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What warm_up made.
          isArtifactList: true
      parameters:
        gpus:
          defaultValue: 0.0
          description: GPUs for the task.
          isOptional: true
          parameterType: NUMBER_INTEGER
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
  comp-package:
    executorLabel: exec-package
    inputDefinitions:
      artifacts:
        meta_train:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What meta_train made.
          isArtifactList: true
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
        train_fine:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What train_fine made.
        train_semantic:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What train_semantic made.
      parameters:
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
  comp-plan:
    executorLabel: exec-plan
    inputDefinitions:
      parameters:
        data_revision:
          defaultValue: ''
          description: The git commit or tag at which a dvc+ URI is read.
          isOptional: true
          parameterType: STRING
        data_uri:
          defaultValue: ''
          description: 's3://BUCKET/PREFIX, an archive''s URL, or dvc+REPOSITORY#PATH.
            Empty: the preset''s data.'
          isOptional: true
          parameterType: STRING
        epochs:
          defaultValue: 0.0
          description: 'Epochs for every task that trains a tagger. 0: the preset''s.'
          isOptional: true
          parameterType: NUMBER_INTEGER
        gpus:
          defaultValue: 0.0
          description: GPUs for each training task. Needs the CUDA images.
          isOptional: true
          parameterType: NUMBER_INTEGER
        methods:
          defaultValue: ''
          description: 'Which of the preset''s meta_train tasks to run, separated
            by commas. Empty: all.'
          isOptional: true
          parameterType: STRING
        overrides:
          defaultValue: ''
          description: 'Any other parameters, as in params.yaml, separated by semicolons:
            seed=1; distill.*.recipe.epochs=64'
          isOptional: true
          parameterType: STRING
        preset:
          defaultValue: demo
          description: 'The settings to start from: demo, esc50, audioset, audioset-mismatch,
            zhao or release.'
          isOptional: true
          parameterType: STRING
        promote:
          defaultValue: false
          description: Make the new model champion if it passes the gate. Otherwise
            it stays challenger.
          isOptional: true
          parameterType: BOOLEAN
        publish_to:
          defaultValue: ''
          description: 'A DVC remote, such as s3://BUCKET/dvc, from which `dvc pull`
            can then fetch this run. Empty: none.'
          isOptional: true
          parameterType: STRING
        shares:
          defaultValue: 1.0
          description: Tasks that divide the work of sync, and of pseudo_label, between
            them. The results are the same.
          isOptional: true
          parameterType: NUMBER_INTEGER
        tracking_uri:
          defaultValue: http://mlflow.mlflow:5000
          description: The MLflow server. Its user and password belong in the earmark
            secret, not here.
          isOptional: true
          parameterType: STRING
    outputDefinitions:
      artifacts:
        params:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
      parameters:
        distill:
          parameterType: LIST
        evaluate:
          parameterType: STRING
        evaluate_mismatch:
          parameterType: STRING
        meta_train:
          parameterType: LIST
        one_gpu:
          parameterType: NUMBER_INTEGER
        package:
          parameterType: STRING
        pseudo_label:
          parameterType: STRING
        pseudo_label_shares:
          parameterType: LIST
        register:
          parameterType: STRING
        report:
          parameterType: STRING
        sync:
          parameterType: STRING
        sync_shares:
          parameterType: LIST
        synthesise_speech:
          parameterType: STRING
        train_delta:
          parameterType: STRING
        train_fine:
          parameterType: STRING
        train_semantic:
          parameterType: STRING
        train_strong:
          parameterType: STRING
        train_teacher:
          parameterType: LIST
        warm_up:
          parameterType: LIST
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
          description: What train_teacher made.
          isArtifactList: true
      parameters:
        gpus:
          defaultValue: 0.0
          description: GPUs for the task.
          isOptional: true
          parameterType: NUMBER_INTEGER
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
  comp-pseudo-label-2:
    executorLabel: exec-pseudo-label-2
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
          description: What train_teacher made.
          isArtifactList: true
      parameters:
        gpus:
          defaultValue: 0.0
          description: GPUs for the task.
          isOptional: true
          parameterType: NUMBER_INTEGER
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
  comp-publish:
    executorLabel: exec-publish
    inputDefinitions:
      artifacts:
        distill:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What distill made.
          isArtifactList: true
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
          description: What meta_train made.
          isArtifactList: true
        package:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What package made.
        params:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
          description: The run's params.yaml.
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
        report:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
          description: What report made.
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
        train_delta:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What train_delta made.
        train_fine:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What train_fine made.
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
          description: What train_teacher made.
          isArtifactList: true
        warm_up:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What warm_up made.
          isArtifactList: true
      parameters:
        publish_to:
          description: The DVC remote's URL.
          parameterType: STRING
    outputDefinitions:
      parameters:
        location:
          parameterType: STRING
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
  comp-report:
    executorLabel: exec-report
    inputDefinitions:
      artifacts:
        distill:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What distill made.
          isArtifactList: true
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
          description: What meta_train made.
          isArtifactList: true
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
        train_fine:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What train_fine made.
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
          description: What train_teacher made.
          isArtifactList: true
        warm_up:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What warm_up made.
          isArtifactList: true
      parameters:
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
  comp-shares-of-pseudo-label:
    dag:
      tasks:
        condition-1:
          componentRef:
            name: comp-condition-1-2
          inputs:
            artifacts:
              pipelinechannel--sync:
                componentInputArtifact: sync
              pipelinechannel--train_teacher:
                componentInputArtifact: train_teacher
            parameters:
              pipelinechannel--gpus:
                componentInputParameter: gpus
              pipelinechannel--shares:
                componentInputParameter: shares
              pipelinechannel--tasks:
                componentInputParameter: tasks
              pipelinechannel--tracking_uri:
                componentInputParameter: tracking_uri
          taskInfo:
            name: condition-1
          triggerPolicy:
            condition: int(inputs.parameter_values['pipelinechannel--shares']) > 1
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
          description: What train_teacher made.
          isArtifactList: true
      parameters:
        gpus:
          defaultValue: 0.0
          description: GPUs for the task.
          isOptional: true
          parameterType: NUMBER_INTEGER
        shares:
          description: How many tasks there are.
          parameterType: NUMBER_INTEGER
        tasks:
          description: Orders for each task.
          parameterType: LIST
        tracking_uri:
          defaultValue: ''
          description: 'The MLflow server. Empty: MLFLOW_TRACKING_URI.'
          isOptional: true
          parameterType: STRING
  comp-shares-of-sync:
    dag:
      tasks:
        condition-1:
          componentRef:
            name: comp-condition-1
          inputs:
            parameters:
              pipelinechannel--shares:
                componentInputParameter: shares
              pipelinechannel--tasks:
                componentInputParameter: tasks
              pipelinechannel--tracking_uri:
                componentInputParameter: tracking_uri
          taskInfo:
            name: condition-1
          triggerPolicy:
            condition: int(inputs.parameter_values['pipelinechannel--shares']) > 1
    inputDefinitions:
      parameters:
        shares:
          description: How many tasks there are.
          parameterType: NUMBER_INTEGER
        tasks:
          description: Orders for each task.
          parameterType: LIST
        tracking_uri:
          defaultValue: ''
          description: 'The MLflow server. Empty: MLFLOW_TRACKING_URI.'
          isOptional: true
          parameterType: STRING
  comp-sync:
    executorLabel: exec-sync
    inputDefinitions:
      parameters:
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
  comp-sync-2:
    executorLabel: exec-sync-2
    inputDefinitions:
      parameters:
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
  comp-synthesise-speech:
    executorLabel: exec-synthesise-speech
    inputDefinitions:
      parameters:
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
  comp-train-delta:
    executorLabel: exec-train-delta
    inputDefinitions:
      artifacts:
        sync:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: What sync made.
        train_semantic:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What train_semantic made.
      parameters:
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
  comp-train-fine:
    executorLabel: exec-train-fine
    inputDefinitions:
      artifacts:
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
        gpus:
          defaultValue: 0.0
          description: GPUs for the task.
          isOptional: true
          parameterType: NUMBER_INTEGER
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
  comp-train-semantic:
    executorLabel: exec-train-semantic
    inputDefinitions:
      artifacts:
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
        train_strong:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What train_strong made.
      parameters:
        gpus:
          defaultValue: 0.0
          description: GPUs for the task.
          isOptional: true
          parameterType: NUMBER_INTEGER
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
  comp-train-strong:
    executorLabel: exec-train-strong
    inputDefinitions:
      artifacts:
        distill:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What distill made.
          isArtifactList: true
        pseudo_label:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: What pseudo_label made.
        sync:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: What sync made.
      parameters:
        gpus:
          defaultValue: 0.0
          description: GPUs for the task.
          isOptional: true
          parameterType: NUMBER_INTEGER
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
        gpus:
          defaultValue: 0.0
          description: GPUs for the task.
          isOptional: true
          parameterType: NUMBER_INTEGER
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
  comp-warm-up:
    executorLabel: exec-warm-up
    inputDefinitions:
      artifacts:
        sync:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: What sync made.
      parameters:
        gpus:
          defaultValue: 0.0
          description: GPUs for the task.
          isOptional: true
          parameterType: NUMBER_INTEGER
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
    exec-distill:
      container:
        args:
        - '{{$}}'
        command:
        - earmark
        - stage
        - distill
        - --kubeflow
        image: earmark/distill:0.1.0
        resources:
          accelerator:
            resourceCount: '{{$.inputs.parameters[''pipelinechannel--gpus'']}}'
            resourceType: nvidia.com/gpu
            type: nvidia.com/gpu
          cpuRequest: 4.0
          memoryLimit: 34.359738368
          memoryRequest: 17.179869184
          resourceCpuRequest: '4'
          resourceMemoryLimit: 32Gi
          resourceMemoryRequest: 16Gi
    exec-evaluate:
      container:
        args:
        - '{{$}}'
        command:
        - earmark
        - stage
        - evaluate
        - --kubeflow
        image: earmark/evaluate:0.1.0
        resources:
          accelerator:
            resourceCount: '{{$.inputs.parameters[''pipelinechannel--plan-one_gpu'']}}'
            resourceType: nvidia.com/gpu
            type: nvidia.com/gpu
          cpuRequest: 4.0
          memoryLimit: 34.359738368
          memoryRequest: 17.179869184
          resourceCpuRequest: '4'
          resourceMemoryLimit: 32Gi
          resourceMemoryRequest: 16Gi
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
        resources:
          accelerator:
            resourceCount: '{{$.inputs.parameters[''pipelinechannel--plan-one_gpu'']}}'
            resourceType: nvidia.com/gpu
            type: nvidia.com/gpu
          cpuRequest: 2.0
          memoryLimit: 8.589934592
          memoryRequest: 4.294967296
          resourceCpuRequest: '2'
          resourceMemoryLimit: 8Gi
          resourceMemoryRequest: 4Gi
    exec-finish:
      container:
        args:
        - '{{$}}'
        command:
        - earmark
        - step
        - finish
        image: earmark/finish:0.1.0
        resources:
          cpuRequest: 1.0
          memoryLimit: 4.294967296
          memoryRequest: 2.147483648
          resourceCpuRequest: '1'
          resourceMemoryLimit: 4Gi
          resourceMemoryRequest: 2Gi
    exec-meta-train:
      container:
        args:
        - '{{$}}'
        command:
        - earmark
        - stage
        - meta_train
        - --kubeflow
        image: earmark/meta_train:0.1.0
        resources:
          accelerator:
            resourceCount: '{{$.inputs.parameters[''pipelinechannel--gpus'']}}'
            resourceType: nvidia.com/gpu
            type: nvidia.com/gpu
          cpuRequest: 2.0
          memoryLimit: 8.589934592
          memoryRequest: 4.294967296
          resourceCpuRequest: '2'
          resourceMemoryLimit: 8Gi
          resourceMemoryRequest: 4Gi
    exec-package:
      container:
        args:
        - '{{$}}'
        command:
        - earmark
        - stage
        - package
        - --kubeflow
        image: earmark/package:0.1.0
        resources:
          cpuRequest: 2.0
          memoryLimit: 8.589934592
          memoryRequest: 4.294967296
          resourceCpuRequest: '2'
          resourceMemoryLimit: 8Gi
          resourceMemoryRequest: 4Gi
    exec-plan:
      container:
        args:
        - '{{$}}'
        command:
        - earmark
        - step
        - plan
        image: earmark/plan:0.1.0
        resources:
          cpuRequest: 1.0
          memoryLimit: 4.294967296
          memoryRequest: 2.147483648
          resourceCpuRequest: '1'
          resourceMemoryLimit: 4Gi
          resourceMemoryRequest: 2Gi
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
        resources:
          accelerator:
            resourceCount: '{{$.inputs.parameters[''pipelinechannel--plan-one_gpu'']}}'
            resourceType: nvidia.com/gpu
            type: nvidia.com/gpu
          cpuRequest: 4.0
          memoryLimit: 17.179869184
          memoryRequest: 8.589934592
          resourceCpuRequest: '4'
          resourceMemoryLimit: 16Gi
          resourceMemoryRequest: 8Gi
    exec-pseudo-label-2:
      container:
        args:
        - '{{$}}'
        command:
        - earmark
        - stage
        - pseudo_label
        - --kubeflow
        image: earmark/pseudo_label:0.1.0
        resources:
          accelerator:
            resourceCount: '{{$.inputs.parameters[''pipelinechannel--gpus'']}}'
            resourceType: nvidia.com/gpu
            type: nvidia.com/gpu
          cpuRequest: 4.0
          memoryLimit: 17.179869184
          memoryRequest: 8.589934592
          resourceCpuRequest: '4'
          resourceMemoryLimit: 16Gi
          resourceMemoryRequest: 8Gi
    exec-publish:
      container:
        args:
        - '{{$}}'
        command:
        - earmark
        - step
        - publish
        image: earmark/publish:0.1.0
        resources:
          cpuRequest: 1.0
          memoryLimit: 4.294967296
          memoryRequest: 2.147483648
          resourceCpuRequest: '1'
          resourceMemoryLimit: 4Gi
          resourceMemoryRequest: 2Gi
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
        resources:
          cpuRequest: 2.0
          memoryLimit: 8.589934592
          memoryRequest: 4.294967296
          resourceCpuRequest: '2'
          resourceMemoryLimit: 8Gi
          resourceMemoryRequest: 4Gi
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
        resources:
          cpuRequest: 1.0
          memoryLimit: 4.294967296
          memoryRequest: 2.147483648
          resourceCpuRequest: '1'
          resourceMemoryLimit: 4Gi
          resourceMemoryRequest: 2Gi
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
        resources:
          cpuRequest: 2.0
          memoryLimit: 8.589934592
          memoryRequest: 4.294967296
          resourceCpuRequest: '2'
          resourceMemoryLimit: 8Gi
          resourceMemoryRequest: 4Gi
    exec-sync-2:
      container:
        args:
        - '{{$}}'
        command:
        - earmark
        - stage
        - sync
        - --kubeflow
        image: earmark/sync:0.1.0
        resources:
          cpuRequest: 2.0
          memoryLimit: 8.589934592
          memoryRequest: 4.294967296
          resourceCpuRequest: '2'
          resourceMemoryLimit: 8Gi
          resourceMemoryRequest: 4Gi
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
        resources:
          cpuRequest: 2.0
          memoryLimit: 8.589934592
          memoryRequest: 4.294967296
          resourceCpuRequest: '2'
          resourceMemoryLimit: 8Gi
          resourceMemoryRequest: 4Gi
    exec-train-delta:
      container:
        args:
        - '{{$}}'
        command:
        - earmark
        - stage
        - train_delta
        - --kubeflow
        image: earmark/train_delta:0.1.0
        resources:
          cpuRequest: 2.0
          memoryLimit: 8.589934592
          memoryRequest: 4.294967296
          resourceCpuRequest: '2'
          resourceMemoryLimit: 8Gi
          resourceMemoryRequest: 4Gi
    exec-train-fine:
      container:
        args:
        - '{{$}}'
        command:
        - earmark
        - stage
        - train_fine
        - --kubeflow
        image: earmark/train_fine:0.1.0
        resources:
          accelerator:
            resourceCount: '{{$.inputs.parameters[''pipelinechannel--gpus'']}}'
            resourceType: nvidia.com/gpu
            type: nvidia.com/gpu
          cpuRequest: 2.0
          memoryLimit: 34.359738368
          memoryRequest: 17.179869184
          resourceCpuRequest: '2'
          resourceMemoryLimit: 32Gi
          resourceMemoryRequest: 16Gi
    exec-train-semantic:
      container:
        args:
        - '{{$}}'
        command:
        - earmark
        - stage
        - train_semantic
        - --kubeflow
        image: earmark/train_semantic:0.1.0
        resources:
          accelerator:
            resourceCount: '{{$.inputs.parameters[''pipelinechannel--gpus'']}}'
            resourceType: nvidia.com/gpu
            type: nvidia.com/gpu
          cpuRequest: 2.0
          memoryLimit: 34.359738368
          memoryRequest: 17.179869184
          resourceCpuRequest: '2'
          resourceMemoryLimit: 32Gi
          resourceMemoryRequest: 16Gi
    exec-train-strong:
      container:
        args:
        - '{{$}}'
        command:
        - earmark
        - stage
        - train_strong
        - --kubeflow
        image: earmark/train_strong:0.1.0
        resources:
          accelerator:
            resourceCount: '{{$.inputs.parameters[''pipelinechannel--gpus'']}}'
            resourceType: nvidia.com/gpu
            type: nvidia.com/gpu
          cpuRequest: 4.0
          memoryLimit: 34.359738368
          memoryRequest: 17.179869184
          resourceCpuRequest: '4'
          resourceMemoryLimit: 32Gi
          resourceMemoryRequest: 16Gi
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
        resources:
          accelerator:
            resourceCount: '{{$.inputs.parameters[''pipelinechannel--gpus'']}}'
            resourceType: nvidia.com/gpu
            type: nvidia.com/gpu
          cpuRequest: 4.0
          memoryLimit: 34.359738368
          memoryRequest: 17.179869184
          resourceCpuRequest: '4'
          resourceMemoryLimit: 32Gi
          resourceMemoryRequest: 16Gi
    exec-warm-up:
      container:
        args:
        - '{{$}}'
        command:
        - earmark
        - stage
        - warm_up
        - --kubeflow
        image: earmark/warm_up:0.1.0
        resources:
          accelerator:
            resourceCount: '{{$.inputs.parameters[''pipelinechannel--gpus'']}}'
            resourceType: nvidia.com/gpu
            type: nvidia.com/gpu
          cpuRequest: 2.0
          memoryLimit: 8.589934592
          memoryRequest: 4.294967296
          resourceCpuRequest: '2'
          resourceMemoryLimit: 8Gi
          resourceMemoryRequest: 4Gi
pipelineInfo:
  description: Train, evaluate and register a model that learns a sound from a few
    examples.
  name: earmark
root:
  dag:
    tasks:
      exit-handler-1:
        componentRef:
          name: comp-exit-handler-1
        dependentTasks:
        - plan
        inputs:
          artifacts:
            pipelinechannel--plan-params:
              taskOutputArtifact:
                outputArtifactKey: params
                producerTask: plan
          parameters:
            pipelinechannel--gpus:
              componentInputParameter: gpus
            pipelinechannel--plan-distill:
              taskOutputParameter:
                outputParameterKey: distill
                producerTask: plan
            pipelinechannel--plan-evaluate:
              taskOutputParameter:
                outputParameterKey: evaluate
                producerTask: plan
            pipelinechannel--plan-evaluate_mismatch:
              taskOutputParameter:
                outputParameterKey: evaluate_mismatch
                producerTask: plan
            pipelinechannel--plan-meta_train:
              taskOutputParameter:
                outputParameterKey: meta_train
                producerTask: plan
            pipelinechannel--plan-one_gpu:
              taskOutputParameter:
                outputParameterKey: one_gpu
                producerTask: plan
            pipelinechannel--plan-package:
              taskOutputParameter:
                outputParameterKey: package
                producerTask: plan
            pipelinechannel--plan-pseudo_label:
              taskOutputParameter:
                outputParameterKey: pseudo_label
                producerTask: plan
            pipelinechannel--plan-pseudo_label_shares:
              taskOutputParameter:
                outputParameterKey: pseudo_label_shares
                producerTask: plan
            pipelinechannel--plan-register:
              taskOutputParameter:
                outputParameterKey: register
                producerTask: plan
            pipelinechannel--plan-report:
              taskOutputParameter:
                outputParameterKey: report
                producerTask: plan
            pipelinechannel--plan-sync:
              taskOutputParameter:
                outputParameterKey: sync
                producerTask: plan
            pipelinechannel--plan-sync_shares:
              taskOutputParameter:
                outputParameterKey: sync_shares
                producerTask: plan
            pipelinechannel--plan-synthesise_speech:
              taskOutputParameter:
                outputParameterKey: synthesise_speech
                producerTask: plan
            pipelinechannel--plan-train_delta:
              taskOutputParameter:
                outputParameterKey: train_delta
                producerTask: plan
            pipelinechannel--plan-train_fine:
              taskOutputParameter:
                outputParameterKey: train_fine
                producerTask: plan
            pipelinechannel--plan-train_semantic:
              taskOutputParameter:
                outputParameterKey: train_semantic
                producerTask: plan
            pipelinechannel--plan-train_strong:
              taskOutputParameter:
                outputParameterKey: train_strong
                producerTask: plan
            pipelinechannel--plan-train_teacher:
              taskOutputParameter:
                outputParameterKey: train_teacher
                producerTask: plan
            pipelinechannel--plan-warm_up:
              taskOutputParameter:
                outputParameterKey: warm_up
                producerTask: plan
            pipelinechannel--publish_to:
              componentInputParameter: publish_to
            pipelinechannel--shares:
              componentInputParameter: shares
            pipelinechannel--tracking_uri:
              componentInputParameter: tracking_uri
        taskInfo:
          name: stages
      finish:
        cachingOptions: {}
        componentRef:
          name: comp-finish
        dependentTasks:
        - exit-handler-1
        inputs:
          parameters:
            status:
              taskFinalStatus:
                producerTask: exit-handler-1
            tracking_uri:
              componentInputParameter: tracking_uri
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 3600s
          maxRetryCount: 2
        taskInfo:
          name: finish
        triggerPolicy:
          strategy: ALL_UPSTREAM_TASKS_COMPLETED
      plan:
        cachingOptions: {}
        componentRef:
          name: comp-plan
        inputs:
          parameters:
            data_revision:
              componentInputParameter: data_revision
            data_uri:
              componentInputParameter: data_uri
            epochs:
              componentInputParameter: epochs
            gpus:
              componentInputParameter: gpus
            methods:
              componentInputParameter: methods
            overrides:
              componentInputParameter: overrides
            preset:
              componentInputParameter: preset
            promote:
              componentInputParameter: promote
            publish_to:
              componentInputParameter: publish_to
            shares:
              componentInputParameter: shares
            tracking_uri:
              componentInputParameter: tracking_uri
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 3600s
          maxRetryCount: 2
        taskInfo:
          name: plan
  inputDefinitions:
    parameters:
      data_revision:
        defaultValue: ''
        description: The git commit or tag at which a dvc+ URI is read.
        isOptional: true
        parameterType: STRING
      data_uri:
        defaultValue: ''
        description: 's3://BUCKET/PREFIX, an archive''s URL, or dvc+REPOSITORY#PATH.
          Empty: the preset''s data.'
        isOptional: true
        parameterType: STRING
      epochs:
        defaultValue: 0.0
        description: 'Epochs for every task that trains a tagger. 0: the preset''s.'
        isOptional: true
        parameterType: NUMBER_INTEGER
      gpus:
        defaultValue: 0.0
        description: GPUs for each training task. Needs the CUDA images.
        isOptional: true
        parameterType: NUMBER_INTEGER
      methods:
        defaultValue: ''
        description: 'Which of the preset''s meta_train tasks to run, separated by
          commas. Empty: all.'
        isOptional: true
        parameterType: STRING
      overrides:
        defaultValue: ''
        description: 'Any other parameters, as in params.yaml, separated by semicolons:
          seed=1; distill.*.recipe.epochs=64'
        isOptional: true
        parameterType: STRING
      preset:
        defaultValue: demo
        description: 'The settings to start from: demo, esc50, audioset, audioset-mismatch,
          zhao or release.'
        isOptional: true
        parameterType: STRING
      promote:
        defaultValue: false
        description: Make the new model champion if it passes the gate. Otherwise
          it stays challenger.
        isOptional: true
        parameterType: BOOLEAN
      publish_to:
        defaultValue: ''
        description: 'A DVC remote, such as s3://BUCKET/dvc, from which `dvc pull`
          can then fetch this run. Empty: none.'
        isOptional: true
        parameterType: STRING
      shares:
        defaultValue: 1.0
        description: Tasks that divide the work of sync, and of pseudo_label, between
          them. The results are the same.
        isOptional: true
        parameterType: NUMBER_INTEGER
      tracking_uri:
        defaultValue: http://mlflow.mlflow:5000
        description: The MLflow server. Its user and password belong in the earmark
          secret, not here.
        isOptional: true
        parameterType: STRING
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
---
platforms:
  kubernetes:
    deploymentSpec:
      executors:
        exec-distill:
          emptyDirMounts:
          - medium: Memory
            mountPath: /dev/shm
            sizeLimit: 4Gi
            volumeName: shared-memory
          fieldPathAsEnv:
          - fieldPath: metadata.labels['pipeline/runid']
            name: EARMARK_RUN
          pvcMount:
          - constant: earmark-scratch
            mountPath: /scratch
            pvcNameParameter:
              runtimeValue:
                constant: earmark-scratch
          secretAsEnv:
          - keyToEnv:
            - envVar: AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: AWS_DEFAULT_REGION
              secretKey: AWS_DEFAULT_REGION
            - envVar: MLFLOW_TRACKING_USERNAME
              secretKey: MLFLOW_TRACKING_USERNAME
            - envVar: MLFLOW_TRACKING_PASSWORD
              secretKey: MLFLOW_TRACKING_PASSWORD
            optional: true
            secretName: earmark
            secretNameParameter:
              runtimeValue:
                constant: earmark
          securityContext:
            runAsGroup: '10001'
            runAsNonRoot: true
            runAsUser: '10001'
        exec-evaluate:
          emptyDirMounts:
          - medium: Memory
            mountPath: /dev/shm
            sizeLimit: 4Gi
            volumeName: shared-memory
          fieldPathAsEnv:
          - fieldPath: metadata.labels['pipeline/runid']
            name: EARMARK_RUN
          pvcMount:
          - constant: earmark-scratch
            mountPath: /scratch
            pvcNameParameter:
              runtimeValue:
                constant: earmark-scratch
          secretAsEnv:
          - keyToEnv:
            - envVar: AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: AWS_DEFAULT_REGION
              secretKey: AWS_DEFAULT_REGION
            - envVar: MLFLOW_TRACKING_USERNAME
              secretKey: MLFLOW_TRACKING_USERNAME
            - envVar: MLFLOW_TRACKING_PASSWORD
              secretKey: MLFLOW_TRACKING_PASSWORD
            optional: true
            secretName: earmark
            secretNameParameter:
              runtimeValue:
                constant: earmark
          securityContext:
            runAsGroup: '10001'
            runAsNonRoot: true
            runAsUser: '10001'
        exec-evaluate-mismatch:
          emptyDirMounts:
          - medium: Memory
            mountPath: /dev/shm
            sizeLimit: 4Gi
            volumeName: shared-memory
          fieldPathAsEnv:
          - fieldPath: metadata.labels['pipeline/runid']
            name: EARMARK_RUN
          pvcMount:
          - constant: earmark-scratch
            mountPath: /scratch
            pvcNameParameter:
              runtimeValue:
                constant: earmark-scratch
          secretAsEnv:
          - keyToEnv:
            - envVar: AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: AWS_DEFAULT_REGION
              secretKey: AWS_DEFAULT_REGION
            - envVar: MLFLOW_TRACKING_USERNAME
              secretKey: MLFLOW_TRACKING_USERNAME
            - envVar: MLFLOW_TRACKING_PASSWORD
              secretKey: MLFLOW_TRACKING_PASSWORD
            optional: true
            secretName: earmark
            secretNameParameter:
              runtimeValue:
                constant: earmark
          securityContext:
            runAsGroup: '10001'
            runAsNonRoot: true
            runAsUser: '10001'
        exec-finish:
          fieldPathAsEnv:
          - fieldPath: metadata.labels['pipeline/runid']
            name: EARMARK_RUN
          secretAsEnv:
          - keyToEnv:
            - envVar: AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: AWS_DEFAULT_REGION
              secretKey: AWS_DEFAULT_REGION
            - envVar: MLFLOW_TRACKING_USERNAME
              secretKey: MLFLOW_TRACKING_USERNAME
            - envVar: MLFLOW_TRACKING_PASSWORD
              secretKey: MLFLOW_TRACKING_PASSWORD
            optional: true
            secretName: earmark
            secretNameParameter:
              runtimeValue:
                constant: earmark
          securityContext:
            runAsGroup: '10001'
            runAsNonRoot: true
            runAsUser: '10001'
        exec-meta-train:
          emptyDirMounts:
          - medium: Memory
            mountPath: /dev/shm
            sizeLimit: 4Gi
            volumeName: shared-memory
          fieldPathAsEnv:
          - fieldPath: metadata.labels['pipeline/runid']
            name: EARMARK_RUN
          pvcMount:
          - constant: earmark-scratch
            mountPath: /scratch
            pvcNameParameter:
              runtimeValue:
                constant: earmark-scratch
          secretAsEnv:
          - keyToEnv:
            - envVar: AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: AWS_DEFAULT_REGION
              secretKey: AWS_DEFAULT_REGION
            - envVar: MLFLOW_TRACKING_USERNAME
              secretKey: MLFLOW_TRACKING_USERNAME
            - envVar: MLFLOW_TRACKING_PASSWORD
              secretKey: MLFLOW_TRACKING_PASSWORD
            optional: true
            secretName: earmark
            secretNameParameter:
              runtimeValue:
                constant: earmark
          securityContext:
            runAsGroup: '10001'
            runAsNonRoot: true
            runAsUser: '10001'
        exec-package:
          fieldPathAsEnv:
          - fieldPath: metadata.labels['pipeline/runid']
            name: EARMARK_RUN
          pvcMount:
          - constant: earmark-scratch
            mountPath: /scratch
            pvcNameParameter:
              runtimeValue:
                constant: earmark-scratch
          secretAsEnv:
          - keyToEnv:
            - envVar: AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: AWS_DEFAULT_REGION
              secretKey: AWS_DEFAULT_REGION
            - envVar: MLFLOW_TRACKING_USERNAME
              secretKey: MLFLOW_TRACKING_USERNAME
            - envVar: MLFLOW_TRACKING_PASSWORD
              secretKey: MLFLOW_TRACKING_PASSWORD
            optional: true
            secretName: earmark
            secretNameParameter:
              runtimeValue:
                constant: earmark
          securityContext:
            runAsGroup: '10001'
            runAsNonRoot: true
            runAsUser: '10001'
        exec-plan:
          fieldPathAsEnv:
          - fieldPath: metadata.labels['pipeline/runid']
            name: EARMARK_RUN
          secretAsEnv:
          - keyToEnv:
            - envVar: AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: AWS_DEFAULT_REGION
              secretKey: AWS_DEFAULT_REGION
            - envVar: MLFLOW_TRACKING_USERNAME
              secretKey: MLFLOW_TRACKING_USERNAME
            - envVar: MLFLOW_TRACKING_PASSWORD
              secretKey: MLFLOW_TRACKING_PASSWORD
            optional: true
            secretName: earmark
            secretNameParameter:
              runtimeValue:
                constant: earmark
          securityContext:
            runAsGroup: '10001'
            runAsNonRoot: true
            runAsUser: '10001'
        exec-pseudo-label:
          emptyDirMounts:
          - medium: Memory
            mountPath: /dev/shm
            sizeLimit: 4Gi
            volumeName: shared-memory
          fieldPathAsEnv:
          - fieldPath: metadata.labels['pipeline/runid']
            name: EARMARK_RUN
          pvcMount:
          - constant: earmark-scratch
            mountPath: /scratch
            pvcNameParameter:
              runtimeValue:
                constant: earmark-scratch
          secretAsEnv:
          - keyToEnv:
            - envVar: AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: AWS_DEFAULT_REGION
              secretKey: AWS_DEFAULT_REGION
            - envVar: MLFLOW_TRACKING_USERNAME
              secretKey: MLFLOW_TRACKING_USERNAME
            - envVar: MLFLOW_TRACKING_PASSWORD
              secretKey: MLFLOW_TRACKING_PASSWORD
            optional: true
            secretName: earmark
            secretNameParameter:
              runtimeValue:
                constant: earmark
          securityContext:
            runAsGroup: '10001'
            runAsNonRoot: true
            runAsUser: '10001'
        exec-pseudo-label-2:
          emptyDirMounts:
          - medium: Memory
            mountPath: /dev/shm
            sizeLimit: 4Gi
            volumeName: shared-memory
          fieldPathAsEnv:
          - fieldPath: metadata.labels['pipeline/runid']
            name: EARMARK_RUN
          pvcMount:
          - constant: earmark-scratch
            mountPath: /scratch
            pvcNameParameter:
              runtimeValue:
                constant: earmark-scratch
          secretAsEnv:
          - keyToEnv:
            - envVar: AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: AWS_DEFAULT_REGION
              secretKey: AWS_DEFAULT_REGION
            - envVar: MLFLOW_TRACKING_USERNAME
              secretKey: MLFLOW_TRACKING_USERNAME
            - envVar: MLFLOW_TRACKING_PASSWORD
              secretKey: MLFLOW_TRACKING_PASSWORD
            optional: true
            secretName: earmark
            secretNameParameter:
              runtimeValue:
                constant: earmark
          securityContext:
            runAsGroup: '10001'
            runAsNonRoot: true
            runAsUser: '10001'
        exec-publish:
          fieldPathAsEnv:
          - fieldPath: metadata.labels['pipeline/runid']
            name: EARMARK_RUN
          secretAsEnv:
          - keyToEnv:
            - envVar: AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: AWS_DEFAULT_REGION
              secretKey: AWS_DEFAULT_REGION
            - envVar: MLFLOW_TRACKING_USERNAME
              secretKey: MLFLOW_TRACKING_USERNAME
            - envVar: MLFLOW_TRACKING_PASSWORD
              secretKey: MLFLOW_TRACKING_PASSWORD
            optional: true
            secretName: earmark
            secretNameParameter:
              runtimeValue:
                constant: earmark
          securityContext:
            runAsGroup: '10001'
            runAsNonRoot: true
            runAsUser: '10001'
        exec-register:
          fieldPathAsEnv:
          - fieldPath: metadata.labels['pipeline/runid']
            name: EARMARK_RUN
          pvcMount:
          - constant: earmark-scratch
            mountPath: /scratch
            pvcNameParameter:
              runtimeValue:
                constant: earmark-scratch
          secretAsEnv:
          - keyToEnv:
            - envVar: AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: AWS_DEFAULT_REGION
              secretKey: AWS_DEFAULT_REGION
            - envVar: MLFLOW_TRACKING_USERNAME
              secretKey: MLFLOW_TRACKING_USERNAME
            - envVar: MLFLOW_TRACKING_PASSWORD
              secretKey: MLFLOW_TRACKING_PASSWORD
            optional: true
            secretName: earmark
            secretNameParameter:
              runtimeValue:
                constant: earmark
          securityContext:
            runAsGroup: '10001'
            runAsNonRoot: true
            runAsUser: '10001'
        exec-report:
          fieldPathAsEnv:
          - fieldPath: metadata.labels['pipeline/runid']
            name: EARMARK_RUN
          pvcMount:
          - constant: earmark-scratch
            mountPath: /scratch
            pvcNameParameter:
              runtimeValue:
                constant: earmark-scratch
          secretAsEnv:
          - keyToEnv:
            - envVar: AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: AWS_DEFAULT_REGION
              secretKey: AWS_DEFAULT_REGION
            - envVar: MLFLOW_TRACKING_USERNAME
              secretKey: MLFLOW_TRACKING_USERNAME
            - envVar: MLFLOW_TRACKING_PASSWORD
              secretKey: MLFLOW_TRACKING_PASSWORD
            optional: true
            secretName: earmark
            secretNameParameter:
              runtimeValue:
                constant: earmark
          securityContext:
            runAsGroup: '10001'
            runAsNonRoot: true
            runAsUser: '10001'
        exec-sync:
          fieldPathAsEnv:
          - fieldPath: metadata.labels['pipeline/runid']
            name: EARMARK_RUN
          pvcMount:
          - constant: earmark-scratch
            mountPath: /scratch
            pvcNameParameter:
              runtimeValue:
                constant: earmark-scratch
          secretAsEnv:
          - keyToEnv:
            - envVar: AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: AWS_DEFAULT_REGION
              secretKey: AWS_DEFAULT_REGION
            - envVar: MLFLOW_TRACKING_USERNAME
              secretKey: MLFLOW_TRACKING_USERNAME
            - envVar: MLFLOW_TRACKING_PASSWORD
              secretKey: MLFLOW_TRACKING_PASSWORD
            optional: true
            secretName: earmark
            secretNameParameter:
              runtimeValue:
                constant: earmark
          securityContext:
            runAsGroup: '10001'
            runAsNonRoot: true
            runAsUser: '10001'
        exec-sync-2:
          fieldPathAsEnv:
          - fieldPath: metadata.labels['pipeline/runid']
            name: EARMARK_RUN
          pvcMount:
          - constant: earmark-scratch
            mountPath: /scratch
            pvcNameParameter:
              runtimeValue:
                constant: earmark-scratch
          secretAsEnv:
          - keyToEnv:
            - envVar: AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: AWS_DEFAULT_REGION
              secretKey: AWS_DEFAULT_REGION
            - envVar: MLFLOW_TRACKING_USERNAME
              secretKey: MLFLOW_TRACKING_USERNAME
            - envVar: MLFLOW_TRACKING_PASSWORD
              secretKey: MLFLOW_TRACKING_PASSWORD
            optional: true
            secretName: earmark
            secretNameParameter:
              runtimeValue:
                constant: earmark
          securityContext:
            runAsGroup: '10001'
            runAsNonRoot: true
            runAsUser: '10001'
        exec-synthesise-speech:
          fieldPathAsEnv:
          - fieldPath: metadata.labels['pipeline/runid']
            name: EARMARK_RUN
          pvcMount:
          - constant: earmark-scratch
            mountPath: /scratch
            pvcNameParameter:
              runtimeValue:
                constant: earmark-scratch
          secretAsEnv:
          - keyToEnv:
            - envVar: AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: AWS_DEFAULT_REGION
              secretKey: AWS_DEFAULT_REGION
            - envVar: MLFLOW_TRACKING_USERNAME
              secretKey: MLFLOW_TRACKING_USERNAME
            - envVar: MLFLOW_TRACKING_PASSWORD
              secretKey: MLFLOW_TRACKING_PASSWORD
            optional: true
            secretName: earmark
            secretNameParameter:
              runtimeValue:
                constant: earmark
          securityContext:
            runAsGroup: '10001'
            runAsNonRoot: true
            runAsUser: '10001'
        exec-train-delta:
          fieldPathAsEnv:
          - fieldPath: metadata.labels['pipeline/runid']
            name: EARMARK_RUN
          pvcMount:
          - constant: earmark-scratch
            mountPath: /scratch
            pvcNameParameter:
              runtimeValue:
                constant: earmark-scratch
          secretAsEnv:
          - keyToEnv:
            - envVar: AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: AWS_DEFAULT_REGION
              secretKey: AWS_DEFAULT_REGION
            - envVar: MLFLOW_TRACKING_USERNAME
              secretKey: MLFLOW_TRACKING_USERNAME
            - envVar: MLFLOW_TRACKING_PASSWORD
              secretKey: MLFLOW_TRACKING_PASSWORD
            optional: true
            secretName: earmark
            secretNameParameter:
              runtimeValue:
                constant: earmark
          securityContext:
            runAsGroup: '10001'
            runAsNonRoot: true
            runAsUser: '10001'
        exec-train-fine:
          emptyDirMounts:
          - medium: Memory
            mountPath: /dev/shm
            sizeLimit: 4Gi
            volumeName: shared-memory
          fieldPathAsEnv:
          - fieldPath: metadata.labels['pipeline/runid']
            name: EARMARK_RUN
          pvcMount:
          - constant: earmark-scratch
            mountPath: /scratch
            pvcNameParameter:
              runtimeValue:
                constant: earmark-scratch
          secretAsEnv:
          - keyToEnv:
            - envVar: AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: AWS_DEFAULT_REGION
              secretKey: AWS_DEFAULT_REGION
            - envVar: MLFLOW_TRACKING_USERNAME
              secretKey: MLFLOW_TRACKING_USERNAME
            - envVar: MLFLOW_TRACKING_PASSWORD
              secretKey: MLFLOW_TRACKING_PASSWORD
            optional: true
            secretName: earmark
            secretNameParameter:
              runtimeValue:
                constant: earmark
          securityContext:
            runAsGroup: '10001'
            runAsNonRoot: true
            runAsUser: '10001'
        exec-train-semantic:
          emptyDirMounts:
          - medium: Memory
            mountPath: /dev/shm
            sizeLimit: 4Gi
            volumeName: shared-memory
          fieldPathAsEnv:
          - fieldPath: metadata.labels['pipeline/runid']
            name: EARMARK_RUN
          pvcMount:
          - constant: earmark-scratch
            mountPath: /scratch
            pvcNameParameter:
              runtimeValue:
                constant: earmark-scratch
          secretAsEnv:
          - keyToEnv:
            - envVar: AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: AWS_DEFAULT_REGION
              secretKey: AWS_DEFAULT_REGION
            - envVar: MLFLOW_TRACKING_USERNAME
              secretKey: MLFLOW_TRACKING_USERNAME
            - envVar: MLFLOW_TRACKING_PASSWORD
              secretKey: MLFLOW_TRACKING_PASSWORD
            optional: true
            secretName: earmark
            secretNameParameter:
              runtimeValue:
                constant: earmark
          securityContext:
            runAsGroup: '10001'
            runAsNonRoot: true
            runAsUser: '10001'
        exec-train-strong:
          emptyDirMounts:
          - medium: Memory
            mountPath: /dev/shm
            sizeLimit: 4Gi
            volumeName: shared-memory
          fieldPathAsEnv:
          - fieldPath: metadata.labels['pipeline/runid']
            name: EARMARK_RUN
          pvcMount:
          - constant: earmark-scratch
            mountPath: /scratch
            pvcNameParameter:
              runtimeValue:
                constant: earmark-scratch
          secretAsEnv:
          - keyToEnv:
            - envVar: AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: AWS_DEFAULT_REGION
              secretKey: AWS_DEFAULT_REGION
            - envVar: MLFLOW_TRACKING_USERNAME
              secretKey: MLFLOW_TRACKING_USERNAME
            - envVar: MLFLOW_TRACKING_PASSWORD
              secretKey: MLFLOW_TRACKING_PASSWORD
            optional: true
            secretName: earmark
            secretNameParameter:
              runtimeValue:
                constant: earmark
          securityContext:
            runAsGroup: '10001'
            runAsNonRoot: true
            runAsUser: '10001'
        exec-train-teacher:
          emptyDirMounts:
          - medium: Memory
            mountPath: /dev/shm
            sizeLimit: 4Gi
            volumeName: shared-memory
          fieldPathAsEnv:
          - fieldPath: metadata.labels['pipeline/runid']
            name: EARMARK_RUN
          pvcMount:
          - constant: earmark-scratch
            mountPath: /scratch
            pvcNameParameter:
              runtimeValue:
                constant: earmark-scratch
          secretAsEnv:
          - keyToEnv:
            - envVar: AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: AWS_DEFAULT_REGION
              secretKey: AWS_DEFAULT_REGION
            - envVar: MLFLOW_TRACKING_USERNAME
              secretKey: MLFLOW_TRACKING_USERNAME
            - envVar: MLFLOW_TRACKING_PASSWORD
              secretKey: MLFLOW_TRACKING_PASSWORD
            optional: true
            secretName: earmark
            secretNameParameter:
              runtimeValue:
                constant: earmark
          securityContext:
            runAsGroup: '10001'
            runAsNonRoot: true
            runAsUser: '10001'
        exec-warm-up:
          emptyDirMounts:
          - medium: Memory
            mountPath: /dev/shm
            sizeLimit: 4Gi
            volumeName: shared-memory
          fieldPathAsEnv:
          - fieldPath: metadata.labels['pipeline/runid']
            name: EARMARK_RUN
          pvcMount:
          - constant: earmark-scratch
            mountPath: /scratch
            pvcNameParameter:
              runtimeValue:
                constant: earmark-scratch
          secretAsEnv:
          - keyToEnv:
            - envVar: AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: AWS_DEFAULT_REGION
              secretKey: AWS_DEFAULT_REGION
            - envVar: MLFLOW_TRACKING_USERNAME
              secretKey: MLFLOW_TRACKING_USERNAME
            - envVar: MLFLOW_TRACKING_PASSWORD
              secretKey: MLFLOW_TRACKING_PASSWORD
            optional: true
            secretName: earmark
            secretNameParameter:
              runtimeValue:
                constant: earmark
          securityContext:
            runAsGroup: '10001'
            runAsNonRoot: true
            runAsUser: '10001'
