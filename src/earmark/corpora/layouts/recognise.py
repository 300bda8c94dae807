"""Tell a data set's layout by the table that it holds."""

from dataclasses import replace
from pathlib import Path, PurePosixPath

from earmark.corpora.layouts import audioset, esc50, folders, fsd50k, manifest
from earmark.corpora.listing import Listing
from earmark.corpora.sources.locate import TABLES, Located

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


def watched(location: str) -> list[str]:
    """The paths or S3 prefixes that hold a location's data. A URL or a revision is taken to be fixed."""
    is_manifest = location.lower().endswith(TABLES)
    if location.startswith("s3://"):
        return [location.rpartition("/")[0] if is_manifest else location]
    if "://" in location or location.startswith("dvc+"):
        return []
    path = Path(location).expanduser()
    if not (is_manifest and path.is_file()):
        return [str(path)]
    if Path.cwd().is_relative_to(path.parent.resolve()):  # its folder holds the pipeline's outputs too
        return [str(path), *(str(path.parent / top) for top in manifest.tops(path))]
    outside = (top for top in manifest.tops(path) if top.startswith(("../", "/")))
    return [str(path.parent), *(str(path.parent / top) for top in outside)]
