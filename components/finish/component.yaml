# PIPELINE DEFINITION
# Name: finish
# Description: Close what is left open in MLflow. The run has failed unless publish marked it finished.
# Inputs:
#    tracking_uri: str [Default: '']
components:
  comp-finish:
    executorLabel: exec-finish
    inputDefinitions:
      parameters:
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
            tracking_uri:
              componentInputParameter: tracking_uri
        taskInfo:
          name: finish
  inputDefinitions:
    parameters:
      tracking_uri:
        defaultValue: ''
        description: 'The MLflow server. Empty: MLFLOW_TRACKING_URI.'
        isOptional: true
        parameterType: STRING
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
