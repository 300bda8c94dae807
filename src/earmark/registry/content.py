"""A name for a folder's content."""

import hashlib
from pathlib import Path


def digest(folder: Path, pattern: str = "*") -> str:
    total = hashlib.sha256()
    for file in sorted(path for path in folder.rglob(pattern) if path.is_file()):
        total.update(
            file.relative_to(folder).as_posix().encode() + hashlib.sha256(file.read_bytes()).digest()
        )
    return total.hexdigest()
