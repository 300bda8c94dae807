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
        metrics:
          artifactType:
            schemaTitle: system.Metrics
            schemaVersion: 0.0.1
        model:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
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
  comp-evaluate:
    executorLabel: exec-evaluate
    inputDefinitions:
      artifacts:
        distill:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: 'What distill made: one task''s folder, or a folder of them.'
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
  comp-exit-handler-1:
    dag:
      tasks:
        distill-embedding:
          cachingOptions:
            enableCache: true
          componentRef:
            name: comp-distill-embedding
          dependentTasks:
          - fetch-start
          - pseudo-label-events
          - sync
          - synthesise-speech
          inputs:
            artifacts:
              fetch_start:
                taskOutputArtifact:
                  outputArtifactKey: start
                  producerTask: fetch-start
              pseudo_label_events:
                taskOutputArtifact:
                  outputArtifactKey: events
                  producerTask: pseudo-label-events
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
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-all_gpus'']}}'
              cpu_request:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-distill_embedding_cpus'']}}'
              cpus:
                componentInputParameter: pipelinechannel--plan-distill_embedding_cpus
              gpus:
                componentInputParameter: pipelinechannel--plan-all_gpus
              max_memory:
                componentInputParameter: pipelinechannel--plan-distill_embedding_max_memory
              memory:
                componentInputParameter: pipelinechannel--plan-distill_embedding_memory
              memory_limit:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-distill_embedding_max_memory'']}}'
              memory_request:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-distill_embedding_memory'']}}'
              pipelinechannel--plan-all_gpus:
                componentInputParameter: pipelinechannel--plan-all_gpus
              pipelinechannel--plan-distill_embedding_cpus:
                componentInputParameter: pipelinechannel--plan-distill_embedding_cpus
              pipelinechannel--plan-distill_embedding_max_memory:
                componentInputParameter: pipelinechannel--plan-distill_embedding_max_memory
              pipelinechannel--plan-distill_embedding_memory:
                componentInputParameter: pipelinechannel--plan-distill_embedding_memory
              task:
                componentInputParameter: pipelinechannel--plan-distill_embedding
              tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          retryPolicy:
            backoffDuration: 30s
            backoffFactor: 2.0
            backoffMaxDuration: 2592000s
            maxRetryCount: 2
          taskInfo:
            name: distill-embedding
        evaluate:
          cachingOptions:
            enableCache: true
          componentRef:
            name: comp-evaluate
          dependentTasks:
          - gather-distill
          - gather-meta-train
          - gather-train-teacher
          - package
          - sync
          - train-strong
          inputs:
            artifacts:
              distill:
                taskOutputArtifact:
                  outputArtifactKey: gathered
                  producerTask: gather-distill
              meta_train:
                taskOutputArtifact:
                  outputArtifactKey: gathered
                  producerTask: gather-meta-train
              package:
                taskOutputArtifact:
                  outputArtifactKey: model
                  producerTask: package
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
                  outputArtifactKey: gathered
                  producerTask: gather-train-teacher
            parameters:
              accelerator_count:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-one_gpu'']}}'
              cpu_request:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-evaluate_cpus'']}}'
              cpus:
                componentInputParameter: pipelinechannel--plan-evaluate_cpus
              gpus:
                componentInputParameter: pipelinechannel--plan-one_gpu
              max_memory:
                componentInputParameter: pipelinechannel--plan-evaluate_max_memory
              memory:
                componentInputParameter: pipelinechannel--plan-evaluate_memory
              memory_limit:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-evaluate_max_memory'']}}'
              memory_request:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-evaluate_memory'']}}'
              pipelinechannel--plan-evaluate_cpus:
                componentInputParameter: pipelinechannel--plan-evaluate_cpus
              pipelinechannel--plan-evaluate_max_memory:
                componentInputParameter: pipelinechannel--plan-evaluate_max_memory
              pipelinechannel--plan-evaluate_memory:
                componentInputParameter: pipelinechannel--plan-evaluate_memory
              pipelinechannel--plan-one_gpu:
                componentInputParameter: pipelinechannel--plan-one_gpu
              task:
                componentInputParameter: pipelinechannel--plan-evaluate
              tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          retryPolicy:
            backoffDuration: 30s
            backoffFactor: 2.0
            backoffMaxDuration: 2592000s
            maxRetryCount: 2
          taskInfo:
            name: evaluate
        evaluate-mismatch:
          cachingOptions:
            enableCache: true
          componentRef:
            name: comp-evaluate-mismatch
          dependentTasks:
          - gather-meta-train
          - package
          - sync
          inputs:
            artifacts:
              meta_train:
                taskOutputArtifact:
                  outputArtifactKey: gathered
                  producerTask: gather-meta-train
              package:
                taskOutputArtifact:
                  outputArtifactKey: model
                  producerTask: package
              sync:
                taskOutputArtifact:
                  outputArtifactKey: corpus
                  producerTask: sync
            parameters:
              accelerator_count:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-one_gpu'']}}'
              cpu_request:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-evaluate_mismatch_cpus'']}}'
              cpus:
                componentInputParameter: pipelinechannel--plan-evaluate_mismatch_cpus
              gpus:
                componentInputParameter: pipelinechannel--plan-one_gpu
              max_memory:
                componentInputParameter: pipelinechannel--plan-evaluate_mismatch_max_memory
              memory:
                componentInputParameter: pipelinechannel--plan-evaluate_mismatch_memory
              memory_limit:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-evaluate_mismatch_max_memory'']}}'
              memory_request:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-evaluate_mismatch_memory'']}}'
              pipelinechannel--plan-evaluate_mismatch_cpus:
                componentInputParameter: pipelinechannel--plan-evaluate_mismatch_cpus
              pipelinechannel--plan-evaluate_mismatch_max_memory:
                componentInputParameter: pipelinechannel--plan-evaluate_mismatch_max_memory
              pipelinechannel--plan-evaluate_mismatch_memory:
                componentInputParameter: pipelinechannel--plan-evaluate_mismatch_memory
              pipelinechannel--plan-one_gpu:
                componentInputParameter: pipelinechannel--plan-one_gpu
              task:
                componentInputParameter: pipelinechannel--plan-evaluate_mismatch
              tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          retryPolicy:
            backoffDuration: 30s
            backoffFactor: 2.0
            backoffMaxDuration: 2592000s
            maxRetryCount: 2
          taskInfo:
            name: evaluate-mismatch
        fetch-start:
          cachingOptions:
            enableCache: true
          componentRef:
            name: comp-fetch-start
          dependentTasks:
          - sync
          inputs:
            artifacts:
              sync:
                taskOutputArtifact:
                  outputArtifactKey: corpus
                  producerTask: sync
            parameters:
              cpu_request:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-fetch_start_cpus'']}}'
              cpus:
                componentInputParameter: pipelinechannel--plan-fetch_start_cpus
              max_memory:
                componentInputParameter: pipelinechannel--plan-fetch_start_max_memory
              memory:
                componentInputParameter: pipelinechannel--plan-fetch_start_memory
              memory_limit:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-fetch_start_max_memory'']}}'
              memory_request:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-fetch_start_memory'']}}'
              pipelinechannel--plan-fetch_start_cpus:
                componentInputParameter: pipelinechannel--plan-fetch_start_cpus
              pipelinechannel--plan-fetch_start_max_memory:
                componentInputParameter: pipelinechannel--plan-fetch_start_max_memory
              pipelinechannel--plan-fetch_start_memory:
                componentInputParameter: pipelinechannel--plan-fetch_start_memory
              task:
                componentInputParameter: pipelinechannel--plan-fetch_start
              tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          retryPolicy:
            backoffDuration: 30s
            backoffFactor: 2.0
            backoffMaxDuration: 2592000s
            maxRetryCount: 2
          taskInfo:
            name: fetch-start
        for-loop-2:
          componentRef:
            name: comp-for-loop-2
          inputs:
            parameters:
              pipelinechannel--plan-sync_cpus:
                componentInputParameter: pipelinechannel--plan-sync_cpus
              pipelinechannel--plan-sync_max_memory:
                componentInputParameter: pipelinechannel--plan-sync_max_memory
              pipelinechannel--plan-sync_memory:
                componentInputParameter: pipelinechannel--plan-sync_memory
              pipelinechannel--plan-sync_shares:
                componentInputParameter: pipelinechannel--plan-sync_shares
              pipelinechannel--tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          parameterIterator:
            itemInput: pipelinechannel--plan-sync_shares-loop-item
            items:
              inputParameter: pipelinechannel--plan-sync_shares
          taskInfo:
            name: for-loop-2
        for-loop-3:
          componentRef:
            name: comp-for-loop-3
          dependentTasks:
          - sync
          inputs:
            artifacts:
              pipelinechannel--sync-corpus:
                taskOutputArtifact:
                  outputArtifactKey: corpus
                  producerTask: sync
            parameters:
              pipelinechannel--plan-all_gpus:
                componentInputParameter: pipelinechannel--plan-all_gpus
              pipelinechannel--plan-train_teacher:
                componentInputParameter: pipelinechannel--plan-train_teacher
              pipelinechannel--plan-train_teacher_cpus:
                componentInputParameter: pipelinechannel--plan-train_teacher_cpus
              pipelinechannel--plan-train_teacher_max_memory:
                componentInputParameter: pipelinechannel--plan-train_teacher_max_memory
              pipelinechannel--plan-train_teacher_memory:
                componentInputParameter: pipelinechannel--plan-train_teacher_memory
              pipelinechannel--tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          iteratorPolicy:
            parallelismLimit: 4
          parameterIterator:
            itemInput: pipelinechannel--plan-train_teacher-loop-item
            items:
              inputParameter: pipelinechannel--plan-train_teacher
          taskInfo:
            name: for-loop-3
        for-loop-4:
          componentRef:
            name: comp-for-loop-4
          dependentTasks:
          - gather-train-teacher
          - sync
          inputs:
            artifacts:
              pipelinechannel--gather-train-teacher-gathered:
                taskOutputArtifact:
                  outputArtifactKey: gathered
                  producerTask: gather-train-teacher
              pipelinechannel--sync-corpus:
                taskOutputArtifact:
                  outputArtifactKey: corpus
                  producerTask: sync
            parameters:
              pipelinechannel--plan-all_gpus:
                componentInputParameter: pipelinechannel--plan-all_gpus
              pipelinechannel--plan-distill:
                componentInputParameter: pipelinechannel--plan-distill
              pipelinechannel--plan-distill_cpus:
                componentInputParameter: pipelinechannel--plan-distill_cpus
              pipelinechannel--plan-distill_max_memory:
                componentInputParameter: pipelinechannel--plan-distill_max_memory
              pipelinechannel--plan-distill_memory:
                componentInputParameter: pipelinechannel--plan-distill_memory
              pipelinechannel--tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          iteratorPolicy:
            parallelismLimit: 4
          parameterIterator:
            itemInput: pipelinechannel--plan-distill-loop-item
            items:
              inputParameter: pipelinechannel--plan-distill
          taskInfo:
            name: for-loop-4
        for-loop-5:
          componentRef:
            name: comp-for-loop-5
          dependentTasks:
          - gather-train-teacher
          - sync
          inputs:
            artifacts:
              pipelinechannel--gather-train-teacher-gathered:
                taskOutputArtifact:
                  outputArtifactKey: gathered
                  producerTask: gather-train-teacher
              pipelinechannel--sync-corpus:
                taskOutputArtifact:
                  outputArtifactKey: corpus
                  producerTask: sync
            parameters:
              pipelinechannel--plan-one_gpu:
                componentInputParameter: pipelinechannel--plan-one_gpu
              pipelinechannel--plan-pseudo_label_cpus:
                componentInputParameter: pipelinechannel--plan-pseudo_label_cpus
              pipelinechannel--plan-pseudo_label_max_memory:
                componentInputParameter: pipelinechannel--plan-pseudo_label_max_memory
              pipelinechannel--plan-pseudo_label_memory:
                componentInputParameter: pipelinechannel--plan-pseudo_label_memory
              pipelinechannel--plan-pseudo_label_shares:
                componentInputParameter: pipelinechannel--plan-pseudo_label_shares
              pipelinechannel--tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          parameterIterator:
            itemInput: pipelinechannel--plan-pseudo_label_shares-loop-item
            items:
              inputParameter: pipelinechannel--plan-pseudo_label_shares
          taskInfo:
            name: for-loop-5
        for-loop-6:
          componentRef:
            name: comp-for-loop-6
          dependentTasks:
          - sync
          inputs:
            artifacts:
              pipelinechannel--sync-corpus:
                taskOutputArtifact:
                  outputArtifactKey: corpus
                  producerTask: sync
            parameters:
              pipelinechannel--plan-all_gpus:
                componentInputParameter: pipelinechannel--plan-all_gpus
              pipelinechannel--plan-warm_up:
                componentInputParameter: pipelinechannel--plan-warm_up
              pipelinechannel--plan-warm_up_cpus:
                componentInputParameter: pipelinechannel--plan-warm_up_cpus
              pipelinechannel--plan-warm_up_max_memory:
                componentInputParameter: pipelinechannel--plan-warm_up_max_memory
              pipelinechannel--plan-warm_up_memory:
                componentInputParameter: pipelinechannel--plan-warm_up_memory
              pipelinechannel--tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          iteratorPolicy:
            parallelismLimit: 4
          parameterIterator:
            itemInput: pipelinechannel--plan-warm_up-loop-item
            items:
              inputParameter: pipelinechannel--plan-warm_up
          taskInfo:
            name: for-loop-6
        for-loop-7:
          componentRef:
            name: comp-for-loop-7
          dependentTasks:
          - gather-distill
          - gather-warm-up
          - sync
          - train-semantic
          - train-strong
          inputs:
            artifacts:
              pipelinechannel--gather-distill-gathered:
                taskOutputArtifact:
                  outputArtifactKey: gathered
                  producerTask: gather-distill
              pipelinechannel--gather-warm-up-gathered:
                taskOutputArtifact:
                  outputArtifactKey: gathered
                  producerTask: gather-warm-up
              pipelinechannel--sync-corpus:
                taskOutputArtifact:
                  outputArtifactKey: corpus
                  producerTask: sync
              pipelinechannel--train-semantic-model:
                taskOutputArtifact:
                  outputArtifactKey: model
                  producerTask: train-semantic
              pipelinechannel--train-strong-model:
                taskOutputArtifact:
                  outputArtifactKey: model
                  producerTask: train-strong
            parameters:
              pipelinechannel--plan-all_gpus:
                componentInputParameter: pipelinechannel--plan-all_gpus
              pipelinechannel--plan-meta_train:
                componentInputParameter: pipelinechannel--plan-meta_train
              pipelinechannel--plan-meta_train_cpus:
                componentInputParameter: pipelinechannel--plan-meta_train_cpus
              pipelinechannel--plan-meta_train_max_memory:
                componentInputParameter: pipelinechannel--plan-meta_train_max_memory
              pipelinechannel--plan-meta_train_memory:
                componentInputParameter: pipelinechannel--plan-meta_train_memory
              pipelinechannel--tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          iteratorPolicy:
            parallelismLimit: 4
          parameterIterator:
            itemInput: pipelinechannel--plan-meta_train-loop-item
            items:
              inputParameter: pipelinechannel--plan-meta_train
          taskInfo:
            name: for-loop-7
        gather-distill:
          cachingOptions:
            enableCache: true
          componentRef:
            name: comp-gather-distill
          dependentTasks:
          - for-loop-4
          - sync
          inputs:
            artifacts:
              earlier:
                taskOutputArtifact:
                  outputArtifactKey: metrics
                  producerTask: sync
              parts:
                taskOutputArtifact:
                  outputArtifactKey: pipelinechannel--distill-model
                  producerTask: for-loop-4
            parameters:
              orders:
                componentInputParameter: pipelinechannel--plan-distill
          retryPolicy:
            backoffDuration: 30s
            backoffFactor: 2.0
            backoffMaxDuration: 2592000s
            maxRetryCount: 2
          taskInfo:
            name: gather-distill
        gather-meta-train:
          cachingOptions:
            enableCache: true
          componentRef:
            name: comp-gather-meta-train
          dependentTasks:
          - for-loop-7
          - sync
          inputs:
            artifacts:
              earlier:
                taskOutputArtifact:
                  outputArtifactKey: metrics
                  producerTask: sync
              parts:
                taskOutputArtifact:
                  outputArtifactKey: pipelinechannel--meta-train-model
                  producerTask: for-loop-7
            parameters:
              orders:
                componentInputParameter: pipelinechannel--plan-meta_train
          retryPolicy:
            backoffDuration: 30s
            backoffFactor: 2.0
            backoffMaxDuration: 2592000s
            maxRetryCount: 2
          taskInfo:
            name: gather-meta-train
        gather-train-teacher:
          cachingOptions:
            enableCache: true
          componentRef:
            name: comp-gather-train-teacher
          dependentTasks:
          - for-loop-3
          - sync
          inputs:
            artifacts:
              earlier:
                taskOutputArtifact:
                  outputArtifactKey: metrics
                  producerTask: sync
              parts:
                taskOutputArtifact:
                  outputArtifactKey: pipelinechannel--train-teacher-model
                  producerTask: for-loop-3
            parameters:
              orders:
                componentInputParameter: pipelinechannel--plan-train_teacher
          retryPolicy:
            backoffDuration: 30s
            backoffFactor: 2.0
            backoffMaxDuration: 2592000s
            maxRetryCount: 2
          taskInfo:
            name: gather-train-teacher
        gather-warm-up:
          cachingOptions:
            enableCache: true
          componentRef:
            name: comp-gather-warm-up
          dependentTasks:
          - for-loop-6
          - sync
          inputs:
            artifacts:
              earlier:
                taskOutputArtifact:
                  outputArtifactKey: metrics
                  producerTask: sync
              parts:
                taskOutputArtifact:
                  outputArtifactKey: pipelinechannel--warm-up-model
                  producerTask: for-loop-6
            parameters:
              orders:
                componentInputParameter: pipelinechannel--plan-warm_up
          retryPolicy:
            backoffDuration: 30s
            backoffFactor: 2.0
            backoffMaxDuration: 2592000s
            maxRetryCount: 2
          taskInfo:
            name: gather-warm-up
        meta-train-detector:
          cachingOptions:
            enableCache: true
          componentRef:
            name: comp-meta-train-detector
          dependentTasks:
          - distill-embedding
          - fetch-start
          - pseudo-label-events
          - sync
          - synthesise-speech
          - train-semantic
          inputs:
            artifacts:
              distill_embedding:
                taskOutputArtifact:
                  outputArtifactKey: model
                  producerTask: distill-embedding
              fetch_start:
                taskOutputArtifact:
                  outputArtifactKey: start
                  producerTask: fetch-start
              pseudo_label_events:
                taskOutputArtifact:
                  outputArtifactKey: events
                  producerTask: pseudo-label-events
              sync:
                taskOutputArtifact:
                  outputArtifactKey: corpus
                  producerTask: sync
              synthesise_speech:
                taskOutputArtifact:
                  outputArtifactKey: speech
                  producerTask: synthesise-speech
              train_semantic:
                taskOutputArtifact:
                  outputArtifactKey: model
                  producerTask: train-semantic
            parameters:
              accelerator_count:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-all_gpus'']}}'
              cpu_request:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-meta_train_detector_cpus'']}}'
              cpus:
                componentInputParameter: pipelinechannel--plan-meta_train_detector_cpus
              gpus:
                componentInputParameter: pipelinechannel--plan-all_gpus
              max_memory:
                componentInputParameter: pipelinechannel--plan-meta_train_detector_max_memory
              memory:
                componentInputParameter: pipelinechannel--plan-meta_train_detector_memory
              memory_limit:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-meta_train_detector_max_memory'']}}'
              memory_request:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-meta_train_detector_memory'']}}'
              pipelinechannel--plan-all_gpus:
                componentInputParameter: pipelinechannel--plan-all_gpus
              pipelinechannel--plan-meta_train_detector_cpus:
                componentInputParameter: pipelinechannel--plan-meta_train_detector_cpus
              pipelinechannel--plan-meta_train_detector_max_memory:
                componentInputParameter: pipelinechannel--plan-meta_train_detector_max_memory
              pipelinechannel--plan-meta_train_detector_memory:
                componentInputParameter: pipelinechannel--plan-meta_train_detector_memory
              task:
                componentInputParameter: pipelinechannel--plan-meta_train_detector
              tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          retryPolicy:
            backoffDuration: 30s
            backoffFactor: 2.0
            backoffMaxDuration: 2592000s
            maxRetryCount: 2
          taskInfo:
            name: meta-train-detector
        package:
          cachingOptions:
            enableCache: true
          componentRef:
            name: comp-package
          dependentTasks:
          - distill-embedding
          - fetch-start
          - gather-meta-train
          - meta-train-detector
          - pseudo-label-events
          - sync
          - synthesise-speech
          - train-delta
          - train-semantic
          inputs:
            artifacts:
              distill_embedding:
                taskOutputArtifact:
                  outputArtifactKey: model
                  producerTask: distill-embedding
              fetch_start:
                taskOutputArtifact:
                  outputArtifactKey: start
                  producerTask: fetch-start
              meta_train:
                taskOutputArtifact:
                  outputArtifactKey: gathered
                  producerTask: gather-meta-train
              meta_train_detector:
                taskOutputArtifact:
                  outputArtifactKey: model
                  producerTask: meta-train-detector
              pseudo_label_events:
                taskOutputArtifact:
                  outputArtifactKey: events
                  producerTask: pseudo-label-events
              sync:
                taskOutputArtifact:
                  outputArtifactKey: corpus
                  producerTask: sync
              synthesise_speech:
                taskOutputArtifact:
                  outputArtifactKey: speech
                  producerTask: synthesise-speech
              train_delta:
                taskOutputArtifact:
                  outputArtifactKey: model
                  producerTask: train-delta
              train_semantic:
                taskOutputArtifact:
                  outputArtifactKey: model
                  producerTask: train-semantic
            parameters:
              cpu_request:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-package_cpus'']}}'
              cpus:
                componentInputParameter: pipelinechannel--plan-package_cpus
              max_memory:
                componentInputParameter: pipelinechannel--plan-package_max_memory
              memory:
                componentInputParameter: pipelinechannel--plan-package_memory
              memory_limit:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-package_max_memory'']}}'
              memory_request:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-package_memory'']}}'
              pipelinechannel--plan-package_cpus:
                componentInputParameter: pipelinechannel--plan-package_cpus
              pipelinechannel--plan-package_max_memory:
                componentInputParameter: pipelinechannel--plan-package_max_memory
              pipelinechannel--plan-package_memory:
                componentInputParameter: pipelinechannel--plan-package_memory
              task:
                componentInputParameter: pipelinechannel--plan-package
              tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          retryPolicy:
            backoffDuration: 30s
            backoffFactor: 2.0
            backoffMaxDuration: 2592000s
            maxRetryCount: 2
          taskInfo:
            name: package
        pseudo-label:
          cachingOptions:
            enableCache: true
          componentRef:
            name: comp-pseudo-label
          dependentTasks:
          - for-loop-5
          - gather-train-teacher
          - sync
          inputs:
            artifacts:
              sync:
                taskOutputArtifact:
                  outputArtifactKey: corpus
                  producerTask: sync
              train_teacher:
                taskOutputArtifact:
                  outputArtifactKey: gathered
                  producerTask: gather-train-teacher
            parameters:
              accelerator_count:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-one_gpu'']}}'
              cpu_request:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-pseudo_label_cpus'']}}'
              cpus:
                componentInputParameter: pipelinechannel--plan-pseudo_label_cpus
              gpus:
                componentInputParameter: pipelinechannel--plan-one_gpu
              max_memory:
                componentInputParameter: pipelinechannel--plan-pseudo_label_max_memory
              memory:
                componentInputParameter: pipelinechannel--plan-pseudo_label_memory
              memory_limit:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-pseudo_label_max_memory'']}}'
              memory_request:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-pseudo_label_memory'']}}'
              pipelinechannel--plan-one_gpu:
                componentInputParameter: pipelinechannel--plan-one_gpu
              pipelinechannel--plan-pseudo_label_cpus:
                componentInputParameter: pipelinechannel--plan-pseudo_label_cpus
              pipelinechannel--plan-pseudo_label_max_memory:
                componentInputParameter: pipelinechannel--plan-pseudo_label_max_memory
              pipelinechannel--plan-pseudo_label_memory:
                componentInputParameter: pipelinechannel--plan-pseudo_label_memory
              task:
                componentInputParameter: pipelinechannel--plan-pseudo_label
              tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          retryPolicy:
            backoffDuration: 30s
            backoffFactor: 2.0
            backoffMaxDuration: 2592000s
            maxRetryCount: 2
          taskInfo:
            name: pseudo-label
        pseudo-label-events:
          cachingOptions:
            enableCache: true
          componentRef:
            name: comp-pseudo-label-events
          dependentTasks:
          - sync
          - train-strong
          inputs:
            artifacts:
              sync:
                taskOutputArtifact:
                  outputArtifactKey: corpus
                  producerTask: sync
              train_strong:
                taskOutputArtifact:
                  outputArtifactKey: model
                  producerTask: train-strong
            parameters:
              accelerator_count:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-one_gpu'']}}'
              cpu_request:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-pseudo_label_events_cpus'']}}'
              cpus:
                componentInputParameter: pipelinechannel--plan-pseudo_label_events_cpus
              gpus:
                componentInputParameter: pipelinechannel--plan-one_gpu
              max_memory:
                componentInputParameter: pipelinechannel--plan-pseudo_label_events_max_memory
              memory:
                componentInputParameter: pipelinechannel--plan-pseudo_label_events_memory
              memory_limit:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-pseudo_label_events_max_memory'']}}'
              memory_request:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-pseudo_label_events_memory'']}}'
              pipelinechannel--plan-one_gpu:
                componentInputParameter: pipelinechannel--plan-one_gpu
              pipelinechannel--plan-pseudo_label_events_cpus:
                componentInputParameter: pipelinechannel--plan-pseudo_label_events_cpus
              pipelinechannel--plan-pseudo_label_events_max_memory:
                componentInputParameter: pipelinechannel--plan-pseudo_label_events_max_memory
              pipelinechannel--plan-pseudo_label_events_memory:
                componentInputParameter: pipelinechannel--plan-pseudo_label_events_memory
              task:
                componentInputParameter: pipelinechannel--plan-pseudo_label_events
              tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          retryPolicy:
            backoffDuration: 30s
            backoffFactor: 2.0
            backoffMaxDuration: 2592000s
            maxRetryCount: 2
          taskInfo:
            name: pseudo-label-events
        publish:
          cachingOptions: {}
          componentRef:
            name: comp-publish
          dependentTasks:
          - distill-embedding
          - evaluate
          - evaluate-mismatch
          - fetch-start
          - gather-distill
          - gather-meta-train
          - gather-train-teacher
          - gather-warm-up
          - meta-train-detector
          - package
          - pseudo-label
          - pseudo-label-events
          - register
          - report
          - sync
          - synthesise-speech
          - train-delta
          - train-semantic
          - train-strong
          inputs:
            artifacts:
              distill:
                taskOutputArtifact:
                  outputArtifactKey: gathered
                  producerTask: gather-distill
              distill_embedding:
                taskOutputArtifact:
                  outputArtifactKey: model
                  producerTask: distill-embedding
              evaluate:
                taskOutputArtifact:
                  outputArtifactKey: results
                  producerTask: evaluate
              evaluate_mismatch:
                taskOutputArtifact:
                  outputArtifactKey: results
                  producerTask: evaluate-mismatch
              fetch_start:
                taskOutputArtifact:
                  outputArtifactKey: start
                  producerTask: fetch-start
              meta_train:
                taskOutputArtifact:
                  outputArtifactKey: gathered
                  producerTask: gather-meta-train
              meta_train_detector:
                taskOutputArtifact:
                  outputArtifactKey: model
                  producerTask: meta-train-detector
              package:
                taskOutputArtifact:
                  outputArtifactKey: model
                  producerTask: package
              params:
                componentInputArtifact: pipelinechannel--plan-params
              pseudo_label:
                taskOutputArtifact:
                  outputArtifactKey: labels
                  producerTask: pseudo-label
              pseudo_label_events:
                taskOutputArtifact:
                  outputArtifactKey: events
                  producerTask: pseudo-label-events
              register:
                taskOutputArtifact:
                  outputArtifactKey: registration
                  producerTask: register
              report:
                taskOutputArtifact:
                  outputArtifactKey: report
                  producerTask: report
              sync:
                taskOutputArtifact:
                  outputArtifactKey: corpus
                  producerTask: sync
              synthesise_speech:
                taskOutputArtifact:
                  outputArtifactKey: speech
                  producerTask: synthesise-speech
              train_delta:
                taskOutputArtifact:
                  outputArtifactKey: model
                  producerTask: train-delta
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
                  outputArtifactKey: gathered
                  producerTask: gather-train-teacher
              warm_up:
                taskOutputArtifact:
                  outputArtifactKey: gathered
                  producerTask: gather-warm-up
            parameters:
              publish_to:
                componentInputParameter: pipelinechannel--publish_to
              tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          retryPolicy:
            backoffDuration: 30s
            backoffFactor: 2.0
            backoffMaxDuration: 2592000s
            maxRetryCount: 2
          taskInfo:
            name: publish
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
              cpu_request:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-register_cpus'']}}'
              cpus:
                componentInputParameter: pipelinechannel--plan-register_cpus
              max_memory:
                componentInputParameter: pipelinechannel--plan-register_max_memory
              memory:
                componentInputParameter: pipelinechannel--plan-register_memory
              memory_limit:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-register_max_memory'']}}'
              memory_request:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-register_memory'']}}'
              pipelinechannel--plan-register_cpus:
                componentInputParameter: pipelinechannel--plan-register_cpus
              pipelinechannel--plan-register_max_memory:
                componentInputParameter: pipelinechannel--plan-register_max_memory
              pipelinechannel--plan-register_memory:
                componentInputParameter: pipelinechannel--plan-register_memory
              task:
                componentInputParameter: pipelinechannel--plan-register
              tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          retryPolicy:
            backoffDuration: 30s
            backoffFactor: 2.0
            backoffMaxDuration: 2592000s
          taskInfo:
            name: register
        report:
          cachingOptions: {}
          componentRef:
            name: comp-report
          dependentTasks:
          - distill-embedding
          - evaluate
          - evaluate-mismatch
          - gather-distill
          - gather-meta-train
          - gather-train-teacher
          - gather-warm-up
          - meta-train-detector
          - package
          - pseudo-label
          - register
          - sync
          - train-delta
          - train-semantic
          - train-strong
          inputs:
            artifacts:
              distill:
                taskOutputArtifact:
                  outputArtifactKey: gathered
                  producerTask: gather-distill
              distill_embedding:
                taskOutputArtifact:
                  outputArtifactKey: model
                  producerTask: distill-embedding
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
                  outputArtifactKey: gathered
                  producerTask: gather-meta-train
              meta_train_detector:
                taskOutputArtifact:
                  outputArtifactKey: model
                  producerTask: meta-train-detector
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
                  outputArtifactKey: gathered
                  producerTask: gather-train-teacher
              warm_up:
                taskOutputArtifact:
                  outputArtifactKey: gathered
                  producerTask: gather-warm-up
            parameters:
              cpu_request:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-report_cpus'']}}'
              cpus:
                componentInputParameter: pipelinechannel--plan-report_cpus
              max_memory:
                componentInputParameter: pipelinechannel--plan-report_max_memory
              memory:
                componentInputParameter: pipelinechannel--plan-report_memory
              memory_limit:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-report_max_memory'']}}'
              memory_request:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-report_memory'']}}'
              pipelinechannel--plan-report_cpus:
                componentInputParameter: pipelinechannel--plan-report_cpus
              pipelinechannel--plan-report_max_memory:
                componentInputParameter: pipelinechannel--plan-report_max_memory
              pipelinechannel--plan-report_memory:
                componentInputParameter: pipelinechannel--plan-report_memory
              task:
                componentInputParameter: pipelinechannel--plan-report
              tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          retryPolicy:
            backoffDuration: 30s
            backoffFactor: 2.0
            backoffMaxDuration: 2592000s
            maxRetryCount: 2
          taskInfo:
            name: report
        sync:
          cachingOptions:
            enableCache: true
          componentRef:
            name: comp-sync
          dependentTasks:
          - for-loop-2
          inputs:
            parameters:
              cpu_request:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-sync_cpus'']}}'
              cpus:
                componentInputParameter: pipelinechannel--plan-sync_cpus
              max_memory:
                componentInputParameter: pipelinechannel--plan-sync_max_memory
              memory:
                componentInputParameter: pipelinechannel--plan-sync_memory
              memory_limit:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-sync_max_memory'']}}'
              memory_request:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-sync_memory'']}}'
              pipelinechannel--plan-sync_cpus:
                componentInputParameter: pipelinechannel--plan-sync_cpus
              pipelinechannel--plan-sync_max_memory:
                componentInputParameter: pipelinechannel--plan-sync_max_memory
              pipelinechannel--plan-sync_memory:
                componentInputParameter: pipelinechannel--plan-sync_memory
              task:
                componentInputParameter: pipelinechannel--plan-sync
              tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          retryPolicy:
            backoffDuration: 30s
            backoffFactor: 2.0
            backoffMaxDuration: 2592000s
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
              cpu_request:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-synthesise_speech_cpus'']}}'
              cpus:
                componentInputParameter: pipelinechannel--plan-synthesise_speech_cpus
              max_memory:
                componentInputParameter: pipelinechannel--plan-synthesise_speech_max_memory
              memory:
                componentInputParameter: pipelinechannel--plan-synthesise_speech_memory
              memory_limit:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-synthesise_speech_max_memory'']}}'
              memory_request:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-synthesise_speech_memory'']}}'
              pipelinechannel--plan-synthesise_speech_cpus:
                componentInputParameter: pipelinechannel--plan-synthesise_speech_cpus
              pipelinechannel--plan-synthesise_speech_max_memory:
                componentInputParameter: pipelinechannel--plan-synthesise_speech_max_memory
              pipelinechannel--plan-synthesise_speech_memory:
                componentInputParameter: pipelinechannel--plan-synthesise_speech_memory
              task:
                componentInputParameter: pipelinechannel--plan-synthesise_speech
              tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          retryPolicy:
            backoffDuration: 30s
            backoffFactor: 2.0
            backoffMaxDuration: 2592000s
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
              cpu_request:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-train_delta_cpus'']}}'
              cpus:
                componentInputParameter: pipelinechannel--plan-train_delta_cpus
              max_memory:
                componentInputParameter: pipelinechannel--plan-train_delta_max_memory
              memory:
                componentInputParameter: pipelinechannel--plan-train_delta_memory
              memory_limit:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-train_delta_max_memory'']}}'
              memory_request:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-train_delta_memory'']}}'
              pipelinechannel--plan-train_delta_cpus:
                componentInputParameter: pipelinechannel--plan-train_delta_cpus
              pipelinechannel--plan-train_delta_max_memory:
                componentInputParameter: pipelinechannel--plan-train_delta_max_memory
              pipelinechannel--plan-train_delta_memory:
                componentInputParameter: pipelinechannel--plan-train_delta_memory
              task:
                componentInputParameter: pipelinechannel--plan-train_delta
              tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          retryPolicy:
            backoffDuration: 30s
            backoffFactor: 2.0
            backoffMaxDuration: 2592000s
            maxRetryCount: 2
          taskInfo:
            name: train-delta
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
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-all_gpus'']}}'
              cpu_request:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-train_semantic_cpus'']}}'
              cpus:
                componentInputParameter: pipelinechannel--plan-train_semantic_cpus
              gpus:
                componentInputParameter: pipelinechannel--plan-all_gpus
              max_memory:
                componentInputParameter: pipelinechannel--plan-train_semantic_max_memory
              memory:
                componentInputParameter: pipelinechannel--plan-train_semantic_memory
              memory_limit:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-train_semantic_max_memory'']}}'
              memory_request:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-train_semantic_memory'']}}'
              pipelinechannel--plan-all_gpus:
                componentInputParameter: pipelinechannel--plan-all_gpus
              pipelinechannel--plan-train_semantic_cpus:
                componentInputParameter: pipelinechannel--plan-train_semantic_cpus
              pipelinechannel--plan-train_semantic_max_memory:
                componentInputParameter: pipelinechannel--plan-train_semantic_max_memory
              pipelinechannel--plan-train_semantic_memory:
                componentInputParameter: pipelinechannel--plan-train_semantic_memory
              task:
                componentInputParameter: pipelinechannel--plan-train_semantic
              tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          retryPolicy:
            backoffDuration: 30s
            backoffFactor: 2.0
            backoffMaxDuration: 2592000s
            maxRetryCount: 2
          taskInfo:
            name: train-semantic
        train-strong:
          cachingOptions:
            enableCache: true
          componentRef:
            name: comp-train-strong
          dependentTasks:
          - gather-distill
          - pseudo-label
          - sync
          inputs:
            artifacts:
              distill:
                taskOutputArtifact:
                  outputArtifactKey: gathered
                  producerTask: gather-distill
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
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-all_gpus'']}}'
              cpu_request:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-train_strong_cpus'']}}'
              cpus:
                componentInputParameter: pipelinechannel--plan-train_strong_cpus
              gpus:
                componentInputParameter: pipelinechannel--plan-all_gpus
              max_memory:
                componentInputParameter: pipelinechannel--plan-train_strong_max_memory
              memory:
                componentInputParameter: pipelinechannel--plan-train_strong_memory
              memory_limit:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-train_strong_max_memory'']}}'
              memory_request:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-train_strong_memory'']}}'
              pipelinechannel--plan-all_gpus:
                componentInputParameter: pipelinechannel--plan-all_gpus
              pipelinechannel--plan-train_strong_cpus:
                componentInputParameter: pipelinechannel--plan-train_strong_cpus
              pipelinechannel--plan-train_strong_max_memory:
                componentInputParameter: pipelinechannel--plan-train_strong_max_memory
              pipelinechannel--plan-train_strong_memory:
                componentInputParameter: pipelinechannel--plan-train_strong_memory
              task:
                componentInputParameter: pipelinechannel--plan-train_strong
              tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          retryPolicy:
            backoffDuration: 30s
            backoffFactor: 2.0
            backoffMaxDuration: 2592000s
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
        pipelinechannel--plan-all_gpus:
          parameterType: STRING
        pipelinechannel--plan-distill:
          parameterType: LIST
        pipelinechannel--plan-distill_cpus:
          parameterType: STRING
        pipelinechannel--plan-distill_embedding:
          parameterType: STRING
        pipelinechannel--plan-distill_embedding_cpus:
          parameterType: STRING
        pipelinechannel--plan-distill_embedding_max_memory:
          parameterType: STRING
        pipelinechannel--plan-distill_embedding_memory:
          parameterType: STRING
        pipelinechannel--plan-distill_max_memory:
          parameterType: STRING
        pipelinechannel--plan-distill_memory:
          parameterType: STRING
        pipelinechannel--plan-evaluate:
          parameterType: STRING
        pipelinechannel--plan-evaluate_cpus:
          parameterType: STRING
        pipelinechannel--plan-evaluate_max_memory:
          parameterType: STRING
        pipelinechannel--plan-evaluate_memory:
          parameterType: STRING
        pipelinechannel--plan-evaluate_mismatch:
          parameterType: STRING
        pipelinechannel--plan-evaluate_mismatch_cpus:
          parameterType: STRING
        pipelinechannel--plan-evaluate_mismatch_max_memory:
          parameterType: STRING
        pipelinechannel--plan-evaluate_mismatch_memory:
          parameterType: STRING
        pipelinechannel--plan-fetch_start:
          parameterType: STRING
        pipelinechannel--plan-fetch_start_cpus:
          parameterType: STRING
        pipelinechannel--plan-fetch_start_max_memory:
          parameterType: STRING
        pipelinechannel--plan-fetch_start_memory:
          parameterType: STRING
        pipelinechannel--plan-meta_train:
          parameterType: LIST
        pipelinechannel--plan-meta_train_cpus:
          parameterType: STRING
        pipelinechannel--plan-meta_train_detector:
          parameterType: STRING
        pipelinechannel--plan-meta_train_detector_cpus:
          parameterType: STRING
        pipelinechannel--plan-meta_train_detector_max_memory:
          parameterType: STRING
        pipelinechannel--plan-meta_train_detector_memory:
          parameterType: STRING
        pipelinechannel--plan-meta_train_max_memory:
          parameterType: STRING
        pipelinechannel--plan-meta_train_memory:
          parameterType: STRING
        pipelinechannel--plan-one_gpu:
          parameterType: STRING
        pipelinechannel--plan-package:
          parameterType: STRING
        pipelinechannel--plan-package_cpus:
          parameterType: STRING
        pipelinechannel--plan-package_max_memory:
          parameterType: STRING
        pipelinechannel--plan-package_memory:
          parameterType: STRING
        pipelinechannel--plan-pseudo_label:
          parameterType: STRING
        pipelinechannel--plan-pseudo_label_cpus:
          parameterType: STRING
        pipelinechannel--plan-pseudo_label_events:
          parameterType: STRING
        pipelinechannel--plan-pseudo_label_events_cpus:
          parameterType: STRING
        pipelinechannel--plan-pseudo_label_events_max_memory:
          parameterType: STRING
        pipelinechannel--plan-pseudo_label_events_memory:
          parameterType: STRING
        pipelinechannel--plan-pseudo_label_max_memory:
          parameterType: STRING
        pipelinechannel--plan-pseudo_label_memory:
          parameterType: STRING
        pipelinechannel--plan-pseudo_label_shares:
          parameterType: LIST
        pipelinechannel--plan-register:
          parameterType: STRING
        pipelinechannel--plan-register_cpus:
          parameterType: STRING
        pipelinechannel--plan-register_max_memory:
          parameterType: STRING
        pipelinechannel--plan-register_memory:
          parameterType: STRING
        pipelinechannel--plan-report:
          parameterType: STRING
        pipelinechannel--plan-report_cpus:
          parameterType: STRING
        pipelinechannel--plan-report_max_memory:
          parameterType: STRING
        pipelinechannel--plan-report_memory:
          parameterType: STRING
        pipelinechannel--plan-sync:
          parameterType: STRING
        pipelinechannel--plan-sync_cpus:
          parameterType: STRING
        pipelinechannel--plan-sync_max_memory:
          parameterType: STRING
        pipelinechannel--plan-sync_memory:
          parameterType: STRING
        pipelinechannel--plan-sync_shares:
          parameterType: LIST
        pipelinechannel--plan-synthesise_speech:
          parameterType: STRING
        pipelinechannel--plan-synthesise_speech_cpus:
          parameterType: STRING
        pipelinechannel--plan-synthesise_speech_max_memory:
          parameterType: STRING
        pipelinechannel--plan-synthesise_speech_memory:
          parameterType: STRING
        pipelinechannel--plan-train_delta:
          parameterType: STRING
        pipelinechannel--plan-train_delta_cpus:
          parameterType: STRING
        pipelinechannel--plan-train_delta_max_memory:
          parameterType: STRING
        pipelinechannel--plan-train_delta_memory:
          parameterType: STRING
        pipelinechannel--plan-train_semantic:
          parameterType: STRING
        pipelinechannel--plan-train_semantic_cpus:
          parameterType: STRING
        pipelinechannel--plan-train_semantic_max_memory:
          parameterType: STRING
        pipelinechannel--plan-train_semantic_memory:
          parameterType: STRING
        pipelinechannel--plan-train_strong:
          parameterType: STRING
        pipelinechannel--plan-train_strong_cpus:
          parameterType: STRING
        pipelinechannel--plan-train_strong_max_memory:
          parameterType: STRING
        pipelinechannel--plan-train_strong_memory:
          parameterType: STRING
        pipelinechannel--plan-train_teacher:
          parameterType: LIST
        pipelinechannel--plan-train_teacher_cpus:
          parameterType: STRING
        pipelinechannel--plan-train_teacher_max_memory:
          parameterType: STRING
        pipelinechannel--plan-train_teacher_memory:
          parameterType: STRING
        pipelinechannel--plan-warm_up:
          parameterType: LIST
        pipelinechannel--plan-warm_up_cpus:
          parameterType: STRING
        pipelinechannel--plan-warm_up_max_memory:
          parameterType: STRING
        pipelinechannel--plan-warm_up_memory:
          parameterType: STRING
        pipelinechannel--publish_to:
          parameterType: STRING
        pipelinechannel--tracking_uri:
          parameterType: STRING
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
  comp-finish:
    executorLabel: exec-finish
    inputDefinitions:
      parameters:
        tracking_uri:
          defaultValue: ''
          description: 'The MLflow server. Empty: MLFLOW_TRACKING_URI.'
          isOptional: true
          parameterType: STRING
  comp-for-loop-2:
    dag:
      tasks:
        share-of-sync:
          cachingOptions:
            enableCache: true
          componentRef:
            name: comp-share-of-sync
          inputs:
            parameters:
              cpu_request:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-sync_cpus'']}}'
              cpus:
                componentInputParameter: pipelinechannel--plan-sync_cpus
              max_memory:
                componentInputParameter: pipelinechannel--plan-sync_max_memory
              memory:
                componentInputParameter: pipelinechannel--plan-sync_memory
              memory_limit:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-sync_max_memory'']}}'
              memory_request:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-sync_memory'']}}'
              pipelinechannel--plan-sync_cpus:
                componentInputParameter: pipelinechannel--plan-sync_cpus
              pipelinechannel--plan-sync_max_memory:
                componentInputParameter: pipelinechannel--plan-sync_max_memory
              pipelinechannel--plan-sync_memory:
                componentInputParameter: pipelinechannel--plan-sync_memory
              task:
                componentInputParameter: pipelinechannel--plan-sync_shares-loop-item
              tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          retryPolicy:
            backoffDuration: 30s
            backoffFactor: 2.0
            backoffMaxDuration: 2592000s
            maxRetryCount: 2
          taskInfo:
            name: share-of-sync
    inputDefinitions:
      parameters:
        pipelinechannel--plan-sync_cpus:
          parameterType: STRING
        pipelinechannel--plan-sync_max_memory:
          parameterType: STRING
        pipelinechannel--plan-sync_memory:
          parameterType: STRING
        pipelinechannel--plan-sync_shares:
          parameterType: LIST
        pipelinechannel--plan-sync_shares-loop-item:
          parameterType: STRING
        pipelinechannel--tracking_uri:
          parameterType: STRING
  comp-for-loop-3:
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
                componentInputArtifact: pipelinechannel--sync-corpus
            parameters:
              accelerator_count:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-all_gpus'']}}'
              cpu_request:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-train_teacher_cpus'']}}'
              cpus:
                componentInputParameter: pipelinechannel--plan-train_teacher_cpus
              gpus:
                componentInputParameter: pipelinechannel--plan-all_gpus
              max_memory:
                componentInputParameter: pipelinechannel--plan-train_teacher_max_memory
              memory:
                componentInputParameter: pipelinechannel--plan-train_teacher_memory
              memory_limit:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-train_teacher_max_memory'']}}'
              memory_request:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-train_teacher_memory'']}}'
              pipelinechannel--plan-all_gpus:
                componentInputParameter: pipelinechannel--plan-all_gpus
              pipelinechannel--plan-train_teacher_cpus:
                componentInputParameter: pipelinechannel--plan-train_teacher_cpus
              pipelinechannel--plan-train_teacher_max_memory:
                componentInputParameter: pipelinechannel--plan-train_teacher_max_memory
              pipelinechannel--plan-train_teacher_memory:
                componentInputParameter: pipelinechannel--plan-train_teacher_memory
              task:
                componentInputParameter: pipelinechannel--plan-train_teacher-loop-item
              tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          retryPolicy:
            backoffDuration: 30s
            backoffFactor: 2.0
            backoffMaxDuration: 2592000s
            maxRetryCount: 2
          taskInfo:
            name: train-teacher
    inputDefinitions:
      artifacts:
        pipelinechannel--sync-corpus:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
      parameters:
        pipelinechannel--plan-all_gpus:
          parameterType: STRING
        pipelinechannel--plan-train_teacher:
          parameterType: LIST
        pipelinechannel--plan-train_teacher-loop-item:
          parameterType: STRING
        pipelinechannel--plan-train_teacher_cpus:
          parameterType: STRING
        pipelinechannel--plan-train_teacher_max_memory:
          parameterType: STRING
        pipelinechannel--plan-train_teacher_memory:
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
  comp-for-loop-4:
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
                componentInputArtifact: pipelinechannel--sync-corpus
              train_teacher:
                componentInputArtifact: pipelinechannel--gather-train-teacher-gathered
            parameters:
              accelerator_count:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-all_gpus'']}}'
              cpu_request:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-distill_cpus'']}}'
              cpus:
                componentInputParameter: pipelinechannel--plan-distill_cpus
              gpus:
                componentInputParameter: pipelinechannel--plan-all_gpus
              max_memory:
                componentInputParameter: pipelinechannel--plan-distill_max_memory
              memory:
                componentInputParameter: pipelinechannel--plan-distill_memory
              memory_limit:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-distill_max_memory'']}}'
              memory_request:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-distill_memory'']}}'
              pipelinechannel--plan-all_gpus:
                componentInputParameter: pipelinechannel--plan-all_gpus
              pipelinechannel--plan-distill_cpus:
                componentInputParameter: pipelinechannel--plan-distill_cpus
              pipelinechannel--plan-distill_max_memory:
                componentInputParameter: pipelinechannel--plan-distill_max_memory
              pipelinechannel--plan-distill_memory:
                componentInputParameter: pipelinechannel--plan-distill_memory
              task:
                componentInputParameter: pipelinechannel--plan-distill-loop-item
              tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          retryPolicy:
            backoffDuration: 30s
            backoffFactor: 2.0
            backoffMaxDuration: 2592000s
            maxRetryCount: 2
          taskInfo:
            name: distill
    inputDefinitions:
      artifacts:
        pipelinechannel--gather-train-teacher-gathered:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
        pipelinechannel--sync-corpus:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
      parameters:
        pipelinechannel--plan-all_gpus:
          parameterType: STRING
        pipelinechannel--plan-distill:
          parameterType: LIST
        pipelinechannel--plan-distill-loop-item:
          parameterType: STRING
        pipelinechannel--plan-distill_cpus:
          parameterType: STRING
        pipelinechannel--plan-distill_max_memory:
          parameterType: STRING
        pipelinechannel--plan-distill_memory:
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
  comp-for-loop-5:
    dag:
      tasks:
        share-of-pseudo-label:
          cachingOptions:
            enableCache: true
          componentRef:
            name: comp-share-of-pseudo-label
          inputs:
            artifacts:
              sync:
                componentInputArtifact: pipelinechannel--sync-corpus
              train_teacher:
                componentInputArtifact: pipelinechannel--gather-train-teacher-gathered
            parameters:
              accelerator_count:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-one_gpu'']}}'
              cpu_request:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-pseudo_label_cpus'']}}'
              cpus:
                componentInputParameter: pipelinechannel--plan-pseudo_label_cpus
              gpus:
                componentInputParameter: pipelinechannel--plan-one_gpu
              max_memory:
                componentInputParameter: pipelinechannel--plan-pseudo_label_max_memory
              memory:
                componentInputParameter: pipelinechannel--plan-pseudo_label_memory
              memory_limit:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-pseudo_label_max_memory'']}}'
              memory_request:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-pseudo_label_memory'']}}'
              pipelinechannel--plan-one_gpu:
                componentInputParameter: pipelinechannel--plan-one_gpu
              pipelinechannel--plan-pseudo_label_cpus:
                componentInputParameter: pipelinechannel--plan-pseudo_label_cpus
              pipelinechannel--plan-pseudo_label_max_memory:
                componentInputParameter: pipelinechannel--plan-pseudo_label_max_memory
              pipelinechannel--plan-pseudo_label_memory:
                componentInputParameter: pipelinechannel--plan-pseudo_label_memory
              task:
                componentInputParameter: pipelinechannel--plan-pseudo_label_shares-loop-item
              tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          retryPolicy:
            backoffDuration: 30s
            backoffFactor: 2.0
            backoffMaxDuration: 2592000s
            maxRetryCount: 2
          taskInfo:
            name: share-of-pseudo-label
    inputDefinitions:
      artifacts:
        pipelinechannel--gather-train-teacher-gathered:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
        pipelinechannel--sync-corpus:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
      parameters:
        pipelinechannel--plan-one_gpu:
          parameterType: STRING
        pipelinechannel--plan-pseudo_label_cpus:
          parameterType: STRING
        pipelinechannel--plan-pseudo_label_max_memory:
          parameterType: STRING
        pipelinechannel--plan-pseudo_label_memory:
          parameterType: STRING
        pipelinechannel--plan-pseudo_label_shares:
          parameterType: LIST
        pipelinechannel--plan-pseudo_label_shares-loop-item:
          parameterType: STRING
        pipelinechannel--tracking_uri:
          parameterType: STRING
  comp-for-loop-6:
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
                componentInputArtifact: pipelinechannel--sync-corpus
            parameters:
              accelerator_count:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-all_gpus'']}}'
              cpu_request:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-warm_up_cpus'']}}'
              cpus:
                componentInputParameter: pipelinechannel--plan-warm_up_cpus
              gpus:
                componentInputParameter: pipelinechannel--plan-all_gpus
              max_memory:
                componentInputParameter: pipelinechannel--plan-warm_up_max_memory
              memory:
                componentInputParameter: pipelinechannel--plan-warm_up_memory
              memory_limit:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-warm_up_max_memory'']}}'
              memory_request:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-warm_up_memory'']}}'
              pipelinechannel--plan-all_gpus:
                componentInputParameter: pipelinechannel--plan-all_gpus
              pipelinechannel--plan-warm_up_cpus:
                componentInputParameter: pipelinechannel--plan-warm_up_cpus
              pipelinechannel--plan-warm_up_max_memory:
                componentInputParameter: pipelinechannel--plan-warm_up_max_memory
              pipelinechannel--plan-warm_up_memory:
                componentInputParameter: pipelinechannel--plan-warm_up_memory
              task:
                componentInputParameter: pipelinechannel--plan-warm_up-loop-item
              tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          retryPolicy:
            backoffDuration: 30s
            backoffFactor: 2.0
            backoffMaxDuration: 2592000s
            maxRetryCount: 2
          taskInfo:
            name: warm-up
    inputDefinitions:
      artifacts:
        pipelinechannel--sync-corpus:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
      parameters:
        pipelinechannel--plan-all_gpus:
          parameterType: STRING
        pipelinechannel--plan-warm_up:
          parameterType: LIST
        pipelinechannel--plan-warm_up-loop-item:
          parameterType: STRING
        pipelinechannel--plan-warm_up_cpus:
          parameterType: STRING
        pipelinechannel--plan-warm_up_max_memory:
          parameterType: STRING
        pipelinechannel--plan-warm_up_memory:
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
  comp-for-loop-7:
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
                componentInputArtifact: pipelinechannel--gather-distill-gathered
              sync:
                componentInputArtifact: pipelinechannel--sync-corpus
              train_semantic:
                componentInputArtifact: pipelinechannel--train-semantic-model
              train_strong:
                componentInputArtifact: pipelinechannel--train-strong-model
              warm_up:
                componentInputArtifact: pipelinechannel--gather-warm-up-gathered
            parameters:
              accelerator_count:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-all_gpus'']}}'
              cpu_request:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-meta_train_cpus'']}}'
              cpus:
                componentInputParameter: pipelinechannel--plan-meta_train_cpus
              gpus:
                componentInputParameter: pipelinechannel--plan-all_gpus
              max_memory:
                componentInputParameter: pipelinechannel--plan-meta_train_max_memory
              memory:
                componentInputParameter: pipelinechannel--plan-meta_train_memory
              memory_limit:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-meta_train_max_memory'']}}'
              memory_request:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--plan-meta_train_memory'']}}'
              pipelinechannel--plan-all_gpus:
                componentInputParameter: pipelinechannel--plan-all_gpus
              pipelinechannel--plan-meta_train_cpus:
                componentInputParameter: pipelinechannel--plan-meta_train_cpus
              pipelinechannel--plan-meta_train_max_memory:
                componentInputParameter: pipelinechannel--plan-meta_train_max_memory
              pipelinechannel--plan-meta_train_memory:
                componentInputParameter: pipelinechannel--plan-meta_train_memory
              task:
                componentInputParameter: pipelinechannel--plan-meta_train-loop-item
              tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          retryPolicy:
            backoffDuration: 30s
            backoffFactor: 2.0
            backoffMaxDuration: 2592000s
            maxRetryCount: 2
          taskInfo:
            name: meta-train
    inputDefinitions:
      artifacts:
        pipelinechannel--gather-distill-gathered:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
        pipelinechannel--gather-warm-up-gathered:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
        pipelinechannel--sync-corpus:
          artifactType:
            schemaTitle: system.Dataset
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
        pipelinechannel--plan-all_gpus:
          parameterType: STRING
        pipelinechannel--plan-meta_train:
          parameterType: LIST
        pipelinechannel--plan-meta_train-loop-item:
          parameterType: STRING
        pipelinechannel--plan-meta_train_cpus:
          parameterType: STRING
        pipelinechannel--plan-meta_train_max_memory:
          parameterType: STRING
        pipelinechannel--plan-meta_train_memory:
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
  comp-gather-distill:
    executorLabel: exec-gather-distill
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
  comp-gather-meta-train:
    executorLabel: exec-gather-meta-train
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
  comp-gather-train-teacher:
    executorLabel: exec-gather-train-teacher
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
  comp-gather-warm-up:
    executorLabel: exec-gather-warm-up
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
  comp-meta-train:
    executorLabel: exec-meta-train
    inputDefinitions:
      artifacts:
        distill:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: 'What distill made: one task''s folder, or a folder of them.'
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
          description: 'What warm_up made: one task''s folder, or a folder of them.'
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
  comp-meta-train-detector:
    executorLabel: exec-meta-train-detector
    inputDefinitions:
      artifacts:
        distill_embedding:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What distill_embedding made.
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
        train_semantic:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What train_semantic made.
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
  comp-package:
    executorLabel: exec-package
    inputDefinitions:
      artifacts:
        distill_embedding:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What distill_embedding made.
        fetch_start:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
          description: What fetch_start made.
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
          description: 'Anything else, separated by semicolons: seed=1; distill.*.recipe.epochs=64;
            resources.distill.cpus=8'
          isOptional: true
          parameterType: STRING
        preset:
          defaultValue: demo
          description: 'The settings to start from: demo, esc50, audioset, audioset-mismatch
            or zhao.'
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
        all_gpus:
          parameterType: STRING
        distill:
          parameterType: LIST
        distill_cpus:
          parameterType: STRING
        distill_embedding:
          parameterType: STRING
        distill_embedding_cpus:
          parameterType: STRING
        distill_embedding_max_memory:
          parameterType: STRING
        distill_embedding_memory:
          parameterType: STRING
        distill_max_memory:
          parameterType: STRING
        distill_memory:
          parameterType: STRING
        evaluate:
          parameterType: STRING
        evaluate_cpus:
          parameterType: STRING
        evaluate_max_memory:
          parameterType: STRING
        evaluate_memory:
          parameterType: STRING
        evaluate_mismatch:
          parameterType: STRING
        evaluate_mismatch_cpus:
          parameterType: STRING
        evaluate_mismatch_max_memory:
          parameterType: STRING
        evaluate_mismatch_memory:
          parameterType: STRING
        fetch_start:
          parameterType: STRING
        fetch_start_cpus:
          parameterType: STRING
        fetch_start_max_memory:
          parameterType: STRING
        fetch_start_memory:
          parameterType: STRING
        meta_train:
          parameterType: LIST
        meta_train_cpus:
          parameterType: STRING
        meta_train_detector:
          parameterType: STRING
        meta_train_detector_cpus:
          parameterType: STRING
        meta_train_detector_max_memory:
          parameterType: STRING
        meta_train_detector_memory:
          parameterType: STRING
        meta_train_max_memory:
          parameterType: STRING
        meta_train_memory:
          parameterType: STRING
        one_gpu:
          parameterType: STRING
        package:
          parameterType: STRING
        package_cpus:
          parameterType: STRING
        package_max_memory:
          parameterType: STRING
        package_memory:
          parameterType: STRING
        pseudo_label:
          parameterType: STRING
        pseudo_label_cpus:
          parameterType: STRING
        pseudo_label_events:
          parameterType: STRING
        pseudo_label_events_cpus:
          parameterType: STRING
        pseudo_label_events_max_memory:
          parameterType: STRING
        pseudo_label_events_memory:
          parameterType: STRING
        pseudo_label_max_memory:
          parameterType: STRING
        pseudo_label_memory:
          parameterType: STRING
        pseudo_label_shares:
          parameterType: LIST
        register:
          parameterType: STRING
        register_cpus:
          parameterType: STRING
        register_max_memory:
          parameterType: STRING
        register_memory:
          parameterType: STRING
        report:
          parameterType: STRING
        report_cpus:
          parameterType: STRING
        report_max_memory:
          parameterType: STRING
        report_memory:
          parameterType: STRING
        sync:
          parameterType: STRING
        sync_cpus:
          parameterType: STRING
        sync_max_memory:
          parameterType: STRING
        sync_memory:
          parameterType: STRING
        sync_shares:
          parameterType: LIST
        synthesise_speech:
          parameterType: STRING
        synthesise_speech_cpus:
          parameterType: STRING
        synthesise_speech_max_memory:
          parameterType: STRING
        synthesise_speech_memory:
          parameterType: STRING
        train_delta:
          parameterType: STRING
        train_delta_cpus:
          parameterType: STRING
        train_delta_max_memory:
          parameterType: STRING
        train_delta_memory:
          parameterType: STRING
        train_semantic:
          parameterType: STRING
        train_semantic_cpus:
          parameterType: STRING
        train_semantic_max_memory:
          parameterType: STRING
        train_semantic_memory:
          parameterType: STRING
        train_strong:
          parameterType: STRING
        train_strong_cpus:
          parameterType: STRING
        train_strong_max_memory:
          parameterType: STRING
        train_strong_memory:
          parameterType: STRING
        train_teacher:
          parameterType: LIST
        train_teacher_cpus:
          parameterType: STRING
        train_teacher_max_memory:
          parameterType: STRING
        train_teacher_memory:
          parameterType: STRING
        warm_up:
          parameterType: LIST
        warm_up_cpus:
          parameterType: STRING
        warm_up_max_memory:
          parameterType: STRING
        warm_up_memory:
          parameterType: STRING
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
  comp-pseudo-label-events:
    executorLabel: exec-pseudo-label-events
    inputDefinitions:
      artifacts:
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
        events:
          artifactType:
            schemaTitle: system.Artifact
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
        fetch_start:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
          description: What fetch_start made.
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
        pseudo_label_events:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
          description: What pseudo_label_events made.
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
        publish_to:
          defaultValue: ''
          description: 'The DVC remote''s URL. Empty: none.'
          isOptional: true
          parameterType: STRING
        tracking_uri:
          defaultValue: ''
          description: 'The MLflow server. Empty: MLFLOW_TRACKING_URI.'
          isOptional: true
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
  comp-share-of-pseudo-label:
    executorLabel: exec-share-of-pseudo-label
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
  comp-share-of-sync:
    executorLabel: exec-share-of-sync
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
  comp-train-strong:
    executorLabel: exec-train-strong
    inputDefinitions:
      artifacts:
        distill:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: 'What distill made: one task''s folder, or a folder of them.'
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
            resourceCount: '{{$.inputs.parameters[''pipelinechannel--plan-all_gpus'']}}'
            resourceType: nvidia.com/gpu
            type: nvidia.com/gpu
          resourceCpuRequest: '{{$.inputs.parameters[''pipelinechannel--plan-distill_cpus'']}}'
          resourceMemoryLimit: '{{$.inputs.parameters[''pipelinechannel--plan-distill_max_memory'']}}'
          resourceMemoryRequest: '{{$.inputs.parameters[''pipelinechannel--plan-distill_memory'']}}'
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
        resources:
          accelerator:
            resourceCount: '{{$.inputs.parameters[''pipelinechannel--plan-all_gpus'']}}'
            resourceType: nvidia.com/gpu
            type: nvidia.com/gpu
          resourceCpuRequest: '{{$.inputs.parameters[''pipelinechannel--plan-distill_embedding_cpus'']}}'
          resourceMemoryLimit: '{{$.inputs.parameters[''pipelinechannel--plan-distill_embedding_max_memory'']}}'
          resourceMemoryRequest: '{{$.inputs.parameters[''pipelinechannel--plan-distill_embedding_memory'']}}'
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
          resourceCpuRequest: '{{$.inputs.parameters[''pipelinechannel--plan-evaluate_cpus'']}}'
          resourceMemoryLimit: '{{$.inputs.parameters[''pipelinechannel--plan-evaluate_max_memory'']}}'
          resourceMemoryRequest: '{{$.inputs.parameters[''pipelinechannel--plan-evaluate_memory'']}}'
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
          resourceCpuRequest: '{{$.inputs.parameters[''pipelinechannel--plan-evaluate_mismatch_cpus'']}}'
          resourceMemoryLimit: '{{$.inputs.parameters[''pipelinechannel--plan-evaluate_mismatch_max_memory'']}}'
          resourceMemoryRequest: '{{$.inputs.parameters[''pipelinechannel--plan-evaluate_mismatch_memory'']}}'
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
        resources:
          resourceCpuRequest: '{{$.inputs.parameters[''pipelinechannel--plan-fetch_start_cpus'']}}'
          resourceMemoryLimit: '{{$.inputs.parameters[''pipelinechannel--plan-fetch_start_max_memory'']}}'
          resourceMemoryRequest: '{{$.inputs.parameters[''pipelinechannel--plan-fetch_start_memory'']}}'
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
    exec-gather-distill:
      container:
        args:
        - '{{$}}'
        command:
        - earmark
        - step
        - gather
        image: earmark/gather:0.1.0
        resources:
          cpuRequest: 1.0
          memoryLimit: 4.294967296
          memoryRequest: 2.147483648
          resourceCpuRequest: '1'
          resourceMemoryLimit: 4Gi
          resourceMemoryRequest: 2Gi
    exec-gather-meta-train:
      container:
        args:
        - '{{$}}'
        command:
        - earmark
        - step
        - gather
        image: earmark/gather:0.1.0
        resources:
          cpuRequest: 1.0
          memoryLimit: 4.294967296
          memoryRequest: 2.147483648
          resourceCpuRequest: '1'
          resourceMemoryLimit: 4Gi
          resourceMemoryRequest: 2Gi
    exec-gather-train-teacher:
      container:
        args:
        - '{{$}}'
        command:
        - earmark
        - step
        - gather
        image: earmark/gather:0.1.0
        resources:
          cpuRequest: 1.0
          memoryLimit: 4.294967296
          memoryRequest: 2.147483648
          resourceCpuRequest: '1'
          resourceMemoryLimit: 4Gi
          resourceMemoryRequest: 2Gi
    exec-gather-warm-up:
      container:
        args:
        - '{{$}}'
        command:
        - earmark
        - step
        - gather
        image: earmark/gather:0.1.0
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
            resourceCount: '{{$.inputs.parameters[''pipelinechannel--plan-all_gpus'']}}'
            resourceType: nvidia.com/gpu
            type: nvidia.com/gpu
          resourceCpuRequest: '{{$.inputs.parameters[''pipelinechannel--plan-meta_train_cpus'']}}'
          resourceMemoryLimit: '{{$.inputs.parameters[''pipelinechannel--plan-meta_train_max_memory'']}}'
          resourceMemoryRequest: '{{$.inputs.parameters[''pipelinechannel--plan-meta_train_memory'']}}'
    exec-meta-train-detector:
      container:
        args:
        - '{{$}}'
        command:
        - earmark
        - stage
        - meta_train_detector
        - --kubeflow
        image: earmark/meta_train_detector:0.1.0
        resources:
          accelerator:
            resourceCount: '{{$.inputs.parameters[''pipelinechannel--plan-all_gpus'']}}'
            resourceType: nvidia.com/gpu
            type: nvidia.com/gpu
          resourceCpuRequest: '{{$.inputs.parameters[''pipelinechannel--plan-meta_train_detector_cpus'']}}'
          resourceMemoryLimit: '{{$.inputs.parameters[''pipelinechannel--plan-meta_train_detector_max_memory'']}}'
          resourceMemoryRequest: '{{$.inputs.parameters[''pipelinechannel--plan-meta_train_detector_memory'']}}'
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
          resourceCpuRequest: '{{$.inputs.parameters[''pipelinechannel--plan-package_cpus'']}}'
          resourceMemoryLimit: '{{$.inputs.parameters[''pipelinechannel--plan-package_max_memory'']}}'
          resourceMemoryRequest: '{{$.inputs.parameters[''pipelinechannel--plan-package_memory'']}}'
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
          resourceCpuRequest: '{{$.inputs.parameters[''pipelinechannel--plan-pseudo_label_cpus'']}}'
          resourceMemoryLimit: '{{$.inputs.parameters[''pipelinechannel--plan-pseudo_label_max_memory'']}}'
          resourceMemoryRequest: '{{$.inputs.parameters[''pipelinechannel--plan-pseudo_label_memory'']}}'
    exec-pseudo-label-events:
      container:
        args:
        - '{{$}}'
        command:
        - earmark
        - stage
        - pseudo_label_events
        - --kubeflow
        image: earmark/pseudo_label_events:0.1.0
        resources:
          accelerator:
            resourceCount: '{{$.inputs.parameters[''pipelinechannel--plan-one_gpu'']}}'
            resourceType: nvidia.com/gpu
            type: nvidia.com/gpu
          resourceCpuRequest: '{{$.inputs.parameters[''pipelinechannel--plan-pseudo_label_events_cpus'']}}'
          resourceMemoryLimit: '{{$.inputs.parameters[''pipelinechannel--plan-pseudo_label_events_max_memory'']}}'
          resourceMemoryRequest: '{{$.inputs.parameters[''pipelinechannel--plan-pseudo_label_events_memory'']}}'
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
          resourceCpuRequest: '{{$.inputs.parameters[''pipelinechannel--plan-register_cpus'']}}'
          resourceMemoryLimit: '{{$.inputs.parameters[''pipelinechannel--plan-register_max_memory'']}}'
          resourceMemoryRequest: '{{$.inputs.parameters[''pipelinechannel--plan-register_memory'']}}'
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
          resourceCpuRequest: '{{$.inputs.parameters[''pipelinechannel--plan-report_cpus'']}}'
          resourceMemoryLimit: '{{$.inputs.parameters[''pipelinechannel--plan-report_max_memory'']}}'
          resourceMemoryRequest: '{{$.inputs.parameters[''pipelinechannel--plan-report_memory'']}}'
    exec-share-of-pseudo-label:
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
          resourceCpuRequest: '{{$.inputs.parameters[''pipelinechannel--plan-pseudo_label_cpus'']}}'
          resourceMemoryLimit: '{{$.inputs.parameters[''pipelinechannel--plan-pseudo_label_max_memory'']}}'
          resourceMemoryRequest: '{{$.inputs.parameters[''pipelinechannel--plan-pseudo_label_memory'']}}'
    exec-share-of-sync:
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
          resourceCpuRequest: '{{$.inputs.parameters[''pipelinechannel--plan-sync_cpus'']}}'
          resourceMemoryLimit: '{{$.inputs.parameters[''pipelinechannel--plan-sync_max_memory'']}}'
          resourceMemoryRequest: '{{$.inputs.parameters[''pipelinechannel--plan-sync_memory'']}}'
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
          resourceCpuRequest: '{{$.inputs.parameters[''pipelinechannel--plan-sync_cpus'']}}'
          resourceMemoryLimit: '{{$.inputs.parameters[''pipelinechannel--plan-sync_max_memory'']}}'
          resourceMemoryRequest: '{{$.inputs.parameters[''pipelinechannel--plan-sync_memory'']}}'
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
          resourceCpuRequest: '{{$.inputs.parameters[''pipelinechannel--plan-synthesise_speech_cpus'']}}'
          resourceMemoryLimit: '{{$.inputs.parameters[''pipelinechannel--plan-synthesise_speech_max_memory'']}}'
          resourceMemoryRequest: '{{$.inputs.parameters[''pipelinechannel--plan-synthesise_speech_memory'']}}'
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
          resourceCpuRequest: '{{$.inputs.parameters[''pipelinechannel--plan-train_delta_cpus'']}}'
          resourceMemoryLimit: '{{$.inputs.parameters[''pipelinechannel--plan-train_delta_max_memory'']}}'
          resourceMemoryRequest: '{{$.inputs.parameters[''pipelinechannel--plan-train_delta_memory'']}}'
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
            resourceCount: '{{$.inputs.parameters[''pipelinechannel--plan-all_gpus'']}}'
            resourceType: nvidia.com/gpu
            type: nvidia.com/gpu
          resourceCpuRequest: '{{$.inputs.parameters[''pipelinechannel--plan-train_semantic_cpus'']}}'
          resourceMemoryLimit: '{{$.inputs.parameters[''pipelinechannel--plan-train_semantic_max_memory'']}}'
          resourceMemoryRequest: '{{$.inputs.parameters[''pipelinechannel--plan-train_semantic_memory'']}}'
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
            resourceCount: '{{$.inputs.parameters[''pipelinechannel--plan-all_gpus'']}}'
            resourceType: nvidia.com/gpu
            type: nvidia.com/gpu
          resourceCpuRequest: '{{$.inputs.parameters[''pipelinechannel--plan-train_strong_cpus'']}}'
          resourceMemoryLimit: '{{$.inputs.parameters[''pipelinechannel--plan-train_strong_max_memory'']}}'
          resourceMemoryRequest: '{{$.inputs.parameters[''pipelinechannel--plan-train_strong_memory'']}}'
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
            resourceCount: '{{$.inputs.parameters[''pipelinechannel--plan-all_gpus'']}}'
            resourceType: nvidia.com/gpu
            type: nvidia.com/gpu
          resourceCpuRequest: '{{$.inputs.parameters[''pipelinechannel--plan-train_teacher_cpus'']}}'
          resourceMemoryLimit: '{{$.inputs.parameters[''pipelinechannel--plan-train_teacher_max_memory'']}}'
          resourceMemoryRequest: '{{$.inputs.parameters[''pipelinechannel--plan-train_teacher_memory'']}}'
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
            resourceCount: '{{$.inputs.parameters[''pipelinechannel--plan-all_gpus'']}}'
            resourceType: nvidia.com/gpu
            type: nvidia.com/gpu
          resourceCpuRequest: '{{$.inputs.parameters[''pipelinechannel--plan-warm_up_cpus'']}}'
          resourceMemoryLimit: '{{$.inputs.parameters[''pipelinechannel--plan-warm_up_max_memory'']}}'
          resourceMemoryRequest: '{{$.inputs.parameters[''pipelinechannel--plan-warm_up_memory'']}}'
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
            pipelinechannel--plan-all_gpus:
              taskOutputParameter:
                outputParameterKey: all_gpus
                producerTask: plan
            pipelinechannel--plan-distill:
              taskOutputParameter:
                outputParameterKey: distill
                producerTask: plan
            pipelinechannel--plan-distill_cpus:
              taskOutputParameter:
                outputParameterKey: distill_cpus
                producerTask: plan
            pipelinechannel--plan-distill_embedding:
              taskOutputParameter:
                outputParameterKey: distill_embedding
                producerTask: plan
            pipelinechannel--plan-distill_embedding_cpus:
              taskOutputParameter:
                outputParameterKey: distill_embedding_cpus
                producerTask: plan
            pipelinechannel--plan-distill_embedding_max_memory:
              taskOutputParameter:
                outputParameterKey: distill_embedding_max_memory
                producerTask: plan
            pipelinechannel--plan-distill_embedding_memory:
              taskOutputParameter:
                outputParameterKey: distill_embedding_memory
                producerTask: plan
            pipelinechannel--plan-distill_max_memory:
              taskOutputParameter:
                outputParameterKey: distill_max_memory
                producerTask: plan
            pipelinechannel--plan-distill_memory:
              taskOutputParameter:
                outputParameterKey: distill_memory
                producerTask: plan
            pipelinechannel--plan-evaluate:
              taskOutputParameter:
                outputParameterKey: evaluate
                producerTask: plan
            pipelinechannel--plan-evaluate_cpus:
              taskOutputParameter:
                outputParameterKey: evaluate_cpus
                producerTask: plan
            pipelinechannel--plan-evaluate_max_memory:
              taskOutputParameter:
                outputParameterKey: evaluate_max_memory
                producerTask: plan
            pipelinechannel--plan-evaluate_memory:
              taskOutputParameter:
                outputParameterKey: evaluate_memory
                producerTask: plan
            pipelinechannel--plan-evaluate_mismatch:
              taskOutputParameter:
                outputParameterKey: evaluate_mismatch
                producerTask: plan
            pipelinechannel--plan-evaluate_mismatch_cpus:
              taskOutputParameter:
                outputParameterKey: evaluate_mismatch_cpus
                producerTask: plan
            pipelinechannel--plan-evaluate_mismatch_max_memory:
              taskOutputParameter:
                outputParameterKey: evaluate_mismatch_max_memory
                producerTask: plan
            pipelinechannel--plan-evaluate_mismatch_memory:
              taskOutputParameter:
                outputParameterKey: evaluate_mismatch_memory
                producerTask: plan
            pipelinechannel--plan-fetch_start:
              taskOutputParameter:
                outputParameterKey: fetch_start
                producerTask: plan
            pipelinechannel--plan-fetch_start_cpus:
              taskOutputParameter:
                outputParameterKey: fetch_start_cpus
                producerTask: plan
            pipelinechannel--plan-fetch_start_max_memory:
              taskOutputParameter:
                outputParameterKey: fetch_start_max_memory
                producerTask: plan
            pipelinechannel--plan-fetch_start_memory:
              taskOutputParameter:
                outputParameterKey: fetch_start_memory
                producerTask: plan
            pipelinechannel--plan-meta_train:
              taskOutputParameter:
                outputParameterKey: meta_train
                producerTask: plan
            pipelinechannel--plan-meta_train_cpus:
              taskOutputParameter:
                outputParameterKey: meta_train_cpus
                producerTask: plan
            pipelinechannel--plan-meta_train_detector:
              taskOutputParameter:
                outputParameterKey: meta_train_detector
                producerTask: plan
            pipelinechannel--plan-meta_train_detector_cpus:
              taskOutputParameter:
                outputParameterKey: meta_train_detector_cpus
                producerTask: plan
            pipelinechannel--plan-meta_train_detector_max_memory:
              taskOutputParameter:
                outputParameterKey: meta_train_detector_max_memory
                producerTask: plan
            pipelinechannel--plan-meta_train_detector_memory:
              taskOutputParameter:
                outputParameterKey: meta_train_detector_memory
                producerTask: plan
            pipelinechannel--plan-meta_train_max_memory:
              taskOutputParameter:
                outputParameterKey: meta_train_max_memory
                producerTask: plan
            pipelinechannel--plan-meta_train_memory:
              taskOutputParameter:
                outputParameterKey: meta_train_memory
                producerTask: plan
            pipelinechannel--plan-one_gpu:
              taskOutputParameter:
                outputParameterKey: one_gpu
                producerTask: plan
            pipelinechannel--plan-package:
              taskOutputParameter:
                outputParameterKey: package
                producerTask: plan
            pipelinechannel--plan-package_cpus:
              taskOutputParameter:
                outputParameterKey: package_cpus
                producerTask: plan
            pipelinechannel--plan-package_max_memory:
              taskOutputParameter:
                outputParameterKey: package_max_memory
                producerTask: plan
            pipelinechannel--plan-package_memory:
              taskOutputParameter:
                outputParameterKey: package_memory
                producerTask: plan
            pipelinechannel--plan-pseudo_label:
              taskOutputParameter:
                outputParameterKey: pseudo_label
                producerTask: plan
            pipelinechannel--plan-pseudo_label_cpus:
              taskOutputParameter:
                outputParameterKey: pseudo_label_cpus
                producerTask: plan
            pipelinechannel--plan-pseudo_label_events:
              taskOutputParameter:
                outputParameterKey: pseudo_label_events
                producerTask: plan
            pipelinechannel--plan-pseudo_label_events_cpus:
              taskOutputParameter:
                outputParameterKey: pseudo_label_events_cpus
                producerTask: plan
            pipelinechannel--plan-pseudo_label_events_max_memory:
              taskOutputParameter:
                outputParameterKey: pseudo_label_events_max_memory
                producerTask: plan
            pipelinechannel--plan-pseudo_label_events_memory:
              taskOutputParameter:
                outputParameterKey: pseudo_label_events_memory
                producerTask: plan
            pipelinechannel--plan-pseudo_label_max_memory:
              taskOutputParameter:
                outputParameterKey: pseudo_label_max_memory
                producerTask: plan
            pipelinechannel--plan-pseudo_label_memory:
              taskOutputParameter:
                outputParameterKey: pseudo_label_memory
                producerTask: plan
            pipelinechannel--plan-pseudo_label_shares:
              taskOutputParameter:
                outputParameterKey: pseudo_label_shares
                producerTask: plan
            pipelinechannel--plan-register:
              taskOutputParameter:
                outputParameterKey: register
                producerTask: plan
            pipelinechannel--plan-register_cpus:
              taskOutputParameter:
                outputParameterKey: register_cpus
                producerTask: plan
            pipelinechannel--plan-register_max_memory:
              taskOutputParameter:
                outputParameterKey: register_max_memory
                producerTask: plan
            pipelinechannel--plan-register_memory:
              taskOutputParameter:
                outputParameterKey: register_memory
                producerTask: plan
            pipelinechannel--plan-report:
              taskOutputParameter:
                outputParameterKey: report
                producerTask: plan
            pipelinechannel--plan-report_cpus:
              taskOutputParameter:
                outputParameterKey: report_cpus
                producerTask: plan
            pipelinechannel--plan-report_max_memory:
              taskOutputParameter:
                outputParameterKey: report_max_memory
                producerTask: plan
            pipelinechannel--plan-report_memory:
              taskOutputParameter:
                outputParameterKey: report_memory
                producerTask: plan
            pipelinechannel--plan-sync:
              taskOutputParameter:
                outputParameterKey: sync
                producerTask: plan
            pipelinechannel--plan-sync_cpus:
              taskOutputParameter:
                outputParameterKey: sync_cpus
                producerTask: plan
            pipelinechannel--plan-sync_max_memory:
              taskOutputParameter:
                outputParameterKey: sync_max_memory
                producerTask: plan
            pipelinechannel--plan-sync_memory:
              taskOutputParameter:
                outputParameterKey: sync_memory
                producerTask: plan
            pipelinechannel--plan-sync_shares:
              taskOutputParameter:
                outputParameterKey: sync_shares
                producerTask: plan
            pipelinechannel--plan-synthesise_speech:
              taskOutputParameter:
                outputParameterKey: synthesise_speech
                producerTask: plan
            pipelinechannel--plan-synthesise_speech_cpus:
              taskOutputParameter:
                outputParameterKey: synthesise_speech_cpus
                producerTask: plan
            pipelinechannel--plan-synthesise_speech_max_memory:
              taskOutputParameter:
                outputParameterKey: synthesise_speech_max_memory
                producerTask: plan
            pipelinechannel--plan-synthesise_speech_memory:
              taskOutputParameter:
                outputParameterKey: synthesise_speech_memory
                producerTask: plan
            pipelinechannel--plan-train_delta:
              taskOutputParameter:
                outputParameterKey: train_delta
                producerTask: plan
            pipelinechannel--plan-train_delta_cpus:
              taskOutputParameter:
                outputParameterKey: train_delta_cpus
                producerTask: plan
            pipelinechannel--plan-train_delta_max_memory:
              taskOutputParameter:
                outputParameterKey: train_delta_max_memory
                producerTask: plan
            pipelinechannel--plan-train_delta_memory:
              taskOutputParameter:
                outputParameterKey: train_delta_memory
                producerTask: plan
            pipelinechannel--plan-train_semantic:
              taskOutputParameter:
                outputParameterKey: train_semantic
                producerTask: plan
            pipelinechannel--plan-train_semantic_cpus:
              taskOutputParameter:
                outputParameterKey: train_semantic_cpus
                producerTask: plan
            pipelinechannel--plan-train_semantic_max_memory:
              taskOutputParameter:
                outputParameterKey: train_semantic_max_memory
                producerTask: plan
            pipelinechannel--plan-train_semantic_memory:
              taskOutputParameter:
                outputParameterKey: train_semantic_memory
                producerTask: plan
            pipelinechannel--plan-train_strong:
              taskOutputParameter:
                outputParameterKey: train_strong
                producerTask: plan
            pipelinechannel--plan-train_strong_cpus:
              taskOutputParameter:
                outputParameterKey: train_strong_cpus
                producerTask: plan
            pipelinechannel--plan-train_strong_max_memory:
              taskOutputParameter:
                outputParameterKey: train_strong_max_memory
                producerTask: plan
            pipelinechannel--plan-train_strong_memory:
              taskOutputParameter:
                outputParameterKey: train_strong_memory
                producerTask: plan
            pipelinechannel--plan-train_teacher:
              taskOutputParameter:
                outputParameterKey: train_teacher
                producerTask: plan
            pipelinechannel--plan-train_teacher_cpus:
              taskOutputParameter:
                outputParameterKey: train_teacher_cpus
                producerTask: plan
            pipelinechannel--plan-train_teacher_max_memory:
              taskOutputParameter:
                outputParameterKey: train_teacher_max_memory
                producerTask: plan
            pipelinechannel--plan-train_teacher_memory:
              taskOutputParameter:
                outputParameterKey: train_teacher_memory
                producerTask: plan
            pipelinechannel--plan-warm_up:
              taskOutputParameter:
                outputParameterKey: warm_up
                producerTask: plan
            pipelinechannel--plan-warm_up_cpus:
              taskOutputParameter:
                outputParameterKey: warm_up_cpus
                producerTask: plan
            pipelinechannel--plan-warm_up_max_memory:
              taskOutputParameter:
                outputParameterKey: warm_up_max_memory
                producerTask: plan
            pipelinechannel--plan-warm_up_memory:
              taskOutputParameter:
                outputParameterKey: warm_up_memory
                producerTask: plan
            pipelinechannel--publish_to:
              componentInputParameter: publish_to
            pipelinechannel--tracking_uri:
              componentInputParameter: tracking_uri
        taskInfo:
          name: exit-handler-1
      finish:
        cachingOptions: {}
        componentRef:
          name: comp-finish
        dependentTasks:
        - exit-handler-1
        inputs:
          parameters:
            tracking_uri:
              componentInputParameter: tracking_uri
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 2592000s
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
          backoffMaxDuration: 2592000s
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
        description: 'Anything else, separated by semicolons: seed=1; distill.*.recipe.epochs=64;
          resources.distill.cpus=8'
        isOptional: true
        parameterType: STRING
      preset:
        defaultValue: demo
        description: 'The settings to start from: demo, esc50, audioset, audioset-mismatch
          or zhao.'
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
            - envVar: EARMARK_AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: EARMARK_AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: EARMARK_AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: EARMARK_AWS_DEFAULT_REGION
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
        exec-distill-embedding:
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
            - envVar: EARMARK_AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: EARMARK_AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: EARMARK_AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: EARMARK_AWS_DEFAULT_REGION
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
            - envVar: EARMARK_AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: EARMARK_AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: EARMARK_AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: EARMARK_AWS_DEFAULT_REGION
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
            - envVar: EARMARK_AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: EARMARK_AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: EARMARK_AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: EARMARK_AWS_DEFAULT_REGION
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
        exec-fetch-start:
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
            - envVar: EARMARK_AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: EARMARK_AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: EARMARK_AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: EARMARK_AWS_DEFAULT_REGION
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
        exec-finish:
          fieldPathAsEnv:
          - fieldPath: metadata.labels['pipeline/runid']
            name: EARMARK_RUN
          secretAsEnv:
          - keyToEnv:
            - envVar: EARMARK_AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: EARMARK_AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: EARMARK_AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: EARMARK_AWS_DEFAULT_REGION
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
        exec-gather-distill:
          fieldPathAsEnv:
          - fieldPath: metadata.labels['pipeline/runid']
            name: EARMARK_RUN
          secretAsEnv:
          - keyToEnv:
            - envVar: EARMARK_AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: EARMARK_AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: EARMARK_AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: EARMARK_AWS_DEFAULT_REGION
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
        exec-gather-meta-train:
          fieldPathAsEnv:
          - fieldPath: metadata.labels['pipeline/runid']
            name: EARMARK_RUN
          secretAsEnv:
          - keyToEnv:
            - envVar: EARMARK_AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: EARMARK_AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: EARMARK_AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: EARMARK_AWS_DEFAULT_REGION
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
        exec-gather-train-teacher:
          fieldPathAsEnv:
          - fieldPath: metadata.labels['pipeline/runid']
            name: EARMARK_RUN
          secretAsEnv:
          - keyToEnv:
            - envVar: EARMARK_AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: EARMARK_AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: EARMARK_AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: EARMARK_AWS_DEFAULT_REGION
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
        exec-gather-warm-up:
          fieldPathAsEnv:
          - fieldPath: metadata.labels['pipeline/runid']
            name: EARMARK_RUN
          secretAsEnv:
          - keyToEnv:
            - envVar: EARMARK_AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: EARMARK_AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: EARMARK_AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: EARMARK_AWS_DEFAULT_REGION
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
            - envVar: EARMARK_AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: EARMARK_AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: EARMARK_AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: EARMARK_AWS_DEFAULT_REGION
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
        exec-meta-train-detector:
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
            - envVar: EARMARK_AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: EARMARK_AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: EARMARK_AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: EARMARK_AWS_DEFAULT_REGION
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
            - envVar: EARMARK_AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: EARMARK_AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: EARMARK_AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: EARMARK_AWS_DEFAULT_REGION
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
        exec-plan:
          fieldPathAsEnv:
          - fieldPath: metadata.labels['pipeline/runid']
            name: EARMARK_RUN
          secretAsEnv:
          - keyToEnv:
            - envVar: EARMARK_AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: EARMARK_AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: EARMARK_AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: EARMARK_AWS_DEFAULT_REGION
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
            - envVar: EARMARK_AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: EARMARK_AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: EARMARK_AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: EARMARK_AWS_DEFAULT_REGION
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
        exec-pseudo-label-events:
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
            - envVar: EARMARK_AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: EARMARK_AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: EARMARK_AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: EARMARK_AWS_DEFAULT_REGION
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
        exec-publish:
          fieldPathAsEnv:
          - fieldPath: metadata.labels['pipeline/runid']
            name: EARMARK_RUN
          secretAsEnv:
          - keyToEnv:
            - envVar: EARMARK_AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: EARMARK_AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: EARMARK_AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: EARMARK_AWS_DEFAULT_REGION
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
            - envVar: EARMARK_AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: EARMARK_AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: EARMARK_AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: EARMARK_AWS_DEFAULT_REGION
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
            - envVar: EARMARK_AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: EARMARK_AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: EARMARK_AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: EARMARK_AWS_DEFAULT_REGION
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
        exec-share-of-pseudo-label:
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
            - envVar: EARMARK_AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: EARMARK_AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: EARMARK_AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: EARMARK_AWS_DEFAULT_REGION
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
        exec-share-of-sync:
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
            - envVar: EARMARK_AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: EARMARK_AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: EARMARK_AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: EARMARK_AWS_DEFAULT_REGION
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
            - envVar: EARMARK_AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: EARMARK_AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: EARMARK_AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: EARMARK_AWS_DEFAULT_REGION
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
            - envVar: EARMARK_AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: EARMARK_AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: EARMARK_AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: EARMARK_AWS_DEFAULT_REGION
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
            - envVar: EARMARK_AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: EARMARK_AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: EARMARK_AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: EARMARK_AWS_DEFAULT_REGION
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
            - envVar: EARMARK_AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: EARMARK_AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: EARMARK_AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: EARMARK_AWS_DEFAULT_REGION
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
            - envVar: EARMARK_AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: EARMARK_AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: EARMARK_AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: EARMARK_AWS_DEFAULT_REGION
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
            - envVar: EARMARK_AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: EARMARK_AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: EARMARK_AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: EARMARK_AWS_DEFAULT_REGION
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
            - envVar: EARMARK_AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: EARMARK_AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: EARMARK_AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: EARMARK_AWS_DEFAULT_REGION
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
