"""The pipeline's report: one page, one file of metrics and the tables behind `dvc plots`."""
