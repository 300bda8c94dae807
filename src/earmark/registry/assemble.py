"""The folder that listeners load, from the pipeline's trained networks. MLflow plays no part in this."""

import filecmp
import json
import shutil
from pathlib import Path

from earmark.digests import digest_path
from earmark.errors import EarmarkError
from earmark.fewshot.export import export_head
from earmark.fewshot.learner import START
from earmark.models.export import export_semantic
from earmark.models.export_detector import export_detector
from earmark.registry.card import lineage_of
from earmark.runtime.model import FORMAT


def assemble(folder: Path, *, detector: Path, semantic: Path, delta: Path, head: Path) -> dict[str, float]:
    """Fill an empty folder with the networks and model.json, and return how far each export is from torch."""
    if not filecmp.cmp(head / START / "weights.safetensors", semantic / "weights.safetensors", shallow=False):
        raise EarmarkError(f"{head}: this head was not meta-trained on the served embedding, {semantic}")
    errors = export_detector(detector, folder)
    errors["semantic_onnx_error"] = export_semantic(semantic, folder)
    errors["head_onnx_error"] = export_head(head, folder)
    shutil.copyfile(delta / "delta.onnx", folder / "delta.onnx")
    lineage = lineage_of(semantic).inherit(*map(lineage_of, (detector, delta, head)))
    description = {"format": FORMAT, "id": digest_path(folder), "lineage": lineage.model_dump()}
    (folder / "model.json").write_text(json.dumps(description, indent=2) + "\n", encoding="utf-8")
    return errors
