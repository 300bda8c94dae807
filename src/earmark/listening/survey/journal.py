"""What a long search has finished, kept in a file so that the same search can go on."""

import hashlib
import json
from contextlib import suppress
from dataclasses import astuple, dataclass
from datetime import datetime
from pathlib import Path
from threading import Lock
from typing import Any

from earmark.listening.labels.effort import Effort
from earmark.listening.labels.event import Event

SUFFIX = ".progress"


@dataclass(frozen=True)
class Finished:
    events: list[Event]
    warnings: list[str]
    effort: Effort


class Journal:
    """A line of JSON for each recording. A line counts only for the same settings and an unchanged file."""

    def __init__(self, path: Path, settings: object) -> None:
        self.path, self._settings = path, repr(settings)
        self._writing = Lock()
        self._finished: dict[str, Finished] = {}
        for line in path.read_bytes().splitlines() if path.is_file() else []:
            with suppress(ValueError, TypeError):  # a line that was being written when the process died
                key, events, warnings, (file, start, *rest) = json.loads(line)
                effort = Effort(file, start and datetime.fromisoformat(start), *rest)
                self._finished[key] = Finished([Event(*event) for event in events], warnings, effort)

    def key(self, recording: Path) -> str:
        """Taken before the search, so that a file that grew meanwhile is searched again."""
        try:
            status = recording.stat()
        except OSError:
            return ""
        identity = self._settings, str(recording), recording.resolve(), status.st_size, status.st_mtime_ns
        return hashlib.sha256(ascii(identity).encode()).hexdigest()

    def recall(self, key: str) -> Finished | None:
        return self._finished.get(key) if key else None

    def record(self, key: str, finished: Finished) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        line = json.dumps([key, *astuple(finished)], default=_plain)
        with self._writing, self.path.open("a") as file:
            file.write("\n" + line)  # the break comes first, to end any line left half written


def _plain(value: Any) -> str | float:
    return value.isoformat() if isinstance(value, datetime) else float(value)
