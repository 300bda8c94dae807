"""A synced corpus: the one form in which every later stage meets the data.

corpus.json        the Description below
manifest.csv       each clip's source file, part, classes and length, for people
events.csv         the strong labels of clips that were cut from labelled recordings, likewise
duplicates.csv     identical clips in different classes or parts
index/             the labels for programs, with each clip's place in the shards
shards/            16-bit samples at 16 kHz, clip after clip, and then a table of their lengths
benchmark/         labelled recordings for the gate, if any, as they came
"""

from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from earmark.errors import EarmarkError
from earmark.pipeline.corpora.clips import Clips, Noise
from earmark.pipeline.corpora.index import Index, Part, carrying
from earmark.pipeline.settings import Settings

__all__ = ["Clips", "Corpus", "Description", "Domain", "Extra", "Split"]

Split = Literal["train", "holdout", "validation", "test"]
"""`holdout` is unseen clips of the training classes; `validation` and `test` are novel classes."""
Extra = Literal["rooms", "backgrounds", "sequences", "unlabelled", "speech"]
BENCHMARK = "benchmark"


class Domain(Settings):
    classes: list[str]
    """The classes that the domain is evaluated on."""
    related: list[str] = Field(default=[])
    """Further classes that a model must not train on if the domain is to be new to it."""


class Description(Settings):
    name: str
    hash: str
    licence: str
    synthetic: bool
    multilabel: bool
    vocabulary: list[str]
    partition: dict[str, list[str]]
    """The train, validation and test classes."""
    domains: dict[str, Domain]
    snr_db: float
    seed: int


class Corpus:
    def __init__(self, folder: Path) -> None:
        self.folder = Path(folder)
        if not (self.folder / "corpus.json").is_file():
            raise EarmarkError(f"{folder}: not a synced corpus (it has no corpus.json)")
        self._about = about = Description.model_validate_json((self.folder / "corpus.json").read_bytes())
        self._index = Index.load(self.folder, len(about.vocabulary))
        self._numbers = {name: number for number, name in enumerate(about.vocabulary)}
        self.name, self.hash, self.licence = about.name, about.hash, about.licence
        self.synthetic, self.multilabel = about.synthetic, about.multilabel
        self.domains = list(about.domains)
        self.snr_db = about.snr_db

    def classes(self, split: Split) -> list[str]:
        return list(self._about.partition["train" if split == "holdout" else split])

    def clips(self, split: Split, *, noisy: bool = False, without: str | None = None) -> Clips:
        """One split; `noisy` lays backgrounds under it, and `without` takes a whole domain out of it."""
        chosen, classes = self._in(Part[split.upper()]), self.classes(split)
        if without:
            if noisy:
                raise EarmarkError(f"the noisy variant's backgrounds may hold the {without} domain")
            outside = ~self._carrying(self.domain_classes(without))
            # Holdout keeps the columns of train, so that a model's outputs line up with both.
            kept = self._index.labels[outside & (self._in(Part.TRAIN) if split == "holdout" else chosen)]
            present = set(kept.indices.tolist())
            classes = [name for name in classes if self._numbers[name] in present]
            chosen &= outside & self._carrying(classes)
        return self._select(chosen, classes, self._noise(split) if noisy else None)

    def domain(self, name: str) -> Clips:
        """A domain's evaluation clips. They are novel only to a model trained `without` it."""
        classes = self._domain(name).classes
        return self._select(self._carrying(classes), classes)

    def domain_classes(self, name: str) -> list[str]:
        """Every class that `without` removes: the domain's own and those related to it."""
        domain = self._domain(name)
        return domain.classes + domain.related

    def extra(self, kind: Extra) -> Clips | None:
        """Unlabelled audio, each file its own class. Only `unlabelled` and `speech` train the detector."""
        if kind == "unlabelled":
            return self._unlabelled(Part.UNLABELLED, Part.TRAINING_BACKGROUNDS)
        return self._unlabelled(Part[kind.upper()])

    def _unlabelled(self, *parts: Part) -> Clips | None:
        chosen = np.isin(self._index.parts, parts)
        names = [self._about.vocabulary[number] for number in self._index.labels[chosen].indices]
        return self._select(chosen, names) if names else None

    def _noise(self, split: Split) -> Noise:
        own = self._unlabelled(Part.TRAINING_BACKGROUNDS) if split in ("train", "holdout") else None
        backgrounds = own or self.extra("backgrounds")
        if backgrounds is None:
            raise EarmarkError(f"{self.name} has no noisy variant: set sync.backgrounds")
        return Noise(backgrounds, self.snr_db, self._about.seed)

    def _domain(self, name: str) -> Domain:
        if name not in self.domains:
            raise EarmarkError(f"{self.name} has no domain called {name!r}: add it to sync.domains")
        return self._about.domains[name]

    def _in(self, part: Part) -> NDArray[np.bool_]:
        return np.asarray(self._index.parts == part)

    def _carrying(self, classes: list[str]) -> NDArray[np.bool_]:
        return carrying(self._index.labels, [self._numbers[name] for name in classes])

    def _select(self, chosen: NDArray[np.bool_], classes: list[str], noise: Noise | None = None) -> Clips:
        numbers = [self._numbers[name] for name in classes]
        membership = self._index.labels[chosen][:, numbers].sorted_indices()
        columns = np.full(len(self._numbers), -1)
        columns[numbers] = range(len(numbers))
        events = self._index.events
        events = events[chosen[events["clip"]] & (columns[events["label"]] >= 0)]
        events["clip"], events["label"] = (chosen.cumsum() - 1)[events["clip"]], columns[events["label"]]
        return Clips(self.folder, classes, self._index.places[chosen], membership, noise, events)
