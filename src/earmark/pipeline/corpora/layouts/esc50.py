"""ESC-50 (Piczak 2015), with the class split of Chou et al. 2019."""

from collections.abc import Iterator

from earmark.pipeline.corpora.corpus import Domain
from earmark.pipeline.corpora.listing import Conventions, Entry, Listing
from earmark.pipeline.corpora.sources.tree import Tree

TABLE = "meta/esc50.csv"
HOLDOUT_FOLD = 5
"""Clips cut from one recording share a fold, so a whole fold is unseen in earnest."""

CONVENTIONS = Conventions(
    name="ESC-50",
    licence="CC BY-NC 3.0 (non-commercial)",
    validation=["hen", "crackling_fire", "breathing", "coughing", "clock_alarm"],
    test=[
        *("dog", "cow", "crow", "thunderstorm", "sneezing"),
        *("vacuum_cleaner", "glass_breaking", "engine", "church_bells", "airplane"),
    ],
    domains={
        "animal": Domain(
            classes=["dog", "rooster", "pig", "cow", "frog", "cat", "hen", "insects", "sheep", "crow"],
            related=["crickets", "chirping_birds"],
        )
    },
    other_names={"thunderstorm": ["storm", "thunder"], "crackling_fire": ["fire", "fireplace", "campfire"]},
)


def read(tree: Tree) -> Listing:
    return Listing.of(tree, _entries(tree), CONVENTIONS)


def _entries(tree: Tree) -> Iterator[Entry]:
    # Copies are often re-encoded, so the table's extensions are not relied on.
    audio = {file.rpartition(".")[0]: file for file in tree.audio()}
    for row in tree.rows(TABLE, {"filename": [], "fold": [], "category": []}):
        if not (file := audio.get(f"audio/{row['filename'].rpartition('.')[0]}")):
            raise row.error(f"audio/{row['filename']} is missing")
        yield Entry(file, [row["category"]], row.number("fold") == HOLDOUT_FOLD)
