"""FSD50K (Fonseca et al. 2022). Its labels include their ancestors, so they give away the hierarchy."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from earmark.pipeline.corpora.layouts.hierarchy import domains
from earmark.pipeline.corpora.listing import Conventions, Entry, Listing
from earmark.pipeline.corpora.sources.tree import Tree

TABLE = "FSD50K.ground_truth/dev.csv"
EVALUATION = "FSD50K.ground_truth/eval.csv"


def read(tree: Tree) -> Listing:
    listing = Listing.of(tree, _entries(tree))
    descendants = _descendants(listing)
    conventions = Conventions(
        name="FSD50K",
        licence="CC BY 4.0; each clip has its own Creative Commons licence, some non-commercial",
        descendants=descendants,
        domains=domains(descendants),
    )
    return replace(listing, conventions=conventions)


def _entries(tree: Tree) -> Iterator[Entry]:
    audio = {file.rpartition("/")[2].rpartition(".")[0]: file for file in tree.audio()}
    official = tree.has(EVALUATION)
    for table in (TABLE, EVALUATION) if official else (TABLE,):
        for row in tree.rows(table, {"fname": [], "labels": []}, {"split": []}):
            if row["fname"] not in audio:
                raise row.error(f"the audio of clip {row['fname']} is missing")
            kept_back = table == EVALUATION if official else row["split"] == "val"
            yield Entry(audio[row["fname"]], row["labels"].split(","), kept_back)


def _descendants(listing: Listing) -> dict[str, set[str]]:
    """A class lies below any larger class that all of its clips carry."""
    labels = listing.labels.astype(np.int32)
    shared = (labels.T @ labels).toarray()
    sizes = shared.diagonal()
    below = (shared == sizes) & (sizes[:, None] > sizes)
    return {
        name: {listing.classes[member] for member in np.flatnonzero(row)}
        for name, row in zip(listing.classes, below, strict=True)
    }
