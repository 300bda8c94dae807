"""The file that MLflow keeps as the model, in place of a pickle, and runs to load it."""

import sys
from pathlib import Path

from mlflow.models import set_model

if (source := Path(__file__).parent / "code" / "earmark.zip").exists():
    sys.path.insert(0, str(source))

from earmark.registry.served import Served

set_model(Served())
