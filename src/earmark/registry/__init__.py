"""Served models in MLflow: assembly, versions, serving and the gate to `champion`."""
