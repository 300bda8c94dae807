"""A task's GPUs. With several, the command starts again under torchrun, once a GPU."""

import os
import sys

from earmark.errors import EarmarkError
from earmark.pipeline.workflow.code import load_stage
from earmark.pipeline.workflow.graph import GRAPH


def is_first_process() -> bool:
    """Only the first of torchrun's processes tracks the task and keeps its output."""
    return os.environ.get("RANK", "0") == "0"


def spread_over_gpus(stage: str) -> None:
    """Does not return if EARMARK_GPUS is above 1, the stage trains, and torchrun is not yet running it."""
    gpus = os.environ.get("EARMARK_GPUS", "1")
    if gpus not in ("", "0", "1") and "RANK" not in os.environ and uses_several_gpus(stage):
        torchrun = [sys.executable, "-m", "torch.distributed.run", "--standalone", "--nproc-per-node", gpus]
        os.execv(sys.executable, [*torchrun, "-m", "earmark", *sys.argv[1:]])


def uses_several_gpus(stage: str) -> bool:
    return GRAPH[stage].trains and load_stage(stage).RESOURCES.gpu


def require_cuda_build(gpus: int) -> None:
    import torch

    if not torch.version.cuda:
        raise EarmarkError(f"gpus={gpus}: this image's torch has no CUDA; build with `earmark images --cuda`")


def require_gpus(gpus: int) -> None:
    """Otherwise a task that was given GPUs would train on the CPU, and nothing would say so."""
    import torch

    require_cuda_build(gpus)
    if (found := torch.cuda.device_count() if torch.cuda.is_available() else 0) < gpus:
        raise EarmarkError(
            f"gpus={gpus}: CUDA finds {found}; the node needs NVIDIA's device plugin and a driver for"
            f" CUDA {torch.version.cuda} (see docs/kubeflow.md)"
        )
