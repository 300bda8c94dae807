"""The detection scripts of benchmarks/, on a tune among another."""

import re
import runpy
import sys
from pathlib import Path

import pytest
from scipy.io import wavfile

from fixtures.sounds import BELL, OTHER, RATE, scene, tune

SCRIPTS = Path(__file__).parents[3] / "benchmarks"


@pytest.fixture
def printed(tmp_path, monkeypatch, capsys):
    """Call it with a script's command line, which runs beside a folder of one labelled recording."""
    onsets = range(1, 41, 2)
    played = [(onset, tune((BELL, BELL, BELL, OTHER)[n % 4][:4])) for n, onset in enumerate(onsets)]
    (folder := tmp_path / "screaming-piha").mkdir()
    wavfile.write(folder / "hall.wav", RATE, scene(42, played))
    marks = (f"{at}\t{at + 0.88}\tpiha\n" for n, at in enumerate(onsets) if n % 4 < 3)
    (folder / "hall.txt").write_text("".join(marks))
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(SCRIPTS)

    def run(script, *arguments):
        monkeypatch.setattr(sys, "argv", [script, *arguments])
        runpy.run_path(str(SCRIPTS / script), run_name="__main__")
        return capsys.readouterr().out

    return run


def test_the_readmes_table_has_earmark_and_a_baseline_that_both_find_a_plain_tune(printed):
    *_, mean = printed("detection.py", ".", "--seeds", "0").splitlines()
    figures = list(map(float, re.findall(r"\d\.\d{3}", mean)))
    assert "1 of the 14 sets" in mean and len(figures) == 6
    assert min(figures[::2]) > 0.9 and figures[-1] > 0.9


def test_answered_events_are_left_out_of_a_review_rounds_scores(printed):
    """One shot leaves 14 events, so ten answers leave some. Were those counted as missed, AP would be low."""
    last = printed("review_round.py", "screaming-piha", "--shots", "1").splitlines()[-1]
    assert min(map(float, re.findall(r"(\d\.\d{3}) /", last))) > 0.9


def test_unmarked_examples_are_compared_with_their_labels_on_one_clock(printed):
    said = printed("enrolment.py", "screaming-piha", "--backgrounds", "screaming-piha")
    assert float(re.search(r"of 5: onsets ([\d.]+)", said)[1]) > 0.5
