"""The detector's five ONNX files (embedding, locate, enrol, search and rescore), and its checkpoints."""

import shutil
from pathlib import Path

import safetensors.torch
import torch
from torch import Tensor, nn

from earmark.listening.audio import mel
from earmark.listening.detection.spectrogram import BANDS
from earmark.pipeline.corpora.lineage import Lineage
from earmark.pipeline.models.checkpoint import load, serialise
from earmark.pipeline.models.detector import (
    DetectorConfig,
    DetectorNetwork,
    EncodedSupport,
    Frames,
    Maps,
    Support,
)
from earmark.pipeline.models.embedding import Embedding, load_embedding
from earmark.pipeline.models.export import LARGE, to_onnx
from earmark.pipeline.models.locator import LocatorNetwork, prominence
from earmark.pipeline.models.rescorer import Rescorer, RescorerConfig, describe_examples

Inputs = dict[str, Tensor]


def load_locator(folder: Path) -> tuple[LocatorNetwork, Lineage]:
    return load(folder, DetectorConfig, lambda config: LocatorNetwork(config.width))


def load_rescorer(folder: Path) -> Rescorer:
    return load(folder, RescorerConfig, Rescorer)[0]


def export_checkpoint(folder: Path, out: Path) -> None:
    """Copy one network with its large weights at half precision, as they are served."""
    weights = safetensors.torch.load_file(folder / "weights.safetensors")
    halved = {name: each.half() if each.numel() >= LARGE else each for name, each in weights.items()}
    out.mkdir(parents=True, exist_ok=True)
    (out / "weights.safetensors").write_bytes(serialise(halved))
    shutil.copyfile(folder / "model.json", out / "model.json")


def export_detector(folder: Path, out: Path) -> dict[str, float]:
    """From the output of meta_train_detector. Returns how far each file is from torch."""
    embedding = _ServedEmbedding(load_embedding(folder / "embedding")[0])
    locate = _ServedLocator(load_locator(folder / "locator")[0])
    network = load(folder, DetectorConfig, DetectorNetwork)[0]
    enrol, search = _ServedEnrolment(network).eval(), _ServedSearch(network)
    rescore = _ServedRescorer(load_rescorer(folder / "rescorer"))
    random = torch.Generator().manual_seed(0)

    @torch.no_grad()
    def trial(rows: int, frames: int) -> list[Inputs]:
        """Inputs for each file. The levels wander, so that no two frames tie for a place among the keys."""
        swell = torch.randn(rows, 4 * frames, 1, generator=random).cumsum(1) / 2
        mels = (torch.randn(rows, 4 * frames, mel.BANDS, generator=random) + swell.sin() * 3).exp()
        audio = {"power": mels[:, ::4, :BANDS].transpose(1, 2), "embedding": embedding.eval()(mels)}
        time = torch.arange(rows * frames)
        marks = torch.tensor([[[20.0 + row * frames, 33.5 + row * (frames + 1)] for row in range(rows)]])
        support = audio | {"kept": time, "marks": marks}
        support |= {
            "unmarked": (time % frames < 15).float()[None],
            "negative": (time % frames > 50).float()[None],
        }
        encoded = dict(zip(EncodedSupport._fields, enrol(*support.values()), strict=False))
        query = {name: each[:1] for name, each in audio.items()} | encoded
        examples = {"logits": swell[:, -1, 0], "lengths": mels[:, 0, 0], "embedded": torch.tensor(1.0)}
        return [{"mel": mels}, {"mel": mels, "embedding": audio["embedding"]}, support, query, examples]

    rows, sized = {0: "row", 1: "frame"}, {1: "count"}
    axes = {
        "mel": {0: "row", 1: "mel_frame"},
        "embedding": rows,
        "power": {0: "row", 2: "frame"},
        "kept": {0: "kept"},
    }
    axes |= {"marks": sized, "unmarked": {1: "kept"}, "negative": {1: "kept"}}
    axes |= {name: {2: "key"} for name in ("spectral_keys", "pooled_keys")}
    axes |= {name: {1: name} for name in ("examples", "context", "negatives")}
    axes |= {"logits": {0: "example"}, "lengths": {0: "example"}}
    graphs = {
        "embedding": (embedding, ["frames"]),
        "locate": (locate, ["logits"]),
        "enrol": (enrol, [*EncodedSupport._fields, "logits"]),
        "search": (search, ["logits", "distances"]),
        "rescore": (rescore, ["coefficients"]),
    }
    errors = {}
    for (name, (module, outputs)), example, check in zip(
        graphs.items(), trial(2, 60), trial(3, 71), strict=True
    ):
        dynamic = {key: axes[key] for key in example if key in axes}
        errors[f"{name}_onnx_error"] = to_onnx(module, example, out / f"{name}.onnx", dynamic, outputs, check)
    return errors


class _ServedEmbedding(nn.Module):
    def __init__(self, network: Embedding) -> None:
        super().__init__()
        self.network = network

    def forward(self, mel: Tensor) -> Tensor:
        return self.network(mel.transpose(1, 2))


class _ServedLocator(nn.Module):
    def __init__(self, network: LocatorNetwork) -> None:
        super().__init__()
        self.network = network

    def forward(self, mel: Tensor, embedding: Tensor) -> Tensor:
        return self.network(prominence(mel.transpose(1, 2))[None], embedding[None])[0][0]


class _ServedEnrolment(nn.Module):
    """Each sound is encoded in a row of its own, and the `kept` frames of all rows make one scene."""

    def __init__(self, network: DetectorNetwork) -> None:
        super().__init__()
        self.network = network

    def forward(
        self, power: Tensor, embedding: Tensor, kept: Tensor, *annotation: Tensor
    ) -> tuple[Tensor, ...]:
        rows = self.network.encode(Frames(power, embedding))
        maps = Maps(*(each.movedim(0, -2).flatten(-2).index_select(-1, kept)[None] for each in rows))
        support = Support(*annotation)
        encoded, left_out = self.network.enrol(maps, support)
        encoded, logits = self.network.modulate(encoded, self.network.trunk(left_out), support)
        return *encoded, logits


class _ServedSearch(nn.Module):
    def __init__(self, network: DetectorNetwork) -> None:
        super().__init__()
        self.network = network

    def forward(self, power: Tensor, embedding: Tensor, *enrolment: Tensor) -> tuple[Tensor, Tensor]:
        encoded = EncodedSupport(*enrolment)
        hidden = self.network.trunk(
            self.network.similarities(self.network.encode(Frames(power, embedding)), encoded)
        )
        return self.network.predict(hidden, encoded)


class _ServedRescorer(nn.Module):
    def __init__(self, network: Rescorer) -> None:
        super().__init__()
        self.network = network

    def forward(self, *examples: Tensor) -> Tensor:
        return self.network(describe_examples(*examples))
