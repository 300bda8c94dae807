"""Learn how reverberation changes the semantic embedding, to augment `enroll --method margin`'s examples.

This is the Delta-encoder of Kowtha et al., section 4. It belongs to one embedding, and is served with it.
"""

from pathlib import Path
from typing import NamedTuple

import torch

from earmark.pipeline.corpora.corpus import Corpus
from earmark.pipeline.corpora.lineage import Lineage
from earmark.pipeline.job import Job
from earmark.pipeline.models.checkpoint import save
from earmark.pipeline.models.export import to_onnx
from earmark.pipeline.models.semantic import load_semantic
from earmark.pipeline.stages.contract import Metrics, Resources
from earmark.pipeline.training.delta import DeltaRecipe, train_delta

RESOURCES = Resources()


class Params(DeltaRecipe):
    pass


class Inputs(NamedTuple):
    corpus: Path
    embedding: Path


class Outputs(NamedTuple):
    model: Path


def run(params: Params, inputs: Inputs, outputs: Outputs, job: Job) -> Metrics:
    corpus = Corpus(inputs.corpus)
    clips = corpus.clips("train")
    embedding, parent = load_semantic(inputs.embedding)
    network, curves = train_delta(embedding, clips, params, job)
    save(outputs.model, network, network.config, Lineage.of(corpus, clips.classes).inherit(parent), curves)

    # "lots", the uniform samples, is the input's name in every stored delta.onnx.
    def example(frames: int) -> dict[str, torch.Tensor]:
        return {"frames": torch.rand(frames, embedding.width) / network.scale, "lots": torch.rand(frames)}

    dynamic = {"frames": {0: "frame"}, "lots": {0: "frame"}}
    error = to_onnx(
        network, example(2), outputs.model / "delta.onnx", dynamic, ["degraded"], check=example(5)
    )
    return {name: curves[-1][name] for name in ("error", "unchanged_error")} | {"onnx_error": error}
