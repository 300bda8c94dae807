"""Which columns of a label file say what a row is. Where that is not clear, the user is asked."""

import re
from dataclasses import dataclass, field
from pathlib import PurePath

from earmark.errors import EarmarkError
from earmark.listening.audio.find import SUFFIXES
from earmark.listening.labels.event import UNNAMED, label_key
from earmark.listening.labels.table import NUMBER, Table, column_key

NO_COLUMN = "none"
SOUND_COLUMNS = ["label", "event label", "species", "common name", "species code", "scientific name"]
LOOSE_COLUMNS = ["class", "call type", "tag", "tags", "annotation"]
"""These serve as the label too, but may hold one word for all the species that another column names."""
PRESENCE_COLUMNS = ["present", "presence", "detected", "correct", "valid"]
DCASE_VERDICTS = {"pos", "neg", "unk"}
YES, NO = {"1", "1.0", "1,0", "true", "yes", "y", "x"}, {"0", "0.0", "0,0", "false", "no", "n"}
BYSTANDERS = re.compile(
    r"|no|nr|row|index|unnamed\d*|(event|row|annotation)id|selection|view|(notes?|comments?|remarks?)\d*"
    r"|duration\w*|length|(begin|end|start|)(date|time|datetime|clocktime|hour)|timestamp|year|month|day"
    r"|(begin|end)(file|path)|site|location|recorder|observer|annotator|latitude|longitude"
)
"""Names of columns that never say what a sound is."""
UNIT = re.compile(r"\((m?s|k?hz|db[\w /]*|u|bits|samples|frames|hz/ms)\)", re.IGNORECASE)
MOST_VALUES = 1000


@dataclass(frozen=True)
class Meaning:
    labels: list[int] = field(default_factory=list)
    """A row's label is in the first of these columns that is not empty."""
    classes: list[int] = field(default_factory=list)
    """Columns that each say whether a row is of the class that heads them."""
    presence: int | None = None
    """A column that says whether a row is an event at all."""


def meaning(table: Table, label_column: str | None) -> Meaning:
    """Also finds, by its cells, a column of recordings that goes by another name."""
    keys = list(map(column_key, table.header))
    labels = [keys.index(key) for key in map(column_key, [*SOUND_COLUMNS, *LOOSE_COLUMNS]) if key in keys]
    others = [at for at in range(len(keys)) if at not in {*table.places.values(), *labels}]
    named = keys.index(key) if label_column and (key := column_key(label_column)) in keys else None
    if named is None and all(_is_bystander(table.header[at]) for at in others):
        return Meaning([] if label_column == NO_COLUMN else labels)

    values = _values(table, {*others, *labels, *([] if named is None else [named])})
    recordings = [at for at in others if _are_recordings(values[at]) and not _is_bystander(table.header[at])]
    if recordings and "file" not in table.places:
        table.places["file"] = recordings[0]
    unknown = [at for at in others if at not in recordings and not _is_bystander(table.header[at])]
    serials = [
        at for at in unknown if keys[at] == "id" and all(re.search(r"\d|^$", cell) for cell in values[at])
    ]
    unknown = [at for at in unknown if at not in serials]  # an ID may also be an identification
    verdicts = [at for at in unknown if values[at] & DCASE_VERDICTS]
    flags = [at for at in unknown if values[at] - {""} and values[at] <= {*YES, *NO, ""}]
    presence = next((at for at in flags if keys[at] in PRESENCE_COLUMNS), None)
    flags = [at for at in flags if at != presence]
    if named is not None and named in [*flags, *verdicts]:
        return Meaning(classes=[named])
    if named is not None or label_column == NO_COLUMN:
        return Meaning([] if named is None else [named], presence=presence)

    found = {value for at in labels for value in values[at]} - {""}
    if not found and verdicts:
        return Meaning(classes=verdicts)
    if len(verdicts) == 1 and values[verdicts[0]] <= {*DCASE_VERDICTS, ""}:
        presence = verdicts[0]
    doubtful = [at for at in unknown if at != presence and _may_be_labels(values[at])]
    if not found and presence is None and len(flags) > 1 and set(doubtful) <= set(flags):
        return Meaning(classes=flags)
    clear = len(found) > 1 or (found and keys[labels[0]] in map(column_key, SOUND_COLUMNS))
    if doubtful and not clear:
        listed = ", ".join(repr(table.header[at]) for at in doubtful[:8])
        raise EarmarkError(
            f"{table.path}: which column names the sound? Choose among {listed} with --label-column, "
            f"or give --label-column {NO_COLUMN} if every row is the same sound"
        )
    return Meaning(labels, presence=presence)


def refuse_pooling(table: Table, label: str) -> None:
    """Before all rows are taken to be `label`: a column that has it in only some rows says otherwise."""
    for place, values in _values(table, set(range(len(table.header))) - set(table.places.values())).items():
        if len(values) > 1 and label_key(label) in set(map(label_key, values)) - UNNAMED:
            heading = table.header[place]
            raise EarmarkError(
                f"{table.path}: only some rows have {label!r} under {heading!r}; give --label-column "
                f"{heading!r} if that names the sound, or {NO_COLUMN} if every row is the same sound"
            )


def _values(table: Table, places: set[int]) -> dict[int, set[str]]:
    """The distinct cells of these columns, in lower case."""
    values: dict[int, set[str]] = {place: set() for place in places}
    for row in table.rows():
        for place, seen in values.items():
            if len(seen) < MOST_VALUES:
                seen.add(row.at(place).casefold())
    return values


def _is_bystander(heading: str) -> bool:
    return bool(BYSTANDERS.fullmatch(column_key(heading)) or UNIT.search(heading))


def _are_recordings(values: set[str]) -> bool:
    return {PurePath(value).suffix for value in values if value} <= SUFFIXES and any(values)


def _may_be_labels(values: set[str]) -> bool:
    """Words or codes that vary, or a class's absence or probability. Other fractions are measurements."""
    if all(NUMBER.fullmatch(value) for value in values if value):
        numbers = [float(value.replace(",", ".")) for value in values if value]
        if any(number % 1 for number in numbers):
            return len(values) > 1 and all(0 <= number <= 1 for number in numbers)
    return len(values) > 1 or bool(values & NO)
