from collections import Counter

import numpy as np
import pytest

from earmark.listening.audio.mel import RATE
from earmark.pipeline.corpora.corpus import Corpus
from earmark.pipeline.evaluation import generated
from earmark.pipeline.evaluation.detection import CONDITIONS, scenes
from earmark.pipeline.evaluation.soundscapes import ClassSample, loudest_part
from earmark.pipeline.evaluation.trials import episodes


@pytest.fixture(scope="module")
def sample(tiny_corpus):
    return ClassSample(Corpus(tiny_corpus).clips("validation"))


@pytest.fixture(params=["calls", "words", "tunes", "kinds"])
def family(request, sample):
    return getattr(generated, request.param, sample.family)


def tasks(family, count):
    return [task for scene in scenes("sound", family, None, count) for task in scene]


def test_an_episode_has_one_validation_class_a_row_and_no_clip_twice(sample, tiny_corpus):
    (episode,) = episodes(sample, 1)
    names = [{sample.clips.classes[sample.clips.labels(clip)[0]] for clip in row} for row in episode]
    assert sorted(name for (name,) in names) == sorted(Corpus(tiny_corpus).classes("validation"))
    assert len(set(episode.flat)) == episode.size == 30


def test_every_model_meets_the_same_tasks(family):
    few, more = tasks(family, 3), tasks(family, 5)
    assert (len(few), len(more)) == (3, 5)
    assert np.array_equal(few[2].search[1].audio, more[2].search[1].audio)
    assert few[2].support[0].examples == more[2].support[0].examples
    assert more[0].search[0].events != more[4].search[0].events


def test_the_conditions_take_turns_even_with_few_classes(tiny_corpus):
    sample = ClassSample(Corpus(tiny_corpus).clips("validation"))
    sample.members = dict(list(sample.members.items())[:3])
    assert Counter((task.marked, task.shots) for task in tasks(sample.family, 8)) == dict.fromkeys(
        CONDITIONS, 2
    )


def test_events_lie_where_the_truth_says(family):
    for recording in tasks(family, 1)[0].search:
        assert set(Counter(event.label for event in recording.events).values()) == {5}
        for event in recording.events:
            start, end = round(event.onset * RATE), round(event.offset * RATE)
            assert recording.audio[start:end].std() > 1.2 * recording.audio[start - RATE // 20 : start].std()


def test_no_clip_of_a_small_class_is_in_both_recordings(tiny_corpus):
    sample = ClassSample(Corpus(tiny_corpus).clips("validation"))
    sample.members = {name: clips[:7] for name, clips in sample.members.items()}
    for takes in sample.family(4, 10, np.random.default_rng(0)):
        first, second = ({take.tobytes() for take in half} for half in (takes[:5], takes[5:]))
        assert (len(first), len(second), len(first | second)) == (5, 2, 7)


def test_the_loudest_part_is_cut_free_of_padding():
    clip = np.zeros(5 * RATE, np.float32)
    clip[:800], clip[3 * RATE : 3 * RATE + 8000] = 0.05, 0.5
    part = loudest_part(clip)
    assert part.max() == 0.5
    assert len(part) == pytest.approx(8000, abs=160)


@pytest.mark.parametrize("length", [1, 400, 3 * RATE])
def test_a_silent_or_tiny_clip_still_gives_a_part(length):
    assert len(loudest_part(np.zeros(length, np.float32))) == min(length, 2 * RATE)
