"""The pretrained model under a learner. Its feature extractor, a spectrogram or an embedding, is frozen."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from earmark.errors import EarmarkError
from earmark.pipeline.corpora.lineage import Lineage
from earmark.pipeline.fewshot.feature_cache import FeatureCache
from earmark.pipeline.fewshot.learner import Learner, LearnerConfig, Standardise
from earmark.pipeline.models import checkpoint
from earmark.pipeline.models.encoder import Encoder, EncoderConfig
from earmark.pipeline.models.frontend import Mel

CALIBRATION_CLIPS, SCALE_CLIPS = 512, 64
"""Training clips used to centre an embedding, and to initialise a method's scale."""


class Pretrained(NamedTuple):
    name: str
    """What results call the encoder."""
    feature_extractor: nn.Module
    """(clip, sample) -> (clip, band or channel, frame)."""
    convnet: Encoder | None
    """The warmed-up ConvNet, if the feature extractor is only a spectrogram."""
    lineage: Lineage

    def learner(self, cache: FeatureCache, **choices: Any) -> Learner:
        """A learner before any episode. `cache` holds training clips; `choices` are its config's."""
        convnet = self.convnet.config if self.convnet else None
        rows, frames = cache.shape
        config = LearnerConfig(
            encoder=self.name, convnet=convnet, inputs=(rows, frames), samples=cache.samples, **choices
        )
        learner = Learner(config).to(cache.device)
        some = np.random.default_rng(0).permutation(len(cache.chosen))[:CALIBRATION_CLIPS]
        if self.convnet:
            learner.encoder.load_state_dict(self.convnet.body.state_dict())
            learner.encoder.get_submodule("blocks.0.0").requires_grad_(False)  # A third of the work.
        elif isinstance(learner.encoder, Standardise):
            learner.encoder.calibrate(cache[some])
        with torch.no_grad():
            learner.method.calibrate(learner.eval().describe(cache[some[:SCALE_CLIPS]]).maps)
        return learner.train()


class FrozenEmbedding(nn.Module):
    """A Tagger or a Semantic, giving its frames or else the one vector that `earmark classify` gets."""

    def __init__(self, network: nn.Module, framewise: bool) -> None:
        super().__init__()
        self.mel, self.network, self.framewise = Mel(), network, framewise

    def forward(self, audio: Tensor) -> Tensor:
        mel = self.mel(audio)
        return self.network.frames(mel) if self.framewise else self.network.embed(mel)[:, :, None]  # type: ignore[operator]


def load_start(folder: Path, framewise: bool) -> Pretrained:
    """From what warm_up, distill, train_strong or train_semantic wrote."""
    kind = checkpoint.describe(folder)["kind"]
    if kind == "Encoder":
        encoder, lineage = checkpoint.load(folder, EncoderConfig, Encoder)
        name = encoder.config.backbone
        if name == "convnet":
            return Pretrained(name, encoder.spectrogram, encoder, lineage)
        if framewise:
            raise EarmarkError(f"{folder}: {name} gives one vector a clip, but this method attends to frames")
        return Pretrained(name, nn.Sequential(encoder, nn.Unflatten(1, (-1, 1))).eval(), None, lineage)
    if kind == "Semantic":
        from earmark.pipeline.models.semantic import load_semantic

        semantic, lineage = load_semantic(folder)
        return Pretrained("semantic", FrozenEmbedding(semantic, framewise).eval(), None, lineage)
    tagger, lineage = checkpoint.load_tagger(folder)
    return Pretrained("tagger", FrozenEmbedding(tagger, framewise).eval(), None, lineage)
