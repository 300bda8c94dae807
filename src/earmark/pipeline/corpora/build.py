"""Carry out a plan: decode the audio into shards, check it, and describe the result."""

import hashlib
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from earmark.listening.audio.mel import RATE
from earmark.pipeline.corpora import duplicates
from earmark.pipeline.corpora.corpus import Corpus, Description
from earmark.pipeline.corpora.index import EVENT, MILLISECOND, Index, Part
from earmark.pipeline.corpora.plan import Plan, Portion
from earmark.pipeline.corpora.shards import Shards
from earmark.pipeline.corpora.tables import csv_writer


def build(plan: Plan, shards: Shards, folder: Path, snr_db: float) -> Corpus:
    plan.check()
    packed = [_pack(portion, shards) for portion in plan.portions]
    shards.require_readable()
    duplicates.report(plan, [digests for _, digests in packed], folder / duplicates.DUPLICATES)
    duplicates.withdraw(plan, [digests for _, digests in packed])
    plan.keep_backgrounds_apart()
    trained = plan.listing.sizes(plan.portions[0].parts == Part.TRAIN)
    plan.check()
    plan.classes["train"] = [name for name in plan.classes["train"] if trained[name]]

    vocabulary = sorted({name for portion in plan.portions for name in portion.listing.classes})
    parts = np.concatenate([portion.parts for portion in plan.portions])
    places, digests = (np.concatenate(column) for column in zip(*packed, strict=True))
    labels = vstack([_relabelled(portion, vocabulary) for portion in plan.portions], format="csr")
    used = parts != Part.UNUSED
    index = Index(parts[used], places[used], labels[used], _strong_labels(plan, vocabulary, places[used]))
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
    shards.link_into(folder)
    _write_manifest(plan, [places for places, _ in packed], folder / "manifest.csv")
    if plan.listing.cuts:
        _write_events(plan, folder / "events.csv")
    (folder / "corpus.json").write_text(description.model_dump_json(indent=2), encoding="utf-8")
    return Corpus(folder)


def _pack(portion: Portion, shards: Shards) -> tuple[NDArray[np.void], NDArray[np.uint64]]:
    listing, parts = portion
    wanted = parts != Part.UNUSED
    packed, packed_digests = shards.pack(listing.tree, portion.used_files(), listing.cuts)
    places, digests = np.zeros(len(parts), packed.dtype), np.zeros(len(parts), np.uint64)
    places[wanted], digests[wanted] = packed, packed_digests
    parts[places["length"] == 0] = Part.UNUSED
    return places, digests


def _relabelled(portion: Portion, vocabulary: list[str]) -> csr_array:
    labels = portion.listing.labels
    numbers = {name: number for number, name in enumerate(vocabulary)}
    columns = np.array([numbers[name] for name in portion.listing.classes], np.int32)
    return csr_array(
        (labels.data, columns[labels.indices], labels.indptr), (labels.shape[0], len(vocabulary))
    )


def _strong_labels(plan: Plan, vocabulary: list[str], places: NDArray[np.void]) -> NDArray[np.void]:
    numbers = {name: number for number, name in enumerate(vocabulary)}
    events, first = [], 0
    for portion in plan.portions:
        cuts = portion.listing.cuts
        for clip, name in enumerate(portion.used_files() if cuts else (), first):
            events += [(clip, numbers[label.name], label.onset, label.offset) for label in cuts[name].labels]
        first += int(np.count_nonzero(portion.parts))
    table = np.array(events, EVENT)
    for edge in ("onset", "offset"):
        table[edge] = np.minimum(table[edge] * MILLISECOND, places["length"][table["clip"]])
    return table


def _write_manifest(plan: Plan, places: list[NDArray[np.void]], path: Path) -> None:
    names = [part.name.lower() for part in Part]
    with csv_writer(path, ["file", "part", "labels", "seconds"]) as write:
        for (listing, parts), own in zip(plan.portions, places, strict=True):
            for row, (name, length) in enumerate(zip(listing.files, own["length"].tolist(), strict=True)):
                if length or name not in listing.cuts or listing.cuts[name].labels:  # or it is no background
                    write(
                        [name, names[parts[row]], "|".join(listing.classes_of(row)), f"{length / RATE:.3f}"]
                    )


def _write_events(plan: Plan, path: Path) -> None:
    with csv_writer(path, ["file", "onset", "offset", "label"]) as write:
        for listing, _ in plan.portions:
            for name in sorted(listing.cuts):
                for onset, offset, label in listing.cuts[name].labels:
                    write([name, f"{onset / 1000:.3f}", f"{offset / 1000:.3f}", label])
