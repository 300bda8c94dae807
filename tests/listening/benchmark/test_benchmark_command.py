"""`earmark benchmark` with the packaged model."""

import csv
import io
import shutil
import subprocess
import sys

import pytest
from scipy.io import wavfile
from typer.testing import CliRunner

from earmark.cli.benchmark import _cell, app
from earmark.errors import EarmarkError, EarmarkWarning
from earmark.listening.benchmark.folder import folder_tasks
from earmark.listening.labels.write import csv_line
from earmark.listening.runtime.model import SHIPPED
from fixtures.sounds import BELL, OTHER, RATE, scene, tune

TUNES = {"bell": tune(BELL[:4], 0.15), "other": tune(OTHER[:4], 0.15)}
EVENTS = [(1 + 1.5 * n, 1.6 + 1.5 * n, label) for n, label in enumerate(["bell", "other"] * 4)]
NAMES = "dawn", "dusk"


def table(path, header, rows, delimiter=","):
    lines = [header] * bool(header) + [delimiter.join(map(str, row)) for row in rows]
    path.write_text("\n".join(lines) + "\n")


@pytest.fixture
def sounds(tmp_path):
    """Two recordings, without their labels."""
    for seed, name in enumerate(NAMES):
        wavfile.write(tmp_path / f"{name}.wav", RATE, scene(14, [(e[0], TUNES[e[2]]) for e in EVENTS], seed))
    return tmp_path


@pytest.fixture
def folder(sounds):
    table(sounds / "events.csv", "file,onset,offset,label", [(f"{n}.wav", *e) for n in NAMES for e in EVENTS])
    return sounds


def run(*arguments):
    result = CliRunner().invoke(app, [*map(str, arguments), "--shots=2"], catch_exceptions=False)
    assert result.exit_code == 0
    return list(csv.DictReader(io.StringIO(result.stdout)))


def examples(folder, **options):
    return {
        label: [
            [(each.recording.audio.name, each.start, each.end) for each in task.support] for task in tasks
        ]
        for label, tasks in folder_tasks(folder, **{"shots": 2} | options).items()
    }


@pytest.mark.parametrize("how", [[], ["--unmarked"]])
def test_each_label_gets_a_row_and_plain_tunes_are_found(folder, how):
    rows = run(folder, *how)
    counts = [(row["label"], row["tasks"], row["events"]) for row in rows]
    assert counts == [("bell", "5", "30"), ("other", "5", "30"), ("(all)", "10", "60")]
    assert all(float(row["ap"]) > 0.9 and row["f1_interval"] for row in rows)


def test_wrong_labels_score_badly(sounds):
    rows = [(f"{name}.wav", *e[:2], "ab"[n // 2 % 2]) for name in NAMES for n, e in enumerate(EVENTS)]
    table(sounds / "events.csv", "file,onset,offset,label", rows)
    overall = run(sounds)[-1]
    assert float(overall["ap"]) < 0.75
    assert float(overall["false_alarms_per_hour"]) > 100


def test_two_models_meet_the_same_tasks(folder, tmp_path_factory):
    copy = shutil.copytree(SHIPPED, tmp_path_factory.mktemp("models") / "copy")
    rows = run(folder, "--model=packaged", "--model", copy, "--label=BELL", "--tasks=2")
    assert [row["model"] for row in rows] == ["packaged", str(copy), "(difference)"] * 2
    assert (rows[2]["label"], rows[2]["ap"], rows[2]["ap_interval"]) == ("bell", "0.0000", "")


def test_a_label_file_for_each_recording_gives_the_same_tasks_as_one_table(folder):
    expected = examples(folder)
    table(folder / "dawn.txt", "", EVENTS, "\t")
    raven = "Selection\tBegin Time (s)\tEnd Time (s)\tAnnotation"
    table(folder / "dusk.Table.1.selections.txt", raven, [(n, *e) for n, e in enumerate(EVENTS, 1)], "\t")
    assert examples(folder) == expected  # Every event is now there twice.
    (folder / "events.csv").unlink()
    assert examples(folder) == expected
    assert examples(folder, seed=1) != expected


def test_dcases_q_is_another_sound_in_each_recording(sounds):
    for name in NAMES:
        rows = [(f"{name}.wav", *e[:2], "POS" if n else "UNK") for n, e in enumerate(EVENTS)]
        table(sounds / f"{name}.csv", "Audiofilename,Starttime,Endtime,Q", rows)
    tasks = folder_tasks(sounds, shots=2)
    assert list(tasks) == ["dawn.wav", "dusk.wav"]
    (searched,) = tasks["dusk.wav"][0].search
    assert (searched.audio.name, len(searched.events), len(searched.uncertain)) == ("dusk.wav", 7, 1)


def test_what_is_left_out_is_named(folder):
    shutil.copy(folder / "dawn.wav", folder / "noon.wav")
    (folder / "notes.txt").write_text("Recorded by the pond.\n")
    table(folder / "found.csv", "file,onset,offset,label,score", [("dawn.wav", 0, 1, "bell", 0.9)])
    table(folder / "more.csv", "file,onset,offset,label", [("dawn.wav", 0, 1, "owl"), ("x.wav", 0, 1, "owl")])
    with pytest.warns(EarmarkWarning) as caught:
        tasks = folder_tasks(folder, shots=2)
    said = " ".join(str(warning.message) for warning in caught)
    assert all(name in said for name in ("noon.wav", "notes.txt", "found.csv", "x.wav", "owl"))
    assert [len(each.events) for each in tasks["bell"][0].search] == [9, 8]


def test_results_may_replace_earlier_results_but_not_the_labels(folder):
    quick = [folder, "--tasks=1", "--label=bell", "-o"]
    with pytest.raises(EarmarkError, match=r"events\.csv"):
        run(*quick, folder / "events.csv")
    run(*quick, folder / "results.csv")
    with pytest.warns(EarmarkWarning, match=r"results\.csv"):
        run(*quick, folder / "results.csv")
    assert (folder / "results.csv").read_text().splitlines()[1].startswith("bell,packaged,1,6,")


@pytest.mark.parametrize(
    ("row", "arguments", "complaint"),
    [
        ("", ["--label=owl"], "has no label 'owl', only bell, other"),
        ("", ["--model=a", "--model=b", "--model=c"], "or two to compare"),
        ("", ["--model=nowhere"], "not a served model"),
        ("dawn.wav,3,2,bell", [], "before it starts"),
        ("dawn.wav,3000,3001,bell", [], "lasts 14 s, but has a label at 3000 s"),
    ],
)
def test_a_mistake_is_named(folder, row, arguments, complaint):
    with (folder / "events.csv").open("a") as file:
        file.write(row)
    with pytest.raises(EarmarkError, match=complaint):
        run(folder, *arguments)


def test_too_few_events_are_an_error(folder):
    with pytest.raises(EarmarkError, match="no label has 10 events"):
        folder_tasks(folder)


def test_a_model_that_cannot_run_is_an_error_and_not_a_score_of_zero(folder, tmp_path_factory):
    shutil.copy(SHIPPED / "model.json", hollow := tmp_path_factory.mktemp("hollow"))
    with pytest.raises(EarmarkError, match="missing"):
        run(folder, "--model", hollow)


def test_it_needs_only_the_light_install(folder):
    script = (
        "import sys; from earmark.cli.benchmark import app;"
        "app(sys.argv[1:], standalone_mode=False); print(*sys.modules)"
    )
    printed = subprocess.check_output(
        [sys.executable, "-c", script, folder, "--shots=1", "--tasks=1"], text=True
    )
    assert not {"torch", "pandas", "mlflow", "sklearn"} & set(printed.split())


def test_a_negative_difference_is_written_as_a_number():
    assert csv_line(["-1", _cell("f1", -0.25), _cell("false_alarms_per_hour", -3.0)]) == "'-1,-0.2500,-3.0\n"
