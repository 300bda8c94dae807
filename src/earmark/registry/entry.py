"""The file that MLflow keeps as the model, in place of a pickle, and runs to load it."""

import atexit
import shutil
import sys
import tempfile
from pathlib import Path

from mlflow.models import set_model

if (source := Path(__file__).parent / "code" / "earmark.zip").exists():
    # Unpacked, because a detector file is checked against the source files that would learn it.
    sys.path.insert(0, tempfile.mkdtemp(prefix="earmark-code-"))
    atexit.register(shutil.rmtree, sys.path[0], ignore_errors=True)
    shutil.unpack_archive(source, sys.path[0])

from earmark.registry.served import Served

set_model(Served())
