import random
from dataclasses import replace
from functools import cache

import pytest

from earmark.cli import main
from earmark.errors import EarmarkError, EarmarkWarning
from earmark.listening.labels.compare import score
from earmark.listening.labels.event import Event
from earmark.listening.labels.marks import marks_for
from earmark.listening.labels.matching import iou, maximum_matching, ranked_matching
from earmark.listening.labels.read import read_labels
from earmark.listening.labels.scoring import Scores, score_events


def events(*spans, file="a.wav", label="wren"):
    return [Event(file, span[0], span[1], label, *span[2:]) for span in spans]


def scattered(chance):
    onsets = [chance.uniform(0, 4) for _ in range(chance.randint(0, 8))]
    return events(*((at, at + chance.choice([0, 0.5, 1, 1, 3]), round(chance.random(), 1)) for at in onsets))


def test_worked_example():
    truth = events((0, 1), (2, 3), (4, 5), (6, 7))
    found = events((0, 1, 0.9), (0.1, 1, 0.8), (2.4, 3.4, 0.7), (4.8, 5.8, 0.6), (6, 7, 0.2))
    scores = score_events(found, truth, threshold=0.5)
    assert scores == Scores(4, 4, 2, 0.5, 0.5, 0.5, pytest.approx((1 + 2 / 3 + 3 / 5) / 4))


def test_a_class_that_is_absent_throughout_does_not_take_anothers_events(tmp_path):
    (truth := tmp_path / "truth.csv").write_text("file,start,end,wren,owl\na.wav,6,7,0,1\n")
    scores = score(events((6, 7, 0.9)), truth)
    assert (scores["wren"].detections, scores["owl"].references, scores["(all)"].hits) == (1, 1, 0)


@pytest.mark.parametrize(("column", "label"), [("Espèce", "song"), ("Comments", "")])
def test_species_under_another_heading_do_not_pool(tmp_path, column, label):
    rows = f"file,start,end,label,{column}\na.wav,2,3,{label},Wren\na.wav,6,7,{label},owl\n"
    (truth := tmp_path / "truth.csv").write_text(rows)
    (tmp_path / "a.wav").touch()
    found = events((2, 3, 0.9), (6, 7, 0.9))
    with pytest.raises(EarmarkError, match=f"only some rows have 'wren' under '{column}'"):
        score(found, truth)
    with pytest.raises(EarmarkError, match=f"only some rows have 'wren' under '{column}'"):
        marks_for(read_labels(truth), [], None, ["wren"])
    assert [score(found, truth, label_column=name)["(all)"].hits for name in (column, "none")] == [1, 2]


def test_a_label_file_is_given_by_its_path():
    with pytest.raises(EarmarkError, match="by its path, not bytes"):
        read_labels(b"onset,offset")


def test_the_largest_pairing_beats_first_come_first_served():
    truth, found = events((0, 2), (1, 3)), events((0.4, 2.4, 0.9), (0, 1, 0.8))
    assert (maximum_matching(found, truth), ranked_matching(found, truth)) == ([True, True], [True, False])


def test_a_point_label_is_hit_by_a_detection_that_covers_it():
    assert maximum_matching(events((0, 1), (2, 3)), events((2.5, 2.5), (1.5, 1.5))) == [False, True]


@pytest.mark.parametrize("seed", range(60))
def test_matching_agrees_with_trying_every_pairing(seed):
    chance = random.Random(seed)
    found, truth, least = scattered(chance), scattered(chance), chance.choice([0, 0.3, 0.5])

    @cache
    def best(index, free):
        if index == len(found):
            return 0
        partners = [at for at in free if iou(found[index], truth[at]) > least]
        return max([best(index + 1, free), *(1 + best(index + 1, free - {at}) for at in partners)])

    most = best(0, frozenset(range(len(truth))))
    assert sum(maximum_matching(found, truth, least)) == most
    assert most / 2 <= sum(ranked_matching(found, truth, least)) <= most


@pytest.mark.parametrize("seed", range(30))
def test_the_order_of_rows_never_matters(seed):
    chance = random.Random(seed)
    tables = [scattered(chance) for _ in range(3)]
    assert score_events(*tables) == score_events(*(chance.sample(table, len(table)) for table in tables))


def test_labels_and_files_are_scored_apart():
    truth = events((0, 1)) + events((0, 1), label="owl") + events((5, 6), file="b.wav")
    found = events((0, 1, 0.9), (5, 6, 0.8), file="night/A.WAV", label="Wren")
    results = score(found, truth)
    assert {name: (s.references, s.detections, s.hits) for name, s in results.items()} == {
        "owl": (1, 0, 0),
        "wren": (2, 2, 1),
        "(all)": (3, 2, 1),
    }
    assert results["(all)"].average_precision == (0 + 0.5) / 2


def test_a_detector_of_another_name_needs_to_be_told_its_label():
    truth, found = events((0, 1), label="NOCA") + events((2, 3), label="WOTH"), events((0, 1, 0.9))
    with pytest.raises(EarmarkError, match="choose one of 'NOCA', 'WOTH'"):
        score(found, truth)
    assert score(found, truth, label="noca")["(all)"].f1 == 1
    with pytest.warns(EarmarkWarning, match="'NOCA' is taken to be 'wren'"):
        assert score(found, truth[:1])["(all)"].f1 == 1


def test_labels_of_other_recordings_are_not_scored_as_zero_in_silence():
    found = events((0, 1, 0.9)) + events((0, 1, 0.9), file="b.wav")
    with pytest.raises(EarmarkError, match=r"does not mention a\.wav or any other"):
        score(found, events((0, 1), file="c.wav"))
    with pytest.warns(EarmarkWarning, match="does not mention b.wav"):
        assert score(found, events((0, 1)))["wren"].precision == 0.5


def test_audacity_tracks_pair_with_recordings_by_their_names(tmp_path):
    for name, text in {"a.txt": "0\t1\t\n", "b.txt": "5\t6\t\n", "c.txt": "", "d.txt": "1\t2\t\n"}.items():
        (tmp_path / name).write_text(text)
    found = [
        replace(event, file=file) for event in events((0, 1, 0.9)) for file in ("a.wav", "b.wav", "c.wav")
    ]
    total = score(found, tmp_path)["(all)"]
    assert (total.references, total.detections, total.hits) == (3, 3, 1)


def test_the_dcase_rule_drops_shots_forgives_unknowns_and_takes_the_harmonic_mean(tmp_path, capsys):
    header = "Audiofilename,Starttime,Endtime"
    for subset, name in [("HB", "a"), ("PB", "b")]:
        rows = [f"{name}.wav,{at},{at + 1},POS" for at in range(0, 14, 2)] + [f"{name}.wav,20,21,UNK"]
        (tmp_path / "truth" / subset).mkdir(parents=True)
        (tmp_path / "truth" / subset / f"{name}.csv").write_text("\n".join([header + ",Q", *rows]))
    found = ["a.wav,10,11", "a.wav,12,13", "a.wav,20,21", "b.wav,10,11", "b.wav,20,21", "b.wav,20.1,21"]
    (tmp_path / "found.csv").write_text("\n".join([header, *found]))
    assert main(["score", str(tmp_path / "found.csv"), str(tmp_path / "truth"), "--dcase"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "subset,references,detections,hits,precision,recall,f1,ap",
        "HB,2,2,2,1.0000,1.0000,1.0000,",
        "PB,2,2,1,0.5000,0.5000,0.5000,",
        "(all),4,4,3,0.6667,0.6667,0.6667,",
    ]


def test_detections_are_never_their_own_truth(tmp_path):
    (tmp_path / "truth.csv").write_text("file,onset,offset,label\na.wav,0,3,wren\n")
    (found := tmp_path / "found.csv").write_text("file,onset,offset,label,score\na.wav,6,9,wren,0.9\n")
    for truth in (tmp_path, [found, tmp_path / "truth.csv"]):
        total = score(found, truth)["(all)"]
        assert (total.references, total.hits) == (1, 0)
    with pytest.raises(EarmarkError, match="cannot also be the truth"):
        score(found, found)
    (tmp_path / "earlier.csv").write_text(found.read_text())
    with pytest.raises(EarmarkError, match=r"earlier\.csv: has scores, as detections do"):
        score(found, tmp_path)


def test_a_threshold_needs_scores():
    with pytest.raises(EarmarkError, match="lacks the scores"):
        score(events((0, 1)), events((0, 1)), threshold=0.5)


def test_accents_encoded_two_ways_are_one_label():
    truth = events((0, 1), label="M\xe9sange") + events((2, 3), label="owl")
    assert score(events((0, 1, 0.9), label="me\u0301sange"), truth)["M\xe9sange"].hits == 1


@pytest.mark.parametrize(("given", "kind"), [(b"a.csv", "bytes"), ([(0, 1)], "tuple"), (None, "NoneType")])
def test_what_is_neither_a_file_nor_events_is_refused(given, kind):
    for sides in [(given, events((0, 1))), (events((0, 1)), given)]:
        with pytest.raises(EarmarkError, match=f"not {kind}"):
            score(*sides)


def test_generators_of_events_are_scored():
    assert score(iter(events((0, 1, 0.9))), iter(events((0, 1))))["wren"].hits == 1


def test_the_command_takes_a_label_column_and_writes_tabs_to_a_tsv(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "truth.csv").write_text("onset,offset,Art\n0,3,wren\n6,9,owl\n")
    (tmp_path / "found.csv").write_text("file,onset,offset,label\na.wav,6,9,wren\n")
    assert main(["score", "found.csv", "truth.csv", "--label-column", "art", "-o", "scores.tsv"]) == 0
    assert "\n(all)\t2\t1\t0\t" in (tmp_path / "scores.tsv").read_text()
