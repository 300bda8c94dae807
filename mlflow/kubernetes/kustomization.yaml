apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: mlflow
resources: [namespace.yaml, postgres.yaml, server.yaml]
images:
  # Where you pushed the image that ../Dockerfile builds.
  - name: earmark-mlflow
    newName: registry.example.com/earmark-mlflow
    newTag: 3.19.0
