"""The same graph on Kubeflow Pipelines: components, the DAG, images, and what runs inside them."""
