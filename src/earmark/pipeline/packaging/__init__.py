"""A served model's folder: its networks, its card, and its version in MLflow."""
