"""Several GPUs for one task: the command starts again under torchrun, once a GPU."""

import os
import sys

from earmark.workflow.code import load_stage


def is_first_process() -> bool:
    """Only the first of torchrun's processes tracks the task and keeps its output."""
    return os.environ.get("RANK", "0") == "0"


def spread_over_gpus(stage: str) -> None:
    """Does not return if EARMARK_GPUS is above 1, the stage trains, and torchrun is not yet running it."""
    gpus = os.environ.get("EARMARK_GPUS", "1")
    if gpus not in ("", "0", "1") and "RANK" not in os.environ and trains(stage):
        torchrun = [sys.executable, "-m", "torch.distributed.run", "--standalone", "--nproc-per-node", gpus]
        os.execv(sys.executable, [*torchrun, "-m", "earmark", *sys.argv[1:]])


def trains(stage: str) -> bool:
    """Only such a stage gains from more than one GPU."""
    module = load_stage(stage)
    return module.RESOURCES.gpu and module.Outputs._fields == ("model",)
