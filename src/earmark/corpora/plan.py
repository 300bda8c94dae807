"""Everything that is decided about a corpus before any audio is decoded."""

from dataclasses import dataclass, field
from itertools import compress
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from earmark.corpora.corpus import Domain
from earmark.corpora.index import Part, carrying
from earmark.corpora.listing import Listing
from earmark.corpora.partition import WAYS, Partition, divide, require_known
from earmark.errors import EarmarkError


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
    def of(cls, listing: Listing, partition: Partition) -> Self:
        classes, parts = divide(listing, partition)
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
