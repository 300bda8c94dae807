"""Few-shot AUC in a domain that training never touched (Zhao's Table III), beside the in-domain figure."""

from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from pydantic import Field, PositiveInt

from earmark.listening.benchmark.intervals import mean_and_interval
from earmark.pipeline.corpora.corpus import Corpus
from earmark.pipeline.corpora.lineage import require_novel
from earmark.pipeline.evaluation.fewshot import Row
from earmark.pipeline.evaluation.subject import MODEL, Subject
from earmark.pipeline.fewshot.solver import Solved, Solver
from earmark.pipeline.settings import Settings

FIGURES = ("without", "domain", "ways", "shots", "auc", "interval", "in_domain_auc", "in_domain_interval")
COLUMNS = (*MODEL, *FIGURES)


class MismatchProtocol(Settings):
    episodes: int = Field(1000, ge=2)
    """Tasks behind each figure, the same for every method."""
    ways: int = Field(5, ge=2)
    shots: tuple[PositiveInt, ...] = (1, 5)
    queries: PositiveInt = 15
    """Of each class in a task, or as many as the classes have to spare."""


def evaluate_domains(corpus: Corpus, name: str, path: Path, protocol: MismatchProtocol) -> list[Row]:
    """For a learner trained without a domain: that domain, and any other that is just as new to it."""
    subject = Subject.load(name, path, corpus)
    if not (without := subject.learner.config.without):
        return []
    require_novel(subject.lineage, corpus.domain_classes(without))
    home = corpus.clips("test", without=without)
    at_home = areas(subject.solver(home), protocol) if len(home) else {}
    rows = []
    for domain in corpus.domains:
        if not set(subject.lineage.classes).isdisjoint(corpus.domain_classes(domain)):
            continue
        for shots, away in areas(subject.solver(corpus.domain(domain)), protocol).items():
            figures = (without, domain, protocol.ways, shots, *away, *at_home.get(shots, (None, None)))
            rows.append(subject.identity() | dict(zip(FIGURES, figures, strict=True)))
    return rows


def areas(solver: Solver, protocol: MismatchProtocol) -> dict[int, tuple[float, float]]:
    """The AUC and its interval at each number of shots that the clips allow."""
    return {
        shots: mean_and_interval(
            one_against_rest(solver.solve(protocol.ways, shots, queries, protocol.episodes))
        )
        for shots in protocol.shots
        if (queries := solver.queries(protocol.ways, shots, protocol.queries))
    }


def one_against_rest(solved: Solved) -> NDArray[np.float64]:
    """Each episode's ROC-AUC, averaged over its classes: how often a member outranks a stranger."""
    scores = solved.logits.double().log_softmax(-1).mT.contiguous()
    ordered = scores.sort().values
    ranks = (torch.searchsorted(ordered, scores) + torch.searchsorted(ordered, scores, right=True) + 1) / 2
    member = torch.from_numpy(solved.episodes.answers)[:, None] == torch.arange(scores.shape[1])[:, None]
    members, strangers = member.sum(-1), (~member).sum(-1)
    wins = (ranks * member).sum(-1) - members * (members + 1) / 2
    return (wins / (members * strangers)).double().mean(-1).numpy()
