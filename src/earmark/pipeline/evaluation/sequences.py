"""Kowtha et al.'s fine-grained protocol: find one acoustic sequence, from three shots, among nine others.

The shots are near-field and unmarked. Half of the recordings to be ranked are near-field and half are
far-field, and each scores as its best window does. The figure is the area under the precision-recall curve.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from pydantic import Field, PositiveInt

from earmark.listening.audio.mel import RATE
from earmark.listening.benchmark.intervals import mean_and_interval
from earmark.listening.detection.margin.classifier import ALL_PARTS, Parts, embed_windows, learn
from earmark.listening.detection.margin.curation import curate
from earmark.listening.detection.matcher import Span
from earmark.listening.runtime.vectors import Floats, unit
from earmark.pipeline.corpora.corpus import Corpus
from earmark.pipeline.corpora.lineage import Lineage
from earmark.pipeline.evaluation.recordings import FAR, NEAR, Recorder
from earmark.pipeline.job import Job
from earmark.pipeline.models.frontend import Mel
from earmark.pipeline.settings import Settings
from earmark.pipeline.synthesis.levels import trim
from earmark.pipeline.training.delta import DeltaRecipe, FrameEmbedder, train_delta
from earmark.pipeline.training.hardware import device
from earmark.progress import track

SHOTS = 3
DISTRACTORS = 9
SHORTEST, LONGEST = RATE, 10 * RATE
DURATIONS = {"under 3 s": 3, "3 to 6 s": 6, "over 6 s": np.inf}
DIFFICULTIES = ["easiest third", "middle third", "hardest third"]


class SequenceProtocol(Settings):
    sequences: int = Field(100, ge=3)
    """The most sequences to use, spread evenly from the shortest to the longest."""
    recordings: PositiveInt = 10
    """Near-field recordings of each sequence, and as many far-field ones."""
    repetitions: PositiveInt = 10
    """Enrolments of each sequence, from new shots."""
    ablated: int = Field(10, ge=0)
    """How many of those enrolments are repeated without each part of the method in turn."""
    delta: DeltaRecipe = DeltaRecipe(clips=256, steps=600)
    """Each embedding's own Delta-encoder."""


def evaluate_sequences(
    corpus: Corpus,
    embeddings: Mapping[str, tuple[FrameEmbedder, Lineage]],
    protocol: SequenceProtocol,
    folder: Path,
    job: Job,
) -> dict[str, float]:
    """Write sequences.csv and sequence_tasks.csv, unless the corpus has too few sequences.

    The first embedding is ablated. The last one's fixed-length embeddings give the difficulty index.
    """
    sounds = _sounds(corpus, protocol.sequences)
    if len(sounds) < len(DIFFICULTIES):
        return {}
    rows = []
    for order, (name, (embedding, lineage)) in enumerate(embeddings.items()):
        delta, _ = train_delta(embedding, corpus.clips("train"), protocol.delta, job, f"delta_{name}")
        trial = _Trial(embedding, delta, Recorder(corpus), protocol)
        for row in trial.run(sounds, protocol.ablated if order == 0 else 0):
            rows.append({"embedding": name, "track": lineage.track, **row})
    tasks = pd.DataFrame(rows)
    tasks["difficulty"] = tasks.groupby("sequence").difficulty.transform("last")
    tasks.to_csv(folder / "sequence_tasks.csv", index=False)
    summary = summarise(tasks)
    summary.to_csv(folder / "sequences.csv", index=False)
    headline = summary[(summary.variant == "full") & (summary.group == "all")]
    return {f"sequences/{row.embedding}/auprc": float(row.auprc) for row in headline.itertuples()}


def summarise(tasks: pd.DataFrame) -> pd.DataFrame:
    """Average each sequence's enrolments; then give the mean, its 95% interval and the median of a group."""
    keys = ["embedding", "track", "variant"]
    means = tasks.groupby([*keys, "sequence"], sort=False)[["auprc", "seconds", "difficulty"]].mean()
    means = means.reset_index()
    rank = means.groupby(keys).difficulty.rank(method="first", pct=True)
    groupings = [
        pd.Series("all", means.index),
        pd.cut(means.seconds, [0, *DURATIONS.values()], labels=list(DURATIONS)),
        pd.cut(rank, [0, 0.334, 0.667, 1], labels=DIFFICULTIES),
    ]
    summary = pd.concat(
        means.assign(group=group)
        .sort_values("group", kind="stable")
        .groupby([*keys, "group"], sort=False, observed=True)
        .auprc.agg(
            auprc="mean", interval=lambda each: mean_and_interval(each)[1], median="median", tasks="size"
        )
        for group in groupings
    )
    return summary.reset_index()


def _sounds(corpus: Corpus, most: int) -> list[torch.Tensor]:
    if not (clips := corpus.extra("sequences")):
        return []
    lengths = np.array([len(trim(clips.read(clip))) for clip in range(len(clips))])
    usable = [clip for clip in np.argsort(lengths, kind="stable") if lengths[clip] >= SHORTEST]
    chosen = np.linspace(0, len(usable) - 1, min(most, len(usable))).round().astype(int)
    return [torch.from_numpy(trim(clips.read(usable[place]))[:LONGEST]) for place in chosen]


@dataclass
class _Trial:
    embedding: FrameEmbedder
    delta: torch.nn.Module
    recorder: Recorder
    protocol: SequenceProtocol

    def run(self, sounds: list[torch.Tensor], ablated: int) -> Iterator[dict[str, object]]:
        """Every embedding, whatever the training seed, meets the same recordings and distractors."""
        from sklearn.metrics import average_precision_score

        torch.manual_seed(0)
        random, takes = np.random.default_rng(0), self.protocol.recordings
        embedded = [
            self.embed(np.concatenate([self.record(sound, takes, field) for field in (NEAR, FAR)]))
            for sound in track(sounds, "Recording sequences")
        ]
        for target, sound in enumerate(track(sounds, "Enrolling sequences")):
            distractors = random.permutation(np.delete(np.arange(len(sounds)), target))[:DISTRACTORS]
            recordings = [embedded[sequence] for sequence in (target, *distractors)]
            truth = np.arange(len(recordings) * 2 * takes) < 2 * takes
            vectors = unit(np.stack([each.mean(axis=(0, 1)) for each in recordings]))
            facts = {"sequence": target, "seconds": len(sound) / RATE}
            facts["difficulty"] = float((vectors[1:] @ vectors[0]).max())
            for repetition in range(self.protocol.repetitions):
                shots = self.record(sound, SHOTS, NEAR)
                for variant, scores in self.scores(shots, recordings, repetition < ablated):
                    yield {"variant": variant, **facts, "auprc": average_precision_score(truth, scores)}

    def scores(self, shots: Floats, recordings: list[Floats], ablate: bool) -> Iterator[tuple[str, Floats]]:
        def ranked(examples: Floats, parts: Parts) -> Floats:
            classifier = learn(examples, self.deform, parts=parts)
            return np.concatenate([classifier.best(takes) for takes in recordings])

        examples = embed_windows(list(shots), curate(list(shots), self.embed), self.embed)
        yield "full", ranked(examples, ALL_PARTS)
        prototype = unit(examples.mean(axis=(0, 1, 2)))
        pooled = unit(np.concatenate([unit(each).mean(1) for each in recordings]))
        yield "fixed-length prototype", pooled @ prototype
        if ablate:
            uncut = [Span(0, len(shot)) for shot in shots]
            yield "no curation", ranked(embed_windows(list(shots), uncut, self.embed), ALL_PARTS)
            for part in Parts._fields:
                yield f"no {part.replace('_', ' ')}", ranked(examples, Parts(**{part: False}))

    def record(self, sound: torch.Tensor, takes: int, field: Mapping[str, tuple[float, float]]) -> Floats:
        return Mel()(self.recorder.record(sound, takes, **field)).mT.numpy()

    @torch.no_grad()
    def embed(self, mels: Floats) -> Floats:
        batches = torch.from_numpy(mels).to(device()).mT.split(8)
        return torch.cat([self.embedding.frames(batch).mT for batch in batches]).cpu().numpy()

    def deform(self, frames: Floats, lots: Floats) -> Floats:
        return self.delta(torch.from_numpy(frames), torch.from_numpy(lots)).numpy()
