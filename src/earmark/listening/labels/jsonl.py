"""Events as JSON Lines, for programs: one object a line, led by its wall-clock time."""

import json
import math
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from earmark.errors import EarmarkError
from earmark.listening.labels.event import Event
from earmark.listening.labels.table import lines


def json_line(event: Event, time: datetime | None) -> str:
    facts = {
        "time": time and time.isoformat(timespec="milliseconds"),
        "label": event.label,
        "score": None if event.score is None else round(float(event.score), 6),
        "file": event.file,
        "onset": round(float(event.onset), 4),
        "offset": round(float(event.offset), 4),
    }
    return json.dumps(facts) + "\n"


def is_json_lines(path: Path) -> bool:
    return next(filter(str.strip, lines(path)), "").lstrip().startswith('{"')


def json_events(path: Path) -> Iterator[Event]:
    for number, line in enumerate(lines(path), 1):
        if not line.strip():
            continue
        try:
            facts = json.loads(line)
            onset, offset, score = float(facts["onset"]), float(facts["offset"]), facts.get("score")
            if not (0 <= onset <= offset < math.inf and (score is None or math.isfinite(score))):
                raise ValueError
        except (ValueError, LookupError, TypeError, RecursionError) as error:
            raise EarmarkError(
                f"{path}, line {number}: is not an event in JSON, with its onset and offset"
            ) from error
        yield Event(str(facts.get("file") or ""), onset, offset, str(facts.get("label") or ""), score)
