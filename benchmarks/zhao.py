"""Measure the meta_train tasks that have finished, and print Zhao's tables as far as they are filled.

    python benchmarks/zhao.py ARTIFACTS INTO

ARTIFACTS is the folder of a `zhao` run. INTO keeps each task's figures, so that it is measured only once,
and gets the charts of accuracy by shots.
"""

import argparse
import base64
import hashlib
from pathlib import Path

import pandas as pd

from earmark.pipeline.corpora.corpus import Corpus
from earmark.pipeline.evaluation.fewshot import Protocol, evaluate_learners, write_rows
from earmark.pipeline.evaluation.mismatch import COLUMNS, MismatchProtocol, evaluate_domains
from earmark.pipeline.reporting import charts, tables
from earmark.pipeline.reporting.findings import read_results
from earmark.pipeline.training.hardware import keep_freed_memory
from table import header, row


def measured(corpus: Corpus, learner: Path, into: Path) -> Path:
    folder = into / f"{learner.name}-{hashlib.sha256((learner / 'task.json').read_bytes()).hexdigest()[:8]}"
    if not (folder / "mismatch.csv").exists():
        folder.mkdir(parents=True, exist_ok=True)
        evaluate_learners(corpus, {learner.name: learner}, Protocol(), folder)
        write_rows(
            folder / "mismatch.csv",
            COLUMNS,
            evaluate_domains(corpus, learner.name, learner, MismatchProtocol()),
        )
    return folder


def show(table: tables.Table) -> None:
    print(f"\n{table.title}\n")
    header(*table.header)
    for cells in table.rows:
        row(*(f"{cell.text} ({cell.aside})" if cell.aside else cell.text for cell in cells))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("artifacts", type=Path)
    parser.add_argument("into", type=Path)
    given = parser.parse_args()
    keep_freed_memory()
    corpus, finished = Corpus(given.artifacts / "sync"), given.artifacts.glob("meta_train/[!.]*/task.json")
    folders = [measured(corpus, record.parent, given.into) for record in sorted(finished)]

    def joined(name: str) -> pd.DataFrame:
        parts = [read_results(folder / name) for folder in folders]
        return pd.concat([part for part in parts if len(part)] or parts, ignore_index=True)

    rows = tables.measurements(joined("fewshot.csv"))
    own, others = rows[rows["own_mode"]], rows[~rows["own_mode"]]
    for table in (*tables.fewshot(own), *tables.fewshot(others), *tables.mismatch(joined("mismatch.csv"))):
        show(table)
    for title, curves in tables.by_shots(rows):
        picture = charts.accuracy_by_shots(title, curves).source.partition(",")[2]
        (given.into / f"{title}.svg").write_bytes(base64.b64decode(picture))


if __name__ == "__main__":
    main()
