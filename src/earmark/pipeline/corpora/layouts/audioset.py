"""AudioSet (Gemmeke et al. 2017): its tables and ontology, and whatever audio the user has.

Every copy lacks different clips and names them in its own way, so audio is matched by YouTube id.
"""

import csv
import json
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from earmark.errors import EarmarkError
from earmark.listening.labels.table import lines
from earmark.pipeline.corpora.layouts.hierarchy import domains
from earmark.pipeline.corpora.listing import Conventions, Entry, Listing
from earmark.pipeline.corpora.sources.tree import Tree

CLASSES = "class_labels_indices.csv"
ONTOLOGY = "ontology.json"
SEGMENTS = {
    "balanced_train_segments.csv": False,
    "unbalanced_train_segments.csv": False,
    "eval_segments.csv": True,
}
"""Each table, and whether its clips are kept back from training."""
NAMINGS = [re.compile(rf"{prefix}([\w-]{{11}})[_.\- ]", re.ASCII) for prefix in ("", "Y", "id_")]
"""ID.wav, YID.wav or id_ID.wav, with or without times after the id."""


def read(tree: Tree) -> Listing:
    names = {row["mid"]: row["display_name"] for row in tree.rows(CLASSES, {"mid": [], "display_name": []})}
    descendants = _descendants(tree, names)
    audio = {
        found[1]: file
        for file in tree.audio()
        for naming in NAMINGS
        if (found := naming.match(file.rpartition("/")[2]))
    }
    listed = 0

    def entries() -> Iterator[Entry]:
        nonlocal listed
        for video, classes, kept_back in _segments(tree, names):
            listed += 1
            if video in audio:
                yield Entry(audio[video], classes, kept_back)

    listing = Listing.of(tree, entries())
    conventions = Conventions(
        name="AudioSet",
        licence="labels CC BY 4.0, ontology CC BY-SA 4.0; the audio belongs to its uploaders",
        descendants=descendants,
        domains=domains(descendants),
        missing=listed - len(listing.files),
    )
    return replace(listing, conventions=conventions)


def _segments(tree: Tree, names: dict[str, str]) -> Iterator[tuple[str, list[str], bool]]:
    tables = list(filter(tree.has, SEGMENTS))
    if not tables:
        raise EarmarkError(f"{tree.location}: has none of {', '.join(SEGMENTS)}")
    for table in tables:
        with tree.local(table) as path:
            for line, cells in enumerate(csv.reader(lines(path), skipinitialspace=True), 1):
                if not any(cells) or cells[0].startswith("#"):
                    continue
                mids = ",".join(cells[3:]).strip(", ").split(",")
                if not all(mid in names for mid in mids):
                    raise EarmarkError(
                        f"{path}, line {line}: expected id, start, end and mids from {CLASSES}"
                    )
                yield cells[0], [names[mid] for mid in mids], SEGMENTS[table]


def _descendants(tree: Tree, names: dict[str, str]) -> dict[str, set[str]]:
    """For each labelled class, the labelled classes below it."""
    if not tree.has(ONTOLOGY):
        raise EarmarkError(f"{tree.where(ONTOLOGY)}: is missing; it is at github.com/audioset/ontology")
    with tree.local(ONTOLOGY) as path:
        try:
            children = {node["id"]: node["child_ids"] for node in json.loads(path.read_bytes())}
        except (ValueError, KeyError, TypeError) as error:
            raise EarmarkError(f"{path}: is not AudioSet's ontology") from error

    @cache
    def below(mid: str) -> set[str]:
        return {member for child in children.get(mid, ()) for member in (child, *below(child))}

    return {name: {names[member] for member in below(mid) & names.keys()} for mid, name in names.items()}
