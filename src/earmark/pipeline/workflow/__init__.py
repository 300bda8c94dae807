"""Connects the stages, runs one task of them, and describes them to DVC and Kubeflow."""
