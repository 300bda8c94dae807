"""A name for a folder's content."""

import hashlib
from pathlib import Path


def digest(folder: Path) -> str:
    total = hashlib.sha256()
    for file in sorted(path for path in folder.rglob("*") if path.is_file()):
        total.update(
            file.relative_to(folder).as_posix().encode() + hashlib.sha256(file.read_bytes()).digest()
        )
    return total.hexdigest()
