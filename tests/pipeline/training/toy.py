"""A small training with everything that makes resuming hard: channels-last weights, normalisation, dropout,
and two optimisers.

As a script, it is the process that test_loop.py kills or starts under torchrun.
"""

import json
import os
import signal
import sys
from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import nn

from earmark.pipeline.corpora.corpus import Corpus
from earmark.pipeline.job import Job
from earmark.pipeline.training import loop
from earmark.pipeline.training.batches import BalancedOrder
from earmark.pipeline.training.hardware import rank

STEPS = 12


class Regression(nn.Module):
    def __init__(self, noisy=True):
        super().__init__()
        torch.manual_seed(0)
        middle = [nn.BatchNorm2d(16), nn.Dropout(0.2)] if noisy else []
        self.network = nn.Sequential(nn.Conv2d(2, 16, 3), *middle, nn.Conv2d(16, 1, 3))
        self.to(memory_format=torch.channels_last)

    def forward(self, images):
        return {"loss": (self.network(images).flatten() - images[:, 0, 2, 2]).square().mean()}


def noise(step):
    return torch.randn(8, 2, 5, 5)


def train(folder, batch_at=noise, *, model=None, seed=0, steps=STEPS, log=Job.log, **options):
    model, optimiser = model or Regression(), loop.Optimiser(learning_rate=0.02, muon=True)
    job = Job(seed, folder, log)
    return model, loop.fit(model, batch_at, steps=steps, optimiser=optimiser, job=job, name="toy", **options)


def train_on_shares(folder, corpus):
    """Each process notes the clips that it drew, the steps that it logged, and its final weights."""
    order, drawn, logged = BalancedOrder(Corpus(corpus).clips("train"), 0), [], []
    images = torch.randn(300, 2, 5, 5, generator=torch.Generator().manual_seed(0))

    def batch_at(step):
        drawn.append(order.share(step, 8))
        return images[drawn[-1]]

    model, curves = train(
        folder, batch_at, model=Regression(noisy=False), log=lambda _, at: logged.append(at)
    )
    folder.mkdir(exist_ok=True)  # Rank 1 may get here before rank 0 has written a checkpoint.
    (folder / f"{rank()}.json").write_text(json.dumps({"drawn": drawn, "logged": logged, "curves": curves}))
    weights = {name: tensor.contiguous() for name, tensor in model.state_dict().items()}
    save_file(weights, folder / f"{rank()}.weights")


def train_until_killed(folder):
    loop.CHECKPOINT_SECONDS = 0
    train(folder, lambda step: os.kill(os.getpid(), signal.SIGKILL) if step == 7 else noise(step))


if __name__ == "__main__":
    globals()[sys.argv[1]](*map(Path, sys.argv[2:]))
