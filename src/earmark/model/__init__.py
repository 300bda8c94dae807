"""The packaged model. A stage that imports this counts the model's files as its code."""

from pathlib import Path

FOLDER = Path(__file__).parent
