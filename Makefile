PYTHON ?= python3
VENV ?= .venv
export PATH := $(abspath $(VENV))/bin:$(PATH)

.PHONY: run test test-installed test-containers lint render

# Train, evaluate and register a model, then use it to learn a sound and find it.
run: $(VENV)/pipeline
	dvc repro
	python examples/find_a_chime.py
	@echo "The report is reports/index.html. The model is in artifacts/package, and in MLflow:"
	@echo "  $(VENV)/bin/mlflow ui --backend-store-uri sqlite:///mlflow.db"

test: $(VENV)/dev
	pytest

test-installed: $(VENV)/dev
	pytest -m installed

# Needs Docker or podman, and SeaweedFS's `weed`: see docs/kubeflow.md.
test-containers: $(VENV)/dev
	pytest -m containers -rs --durations=5

lint: $(VENV)/dev
	ruff check
	ruff format --check
	mypy
	lint-imports --no-cache

# Write params.yaml afresh from the demo preset, and every file that is rendered from the graph.
render: $(VENV)/pipeline
	earmark preset demo
	earmark render

# An empty file named for an extra records that the extra is installed.
$(VENV)/pipeline $(VENV)/dev: pyproject.toml constraints.txt
	test -x $(VENV)/bin/pip || $(PYTHON) -m venv $(VENV)
	$(VENV)/bin/pip install --quiet --constraint constraints.txt --editable '.[$(@F)]'
	touch $(VENV)/pipeline $@
