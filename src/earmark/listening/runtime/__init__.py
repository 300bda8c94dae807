"""Runs a served model with onnxruntime alone."""
