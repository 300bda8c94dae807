from collections import Counter
from math import isnan

import pytest

import earmark
from earmark import EarmarkError, EarmarkWarning, Event
from earmark.cli import main
from earmark.listening.labels.write import Format, event_lines
from earmark.listening.review.sample import sample

SCORES = [0.55] * 900 + [0.95] * 100
EVENTS = [Event("a.wav", at, at + 0.5, "wren", score) for at, score in enumerate(SCORES)]


def test_a_sample_is_spread_over_labels_and_scores_and_stands_for_all():
    events = EVENTS + [Event("b.wav", at, at + 1, "owl", 0.7) for at in range(30)]
    drawn = sample(events, 40)
    assert Counter(event.score for event in drawn) == {0.55: 16, 0.95: 4, 0.7: 20}  # 900 x 0.55 to 100 x 0.95
    assert sum(drawn.values()) == pytest.approx(1030)
    assert list(sample(events, 80))[:40] == list(drawn)
    assert set(sample(events, 5000).values()) == {1}


def test_a_sample_that_cannot_reach_every_band_says_so():
    with pytest.warns(EarmarkWarning, match="2 would reach all"):
        sample(EVENTS, 1)


@pytest.fixture
def reviewed(tmp_path):
    """Only the high scores are right."""
    rows = [
        f"a.wav,{event.onset},{event.offset},wren,{weight},{'confirmed' if event.score > 0.9 else 'rejected'}"
        for event, weight in sample(EVENTS, 20).items()
    ]
    (tmp_path / "reviewed.csv").write_text(
        "\n".join(["file,onset,offset,label,sample_weight,verdict", *rows])
    )
    return tmp_path / "reviewed.csv"


def test_a_sample_gives_the_precision_of_the_whole_and_no_recall(reviewed, tmp_path, capsys):
    (found := tmp_path / "found.csv").write_text("".join(event_lines(EVENTS, Format.CSV)))
    assert main(["score", str(found), str(reviewed)]) == 0
    assert capsys.readouterr().out.splitlines()[1] == "wren,4,20,4,0.1000,,,"
    with pytest.warns(EarmarkWarning, match="not recall"):
        scores = earmark.score(EVENTS, reviewed, threshold=0.9)["(all)"]
    assert (scores.precision, isnan(scores.recall)) == (1, True)


def test_a_review_left_unfinished_gives_no_recall(tmp_path):
    (path := tmp_path / "reviewed.csv").write_text(
        "file,onset,offset,label,verdict\na.wav,0,.5,wren,confirmed\na.wav,1,1.5,wren,rejected\na.wav,2,2.5,wren,"
    )
    with pytest.warns(EarmarkWarning, match="not recall"):
        scores = earmark.score(EVENTS, path)["wren"]
    assert (scores.detections, scores.precision, isnan(scores.f1)) == (2, 0.5, True)


def test_a_sample_is_not_counted_as_a_survey(reviewed):
    with pytest.raises(EarmarkError, match="is a sample"):
        earmark.summarize(reviewed)
