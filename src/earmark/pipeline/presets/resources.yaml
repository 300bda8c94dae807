# What a preset's pods request on Kubeflow, where that differs from the RESOURCES of a stage.
# A key is a stage, or "*" for all of them. Later lines win.
demo:
  "*": {cpus: 1, memory_gb: 3}
