"""Settings of a task's process. They must be made before the large libraries are imported."""

import atexit
import gc
import os

YOUNG_COLLECTIONS = 300
"""Between two full garbage collections, in place of 10. Importing torch and MLflow makes a great many lasting
objects, and each full collection visits them all."""


def prepare_process() -> None:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    gc.set_threshold(*gc.get_threshold()[:2], YOUNG_COLLECTIONS)
    atexit.register(gc.freeze)  # or Python visits them several more times as it exits
