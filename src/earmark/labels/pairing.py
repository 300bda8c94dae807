"""Which recording a label file means, when it was written in another folder or on another computer."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from earmark.audio.find import SUFFIXES
from earmark.errors import EarmarkError


def recordings_named(names: Iterable[str], paths: Sequence[Path]) -> dict[str, Path]:
    full = {os.path.normpath(path.absolute()): path for path in paths}
    return {name: full[match] for name, match in pair_names(names, list(full)).items()}


def implied_recording(label_file: Path, candidates: Sequence[str]) -> str:
    """The recording of an Audacity or Raven file that names none, or "" if no candidate fits.

    `dawn.txt` and `dawn.Table.1.selections.txt` belong to `dawn.wav`.
    """
    words = label_file.name.split(".")
    for count in range(len(words) - 1, 0, -1):
        name = str(label_file.with_name(".".join(words[:count]))) if any(words[:count]) else ""
        for attempt in filter(None, [name, Path(name).name]):
            if paired := pair_names([attempt], candidates):
                return paired[attempt]
    return ""


def pair_names(names: Iterable[str], candidates: Sequence[str]) -> dict[str, str]:
    """The candidate that each name means, for the names that have one.

    Paths are compared from the end, so the folders in front may differ, and so may letter case, the
    direction of slashes and the audio suffix. Where two fit, the closer is taken; a tie is an error.
    """
    by_stem = defaultdict(list)
    for candidate in candidates:
        by_stem[_parts(candidate)[0]].append(candidate)
    known, fits = set(candidates), {}
    for name in names:
        if name in known:
            fits[name] = (name, (len(_parts(name)), 2, True))
        elif not name and len(candidates) > 1:
            raise EarmarkError("the labels do not say which of the recordings they belong to")
        elif not name and candidates:
            fits[name] = (candidates[0], (0, 0, True))
        elif ranked := sorted((fit, c) for c in by_stem[_parts(name)[0]] if (fit := _fit(name, c))):
            if len(ranked) > 1 and ranked[-1][0] == ranked[-2][0]:
                raise EarmarkError(
                    f"{name}: could mean {ranked[-2][1]} or {ranked[-1][1]}; name its folder too"
                )
            fits[name] = ranked[-1][::-1]
    return _closest_claims(fits)


Fit = tuple[int, int, bool]
"""Parts in common from the end; how exactly the file's own name agrees; whether no folder disagrees."""


def _fit(name: str, candidate: str) -> Fit | None:
    ours, theirs = _parts(name), _parts(candidate)
    shared = next((at for at, pair in enumerate(zip(ours, theirs, strict=False)) if len(set(pair)) > 1), None)
    if shared is not None and not (_is_absolute(name) or _is_absolute(candidate)):
        return None  # north/a.wav is not south/a.wav, but an absolute path may have been moved
    own, other = _split(name)[-1], _split(candidate)[-1]
    exactness = (own == other) + (own.casefold() == other.casefold())
    return shared or min(len(ours), len(theirs)), exactness, shared is None


def _closest_claims(fits: dict[str, tuple[str, Fit]]) -> dict[str, str]:
    """Where several names claim one candidate, keep the closest, and those that merely spell it shorter."""
    claims = defaultdict(list)
    for name, (candidate, fit) in fits.items():
        claims[candidate].append((fit, name))
    paired = {}
    for candidate, rivals in claims.items():
        best, closest = max(rivals)
        for fit, name in rivals:
            if fit == best and not fit[2] and _parts(name) != _parts(closest):
                raise EarmarkError(f"{candidate}: could be the labels' {name} or their {closest}")
            if fit == best or not name or (fit[2] and fit[1] >= best[1]):
                paired[name] = candidate
    return paired


def _split(name: str) -> list[str]:
    parts = re.split(r"[\\/]", unicodedata.normalize("NFC", name))
    return [part for part in parts if part not in ("", ".", "..")] or [""]


def _parts(name: str) -> list[str]:
    """The file's stem, then its folders outward, in lower case."""
    *folders, file = (part.casefold() for part in _split(name))
    stem, dot, suffix = file.rpartition(".")
    return [stem if dot + suffix in SUFFIXES else file, *reversed(folders)]


def _is_absolute(name: str) -> bool:
    return bool(re.match(r"([A-Za-z]:)?[\\/]", name))
