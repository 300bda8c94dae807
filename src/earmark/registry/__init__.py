"""Models in MLflow's registry: fetching one, its aliases, and serving it."""
