"""A served model: a folder of ONNX networks, with a model.json that says what they are."""

import json
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime

from earmark.audio.decode import Samples
from earmark.audio.mel import centred_frames
from earmark.errors import EarmarkError
from earmark.runtime.threads import in_order
from earmark.runtime.timing import PATCH, SEMANTIC_HOP
from earmark.runtime.vectors import Floats, unit

FORMAT = 1
SHIPPED = Path(__file__).parents[1] / "model"
LONGEST_PASS = 3_200
"""Mel frames given to the semantic network at once, which bounds its memory."""


class Model:
    """Each network runs on the calling thread alone; callers spread their work over the cores."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        try:
            self.about: dict[str, Any] = json.loads((folder / "model.json").read_bytes())
            version, self.id = int(self.about["format"]), str(self.about["id"])
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise EarmarkError(
                f"{folder}: not a served model (its model.json is missing or damaged)"
            ) from error
        if version > FORMAT:
            raise EarmarkError(f"{folder}: made by a newer earmark (model format {version}); upgrade earmark")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Model) and (self.folder, self.id) == (other.folder, other.id)

    def __hash__(self) -> int:
        return hash(self.id)

    @classmethod
    def load(cls, source: "Model | str | Path | None" = None) -> "Model":
        """The model in a folder, or the one inside the package."""
        return source if isinstance(source, Model) else cls(SHIPPED if source is None else Path(source))

    def session(self, name: str) -> onnxruntime.InferenceSession:
        return _session(self.folder / f"{name}.onnx", self.id)

    def rivals(self, network: str) -> Floats:
        """What a network made of assorted training sounds, which shows how alike sounds are by chance."""
        return _rivals(self.folder / f"{network}-rivals.npy", self.id)

    def steps(self, mel: Floats) -> tuple[Floats, Floats]:
        """Mel (frame, band) -> unit vectors (step, dimension), and the chance of foreground (step,)."""
        steps, activity = self.session("fine").run(None, {"mel": mel[None]})
        return steps[0], activity[0]

    def direction(self, mel: Floats) -> Floats:
        """A unit vector for the kind of sound in a stretch of mel frames (frame, band)."""
        patches = max(1, round(len(mel) / PATCH + 0.25))
        return self._semantic("direction", mel[None], -(-len(mel) // patches))[0]

    def patch_features(self, patches: Floats) -> Floats:
        """(patch, PATCH, band) -> (patch, channel)"""
        return self._semantic("frames", patches, PATCH)[:, 0]

    def embed_clips(self, clips: Sequence[Samples]) -> Floats:
        """(clip, channel). A long clip is heard in parts, of which the louder count for more."""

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


@lru_cache(maxsize=16)
def _rivals(path: Path, model_id: str) -> Floats:
    try:
        vectors = np.load(path, allow_pickle=False).astype(np.float32)
    except (OSError, ValueError, EOFError) as error:
        raise EarmarkError(f"{path}: missing or damaged") from error
    return unit(vectors)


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
