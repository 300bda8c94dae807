"""The rules, on made-up results."""

from dataclasses import replace

import numpy as np
import pytest

from earmark.listening.benchmark.results import TaskResult
from earmark.pipeline.evaluation.detection import CONDITIONS
from earmark.pipeline.evaluation.trials import Trial
from earmark.pipeline.gate.limits import Limits
from earmark.pipeline.gate.rules import alone, compare, no_worse
from earmark.pipeline.gate.verdict import GateVerdict

EASY_AND_HARD = np.tile([0.4, 0.8], 20)


def trial(change=lambda result: {}, **others):
    def results(sound):
        for number, score in enumerate(EASY_AND_HARD):
            result = TaskResult(sound, *CONDITIONS[number // 2 % 4], 5, score, score, 100)
            yield replace(result, **change(result))

    detection = {sound: list(results(sound)) for sound in ("kinds", "words", "tunes")}
    return Trial(
        detection, **{"accuracy": [*EASY_AND_HARD], "ways": 5, "speed": 100, "megabytes": 25} | others
    )


def unmet(challenger, champion=None):
    champion = champion or trial()
    checks = compare(champion, challenger, Limits()) + alone(challenger, champion, Limits())
    return {check.name: check.result for check in checks if not check.passed}


def test_pairing_shows_a_loss_far_smaller_than_the_spread_between_tasks():
    check = no_worse("AP", EASY_AND_HARD, EASY_AND_HARD - 0.01, tolerance=0.03)
    assert check.result == "fail"
    assert "-0.010 ± 0.000 over 40 paired tasks: worse beyond noise" in check.detail


def test_a_loss_within_noise_passes():
    wobble = np.tile([0.02, 0.02, -0.022, -0.022], 10)
    check = no_worse("AP", EASY_AND_HARD, EASY_AND_HARD + wobble, tolerance=0.03)
    assert check.passed
    assert check.detail.endswith("no worse")


@pytest.mark.parametrize(("scores", "why"), [([0.9, 0.6, 0.2] * 2, "too noisy"), ([0.9] * 4, "too few")])
def test_a_higher_mean_that_cannot_rule_out_a_loss_is_not_judged(scores, why):
    check = no_worse("AP", [0.5] * len(scores), scores, tolerance=0.03)
    assert (check.passed, check.result) == (False, "not judged")
    assert why in check.detail and "worse" not in check.detail


@pytest.mark.parametrize(
    ("challenger", "failed"),
    [
        (trial(), []),
        (trial(accuracy=[*EASY_AND_HARD - 0.1]), ["Classification accuracy"]),
        (trial(lambda result: {"ap": result.ap - 0.02}), ["Detection AP"]),
        (trial(lambda result: {"f1": result.f1 - 0.02}), ["Detection F1"]),
        (trial(megabytes=25.1), ["Size"]),
        (trial(speed=99), ["Speed"]),
    ],
)
def test_each_check_fails_alone(challenger, failed):
    assert unmet(challenger) == dict.fromkeys(failed, "fail")


@pytest.mark.parametrize("metric", ["ap", "f1"])
@pytest.mark.parametrize(
    ("group", "holds"),
    [
        ("Words", lambda result: result.label == "words"),
        ("Unmarked, 1 shot", lambda result: (result.marked, result.shots) == (False, 1)),
    ],
)
def test_no_group_gets_worse_behind_a_better_mean(metric, group, holds):
    challenger = trial(lambda each: {metric: getattr(each, metric) + (-0.1 if holds(each) else 0.15)})
    assert unmet(challenger) == {group: "fail"}


def test_more_false_alarms_need_a_better_f1():
    assert not unmet(trial(lambda result: {"false_alarms_per_hour": 120}))
    assert unmet(trial(lambda result: {"false_alarms_per_hour": 130}))["False alarms"] == "fail"
    assert not unmet(trial(lambda result: {"false_alarms_per_hour": 130, "f1": result.f1 + 0.1}))


@pytest.mark.parametrize("weak", [trial(lambda result: {"ap": 0.33}), trial(accuracy=[0.28] * 40)])
def test_a_model_near_chance_fails_though_it_matches_the_champion(weak):
    assert unmet(weak, champion=weak) == {"Above chance": "fail"}


def test_a_verdict_stored_by_the_first_release_still_opens():
    stored = (
        '{"name":"earmark","version":"2","champion":"1","outcome":"refused","corpus":"demo","corpus_hash":"a",'
        '"limits":{"episodes":100,"recordings":20,"tolerance":0.03,"max_megabytes":15.0,"min_speed":100.0},'
        '"checks":[{"name":"Size","passed":false,"champion":"3 MB","challenger":"16 MB","detail":""}]}'
    )
    verdict = GateVerdict.model_validate_json(stored)
    assert verdict.summary == "earmark version 2 does not replace version 1. It fails on: Size."
    assert verdict.limits.max_megabytes == 15
