import numpy as np
import pytest

from earmark.listening.benchmark.results import TaskResult, score_task
from earmark.listening.benchmark.summary import differences, summarise
from earmark.listening.benchmark.tasks import DetectionTask, Excerpt, LabelledRecording, build_tasks
from earmark.listening.labels.event import Event


def event(onset, label="a", score=None, seconds=1.0):
    return Event("", onset, onset + seconds, label, score)


def recording(onsets, others=(), uncertain=(), seconds=100):
    events = [*map(event, onsets), *(event(onset, "b") for onset in others)]
    return LabelledRecording(np.zeros(1), 16_000, seconds, events, [*map(event, uncertain)])


def build(recordings, shots, marked=True, count=50):
    return build_tasks(
        recordings, "A", shots=shots, marked=marked, count=count, random=np.random.default_rng(0)
    )


def onsets(task):
    return [example.onset for excerpt in task.support for example in excerpt.examples]


def test_examples_are_consecutive_and_exactly_the_other_events_are_searched():
    only = recording(range(0, 36, 3), others=[1.5])
    tasks = build([only], 5)
    assert sorted(map(onsets, tasks)) == [list(range(first, first + 15, 3)) for first in range(0, 24, 3)]
    for task in tasks:
        searched = [each.onset for each in task.searched(only, only.events) if each.label == "a"]
        assert sorted(searched + onsets(task)) == list(range(0, 36, 3))


def test_the_first_tasks_share_no_example():
    examples = [onset for task in build([recording(range(0, 90, 3))], 5, count=5) for onset in onsets(task)]
    assert len(set(examples)) == 25


def test_examples_come_from_several_recordings_when_each_holds_one():
    (task,) = build([recording([2], seconds=5) for _ in range(8)], 3, count=1)
    assert [(excerpt.start, excerpt.end) for excerpt in task.support] == [(0, 5)] * 3
    assert task.seconds == 25


def test_no_task_leaves_fewer_than_five_events_to_find():
    assert not build([recording(range(0, 27, 3))], 5)
    assert len(build([recording(range(0, 30, 3))], 5)) == 6


def test_an_unmarked_example_stops_short_of_other_sounds_and_a_marked_one_keeps_them():
    only = recording([10, 40, 50, 60, 70, 80], others=[11.4])
    marked, unmarked = (
        next(task for task in build([only], 1, marked) if onsets(task) == [10]) for marked in (True, False)
    )
    assert (marked.support[0].start, marked.support[0].end) == (0, 21)
    assert (unmarked.support[0].start, unmarked.support[0].end) == (9, 11.2)


def test_a_worked_score():
    only = recording([1, 20, 30, 40, 50], others=[60], uncertain=[70], seconds=370)
    task = DetectionTask("a", True, [Excerpt(only, 0, 10, only.events[:1])], [only])
    given, forgiven = [event(1, score=1), event(5, score=1)], event(70, score=0.95)
    found = [event(20, score=0.9), event(60, score=0.8), event(30, score=0.7), event(40, score=0.2)]
    result = score_task(task, [[*given, forgiven, *found]])
    assert (result.events, result.shots) == (4, 1)
    assert result.ap == pytest.approx((1 + 2 / 3 + 3 / 4) / 4)
    assert result.f1 == pytest.approx(2 * 2 / (3 + 4))
    assert result.false_alarms_per_hour == pytest.approx(10)  # one in six minutes


def test_a_detection_is_never_matched_to_another_recordings_event():
    first, second = recording([5]), recording([])
    assert score_task(DetectionTask("a", True, [], [first, second]), [[], [event(5, score=1)]]).f1 == 0


def test_paired_differences_show_a_loss_far_smaller_than_the_spread_between_tasks():
    before, after = (
        [TaskResult("a", True, 5, 9, ap - loss, 0, 0) for ap in [0.2, 0.9] * 3] for loss in (0, 0.01)
    )
    assert summarise(before)["ap_interval"] == pytest.approx(0.402, abs=1e-3)
    paired = summarise(differences(before, after))
    assert (paired["ap"], paired["ap_interval"]) == pytest.approx((-0.01, 0))
    assert summarise(before[:4])["ap_interval"] is None
