"""Measure meta_train tasks as they finish, so that Zhao's tables can be filled a row at a time."""

import argparse
import tempfile
from pathlib import Path

import pandas as pd

from earmark.corpora.corpus import Corpus
from earmark.evaluation.fewshot import Protocol, evaluate_learners
from earmark.evaluation.mismatch import MismatchProtocol, evaluate_domains
from earmark.files import atomic


def merge(path, rows):
    """A task that is measured again replaces its earlier rows."""
    if rows.empty:
        return
    print(rows.to_string(index=False))
    if path.exists():
        earlier = pd.read_csv(path)
        rows = pd.concat([earlier[~earlier.model.isin(rows.model)], rows])
    with atomic(path) as temporary:
        rows.to_csv(temporary, index=False)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="what sync wrote, such as artifacts/sync")
    parser.add_argument("learners", type=Path, nargs="+", help="such as artifacts/meta_train/tpn")
    parser.add_argument("--into", type=Path, default=Path(), help="holds fewshot.csv and mismatch.csv")
    arguments = parser.parse_args()
    corpus = Corpus(arguments.corpus)
    for learner in arguments.learners:
        with tempfile.TemporaryDirectory() as scratch:
            evaluate_learners(corpus, [learner], Protocol(), Path(scratch))
            merge(arguments.into / "fewshot.csv", pd.read_csv(Path(scratch) / "fewshot.csv"))
        domains = evaluate_domains(corpus, learner, MismatchProtocol())
        merge(arguments.into / "mismatch.csv", pd.DataFrame(domains))


if __name__ == "__main__":
    main()
