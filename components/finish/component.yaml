# PIPELINE DEFINITION
# Name: finish
# Description: Close the run in MLflow, however it ended. A pod that was killed could not close its own.
# Inputs:
#    status: PipelineTaskFinalStatus
#    tracking_uri: str [Default: '']
components:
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
deploymentSpec:
  executors:
    exec-finish:
      container:
        args:
        - '{{$}}'
        command:
        - earmark
        - step
        - finish
        image: earmark/finish:0.1.0
pipelineInfo:
  name: finish
root:
  dag:
    tasks:
      finish:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-finish
        inputs:
          parameters:
            status:
              componentInputParameter: status
            tracking_uri:
              componentInputParameter: tracking_uri
        taskInfo:
          name: finish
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
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
