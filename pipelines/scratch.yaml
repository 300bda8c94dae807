# Where a task keeps its checkpoints, so that a retry in another pod resumes.
# Apply it in the namespace that runs the pipeline. User 10001 must be able to write to it.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: earmark-scratch
spec:
  accessModes:
    - ReadWriteMany
  resources:
    requests:
      storage: 100Gi # at least the synced corpus, which is assembled here
