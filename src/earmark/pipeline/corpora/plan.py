"""Everything that is decided about a corpus before any audio is decoded."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import compress
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from earmark.errors import EarmarkError, EarmarkWarning
from earmark.pipeline.corpora.corpus import Domain
from earmark.pipeline.corpora.index import Part, carrying
from earmark.pipeline.corpora.listing import Entry, Listing
from earmark.pipeline.corpora.partition import WAYS, Partition, divide, require_known


class Portion(NamedTuple):
    listing: Listing
    parts: NDArray[np.uint8]
    """What each file is for."""

    def used_files(self) -> list[str]:
        return list(compress(self.listing.files, self.parts != Part.UNUSED))


@dataclass
class Plan:
    partition: Partition
    classes: dict[str, list[str]]
    """Those of the train, validation and test splits."""
    portions: list[Portion]
    """The corpus itself, and then whatever was added to it."""
    domains: dict[str, Domain] = field(default_factory=dict)

    @classmethod
    def of(cls, listing: Listing, partition: Partition, known: Mapping[str, str] | None = None) -> Self:
        classes, parts = divide(listing, partition, known)
        rare = sorted(set(listing.classes).difference(*classes.values()))
        if rare and listing.cuts and partition.train is None:
            names = ", ".join(rare[:20]) + f" and {len(rare) - 20:,} more" * (len(rare) > 20)
            message = f"{listing.tree.location}: too few events to train on (sync.partition.min_clips)"
            warnings.warn(f"{message}: {names}", EarmarkWarning, stacklevel=2)
        plan = cls(partition, classes, [Portion(listing, parts)])
        sizes = listing.sizes()
        for name, domain in listing.conventions.domains.items():
            ample = [member for member in domain.classes if sizes.get(member, 0) >= partition.min_clips]
            if len(ample) >= WAYS:
                plan.mark_domain(name, ample, domain.classes + domain.related)
        return plan

    @property
    def listing(self) -> Listing:
        return self.portions[0].listing

    @property
    def novel(self) -> set[str]:
        return self.listing.conventions.with_descendants(self.classes["validation"] + self.classes["test"])

    def add(self, listing: Listing, part: Part) -> None:
        self.portions.append(Portion(listing, np.full(len(listing.files), part, np.uint8)))

    def add_backgrounds(self, for_evaluation: bool) -> None:
        """The audio between the events of labelled recordings, each on the side of its recording."""
        listing, parts = self.portions[0]
        sides = {cut.recording: Part.UNUSED for cut in listing.cuts.values()}
        for name, part in zip(listing.files, parts, strict=True) if listing.cuts else ():
            if part not in (Part.UNUSED, Part.DOMAIN):
                sides[listing.cuts[name].recording] = Part(part)
        # Few-shot learners train on the holdout, so its backgrounds serve only where nothing is novel.
        judged = [Part.VALIDATION, Part.TEST] if self.novel else [Part.HOLDOUT]
        trained = [cut for cut in listing.backgrounds if sides.get(cut.recording, Part.TRAIN) == Part.TRAIN]
        kept = [cut for cut in listing.backgrounds if sides.get(cut.recording) in judged and for_evaluation]
        for part, cuts in ((Part.TRAINING_BACKGROUNDS, trained), (Part.BACKGROUNDS, kept)):
            if cuts:
                entries = (Entry(cut.name, [f"{part.name.lower()}/{cut.name}"]) for cut in cuts)
                by_name = {cut.name: cut for cut in cuts}
                self.add(replace(Listing.of(listing.tree, entries), cuts=by_name), part)

    def keep_backgrounds_apart(self) -> None:
        """With no background of its own, noisy training would borrow evaluation's. Drop that too."""
        if not any((parts == Part.TRAINING_BACKGROUNDS).any() for _, parts in self.portions):
            for listing, parts in self.portions:
                if listing.cuts:
                    parts[parts == Part.BACKGROUNDS] = Part.UNUSED

    def mark_domain(self, name: str, classes: list[str], related: list[str] | None = None) -> None:
        """Make a domain of the corpus's own classes."""
        listing, parts = self.portions[0]
        require_known(listing, classes, f"sync.domains.{name}")
        parts[(parts == Part.UNUSED) & carrying(listing.labels, listing.numbers(classes))] = Part.DOMAIN
        self._name_domain(name, classes, related or [])

    def add_domain(self, name: str, listing: Listing) -> None:
        """Make a domain of further clips, which are never trained on."""
        self.add(listing, Part.DOMAIN)
        self._name_domain(name, listing.classes, [])

    def check(self) -> None:
        """Refuse a class that is too small for what it will be asked to do."""
        listing, parts = self.portions[0]
        if len(self.classes["train"]) < 2:
            raise EarmarkError(f"{listing.tree.location}: training needs two classes that are not held out")
        if listing.cuts and not (parts == Part.HOLDOUT).any():
            raise EarmarkError(
                f"{listing.tree.location}: no recording can be kept back for mAP without taking most of a "
                "class; each training class needs events in two recordings or more"
            )
        for split, classes in self.classes.items():
            if split == "train" and listing.multilabel:
                continue  # a tagger can still learn a rare label beside others
            used = np.isin(parts, [Part.TRAIN, Part.HOLDOUT] if split == "train" else [Part[split.upper()]])
            self._require_clips(classes, listing.sizes(used), f"{split} class")
        sizes: dict[str, int] = {}
        for portion in self.portions:
            for name, size in portion.listing.sizes(portion.parts != Part.UNUSED).items():
                sizes[name] = sizes.get(name, 0) + size
        for name, domain in self.domains.items():
            self._require_clips(domain.classes, sizes, f"{name} class")

    def _name_domain(self, name: str, classes: list[str], related: list[str]) -> None:
        kin = {member.casefold() for member in self.listing.conventions.with_descendants(classes + related)}
        others = [
            member for member in self.listing.classes if member.casefold() in kin and member not in classes
        ]
        self.domains[name] = Domain(classes=sorted(set(classes)), related=others)

    def _require_clips(self, classes: list[str], sizes: dict[str, int], role: str) -> None:
        least = self.partition.min_clips
        if small := [name for name in classes if sizes[name] < least]:
            more = f"; {len(small) - 1} more classes are too small" if small[1:] else ""
            raise EarmarkError(
                f"{self.listing.tree.location}: the {role} {small[0]!r} has {sizes[small[0]]} clips, "
                f"but its episodes need {least} (sync.partition.min_clips){more}"
            )
