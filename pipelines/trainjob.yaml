# One training task on several nodes, with Kubeflow Trainer v2. See docs/kubeflow.md.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainingRuntime
metadata:
  name: earmark
spec:
  mlPolicy:
    torch: {} # gives torchrun its nodes, ranks and address
  template:
    spec:
      replicatedJobs:
        - name: node
          template:
            metadata:
              labels:
                trainer.kubeflow.org/trainjob-ancestor-step: trainer
            spec:
              template:
                metadata:
                  labels:
                    sidecar.istio.io/inject: "false" # its proxy breaks the nodes' rendezvous
                spec:
                  securityContext:
                    runAsNonRoot: true
                    runAsUser: 10001
                  containers:
                    - name: node
                      workingDir: /scratch/workspace # holds params.yaml and the task's inputs
                      envFrom:
                        - secretRef: {name: earmark, optional: true}
                      volumeMounts:
                        - {name: scratch, mountPath: /scratch}
                        - {name: shared-memory, mountPath: /dev/shm}
                  volumes:
                    - name: scratch
                      persistentVolumeClaim: {claimName: earmark-scratch}
                    - name: shared-memory
                      emptyDir: {medium: Memory, sizeLimit: 4Gi}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: earmark-teacher
spec:
  runtimeRef: {name: earmark, kind: TrainingRuntime}
  trainer:
    image: earmark/train_teacher:0.1.0 # as `earmark images --cuda` named it in dist/pipeline.yaml
    command: [torchrun, -m, earmark, stage]
    args: [train_teacher/large, --input, corpus=artifacts/sync, --output, artifacts/train_teacher/large]
    env:
      - {name: MLFLOW_TRACKING_URI, value: "http://mlflow.mlflow:5000"}
    numNodes: 2
    resourcesPerNode:
      limits: {nvidia.com/gpu: "4", cpu: "16", memory: 64Gi}
