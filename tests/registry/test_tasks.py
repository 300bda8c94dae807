import numpy as np
import pytest

from earmark.audio.mel import RATE
from earmark.corpora.corpus import Corpus
from earmark.registry.tasks import Validation, loudest_part


@pytest.fixture(scope="module")
def validation(tiny_corpus):
    return Validation(Corpus(tiny_corpus))


def test_an_episode_has_one_validation_class_a_row_and_no_clip_twice(validation, tiny_corpus):
    (episode,) = validation.episodes(1)
    names = [{validation.clips.classes[validation.clips.labels(clip)[0]] for clip in row} for row in episode]
    assert sorted(name for (name,) in names) == sorted(Corpus(tiny_corpus).classes("validation"))
    assert len(set(episode.flat)) == episode.size == 30


def test_every_model_meets_the_same_tasks(validation, tiny_corpus):
    again = Validation(Corpus(tiny_corpus))
    assert np.array_equal(list(validation.episodes(3)), list(again.episodes(3)))
    assert np.array_equal(validation.detection_task(3).recording, again.detection_task(3).recording)
    assert validation.detection_task(3).truth != validation.detection_task(5).truth


@pytest.mark.parametrize("number", [0, 1])
def test_events_lie_where_the_truth_says(validation, number):
    task = validation.detection_task(number)
    places = [*zip(task.examples, task.marks, strict=True), *((task.recording, e) for e in task.truth)]
    assert len(places) == 7
    for samples, event in places:
        power = np.mean(samples[round(event.onset * RATE) : round(event.offset * RATE)] ** 2)
        assert 10 * np.log10(power) == pytest.approx(-29.6, abs=1.5)  # -30 dB over a background of -40


def test_the_loudest_part_is_cut_free_of_padding():
    clip = np.zeros(5 * RATE, np.float32)
    clip[:800], clip[3 * RATE : 3 * RATE + 8000] = 0.05, 0.5
    part = loudest_part(clip)
    assert part.max() == 0.5
    assert len(part) == pytest.approx(8000, abs=160)


@pytest.mark.parametrize("length", [1, 400, 3 * RATE])
def test_a_silent_or_tiny_clip_still_gives_a_part(length):
    assert len(loudest_part(np.zeros(length, np.float32))) == min(length, 2 * RATE)
