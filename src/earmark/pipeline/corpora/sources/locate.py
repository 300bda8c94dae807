"""From what the user wrote to a tree of files. boto3 and DVC load only for the sources that need them."""

import hashlib
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urldefrag

from earmark.digests import digest_path
from earmark.errors import EarmarkError
from earmark.pipeline.corpora.sources.archive import is_archive, unpack
from earmark.pipeline.corpora.sources.download import download
from earmark.pipeline.corpora.sources.tree import Folder, Tree

TABLES = (".csv", ".tsv", ".txt")


class Located(NamedTuple):
    tree: Tree
    manifest: str | None = None
    """Set when the location is a table: its name in the tree, which is then the table's folder."""


def locate(location: str, scratch: Path, revision: str = "") -> Located:
    """`scratch` receives downloads, and lets a later attempt resume them."""
    own = scratch / hashlib.sha256(location.encode()).hexdigest()[:16]
    own.mkdir(parents=True, exist_ok=True)
    if location.startswith(("http://", "https://")):
        url, fragment = urldefrag(location)
        download(url, own / "download")
        try:
            return _unpacked(own / "download", own, url.partition("?")[0], fragment)
        except EarmarkError:
            (own / "download").unlink()
            raise
    if location.startswith("s3://"):
        return _in_bucket(location, own)
    if location.startswith("dvc+"):
        from earmark.pipeline.corpora.sources.versioned import fetch

        return _on_disk(fetch(location, revision, own / "versioned"), own, location, fetched=True)
    if "://" in location:
        raise EarmarkError(
            f"{location}: give a path, an http(s) URL, s3://BUCKET/PREFIX or dvc+REPOSITORY#PATH"
        )
    return _on_disk(Path(location).expanduser(), own, location)


def _on_disk(path: Path, scratch: Path, location: str, fetched: bool = False) -> Located:
    if not path.exists():
        raise EarmarkError(f"{location}: no such file or folder")
    if path.is_dir():
        return Located(Folder(path, location, digest_path(path) if fetched else ""))
    if path.suffix.lower() in TABLES:
        return Located(Folder(path.parent), path.name)
    return _unpacked(path, scratch, location)


def _in_bucket(uri: str, scratch: Path) -> Located:
    from earmark.pipeline.corpora.sources.s3 import Bucket

    parent, _, name = uri.rpartition("/")
    if name.lower().endswith(TABLES):
        return Located(Bucket(parent, scratch), name)
    if is_archive(name):
        with Bucket(parent, scratch).local(name) as archive:
            return _unpacked(archive, scratch, uri)
    return Located(Bucket(uri, scratch))


def _unpacked(archive: Path, scratch: Path, location: str, fragment: str = "") -> Located:
    """A URL's `fragment` may give the archive's checksum, as it does for pip."""
    with archive.open("rb") as file:
        found = hashlib.file_digest(file, "sha256").hexdigest()
    if fragment and fragment.lower() != f"sha256={found}":
        raise EarmarkError(f"{location}: the download is #sha256={found}, not #{fragment}")
    return Located(Folder(unpack(archive, scratch / "unpacked", location), location, found))
