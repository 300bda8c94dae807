from dataclasses import replace

import numpy as np
import pytest

from earmark.listening.detection.enrol import enroll
from earmark.listening.detection.live import LiveSearch
from earmark.listening.detection.rescoring import embed
from earmark.listening.detection.search import matches
from earmark.listening.labels.event import Event
from earmark.listening.runtime.model import Model
from fixtures.sounds import BELL, RATE, scene, tune


@pytest.fixture(scope="module")
def weighted():
    """A matcher for half a tune that leans on the semantic embedding, whatever its rescorer chose."""
    marks = [Event("", at, at + 0.88, "bell") for at in (1, 3, 5)]
    taught = scene(7, [(mark.onset, tune(BELL[:4])) for mark in marks])
    matcher = enroll([taught], labels=marks, rate=RATE).matcher
    prototype = embed(Model.load(), taught[RATE : RATE + 14_080], np.ones(64, bool))
    return lambda weight, sign=1: replace(
        matcher, rescoring=replace(matcher.rescoring, weight=weight, prototype=sign * prototype)
    )


AUDIO = scene(40, [(at, tune(BELL[:4])) for at in (0, 9.5, 19, 39.1)], seed=3)


def log_odds(matcher):
    scores = np.array([match.score for match in matches([matcher], [AUDIO[None]])])
    return np.log(scores / (1 - scores))


def test_an_event_like_the_examples_gains_and_one_unlike_them_loses(weighted):
    plain = log_odds(weighted(0))
    events = plain.argsort()[-4:]
    assert (log_odds(weighted(3))[events] > plain[events] + 1).all()
    assert (log_odds(weighted(3, sign=-1))[events] < plain[events] - 2).all()


def test_rescored_matches_do_not_depend_on_how_the_audio_is_cut(weighted):
    matcher = weighted(3)
    live = LiveSearch([matcher], RATE, 0.5)
    cut = [match for chunk in np.array_split(AUDIO[None], 311, axis=1) for match in live.feed(chunk)]
    whole = [match.score for match in matches([matcher], [AUDIO[None]])]
    assert [match.score for match in cut + live.close()] == pytest.approx(whole, abs=1e-3)
