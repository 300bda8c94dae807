"""The methods of detection, by the names that `enroll` takes."""

from functools import cache
from pathlib import Path
from zlib import crc32

from earmark.errors import EarmarkError
from earmark.listening.detection import learned
from earmark.listening.detection.matcher import Method


def method_named(name: str) -> Method:
    if name == "match":
        return learned
    if name == "margin":
        from earmark.listening.detection.margin import method  # It imports scipy, which is slow to start.

        return method
    raise EarmarkError(f"no method is called {name!r}; choose match or margin")


@cache
def code_version() -> int:
    """A checksum of the code that learns. What other code learnt is learnt again."""
    package = Path(__file__).parents[1]
    files = [*package.glob("detection/**/*.py"), *package.glob("runtime/*.py"), package / "audio/mel.py"]
    return crc32(b"".join(path.read_bytes() for path in sorted(files)))
