"""How many threads torch gets, on a made-up machine of four cores."""

import os
from types import SimpleNamespace

import pytest
import torch
from threadpoolctl import threadpool_limits

from earmark.pipeline.workflow import cores
from earmark.pipeline.workflow.cores import Sample, ThreadLimiter


@pytest.fixture
def threads_after(monkeypatch):
    """Call it with the cores that were free, and for how many seconds."""
    del os.environ["OMP_NUM_THREADS"]
    samples = [Sample(0, 0)]
    monkeypatch.setattr(cores, "sample", lambda: samples[-1])
    limiter, before = ThreadLimiter("distill/kd"), torch.get_num_threads()

    def after(free, seconds=2):
        samples.append(Sample(samples[-1].clock + seconds, samples[-1].available + free * seconds))
        limiter.adjust()
        return torch.get_num_threads()

    with threadpool_limits(1):
        torch.set_num_threads(4)
        yield after
        torch.set_num_threads(before)


def test_threads_follow_the_free_cores_down_and_up_again(threads_after, capsys):
    assert [threads_after(free) for free in (3.8, 0.3, 2.1, 8)] == [4, 1, 2, 4]
    assert capsys.readouterr().err.count("distill/kd: other work holds some cores") == 1


def test_a_moment_of_load_changes_nothing(threads_after):
    assert [threads_after(0, seconds=0.1), threads_after(4)] == [4, 4]


def test_a_number_of_threads_that_the_user_set_stands(threads_after):
    os.environ["OMP_NUM_THREADS"] = "4"
    assert threads_after(0.3) == 4


def test_only_others_work_on_the_processs_own_cores_counts(monkeypatch):
    def available(clock, own, *busy):
        times = [SimpleNamespace(user=each, system=0) for each in busy]
        monkeypatch.setattr(cores, "psutil", SimpleNamespace(cpu_times=lambda percpu: times))
        monkeypatch.setattr(cores, "time", SimpleNamespace(monotonic=lambda: clock, process_time=lambda: own))
        return cores.sample().available

    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0, 1}, raising=False)
    start = available(100, 0, 0, 0, 0)
    assert available(110, 20, 10, 10, 10) - start == 20  # it had both of its cores
    assert available(110, 10, 10, 10, 0) - start == 10  # it had half of each
