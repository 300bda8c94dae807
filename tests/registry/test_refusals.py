"""Models that the gate must refuse, run on its real tasks against the packaged one."""

from dataclasses import replace

import pytest

from earmark.benchmark import results
from earmark.corpora.corpus import Corpus
from earmark.registry import gate, trials
from earmark.registry.limits import Limits
from earmark.runtime.model import SHIPPED

LIMITS = Limits(episodes=20, recordings=16, min_speed=0)


@pytest.fixture(scope="module")
def corpus(tiny_corpus):
    return Corpus(tiny_corpus)


@pytest.fixture(scope="module")
def good(corpus):
    return trials.trial(SHIPPED, corpus, LIMITS)


@pytest.fixture(scope="module")
def undertrained(corpus, packaged):
    return trials.trial(packaged.model, corpus, LIMITS)


def compared(champion, challenger):
    return {check.name: check for check in gate.compare(champion, challenger, LIMITS)}


def test_the_packaged_model_passes_against_itself(good):
    assert all(check.passed for check in [*compared(good, good).values(), *gate.alone(good, good, LIMITS)])


def test_an_undertrained_embedding_is_refused(good, undertrained):
    checks = compared(good, undertrained)
    assert checks["Detection AP"].result == checks["Detection F1"].result == "fail"


@pytest.mark.parametrize(("odds", "check"), [(1e-4, "Detection F1"), (100, "False alarms")])
def test_scores_that_are_shifted_but_ranked_the_same_are_refused(good, corpus, monkeypatch, odds, check):
    scan = results.scan

    def shifted(*arguments, **options):
        for event in scan(*arguments, **options):
            yield replace(event, score=odds * event.score / (odds * event.score + 1 - event.score))

    monkeypatch.setattr(results, "scan", shifted)
    checks = compared(good, trials.trial(SHIPPED, corpus, LIMITS))
    assert checks["Detection AP"].detail.startswith("+0.000 ± 0.000")
    assert checks[check].result == "fail"


def test_a_model_that_is_worse_on_words_alone_is_refused_despite_a_better_mean(good, undertrained):
    """Each of the two is the packaged model on some sounds, and the undertrained one on the rest."""
    champion = replace(good, detection={**undertrained.detection, "words": good.detection["words"]})
    challenger = replace(good, detection={**good.detection, "words": undertrained.detection["words"]})
    checks = compared(champion, challenger)
    assert float(checks["Detection F1"].challenger) > float(checks["Detection F1"].champion)
    assert checks["Words"].result == "fail"
    assert "fail" not in {checks[name].result for name in ("Detection F1", "Kinds", "Brief calls", "Tunes")}
