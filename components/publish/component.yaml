# PIPELINE DEFINITION
# Name: publish
# Description: Push every output and its lock file to a DVC remote, if one is named, and mark the run finished.
# Inputs:
#    distill: system.Model
#    distill_embedding: system.Model
#    evaluate: system.Artifact
#    evaluate_mismatch: system.Artifact
#    fetch_start: system.Artifact
#    meta_train: system.Model
#    meta_train_detector: system.Model
#    package: system.Model
#    params: system.Artifact
#    pseudo_label: system.Dataset
#    pseudo_label_events: system.Artifact
#    publish_to: str [Default: '']
#    register: system.Artifact
#    report: system.Artifact
#    sync: system.Dataset
#    synthesise_speech: system.Dataset
#    tracking_uri: str [Default: '']
#    train_delta: system.Model
#    train_semantic: system.Model
#    train_strong: system.Model
#    train_teacher: system.Model
#    warm_up: system.Model
# Outputs:
#    location: str
components:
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
deploymentSpec:
  executors:
    exec-publish:
      container:
        args:
        - '{{$}}'
        command:
        - earmark
        - step
        - publish
        image: earmark/publish:0.1.0
pipelineInfo:
  name: publish
root:
  dag:
    outputs:
      parameters:
        location:
          valueFromParameter:
            outputParameterKey: location
            producerSubtask: publish
    tasks:
      publish:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-publish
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
            fetch_start:
              componentInputArtifact: fetch_start
            meta_train:
              componentInputArtifact: meta_train
            meta_train_detector:
              componentInputArtifact: meta_train_detector
            package:
              componentInputArtifact: package
            params:
              componentInputArtifact: params
            pseudo_label:
              componentInputArtifact: pseudo_label
            pseudo_label_events:
              componentInputArtifact: pseudo_label_events
            register:
              componentInputArtifact: register
            report:
              componentInputArtifact: report
            sync:
              componentInputArtifact: sync
            synthesise_speech:
              componentInputArtifact: synthesise_speech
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
            publish_to:
              componentInputParameter: publish_to
            tracking_uri:
              componentInputParameter: tracking_uri
        taskInfo:
          name: publish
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
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
