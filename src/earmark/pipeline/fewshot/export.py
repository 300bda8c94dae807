"""A meta-trained head as head.onnx, which `earmark classify` runs without torch."""

from pathlib import Path

import torch
from torch import Tensor, nn

from earmark.errors import EarmarkError
from earmark.pipeline.fewshot.learner import Learner, load_learner, needs_frames
from earmark.pipeline.models.export import to_onnx

SERVED = ("SoftKMeans", "ProtoNet", "MatchingNet")


class ServedHead(nn.Module):
    def __init__(self, learner: Learner) -> None:
        super().__init__()
        self.learner = learner

    def forward(self, examples: Tensor, labels: Tensor, queries: Tensor) -> tuple[Tensor, Tensor]:
        """Embeddings (clip, channel) and one-hot labels (example, class) -> probabilities (query, class),
        for each query alone and for the queries as a batch."""
        support, batch = (
            self.learner.describe(clips[:, :, None]).as_episode() for clips in (examples, queries)
        )
        task, method = self.learner.adapt(support, labels[None], batch), self.learner.method
        return method(*task)[0].softmax(-1), method.together(*task)[0].softmax(-1)


def export_head(folder: Path, out: Path) -> float:
    """Write head.onnx into `out` from a meta_train folder, and return how far it is from torch."""
    learner, _ = load_learner(folder)
    config = learner.config
    if config.encoder != "semantic":
        raise EarmarkError(f"{folder}: a served head must start from train_semantic, not a {config.encoder}")
    if learner.ways or needs_frames(config.method) or learner.parts.metric not in SERVED:
        raise EarmarkError(
            f"{folder}: {config.method} cannot be served; use one of {', '.join(SERVED)}, "
            "with OrderFreeTA+ if any module, and no attention"
        )
    random = torch.Generator().manual_seed(0)

    def task(classes: int, examples: int, queries: int) -> dict[str, Tensor]:
        return {
            "examples": torch.rand(examples, config.inputs[0], generator=random),
            "labels": torch.eye(classes)[torch.arange(examples) % classes],
            "queries": torch.rand(queries, config.inputs[0], generator=random),
        }

    axes = {"examples": {0: "example"}, "labels": {0: "example", 1: "class"}, "queries": {0: "query"}}
    return to_onnx(
        ServedHead(learner),
        task(3, 7, 5),
        out / "head.onnx",
        axes,
        ["alone", "together"],
        check=task(4, 9, 2),
    )
