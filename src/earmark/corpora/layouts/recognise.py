"""Tell a data set's layout by the table that it holds."""

from dataclasses import replace
from pathlib import PurePosixPath

from earmark.corpora.layouts import audioset, esc50, folders, fsd50k, manifest
from earmark.corpora.listing import Listing
from earmark.corpora.sources.locate import Located

READERS = {
    manifest.TABLE: manifest.read,
    esc50.TABLE: esc50.read,
    audioset.CLASSES: audioset.read,
    fsd50k.TABLE: fsd50k.read,
}


def read(source: Located) -> Listing:
    tree = source.tree
    if source.manifest:
        listing = manifest.read(tree, source.manifest)
    else:
        listing = next((read for table, read in READERS.items() if tree.has(table)), folders.read)(tree)
    name = listing.conventions.name or PurePosixPath(tree.location).name or "corpus"
    return replace(listing, conventions=replace(listing.conventions, name=name))
