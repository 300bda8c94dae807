"""A served model: a folder of ONNX networks, with a model.json that says what they are."""

import json
import os
import warnings
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime

from earmark.errors import EarmarkError, EarmarkWarning
from earmark.listening.audio.decode import Samples
from earmark.listening.audio.mel import centred_frames
from earmark.listening.runtime.threads import in_order
from earmark.listening.runtime.timing import PATCH, SEMANTIC_HOP
from earmark.listening.runtime.vectors import Floats

FORMAT = 2
SHIPPED = Path(__file__).parents[2] / "model"
PACKAGED = "packaged"
"""The name of the model inside the package."""
DEFAULT_VARIABLE = "EARMARK_MODEL"
FETCHERS: dict[str, Callable[[str], Path]] = {}
"""What downloads a model, by its URI's scheme. `earmark.registry.fetch` adds MLflow."""
LONGEST_PASS = 3_200
"""Mel frames given to the semantic network at once, which bounds its memory."""


class Model:
    """Each network runs on the calling thread alone; callers spread their work over the cores."""

    def __init__(self, folder: Path, uri: str = "") -> None:
        self.folder = folder
        self.name = uri or (PACKAGED if folder == SHIPPED else str(folder.absolute()))
        """What `load` takes to find it again."""
        try:
            self.about: dict[str, Any] = json.loads((folder / "model.json").read_bytes())
            self.format, self.id = int(self.about["format"]), str(self.about["id"])
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise EarmarkError(
                f"{folder}: not a served model (its model.json is missing or damaged)"
            ) from error
        if self.format > FORMAT:
            raise EarmarkError(
                f"{folder}: made by a newer earmark (model format {self.format}); upgrade earmark"
            )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Model) and (self.folder, self.id) == (other.folder, other.id)

    def __hash__(self) -> int:
        return hash(self.id)

    @classmethod
    def load(cls, source: "Model | str | Path | None" = None) -> "Model":
        """From a folder, a URI or `packaged`. The default is EARMARK_MODEL, or else the packaged model."""
        if isinstance(source, Model):
            return source
        if source is None:
            try:
                return cls.load(os.environ.get(DEFAULT_VARIABLE) or PACKAGED)
            except EarmarkError as error:
                if not os.environ.get(DEFAULT_VARIABLE):
                    raise
                raise EarmarkError(f"{DEFAULT_VARIABLE}: {error}") from error
        scheme, is_uri, _ = str(source).partition(":/")
        if is_uri and scheme in FETCHERS:
            return cls(FETCHERS[scheme](str(source)), str(source))
        return cls(SHIPPED if source == PACKAGED else Path(source))

    def session(self, name: str) -> onnxruntime.InferenceSession:
        return _session(self.folder / f"{name}.onnx", self.id)

    def run(self, network: str, **inputs: np.ndarray) -> list[Floats]:
        session = self.session(network)
        try:
            return session.run(None, inputs)
        except Exception as error:  # onnxruntime's errors share no narrower base.
            raise EarmarkError(f"{self.folder / network}.onnx: could not run: {error}") from error

    def for_detection(self) -> "Model":
        """A model of format 1 has no detector network, and borrows the packaged one."""
        if self.format >= 2:
            return self
        message = f"{self.folder}: a model of format 1, so the default method uses the packaged detector"
        warnings.warn(f"{message}; train the model again to get its own", EarmarkWarning, stacklevel=2)
        return Model(SHIPPED)

    @property
    def version(self) -> str:
        """Changes whenever any network that it may run does."""
        return self.id if self.format >= 2 else f"{self.id}+{Model(SHIPPED).id}"

    @property
    def embedding_size(self) -> int:
        return self.session("search").get_inputs()[1].shape[-1]

    def patch_features(self, patches: Floats) -> Floats:
        """(patch, PATCH, band) -> (patch, channel)"""
        return self._semantic("frames", patches, PATCH)[:, 0]

    def direction(self, mel: Floats) -> Floats:
        """A unit vector for one sound (frame, band), whose products with others say how alike they are."""
        return self._semantic("direction", mel[None], PATCH)[0]

    def embed_clips(self, clips: Sequence[Samples]) -> Floats:
        """(clip, channel). A long clip is embedded in parts, of which the louder count for more."""

        def embed(clip: Samples) -> Floats:
            mel = centred_frames(clip)
            parts = np.array_split(mel, -(-len(mel) // LONGEST_PASS))
            embeddings = [self._semantic("embedding", part[None], SEMANTIC_HOP)[0] for part in parts]
            weights = [np.mean(part**2) ** 0.25 + 1e-9 for part in parts]
            return np.average(embeddings, axis=0, weights=weights)

        self.session("semantic")
        return np.array(list(in_order(embed, clips)), np.float32)

    def _semantic(self, output: str, mel: Floats, hop: int) -> Floats:
        return self.session("semantic").run([output], {"mel": mel, "hop": np.array(hop, np.int64)})[0]


ModelSource = Model | str | Path | None
"""A model's folder, a URI such as `models:/earmark@champion`, `packaged`, or None for the default."""


@lru_cache(maxsize=16)
def _session(path: Path, model_id: str) -> onnxruntime.InferenceSession:
    """Loaded from bytes, so that a network cannot name other files for its weights."""
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    try:
        return onnxruntime.InferenceSession(path.read_bytes(), options, providers=["CPUExecutionProvider"])
    except Exception as error:  # onnxruntime's errors share no narrower base.
        raise EarmarkError(f"{path}: missing, damaged or not an ONNX network") from error
