"""What one run of the pipeline found, read from its stages' folders."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from earmark.pipeline.corpora.corpus import Corpus, Split
from earmark.pipeline.corpora.lineage import Lineage
from earmark.pipeline.gate.verdict import GateVerdict

TEXT_COLUMNS = ("model", "method", "encoder", "truth", "predicted", "embedding", "variant", "group", "domain")


@dataclass(frozen=True)
class RunOrigin:
    date: str
    commit: str | None = None
    run: str | None = None
    """The id of the pipeline's run in MLflow."""


@dataclass(frozen=True)
class Training:
    task: str
    lineage: Lineage
    curves: pd.DataFrame


@dataclass(frozen=True)
class RunResults:
    corpus: Corpus
    provenance: RunOrigin
    verdict: GateVerdict
    lineage: Lineage
    """Of the served model, as are `served`, its figures, and `card`."""
    served: dict[str, float]
    card: str
    detection: pd.DataFrame
    """Of the served model on the classes of `split`, and `domains` in each domain."""
    domains: pd.DataFrame
    tagging: pd.DataFrame
    split: Split
    """The classes that `fewshot` and `confusion` were measured on."""
    fewshot: pd.DataFrame
    confusion: pd.DataFrame
    sequences: pd.DataFrame
    mismatch: pd.DataFrame
    mismatch_episodes: int
    samples: dict[str, Any]
    """A few clips with their pseudo-labels."""
    trainings: list[Training]


def read_results(path: Path) -> pd.DataFrame:
    """A table that a stage wrote. Names stay text, even `007` and `NA`."""
    return pd.read_csv(
        path, dtype=dict.fromkeys(TEXT_COLUMNS, str), keep_default_na=False, na_values=["", "nan"]
    )
