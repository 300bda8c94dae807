import errno
import json
import math
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from pipeline.training import toy
from safetensors.torch import load_file

from earmark.errors import EarmarkError
from earmark.pipeline.training import hardware, loop
from earmark.pipeline.training.loop import Optimiser

ON_THE_CPU = os.environ | {"CUDA_VISIBLE_DEVICES": ""}
pytestmark = pytest.mark.skipif(torch.cuda.is_available(), reason="results repeat to the bit only on a CPU")


def assert_same_weights(first, second):
    torch.testing.assert_close(first.state_dict(), second.state_dict(), rtol=0, atol=0)


def test_the_rate_rises_to_its_peak_and_ends_at_the_final_rate():
    optimiser = Optimiser(learning_rate=0.01, final_learning_rate=0.0001, warm_up=0.2)
    rates = [optimiser.rate_at(step, 11) for step in range(11)]
    assert rates[:3] == pytest.approx([0.01 / 3, 0.02 / 3, 0.01])
    assert (rates[6], rates[10]) == pytest.approx((0.00505, 0.0001))


def test_muon_steps_as_far_along_a_weak_direction_as_along_a_strong_one():
    weight = torch.zeros(16, 16, requires_grad=True)
    weight.grad = torch.diag(torch.logspace(0, -1.5, 16))
    _, muon = Optimiser(muon=True).build([weight, torch.zeros(3, requires_grad=True)])
    muon.param_groups[0]["lr"] = 1
    muon.step()
    assert (-weight.diag() / 0.8).tolist() == pytest.approx([1] * 16, abs=0.35)


def test_the_loss_falls(tmp_path):
    _, curves = toy.train(tmp_path, model=toy.Regression(noisy=False), steps=100)
    assert curves[-1]["loss"] < curves[0]["loss"] / 20


def test_a_seed_repeats_to_the_bit_and_another_differs(tmp_path):
    runs = [toy.train(tmp_path / str(run), seed=seed) for run, seed in enumerate([0, 0, 1])]
    assert_same_weights(runs[0][0], runs[1][0])
    assert runs[0][1] == runs[1][1] != runs[2][1]


def test_training_resumed_after_kill_9_ends_as_if_unbroken(tmp_path):
    killed = subprocess.run([sys.executable, toy.__file__, "train_until_killed", tmp_path], env=ON_THE_CPU)
    assert killed.returncode == -signal.SIGKILL
    drawn, logged = [], []
    resumed, curves = toy.train(
        tmp_path, lambda step: drawn.append(step) or toy.noise(step), log=lambda _, step: logged.append(step)
    )
    unbroken, expected = toy.train(tmp_path / "unbroken")
    assert drawn == [7, 8, 9, 10, 11]
    assert logged == list(range(1, 13))
    assert curves == expected
    assert_same_weights(resumed, unbroken)


def test_finished_training_is_not_repeated(tmp_path):
    first, curves = toy.train(tmp_path)
    again, kept = toy.train(tmp_path, lambda step: pytest.fail("trained again"))
    assert kept == curves
    assert_same_weights(first, again)


def test_a_full_disk_is_a_clear_error_that_keeps_the_last_checkpoint(tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", 0)
    write, written = Path.write_bytes, []

    def fill_up(path, data):
        written.append(write(path, data if len(written) < 5 else data[:100]))
        if len(written) > 5:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with (
        monkeypatch.context() as disk,
        pytest.raises(EarmarkError, match=r"last\.safetensors.*No space left"),
    ):
        disk.setattr(Path, "write_bytes", fill_up)
        toy.train(tmp_path)
    drawn = []
    resumed, _ = toy.train(tmp_path, lambda step: drawn.append(step) or toy.noise(step))
    assert drawn[0] == 5
    assert_same_weights(resumed, toy.train(tmp_path / "unbroken")[0])


def test_a_damaged_checkpoint_is_named(tmp_path):
    toy.train(tmp_path)
    os.truncate(tmp_path / "toy" / "last.safetensors", 200)
    with pytest.raises(EarmarkError, match=r"last\.safetensors: a damaged checkpoint"):
        toy.train(tmp_path)


@pytest.mark.parametrize("poison", [math.nan, math.inf])
def test_a_loss_that_is_not_finite_stops_training_and_is_never_kept(tmp_path, monkeypatch, poison):
    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", 0)
    with pytest.raises(EarmarkError, match="not finite by step 6"):
        toy.train(tmp_path, lambda step: toy.noise(step) * (poison if step == 4 else 1), steps=100)
    kept = load_file(tmp_path / "toy" / "last.safetensors")
    assert all(tensor.isfinite().all() for tensor in kept.values())


def test_validation_runs_in_evaluation_mode_and_does_not_change_training(tmp_path):
    model = toy.Regression()

    def validate():
        return {"check": float(model(toy.noise(0))["loss"]), "training": model.training}

    _, curves = toy.train(tmp_path, model=model, validate=validate, validations=3)
    assert [(row["step"], row["training"]) for row in curves if "check" in row] == [(4, 0), (8, 0), (12, 0)]
    assert_same_weights(model, toy.train(tmp_path / "unwatched")[0])


def test_a_frozen_part_keeps_its_weights_and_its_statistics(tmp_path):
    model = toy.Regression()
    model.network[1].requires_grad_(False)
    toy.train(tmp_path, model=model)
    assert_same_weights(model.network[1], torch.nn.BatchNorm2d(16))


@pytest.mark.parametrize(("native", "expected"), [(True, torch.bfloat16), (False, torch.float32)])
def test_a_cpu_computes_in_bfloat16_only_if_it_has_the_instructions(monkeypatch, native, expected):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"avx512_bf16": native})
    with hardware.mixed_precision():
        assert (torch.eye(2) @ torch.eye(2)).dtype == expected


def test_two_processes_cover_the_data_and_learn_as_one_does(tmp_path, tiny_corpus):
    one, two = tmp_path / "one", tmp_path / "two"
    toy.train_on_shares(one, tiny_corpus)
    torchrun = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2", "--local-addr=127.0.0.1"]
    torchrun += ["--rdzv-backend=c10d", "--rdzv-endpoint=127.0.0.1:0"]
    subprocess.run([*torchrun, toy.__file__, "train_on_shares", two, tiny_corpus], env=ON_THE_CPU, check=True)

    alone, first, second = (
        json.loads(path.read_text()) for path in (one / "0.json", *sorted(two.glob("*.json")))
    )
    together = [sorted(a + b) for a, b in zip(first["drawn"], second["drawn"], strict=True)]
    assert together == [sorted(step) for step in alone["drawn"]]
    assert (first["logged"], second["logged"]) == (alone["logged"], [])
    assert [path.name for path in (two / "toy").iterdir()] == ["last.safetensors"]
    assert first["curves"][-1]["loss"] == pytest.approx(alone["curves"][-1]["loss"], rel=0.02)
    torch.testing.assert_close(load_file(two / "0.weights"), load_file(two / "1.weights"), rtol=0, atol=0)
    torch.testing.assert_close(load_file(two / "0.weights"), load_file(one / "0.weights"), rtol=0, atol=0.01)
