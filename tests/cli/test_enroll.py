import re
from pathlib import Path

import numpy as np
import pytest

import earmark as package
from fixtures.recordings import save, scene, trill

HEADER = "file,onset,offset,label"


def kept(path):
    """Where a detector's examples came from, to a tenth of a second."""
    return [(Path(each.source).name, round(each.onset, 1)) for each in package.Detector.load(path).examples]


def test_enrolment_prints_where_the_sound_lies(earmark):
    done = earmark("enroll takes -o a.earmark")
    found = re.findall(r"^takes/(\d)\.wav: (\S+) to (\S+) s$", done.out, re.MULTILINE)
    np.testing.assert_allclose(np.array(found, float), [[1, 0.6, 1.2], [2, 0.8, 1.4], [3, 1, 1.6]], atol=0.15)


def test_a_silent_example_is_named(earmark):
    save(Path("takes/4.wav"), np.zeros(16_000))
    assert earmark("enroll takes -o a.earmark") == (1, "", "error: takes/4.wav: the example is silent\n")


@pytest.mark.parametrize(
    ("name", "text", "audio"),
    [
        ("marks.txt", "1,0\t1,6\t\n3,2\t3,8\t\n", "dawn.wav"),
        ("dawn.txt", "1\t1.6\tx\n3.2\t3.8\tx\n", "."),
        ("dawn.Table.1.selections.txt", "Begin Time (s)\tEnd Time (s)\n1\t1.6\n3.2\t3.8\n", ""),
        ("a.csv", "Audiofilename,Starttime,Endtime,Q\ndawn.wav,1,1.6,POS\ndawn.wav,3.2,3.8,POS\n", ""),
        ("a.csv", f"{HEADER}\nC:\\Dawn.WAV,1,1.6,x\nC:\\Dawn.WAV,3.2,3.8,x\nfar.wav,1,2,y\n", "dawn.wav"),
    ],
)
def test_any_label_file_marks_the_examples(earmark, name, text, audio):
    Path(name).write_text(text)
    assert earmark(f"enroll {audio} --labels {name} -o a.earmark").status == 0
    assert kept("a.earmark") == [("dawn.wav", 1.0), ("dawn.wav", 3.2)]


def test_one_of_several_labels_is_chosen_by_option_or_by_the_detectors_name(earmark):
    Path("a.csv").write_text(f"{HEADER}\ndawn.wav,1,1.6,Wren\ndawn.wav,3.2,3.8,Owl\n")
    assert "choose one of 'Wren', 'Owl'" in earmark("enroll dawn.wav --labels a.csv -o a.earmark").err
    earmark("enroll dawn.wav --labels a.csv --label owl -o a.earmark")
    earmark("enroll dawn.wav --labels a.csv -o wren.earmark")
    assert (kept("a.earmark"), kept("wren.earmark")) == ([("dawn.wav", 3.2)], [("dawn.wav", 1.0)])


def test_labels_for_other_recordings_are_not_ignored_in_silence(earmark):
    Path("a.csv").write_text(f"{HEADER}\ndawn.wav,1,1.6,x\n")
    assert "marks none of the recordings" in earmark("enroll takes/1.wav --labels a.csv -o a.earmark").err
    assert "1.wav: is not in a.csv" in earmark("enroll dawn.wav takes/1.wav --labels a.csv -o a.earmark").err


def test_a_review_adds_what_was_confirmed_and_learns_from_what_was_rejected(earmark):
    save(Path("near.wav"), scene(16_000, [1.0], sound=lambda rate: trill(rate, pitch=1.01)))
    rows = [
        "dawn.wav,1,1.6,trill,confirmed",
        "dawn.wav,3.2,3.8,trill,unreviewed",
        "near.wav,1,1.6,trill,rejected",
    ]
    Path("reviewed.csv").write_text("\n".join([f"{HEADER},verdict", *rows]))
    assert earmark("enroll trill.earmark --labels reviewed.csv -o better.earmark").status == 0
    better = package.Detector.load("better.earmark")
    assert kept("better.earmark") == [*kept("trill.earmark"), ("dawn.wav", 1.0)]
    assert (better.name, [(each.source, each.onset) for each in better.negatives]) == (
        "trill",
        [("near.wav", 1)],
    )


@pytest.mark.parametrize(
    ("line", "rows"),
    [
        ("trill.earmark -o better.earmark", ["bell,confirmed", "trill,unreviewed"]),
        ("trill.earmark -o better.earmark", ["bell,rejected"]),
        ("-o new/trill.earmark", ["bell,confirmed", "trill,unreviewed"]),
    ],
)
def test_a_review_of_another_sound_teaches_a_detector_nothing(earmark, line, rows):
    Path("reviewed.csv").write_text(
        "\n".join([f"{HEADER},verdict", *(f"dawn.wav,1,1.6,{row}" for row in rows)])
    )
    done = earmark(f"enroll {line} --labels reviewed.csv")
    assert done.status == 1
    assert "no event of 'trill' in it has been confirmed or rejected" in done.err


def test_a_detector_learns_marks_of_another_name_only_when_told_to(earmark):
    Path("a.csv").write_text("file,onset,offset,Art\ndawn.wav,1,1.6,WOTH\n")
    line = "enroll trill.earmark --labels a.csv --label-column Art -o better.earmark"
    assert "has no label 'trill'" in earmark(line).err
    assert earmark(line, "--label", "woth").status == 0
    assert kept("better.earmark")[-1] == ("dawn.wav", 1.0)


def test_a_review_of_two_versions_teaches_each_its_own_rows(earmark):
    Path("trill.earmark").rename("better.earmark")
    rows = ["dawn.wav,1,1.6,trill,confirmed", "dawn.wav,3.2,3.8,better,confirmed"]
    Path("reviewed.csv").write_text("\n".join([f"{HEADER},verdict", *rows]))
    assert earmark("enroll better.earmark --labels reviewed.csv -o best.earmark").status == 0
    assert kept("best.earmark")[3:] == [("dawn.wav", 3.2)]
