"""The folder that listeners load, from the pipeline's trained networks. MLflow plays no part in this."""

import filecmp
import json
import shutil
from collections.abc import Sequence
from pathlib import Path

from earmark.digests import digest_path
from earmark.errors import EarmarkError
from earmark.listening.runtime.model import FORMAT
from earmark.pipeline.corpora.corpus import Clips
from earmark.pipeline.fewshot.export import export_head
from earmark.pipeline.fewshot.learner import START
from earmark.pipeline.models.export import export_semantic
from earmark.pipeline.models.export_detector import export_checkpoint, export_detector
from earmark.pipeline.packaging.card import lineage_of
from earmark.pipeline.packaging.novelty import DIGESTS, write_digests
from earmark.pipeline.packaging.start import CHECKPOINTS, CLASSIFIER, NETWORKS, Provenance, Start


def assemble(
    folder: Path,
    *,
    detector: Path,
    semantic: Path,
    delta: Path,
    head: Path,
    credits: Sequence[str] = (),
    start: Start | None = None,
) -> dict[str, float]:
    """Fill an empty folder with the networks and model.json, and return how far each export is from torch.

    credits: what this run learnt from. Those of `start` are added to the parts that descend from it.
    """
    if not filecmp.cmp(head / START / "weights.safetensors", semantic / "weights.safetensors", shallow=False):
        raise EarmarkError(f"{head}: this head was not meta-trained on the served embedding, {semantic}")
    errors, inherited = export_detector(detector, folder), start.about.parts if start else {}
    earlier = inherited["detector"].credits if start else []
    parts = {
        "detector": Provenance(
            lineage=lineage_of(detector), credits=list(dict.fromkeys([*credits, *earlier]))
        )
    }
    if start and "classifier" in inherited:
        parts["classifier"] = inherited["classifier"]
        for name in CLASSIFIER:
            shutil.copyfile(start.folder / name, folder / name)
    else:
        errors["semantic_onnx_error"] = export_semantic(semantic, folder)
        errors["head_onnx_error"] = export_head(head, folder)
        shutil.copyfile(delta / "delta.onnx", folder / "delta.onnx")
        lineage = lineage_of(semantic).inherit(lineage_of(delta), lineage_of(head))
        parts["classifier"] = Provenance(lineage=lineage, credits=list(credits))
    description = {
        "format": FORMAT,
        "id": digest_path(folder),
        "lineage": parts["detector"].lineage.inherit(parts["classifier"].lineage).model_dump(),
        "parts": {name: part.model_dump() for name, part in parts.items()},
    }
    (folder / "model.json").write_text(json.dumps(description, indent=2) + "\n", encoding="utf-8")
    for network in NETWORKS:
        export_checkpoint(detector / network, folder / CHECKPOINTS / network)
    return errors


def note_training_clips(folder: Path, training: Clips, start: Start | None) -> None:
    """Keep the digests by which the gate knows the classes of this run, and of the start, under any name."""
    write_digests(folder, training)
    if start:
        digests = json.loads((folder / DIGESTS).read_bytes())
        for name, earlier in start.about.digests.items():
            digests[name] = sorted({*digests.get(name, ()), *earlier})
        (folder / DIGESTS).write_text(json.dumps(digests) + "\n", encoding="utf-8")
