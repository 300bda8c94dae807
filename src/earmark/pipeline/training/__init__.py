"""The training loop, and each model's batches and objective."""
