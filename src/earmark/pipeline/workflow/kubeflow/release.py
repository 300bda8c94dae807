"""Whether a server's KFP is new enough. Its published images often call their version `unknown`."""

import re
import warnings
from collections.abc import Mapping
from typing import Any

from earmark.errors import EarmarkError, EarmarkWarning

OLDEST = (2, 15)
NEEDED = "earmark needs Kubeflow Pipelines 2.15 (Kubeflow 1.11) or later"


def check_version(host: str, health: Mapping[str, Any]) -> None:
    """`health` is the answer to healthz, from the API server or from the UI's server in front of it."""
    tag = health.get("tag_name") or health.get("apiServerTagName") or ""
    if not (numbers := re.match(r"v?(\d+)\.(\d+)", tag)):
        warnings.warn(f"{host}: does not give its version; {NEEDED}", EarmarkWarning, stacklevel=2)
    elif tuple(map(int, numbers.groups())) < OLDEST:
        raise EarmarkError(f"{host}: runs version {tag}; {NEEDED}")


def check_upload(host: str, version: Any) -> None:
    """Servers before 2.14 give a pipeline version no `name`. They start the run, and its first task fails."""
    if not version.name:
        raise EarmarkError(f"{host}: runs a version before 2.14; {NEEDED}")
