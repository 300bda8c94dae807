"""One subfolder a class, with its clips at any depth."""

from collections.abc import Iterator

from earmark.errors import EarmarkError
from earmark.pipeline.corpora.listing import Entry, Listing, class_name
from earmark.pipeline.corpora.sources.tree import Tree


def read(tree: Tree) -> Listing:
    return Listing.of(tree, _entries(tree))


def _entries(tree: Tree) -> Iterator[Entry]:
    for file in tree.audio():
        folder, inside, _ = file.partition("/")
        if not inside:
            raise EarmarkError(
                f"{tree.where(file)}: has no class; move it to a subfolder or add a manifest.csv"
            )
        yield Entry(file, [class_name(folder)])
