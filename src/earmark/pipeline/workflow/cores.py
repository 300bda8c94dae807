"""torch's threads, kept to the cores that other work leaves free.

Its threads wait for one another many times in each step. If one has to share a core, all wait for its turn,
and the task runs several times slower than on one thread. OMP_WAIT_POLICY=passive does not cure it.
"""

import os
import sys
import time
from typing import NamedTuple

import psutil
from threadpoolctl import threadpool_limits

SHORTEST_SAMPLE = 1.0
"""Seconds over which the load is measured."""


class Sample(NamedTuple):
    clock: float
    available: float
    """Seconds, summed over this process's cores, less those that other work of normal priority took."""


def sample() -> Sample:
    times, clock = psutil.cpu_times(percpu=True), time.monotonic()
    cores = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else range(len(times))
    busy = sum(each.user + each.system for core, each in enumerate(times) if core in cores)
    return Sample(clock, len(cores) * clock - busy + time.process_time())


class ThreadLimiter:
    def __init__(self, task: str) -> None:
        self.task, self.last, self.most = task, sample(), 0

    def adjust(self) -> None:
        """To the load since the last call. A number of threads that the user has set stands."""
        if (
            "torch" not in sys.modules
            or os.environ.get("OMP_NUM_THREADS")
            or os.environ.get("MKL_NUM_THREADS")
        ):
            return
        import torch

        if (seconds := (now := sample()).clock - self.last.clock) < SHORTEST_SAMPLE:
            return
        free, self.last = (now.available - self.last.available) / seconds, now
        self.most = self.most or torch.get_num_threads()
        if (threads := min(self.most, max(1, round(free)))) != torch.get_num_threads():
            if torch.get_num_threads() == self.most:
                note = f"other work holds some cores, so it uses {threads} of {self.most} threads for now"
                print(f"{self.task}: {note}", file=sys.stderr)
            threadpool_limits(threads)
            torch.set_num_threads(threads)
