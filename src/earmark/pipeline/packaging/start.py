"""What a served model hands down to one that is fine-tuned from it.

checkpoints/   the detector's networks for torch, laid out as meta_train_detector writes them
model.json     its `parts` give the lineage and credits of the detector, and of the classifier
"""

import json
import shutil
from pathlib import Path
from typing import NamedTuple

from earmark.errors import EarmarkError
from earmark.listening.runtime.model import Model
from earmark.pipeline.corpora.lineage import Lineage
from earmark.pipeline.packaging.novelty import DIGESTS
from earmark.pipeline.settings import Settings

CHECKPOINTS = "checkpoints"
NETWORKS = ("", "locator", "embedding", "rescorer")
"""The checkpoints' folders. The detector's holds the others."""
CLASSIFIER = ("semantic.onnx", "head.onnx", "delta.onnx")
"""The networks of `classify` and `--method margin`. The last two belong to the first."""
DESCRIPTION = "start.json"


class Provenance(Settings):
    lineage: Lineage
    credits: list[str]


class Inheritance(Settings):
    source: str
    id: str
    parts: dict[str, Provenance]
    """The detector's, and the classifier's if that is kept."""
    digests: dict[str, list[str]]
    """Of some clips of each class that those parts trained on."""


class Start(NamedTuple):
    """An output of fetch_start that holds a model."""

    folder: Path
    about: Inheritance

    @property
    def checkpoints(self) -> Path:
        return self.folder / CHECKPOINTS


def read_start(folder: Path | None) -> Start | None:
    """None for a run from scratch."""
    if folder is None or not (folder / DESCRIPTION).exists():
        return None
    return Start(folder, Inheritance.model_validate_json((folder / DESCRIPTION).read_bytes()))


def write_start(model: Model, source: str, classifier: bool, folder: Path) -> Inheritance:
    """Copy what fine-tuning takes from a served model, and nothing of a part that it will replace."""
    files = [
        Path(CHECKPOINTS, network, name)
        for network in NETWORKS
        for name in ("model.json", "weights.safetensors")
    ]
    if "parts" not in model.about:
        raise EarmarkError(
            f"{source}: made by an earlier earmark, with no checkpoints to fine-tune; start from `packaged`"
        )
    for file in [*files, *map(Path, CLASSIFIER if classifier else ())]:
        if not (model.folder / file).is_file():
            raise EarmarkError(f"{source}: lacks {file.as_posix()}, which fine-tuning needs")
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(model.folder / file, folder / file)
    try:
        names = ["detector", "classifier"] if classifier else ["detector"]
        parts = {name: Provenance.model_validate(model.about["parts"][name]) for name in names}
        seen = {name for part in parts.values() for name in part.lineage.classes}
        digests = json.loads((model.folder / DIGESTS).read_bytes())
        digests = {name: own for name, own in digests.items() if name in seen}
        about = Inheritance(source=source, id=model.id, parts=parts, digests=digests)
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise EarmarkError(f"{source}: its model.json or {DIGESTS} is missing or damaged") from error
    (folder / DESCRIPTION).write_text(about.model_dump_json(indent=2) + "\n", encoding="utf-8")
    return about
