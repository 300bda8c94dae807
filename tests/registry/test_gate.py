import numpy as np
import pytest

from earmark.registry.gate import Limits, Trial, compare, no_worse

EASY_AND_HARD = np.tile([0.2, 0.9], 20)


def test_pairing_shows_a_loss_far_smaller_than_the_spread_between_tasks():
    check = no_worse("AP", EASY_AND_HARD, EASY_AND_HARD - 0.01, tolerance=0.03)
    assert not check.passed
    assert "-0.010 ± 0.000 over 40 paired tasks: worse beyond noise" in check.detail


def test_a_loss_within_noise_passes():
    wobble = np.tile([0.02, 0.02, -0.022, -0.022], 10)
    check = no_worse("AP", EASY_AND_HARD, EASY_AND_HARD + wobble, tolerance=0.03)
    assert check.passed
    assert check.detail.endswith("no worse")


def test_noise_too_wide_to_rule_out_a_loss_fails_even_with_a_higher_mean():
    check = no_worse("AP", np.array([0.5, 0.5, 0.5]), np.array([0.9, 0.6, 0.2]), tolerance=0.03)
    assert not check.passed
    assert "too noisy" in check.detail


@pytest.mark.parametrize(
    ("change", "failed"),
    [
        ({}, []),
        ({"accuracy": EASY_AND_HARD - 0.1}, ["Classification accuracy"]),
        ({"average_precision": EASY_AND_HARD - 0.1}, ["Detection AP"]),
        ({"megabytes": 15.1}, ["Size"]),
        ({"speed": 99}, ["Speed"]),
    ],
)
def test_each_check_fails_alone(change, failed):
    same = {"accuracy": EASY_AND_HARD, "average_precision": EASY_AND_HARD, "speed": 100, "megabytes": 15}
    checks = compare(Trial(**same), Trial(**same | change), Limits())
    assert [check.name for check in checks if not check.passed] == failed
