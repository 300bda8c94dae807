"""Which recording a row of a label file means. `pair` decides that for every command."""

import filecmp
import os
import re
import stat
import unicodedata
import warnings
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from itertools import pairwise, takewhile
from operator import eq
from pathlib import Path
from typing import NamedTuple

from earmark.errors import EarmarkError, EarmarkWarning
from earmark.listening.audio.find import SUFFIXES, is_hidden


class Reference(NamedTuple):
    table: Path
    name: str
    """As the row writes it. Empty in an Audacity or Raven file that names no recording."""


class Fit(NamedTuple):
    """How well a name fits a recording. The earlier fields weigh more."""

    on_disk: bool
    """Whether the name, followed as a path, leads to it."""
    shared: int
    """Parts of the path in common, from the end."""
    unmoved: bool
    """Whether no folder disagrees."""
    whole: bool
    """Whether neither path has more folders than the other."""
    context: int
    """As `shared`, with the label file's folders in front of the name."""
    exactness: int
    """Of the file's own name: its suffix, and its letter case."""


def pair(
    references: Iterable[Reference], recordings: Sequence[str], named: Collection[str] = (), sole: bool = True
) -> dict[Reference, str]:
    """The recording that each reference means, for those that mean one. A tie is an error.

    Paths are compared from the end, whatever their letter case, slashes and audio suffix. A recording that
    lies where the label file says is the one meant, and no namesake stands for it, unless that is among
    those `named` outright and lies there too, seen from the working folder. If the table is the `sole`
    one, and names no recording, it belongs to the only one there is.
    """
    references = list(dict.fromkeys(references))
    labelled = {folder for reference in references for folder in _parts(reference.name)[1:]}
    index, claims = _Index(recordings, named, labelled), defaultdict(list)
    for reference in references:
        name = reference.name or index.implied(reference.table)
        fits = sorted(index.fits(Reference(reference.table, name)), reverse=True) if name else []
        if sole and not name and len(recordings) == 1:
            fits = [(Fit(False, 0, True, False, 0, 0), recordings[0])]
        if fits[1:] and fits[0][0] == fits[1][0]:
            raise doubt(reference, fits[1][1], fits[0][1])
        if fits:
            claims[fits[0][1]].append((fits[0][0], reference))
    paired = {
        each: found for found, claimants in claims.items() for each in _upheld(found, claimants, index.disk)
    }
    moved = (
        each for claimants in claims.values() for fit, each in claimants if each in paired and not fit.unmoved
    )
    if first := next(moved, None):
        message = f"{first.table}: its {first.name} is taken to have moved to {paired[first]}"
        warnings.warn(message, EarmarkWarning, stacklevel=2)
    return paired


class _Index:
    def __init__(self, recordings: Sequence[str], named: Collection[str], labelled: set[str]) -> None:
        """`labelled` are the folders in the label files' names for their recordings."""
        self.disk, self._named, self._labelled = Disk(), named, labelled
        self._present = {folder for recording in recordings for folder in _parts(recording)[1:]}
        self._by_ending: dict[tuple[str, ...], list[str]] = defaultdict(list)
        self._by_identity: dict[object, list[str]] = defaultdict(list)
        for recording in recordings:
            for ending in {_parts(recording)[:1], _parts(recording)[:2]}:
                self._by_ending[ending].append(recording)
            if found := identity(recording):
                self._by_identity[found].append(recording)

    def implied(self, table: Path) -> str:
        return next((name for name in _implied_names(table) if self._by_ending.get(_parts(name)[:1])), "")

    def fits(self, reference: Reference) -> Iterator[tuple[Fit, str]]:
        own, local = self.disk.beside(reference), self.disk.at(Path(), reference.name)
        owns, locals_ = (self._by_identity.get(identity(path), []) for path in (own, local))
        if owns and locals_ and owns != locals_:
            raise doubt(reference, owns[0], locals_[0])
        ours = _parts(reference.name)
        there = owns or locals_
        for recording in there or self._by_ending.get(ours[:2]) or self._by_ending.get(ours[:1], []):
            if not (fit := self._fit(reference, recording, bool(there))):
                continue
            if not own or (there and recording in self._named) or not is_another(own, recording):
                yield fit, recording

    def _fit(self, reference: Reference, recording: str, on_disk: bool) -> Fit | None:
        ours, theirs = _parts(reference.name), _parts(recording)
        shared = _shared(ours, theirs)
        unmoved = on_disk or shared == min(len(ours), len(theirs))
        if not unmoved:
            # north/a.wav is not south/a.wav. An absolute path may have moved, unless the two are neighbours.
            here, there = ours[shared], theirs[shared]
            siblings = _shared(ours[shared + 1 :], theirs[shared + 1 :])
            known = (here in self._present and here not in theirs) or (
                there in self._labelled and there not in ours
            )
            if siblings or known or not re.match(r"([A-Za-z]:)?[\\/]", reference.name):
                return None
            if shared == 1 and not _may_have_left_its_folder(reference, recording):
                return None
        context = _shared((*ours, *_parts(os.path.normpath(reference.table.absolute()))[1:]), theirs)
        return Fit(on_disk, shared, unmoved, ours == theirs, context, _exactness(reference.name, recording))


def _may_have_left_its_folder(reference: Reference, recording: str) -> bool:
    """A drive's top folder holds a whole project, but one within it may be a site, which has to agree.

    A recording that lies with the label file, or in the working folder, is in no site's folder.
    """
    homes = reference.table.parent.resolve(), Path.cwd()
    return len(_parts(reference.name)) <= 2 or Path(recording).parent.resolve() in homes


def doubt(reference: Reference, one: object, other: object) -> EarmarkError:
    return EarmarkError(
        f"{reference.table}: {reference.name or 'its name'} could mean {one} or {other}; "
        "write its folder in the table, or give only the recording that is meant"
    )


class Disk:
    """Where names lead. Each folder is listed once."""

    def __init__(self) -> None:
        self.listing = cache(_listing)

    def beside(self, reference: Reference) -> Path | None:
        """The recording that the name leads to from the label file's folder."""
        names = [reference.name] if reference.name else _implied_names(reference.table)
        return next(filter(None, (self.at(reference.table.parent, name) for name in names)), None)

    def at(self, folder: Path, name: str) -> Path | None:
        for path in (folder / name, folder / name.replace("\\", "/")):
            if identity(path):
                return path
        alike = self.listing(path.parent).get(_parts(name)[0], [])
        best = [each for each in alike if _exactness(name, each.name)] or alike
        return best[0] if len(best) == 1 else None


def _listing(folder: Path) -> dict[str, list[Path]]:
    """A folder's recordings by their stems."""
    by_stem = defaultdict(list)
    with suppress(OSError, ValueError):
        for path in folder.iterdir():
            if path.suffix.lower() in SUFFIXES and not is_hidden(path.name):
                by_stem[_parts(path.name)[0]].append(path)
    return by_stem


def _implied_names(table: Path) -> list[str]:
    """`dawn.txt` and `dawn.Table.1.selections.txt` belong to `dawn.wav`."""
    words = table.name.split(".")
    return [".".join(words[:count]) for count in range(len(words) - 1, 0, -1) if any(words[:count])]


def identity(path: Path | str | None) -> tuple[int, int] | None:
    """The same for every path to one file. None where there is none."""
    with suppress(OSError, ValueError):
        if path and stat.S_ISREG((status := Path(path).stat()).st_mode):
            return status.st_dev, status.st_ino
    return None


def is_another(own: Path, recording: str | Path) -> bool:
    """Whether both exist and differ. One in another format is taken to be a conversion."""
    if identity(recording) in (None, identity(own)) or own.suffix.lower() != Path(recording).suffix.lower():
        return False
    return not filecmp.cmp(own, recording, shallow=False)


def _upheld(recording: str, claims: list[tuple[Fit, Reference]], disk: Disk) -> Iterator[Reference]:
    """Of the names that claim one recording, the closest, and those that cannot mean another."""
    best, closest = max(claims)
    for one, other in pairwise(reference for fit, reference in claims if fit == best):
        if not _agree(one, other, disk):
            first, second = (each.table.parent / each.name for each in (one, other))
            raise EarmarkError(f"{recording}: could be the labels' {first} or their {second}")
    for fit, reference in claims:
        if reference.table == closest.table:  # where two paths, or two suffixes, are two recordings
            upheld = _parts(reference.name) == _parts(closest.name) and bool(
                fit.exactness
                or not best.exactness
                or _split(reference.name)[-1].casefold() == _parts(recording)[0]
            )
        else:  # one table lies in a folder named like the recording's, and this one in another
            other_site = not best.on_disk and best.context > max(fit.context, len(_parts(closest.name)))
            upheld = _agree(reference, closest, disk) and not other_site
        if upheld or fit == best or fit.on_disk or not fit.shared:
            yield reference


def _agree(one: Reference, other: Reference, disk: Disk) -> bool:
    """Whether two names may mean one recording."""
    if (own := disk.beside(one)) and (others := disk.beside(other)):
        return not is_another(own, others)
    ours, theirs = _parts(one.name), _parts(other.name)
    return not (one.name and other.name) or _shared(ours, theirs) == min(len(ours), len(theirs))


def _shared(ours: Sequence[str], theirs: Sequence[str]) -> int:
    return sum(1 for _ in takewhile(bool, map(eq, ours, theirs)))


def _exactness(name: str, recording: str) -> int:
    own, other = _split(name)[-1], _split(recording)[-1]
    return (own == other) + (own.casefold() == other.casefold())


def _split(name: str) -> list[str]:
    parts = re.split(r"[\\/]", re.sub(r"^[A-Za-z]:(?=[\\/])", "", unicodedata.normalize("NFC", name)))
    return [part for part in parts if part not in ("", ".", "..")] or [""]


@lru_cache(1 << 16)
def _parts(name: str) -> tuple[str, ...]:
    """The file's stem, then its folders outward, in lower case."""
    *folders, file = (part.casefold() for part in _split(name))
    stem, dot, suffix = file.rpartition(".")
    return stem if dot + suffix in SUFFIXES else file, *reversed(folders)
