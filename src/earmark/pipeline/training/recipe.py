"""The settings of Kowtha et al., section 3.2, which every tagger trains by. The defaults are the paper's."""

import math

from pydantic import Field

from earmark.listening.audio.mel import RATE
from earmark.pipeline.settings import Settings
from earmark.pipeline.training.loop import Optimiser


class Augmentation(Settings):
    speed: float = Field(0.1, ge=0, le=0.5)
    """Resample by up to this share, faster or slower."""
    mixup: float = Field(0.5, ge=0)
    """Mix pairs of clips in shares drawn from Beta(mixup, mixup); 0 turns it off."""
    gain_db: float = Field(20.0, ge=0, le=60)
    """Amplify or attenuate by up to this much."""
    masks: int = Field(2, ge=0, le=16)
    """SpecAugment masks on each axis."""
    mask_bands: int = Field(8, ge=0, le=64)
    """The most mel bands under one mask."""
    mask_time: float = Field(0.064, ge=0, le=1)
    """The largest share of the frames under one mask."""


class Recipe(Settings):
    epochs: float = Field(30, gt=0)
    """One epoch draws as many clips as the training split holds."""
    batch_size: int = Field(128, ge=2)
    """Clips in a step, over all processes together."""
    seconds: float = Field(10.0, ge=0.32, le=60)
    """Longer clips are cropped to this around a loud moment; shorter ones are padded."""
    augmentation: Augmentation = Augmentation()
    optimiser: Optimiser = Optimiser(learning_rate=0.01, final_learning_rate=0.0001)
    validations: int = Field(10, ge=1)
    """How often mAP is measured for the curves. It chooses nothing: the last weights are kept."""
    validation_clips: int = Field(2000, ge=1)
    """The most holdout clips in one such measurement."""

    @property
    def samples(self) -> int:
        return round(self.seconds * RATE)

    def steps(self, clips: int) -> int:
        return math.ceil(self.epochs * clips / self.batch_size)
