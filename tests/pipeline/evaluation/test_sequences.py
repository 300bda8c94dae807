import numpy as np
import pandas as pd
import pytest
import torch

from earmark.pipeline.corpora.corpus import Corpus
from earmark.pipeline.corpora.lineage import Lineage
from earmark.pipeline.evaluation.recordings import FAR, NEAR, Recorder
from earmark.pipeline.evaluation.sequences import SequenceProtocol, evaluate_sequences, summarise
from earmark.pipeline.job import Job
from fixtures.corpora import class_folders

PROTOCOL = SequenceProtocol(
    sequences=3, recordings=2, repetitions=1, delta={"clips": 16, "steps": 4, "hidden": 8}
)


class Spectra(torch.nn.Module):
    """An embedding that needs no training: each 320 ms's mean spectrum, or the same whatever it hears."""

    width = 64

    def __init__(self, deaf=False):
        super().__init__()
        self.deaf = deaf

    def frames(self, mel):
        spectra = torch.nn.functional.avg_pool1d(mel, 32, ceil_mode=True)
        return torch.ones_like(spectra) if self.deaf else spectra


def test_an_embedding_that_hears_finds_the_tunes_and_a_deaf_one_scores_chance(tiny_corpus, tmp_path):
    corpus = Corpus(tiny_corpus)
    lineage = Lineage.of(corpus, [])
    embeddings = {"sharp": (Spectra(), lineage), "deaf": (Spectra(deaf=True), lineage)}
    metrics = evaluate_sequences(corpus, embeddings, PROTOCOL, tmp_path, Job(0, tmp_path / "job"))
    assert metrics["sequences/sharp/auprc"] > 0.8
    assert metrics["sequences/deaf/auprc"] == pytest.approx(1 / 3, abs=0.1)
    variants = pd.read_csv(tmp_path / "sequences.csv").groupby("embedding").variant.agg(set)
    assert variants["deaf"] == {"full", "fixed-length prototype"}
    parts = [
        "curation",
        "time shift",
        "delta encoder",
        "masking",
        "shuffling",
        "convolutions",
        "large margin",
    ]
    assert variants["sharp"] - variants["deaf"] == {f"no {part}" for part in parts}


def test_a_corpus_without_sequences_gives_no_figures(synced, tmp_path):
    corpus = synced(class_folders(tmp_path / "data"))
    embeddings = {"sharp": (Spectra(), Lineage.of(corpus, []))}
    assert evaluate_sequences(corpus, embeddings, PROTOCOL, tmp_path, Job(0, tmp_path)) == {}
    assert not (tmp_path / "sequences.csv").exists()


def test_enrolments_are_averaged_before_sequences_are_grouped():
    rows = [(0, 2, 0.1, 1.0), (0, 2, 0.1, 0.8), (1, 2.5, 0.9, 0.3), (2, 8, 0.5, 0.6)]
    tasks = pd.DataFrame(rows, columns=["sequence", "seconds", "difficulty", "auprc"])
    summary = summarise(tasks.assign(embedding="e", track="scratch", variant="full")).set_index("group")
    expected = {"all": 0.6, "under 3 s": 0.6, "over 6 s": 0.6}
    expected |= {"easiest third": 0.9, "middle third": 0.6, "hardest third": 0.3}
    assert summary.auprc.to_dict() == pytest.approx(expected)
    assert summary.interval["all"] == pytest.approx(4.303 * 0.3 / np.sqrt(3), rel=1e-3)


def test_far_field_recordings_are_noisier_than_near_field_ones(tiny_corpus):
    torch.manual_seed(0)
    studio, tone = Recorder(Corpus(tiny_corpus)), torch.sin(0.3 * torch.arange(16_000))
    near, far = (studio.record(tone, 8, **field)[:, :8_000].square().mean() for field in (NEAR, FAR))
    assert 10 * torch.log10(far / near) == pytest.approx(12, abs=4)
