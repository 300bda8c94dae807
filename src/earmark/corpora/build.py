"""Carry out a plan: decode the audio into shards, check it, and describe the result."""

import csv
import hashlib
import warnings
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from earmark.audio.mel import RATE
from earmark.corpora.corpus import Corpus, Description
from earmark.corpora.index import Index, Part
from earmark.corpora.plan import Plan, Portion
from earmark.corpora.shards import Shards
from earmark.errors import EarmarkWarning
from earmark.labels.table import as_text

TRAINED_ON = [Part.TRAIN, Part.HOLDOUT, Part.ROOMS, Part.BACKGROUNDS, Part.UNLABELLED, Part.SPEECH]
NOVEL = [Part.VALIDATION, Part.TEST, Part.DOMAIN, Part.SEQUENCES]


def build(plan: Plan, shards: Shards, folder: Path, snr_db: float) -> Corpus:
    plan.check()
    packed = [_pack(portion, shards) for portion in plan.portions]
    _withdraw_copies(plan, [digests for _, digests in packed], TRAINED_ON, NOVEL)
    _withdraw_copies(plan, [digests for _, digests in packed], [Part.TRAIN], [Part.HOLDOUT])
    trained = plan.listing.sizes(plan.portions[0].parts == Part.TRAIN)
    plan.check()
    plan.classes["train"] = [name for name in plan.classes["train"] if trained[name]]

    vocabulary = sorted({name for portion in plan.portions for name in portion.listing.classes})
    parts = np.concatenate([portion.parts for portion in plan.portions])
    places, digests = (np.concatenate(column) for column in zip(*packed, strict=True))
    labels = vstack([_relabelled(portion, vocabulary) for portion in plan.portions], format="csr")
    used = parts != Part.UNUSED
    index = Index(parts[used], places[used], labels[used])
    conventions = plan.listing.conventions
    description = Description(
        name=conventions.name,
        hash="",
        licence=conventions.licence,
        synthetic=conventions.synthetic,
        multilabel=plan.listing.multilabel,
        vocabulary=vocabulary,
        partition=plan.classes,
        domains=plan.domains,
        snr_db=snr_db,
        seed=plan.partition.seed,
    )
    # The hash names the content and its partition, wherever it came from and whatever it is called.
    content = hashlib.sha256(description.model_dump_json(exclude={"name", "licence"}).encode())
    for array in (digests[used], *index.arrays().values()):
        content.update(array.tobytes())
    description = description.model_copy(update={"hash": content.hexdigest()})
    index.save(folder)
    shards.move_to(folder)
    _write_manifest(plan, [places for places, _ in packed], folder / "manifest.csv")
    (folder / "corpus.json").write_text(description.model_dump_json(indent=2), encoding="utf-8")
    return Corpus(folder)


def _pack(portion: Portion, shards: Shards) -> tuple[NDArray[np.void], NDArray[np.uint64]]:
    listing, parts = portion
    wanted = parts != Part.UNUSED
    packed, packed_digests = shards.pack(listing.tree, portion.used_files())
    places, digests = np.zeros(len(parts), packed.dtype), np.zeros(len(parts), np.uint64)
    places[wanted], digests[wanted] = packed, packed_digests
    parts[places["length"] == 0] = Part.UNUSED
    return places, digests


def _withdraw_copies(
    plan: Plan, digests: list[NDArray[np.uint64]], trained: list[Part], judged: list[Part]
) -> None:
    """Train on nothing that is also evaluated on under another name."""
    pairs = list(zip(plan.portions, digests, strict=True))
    known = np.concatenate([own[np.isin(parts, judged)] for (_, parts), own in pairs])
    for (listing, parts), own in pairs:
        copies = np.flatnonzero(np.isin(parts, trained) & np.isin(own, known))
        parts[copies] = Part.UNUSED
        if len(copies):
            more = f" and {len(copies) - 1} more" if len(copies) > 1 else ""
            first = listing.tree.where(listing.files[copies[0]])
            message = f"{first}{more}: the same audio as an evaluation clip, so not trained on"
            warnings.warn(message, EarmarkWarning, stacklevel=2)


def _relabelled(portion: Portion, vocabulary: list[str]) -> csr_array:
    labels = portion.listing.labels
    numbers = {name: number for number, name in enumerate(vocabulary)}
    columns = np.array([numbers[name] for name in portion.listing.classes], np.int32)
    return csr_array(
        (labels.data, columns[labels.indices], labels.indptr), (labels.shape[0], len(vocabulary))
    )


def _write_manifest(plan: Plan, places: list[NDArray[np.void]], path: Path) -> None:
    with path.open("w", encoding="utf-8", errors="replace", newline="") as file:
        table = csv.writer(file)
        table.writerow(["file", "part", "labels", "seconds"])
        names = [part.name.lower() for part in Part]
        for (listing, parts), own in zip(plan.portions, places, strict=True):
            starts, columns, seconds = listing.labels.indptr, listing.labels.indices, own["length"] / RATE
            for row, name in enumerate(listing.files):
                labels = "|".join(
                    listing.classes[column] for column in columns[starts[row] : starts[row + 1]]
                )
                table.writerow([as_text(name), names[parts[row]], as_text(labels), f"{seconds[row]:.3f}"])
