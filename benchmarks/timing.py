"""What the speed benchmarks share."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

EARMARK = (sys.executable, "-m", "earmark")


def process(*command: object, repeats: int = 3, elapsed: bool = True) -> tuple[float, float]:
    """The least elapsed or processor seconds, and the peak megabytes. A child's start from its parent's."""
    runs = []
    for _ in range(repeats):
        started, null = time.perf_counter(), subprocess.DEVNULL
        child = subprocess.Popen(list(map(str, command)), stdout=null, stderr=null)
        _, status, usage = os.wait4(child.pid, 0)
        if status:
            raise SystemExit(f"failed: {command}")
        seconds = time.perf_counter() - started if elapsed else usage.ru_utime + usage.ru_stime
        runs.append((seconds, usage.ru_maxrss / 1024))
    return min(runs)


def call(work: Callable[[], object], repeats: int = 3) -> float:
    """The least seconds."""
    runs = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        runs.append(time.perf_counter() - started)
    return min(runs)


def apart(function, *arguments):
    """Call it in a fresh process, so that its memory and its allocator's settings are its own."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()
