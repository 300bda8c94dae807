"""What listening costs, and how soon its events come.

    python benchmarks/listening.py FOLDER...

The first half minute of a task's recordings is piped to `earmark detect -` at the pace of a microphone, and
the process's time is read from Linux's /proc. Delays are over all the recordings, joined, from an event's end
to the end of the chunk that gave it; the command adds up to 0.05 s between reads.
"""

import os
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np

from earmark.listening.benchmark.results import enrolled
from earmark.listening.runtime.model import Model
from table import header, row
from tasks import joined, task_parser, tasks_in
from timing import EARMARK

CHUNK, WARM_UP, MEASURED = 0.02, 6, 30
"""All in seconds."""


def processor_seconds(process: int) -> float:
    user, system = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def share_of_a_core(detector: Path, chunks: list[np.ndarray], rate: int) -> float:
    command = [*EARMARK, "detect", str(detector), "-", "--rate", str(rate)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, bufsize=0) as child:
        started = time.monotonic()
        for number in range(round((WARM_UP + MEASURED) / CHUNK)):
            time.sleep(max(0, started + number * CHUNK - time.monotonic()))
            if number == round(WARM_UP / CHUNK):
                before = processor_seconds(child.pid)
            child.stdin.write(chunks[number % len(chunks)].tobytes())
        return (processor_seconds(child.pid) - before) / MEASURED


def main() -> None:
    given = task_parser(__doc__).parse_args()
    header("Task", "Examples' length, s", "Share of a core", "Events", "Median delay, s", "Longest")
    for task in (task for folder in given.folders for task in tasks_in(folder, given)):
        detector, rate = enrolled(task, Model.load(), task.label), task.search[0].rate
        samples = np.rint(32_767 * joined([task], rate).clip(-1, 1)).astype("<i2")
        chunks = np.split(samples, range(size := round(CHUNK * rate), len(samples), size))
        stream = detector.stream(rate)
        delays = [n * size / rate - e.offset for n, chunk in enumerate(chunks, 1) for e in stream.feed(chunk)]
        with tempfile.TemporaryDirectory() as scratch:
            detector.save(saved := Path(scratch, "sound.earmark"))
            share = share_of_a_core(saved, chunks, rate)
        length = np.median([each.offset - each.onset for each in detector.examples])
        late = (f"{each:.2f}" for each in np.quantile(delays or [np.nan], [0.5, 1]))
        row(task.label, f"{length:.2g}", f"{share:.1%}", len(delays), *late)


if __name__ == "__main__":
    main()
