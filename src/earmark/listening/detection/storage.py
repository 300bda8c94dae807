"""The .earmark file: a zip of detector.json and numpy arrays, none of them pickled.

detector.json        format, name, method, rate, box, group, calibration, the examples' places, what learnt it
examples/N.npy       16-bit audio at `rate`; likewise negatives/N.npy
learnt/NAME.npy      the matcher, good only for the model and the code that detector.json names

Format 1 has no box, `located`, group or calibration, and its `learnt` is never used.
"""

import io
import json
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import asdict, astuple, dataclass
from pathlib import Path
from typing import Any

import numpy as np

from earmark.errors import EarmarkError
from earmark.files import atomic
from earmark.listening.audio.decode import RATES
from earmark.listening.detection.calibration import Calibration
from earmark.listening.detection.example import Example
from earmark.listening.runtime.blocks import Band

FORMAT = 2
LARGEST = 2 << 30
"""Bytes, unpacked."""
MOST_COMPRESSED = 20
"""earmark does not compress its files, and another program can shrink them by less than this factor."""
LONGEST_KEPT = 121
"""Seconds of one sound. No release has stored a longer one."""
DESCRIPTION = "detector.json"


@dataclass(frozen=True)
class Stored:
    name: str
    method: str
    rate: int
    box: Band | None
    examples: Sequence[Example]
    negatives: Sequence[Example]
    model: str
    recipe: int
    learnt: dict[str, np.ndarray]
    model_name: str
    group: str
    calibration: Calibration | None


def write(stored: Stored, path: Path) -> None:
    kept = {"examples": stored.examples, "negatives": stored.negatives}
    description = {"format": FORMAT} | {key: value for key, value in vars(stored).items() if key != "learnt"}
    description["calibration"] = stored.calibration and asdict(stored.calibration)
    arrays = {f"learnt/{name}": array for name, array in stored.learnt.items()}
    for group, examples in kept.items():
        description[group] = [
            {k: v for k, v in vars(each).items() if k not in ("audio", "origin")} for each in examples
        ]
        arrays |= {f"{group}/{number}": each.audio for number, each in enumerate(examples)}
    with atomic(path) as draft, zipfile.ZipFile(draft, "w") as archive:
        archive.writestr(zipfile.ZipInfo(DESCRIPTION), json.dumps(description, indent=1))
        for name, array in arrays.items():
            with archive.open(zipfile.ZipInfo(f"{name}.npy"), "w") as member:
                np.save(member, array, allow_pickle=False)


def read(path: Path) -> Stored:
    try:
        with zipfile.ZipFile(path) as archive:
            most = min(LARGEST, MOST_COMPRESSED * path.stat().st_size + (8 << 20))
            if sum(member.file_size for member in archive.infolist()) > most:
                raise EarmarkError(f"{path}: unpacks to more than its limit of {most / 1e6:,.0f} MB")
            description = json.loads(archive.read(DESCRIPTION))
            if description["format"] > FORMAT:
                version = description["format"]
                raise EarmarkError(f"{path}: made by a newer earmark (format {version}); upgrade earmark")
            return _parse(description, archive)
    except OSError as error:
        raise EarmarkError(f"{path}: {error.strerror or 'damaged, or not a detector file'}") from error
    except (
        zipfile.BadZipFile,
        zlib.error,
        LookupError,
        ValueError,
        TypeError,
        EOFError,
        RuntimeError,
        ArithmeticError,
    ) as error:
        raise EarmarkError(f"{path}: damaged, or not a detector file") from error
    except MemoryError as error:
        raise EarmarkError(f"{path}: damaged: an array claims an impossible size") from error


def _parse(description: dict[str, Any], archive: zipfile.ZipFile) -> Stored:
    def array(name: str) -> np.ndarray:
        values = np.lib.format.read_array(io.BytesIO(archive.read(name)), allow_pickle=False)
        if not np.isfinite(values).all():
            raise ValueError(name)
        return values

    def example(group: str, number: int, about: dict[str, Any]) -> Example:
        audio, start, end = array(f"{group}/{number}.npy"), int(about["start"]), int(about["end"])
        if audio.dtype != np.int16 or audio.ndim != 1 or not 0 <= start < end <= len(audio):
            raise ValueError(group)
        onset, offset = float(about["onset"]), float(about["offset"])
        if not 0 <= onset < offset < 1e9 or end - start > LONGEST_KEPT * rate:
            raise ValueError(group)
        origin = round(onset * rate) - start
        flags = bool(about.get("located")), bool(about["disagrees"])
        return Example(str(about["source"]), onset, offset, audio, start, end, origin, *flags)

    rate, recipe = int(description["rate"]), int(description["recipe"])
    box = None
    if description.get("box"):
        low, high = map(float, description["box"])
        box = low, high
        if not 0 <= low < high or low >= rate / 2:
            raise ValueError("not a band")

    examples, negatives = (
        [example(group, number, about) for number, about in enumerate(description[group])]
        for group in ("examples", "negatives")
    )
    if not examples or description["rate"] not in RATES:
        raise ValueError("no examples")
    learnt = {Path(name).stem: array(name) for name in archive.namelist() if name.startswith("learnt/")}
    name, method, model = (str(description[key]) for key in ("name", "method", "model"))
    model_name, group = (str(description.get(key, "")) for key in ("model_name", "group"))
    calibration = Calibration(**description["calibration"]) if description.get("calibration") else None
    if calibration and not all(0 <= each <= 1 for each in astuple(calibration)[:-1]):
        raise ValueError("not a calibration")
    kept = name, method, rate, box, examples, negatives
    return Stored(*kept, model, recipe, learnt, model_name, group, calibration)
