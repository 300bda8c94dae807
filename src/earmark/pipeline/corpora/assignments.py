"""partition.json: the split that each class was given, so that it stays there as the corpus grows."""

from pathlib import Path
from typing import Literal

from pydantic import JsonValue, TypeAdapter, ValidationError

from earmark.errors import EarmarkError
from earmark.files import atomic
from earmark.pipeline.corpora.partition import Partition
from earmark.pipeline.settings import Settings

ASSIGNMENTS = "partition.json"


class Assignment(Settings):
    settings: dict[str, JsonValue]
    """Those of sync.partition that decide the draw. Others draw afresh, and have an entry of their own."""
    classes: dict[str, Literal["train", "validation", "test"]]


ENTRIES = TypeAdapter(list[Assignment])


def recall(folder: Path | None, partition: Partition) -> dict[str, str]:
    """Each known class's split, by its name in lower case."""
    entries = [entry for entry in _read(folder) if entry.settings == _settings(partition)] if folder else []
    return {name.casefold(): split for entry in entries for name, split in entry.classes.items()}


def record(folder: Path, partition: Partition, classes: dict[str, list[str]]) -> None:
    """Classes that have left the corpus stay on record, and a novel class stays novel."""
    known = recall(folder, partition)
    splits = {name.casefold(): "train" for name in classes["train"]} | known
    splits |= {name.casefold(): split for split in ("validation", "test") for name in classes[split]}
    if splits != known:
        entry = Assignment.model_validate(
            {"settings": _settings(partition), "classes": dict(sorted(splits.items()))}
        )
        entries = [other for other in _read(folder) if other.settings != entry.settings]
        with atomic(folder / ASSIGNMENTS) as draft:
            draft.write_bytes(ENTRIES.dump_json([*entries, entry], indent=2) + b"\n")


def _settings(partition: Partition) -> dict[str, JsonValue]:
    return partition.model_dump(mode="json", include={"test", "validation", "train", "seed"})


def _read(folder: Path) -> list[Assignment]:
    path = folder / ASSIGNMENTS
    try:
        return ENTRIES.validate_json(path.read_text("utf-8-sig", "replace")) if path.exists() else []
    except ValidationError as error:
        raise EarmarkError(
            f"{path}: {error.errors()[0]['msg']}; restore it from git, or delete it to draw afresh"
        ) from None
