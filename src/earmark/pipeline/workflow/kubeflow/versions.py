"""What stands behind a URI now. Kubeflow's cache sees only a step's inputs, so this goes among them."""

import re
import uuid
from collections.abc import Iterator
from http.client import HTTPException
from pathlib import Path
from urllib.request import Request, urlopen

from earmark.digests import digest, digest_path
from earmark.errors import EarmarkError
from earmark.pipeline.workflow.code import code_digest, outside_sources
from earmark.pipeline.workflow.params import Task


def version_of(task: Task) -> str:
    """Changes when the task's code or outside data does, and on every run where that cannot be told."""
    named = [text for text in _strings(task.settings) if text.startswith(("http://", "https://", "dvc+"))]
    locations = outside_sources(task.stage, task.params()) + named
    revision = task.settings.get("revision", "")
    return digest(
        [code_digest(task.stage), *(_content(at, revision) or uuid.uuid4().hex for at in locations)]
    )


def _content(location: str, revision: str) -> str | None:
    if location.startswith("models:/"):
        return None  # an alias can move
    if location.startswith("dvc+"):
        return revision if re.fullmatch(r"[0-9a-f]{40}", revision) else None  # a tag or branch can move
    if location.startswith("s3://"):
        from earmark.pipeline.corpora.sources.s3 import Bucket

        return Bucket(location).version()
    if location.startswith(("http://", "https://")):
        try:
            with urlopen(Request(location, method="HEAD"), timeout=60) as response:
                return response.headers["ETag"] or response.headers["Last-Modified"]
        except (OSError, HTTPException):
            return None  # sync will say what is wrong
    if not Path(location).exists():
        raise EarmarkError(f"{location}: a cluster cannot see this path; give an s3:// or dvc+ URI")
    return digest_path(Path(location))


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _strings(inner)
