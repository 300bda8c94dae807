"""Tell a data set's layout by the table that it holds."""

import re
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Literal

from earmark.pipeline.corpora.layouts import audioset, esc50, folders, fsd50k, manifest
from earmark.pipeline.corpora.layouts.recordings import Cutting, LabelFiles
from earmark.pipeline.corpora.listing import Listing
from earmark.pipeline.corpora.sources.locate import TABLES, Located
from earmark.pipeline.corpora.sources.tree import Folder

Layout = Literal["auto", "clips", "recordings"]

READERS = {
    manifest.TABLE: manifest.read,
    esc50.TABLE: esc50.read,
    audioset.CLASSES: audioset.read,
    fsd50k.TABLE: fsd50k.read,
}


def read(source: Located, layout: Layout = "auto", cutting: Cutting | None = None) -> Listing:
    tree = source.tree
    if labels := _label_files(source, layout, cutting):
        listing = labels.listing()
    elif source.manifest:
        listing = manifest.read(tree, source.manifest)
    else:
        listing = next((read for table, read in READERS.items() if tree.has(table)), folders.read)(tree)
    name = listing.conventions.name or PurePosixPath(tree.location).name or "corpus"
    return replace(listing, conventions=replace(listing.conventions, name=name))


def _label_files(source: Located, layout: Layout, cutting: Cutting | None) -> LabelFiles | None:
    """Where the source is labelled recordings."""
    tree, known = source.tree, None if source.manifest else next(filter(source.tree.has, READERS), None)
    if layout == "clips" or (layout == "auto" and known not in (None, manifest.TABLE)):
        return None
    labels = LabelFiles(tree, source.manifest or (known if layout == "auto" else None), cutting or Cutting())
    return labels if layout == "recordings" or labels.are_the_labels() else None


def watched(location: str, layout: Layout = "auto", cutting: Cutting | None = None) -> list[str]:
    """The paths or S3 prefixes that hold a location's data. A URL or a revision is taken to be fixed."""
    is_manifest = location.lower().endswith(TABLES)
    if location.startswith("s3://"):
        return [location.rpartition("/")[0] if is_manifest else location]
    if "://" in location or location.startswith("dvc+"):
        return []
    path = Path(location).expanduser()
    if not (is_manifest and path.is_file()):
        return [str(path)]
    labels = _label_files(Located(Folder(path.parent), path.name), layout, cutting)
    files = labels.recordings() if labels else manifest.files(path)
    found = (re.match(r"(\.\./)*(/.*/)?[^/]*", file) for file in files)
    tops = sorted({top[2] or top[0] for top in found if top})
    if Path.cwd().is_relative_to(path.parent.resolve()):  # its folder holds the pipeline's outputs too
        return [str(path), *(str(path.parent / top) for top in tops)]
    outside = (top for top in tops if top.startswith(("../", "/")))
    return [str(path.parent), *(str(path.parent / top) for top in outside)]
