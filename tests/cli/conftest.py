"""The listener's commands, run in this process on the packaged model."""

import csv
import io
import shutil
from typing import NamedTuple

import pytest

from earmark.cli import main
from fixtures.recordings import save, scene


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def rows(self):
        return list(csv.DictReader(io.StringIO(self.out)))

    @property
    def places(self):
        """Each event's file, and its onset to the nearest fifth of a second."""
        return [(row["file"], round(float(row["onset"]) * 5) / 5) for row in self.rows]


@pytest.fixture(scope="session")
def enrolled(tmp_path_factory):
    """Three examples of a trill, their detector, and a recording with trills at 1 and 3.2 s."""
    folder = tmp_path_factory.mktemp("listener")
    for take in (1, 2, 3):
        save(folder / "takes" / f"{take}.wav", scene(16_000, [0.4 + 0.2 * take], seconds=2.5, seed=take))
    save(folder / "dawn.wav", scene(16_000))
    assert main(["enroll", str(folder / "takes"), "-o", str(folder / "trill.earmark")]) == 0
    return folder


@pytest.fixture
def earmark(enrolled, tmp_path, monkeypatch, capsys):
    """Runs a command line in a fresh copy of that folder."""
    shutil.copytree(enrolled, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)

    def run(line, *more):
        capsys.readouterr()
        return Outcome(main([*line.split(), *map(str, more)]), *capsys.readouterr())

    return run
