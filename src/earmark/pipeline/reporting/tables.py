"""The papers' tables with our figures beside theirs. Each track has a table of its own."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any

import pandas as pd

from earmark.listening.benchmark.intervals import FEWEST_VALUES
from earmark.listening.benchmark.summary import WIDEST, in_words
from earmark.pipeline.evaluation.published import TABLE_I, TABLE_III
from earmark.pipeline.packaging.card import TRACKS

KOWTHA_TABLE_1 = {
    "reference": ("Reference", "25.6M", "0.439", "2.72"),
    "large": ("MobileNetV2-L", "4.45M", "0.394", "2.63"),
    "plain": ("MobileNetV2-S", "1.98M", "0.376", "2.53"),
    "kd": ("MobileNetV2-S-KD", "1.98M", "0.401", "2.67"),
    "strong": ("MobileNetV2-S-Strong", "1.98M", "0.254", "2.43"),
}
"""By our task's name: the system, its parameters, mAP and d-prime on AudioSet."""


@dataclass(frozen=True)
class Cell:
    text: str
    aside: str = ""


@dataclass(frozen=True)
class ReportTable:
    title: str
    header: list[str]
    rows: list[list[Cell]]


def paper_name(model: str) -> str:
    """What the report calls a tagger wherever it appears."""
    return KOWTHA_TABLE_1.get(model.removeprefix("train_"), (model,))[0]


def by_track(results: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
    for track, title in TRACKS.items():
        if len(rows := results[results["track"] == track]):
            yield title, rows


def measurements(results: pd.DataFrame) -> pd.DataFrame:
    """fewshot.csv averaged over each method's repeats, with these columns added:

    seeds     how many repeats there were
    spread    their standard deviation
    subject   the tagger, or else the encoder, with the task where several train one method on it
    own_mode  whether the method ran as its paper runs it: transductively, if it can
    paper     the published figure, where there is one
    """
    same = ["track", "method", "encoder", "noisy", "ways"]
    models = results.groupby([*same, "repeat"])["model"].transform("nunique")
    ambiguous = models.groupby([results[key] for key in same]).transform("max") > 1
    subject = results["encoder"].mask(ambiguous, results["encoder"] + " " + results["model"])
    names = results["model"].map(paper_name)
    bare = (results["encoder"] == "tagger") & (names != results["model"])
    subject = subject.mask(bare, names)
    groups = results.assign(subject=subject).groupby([*same, "subject", "mode", "shots"], sort=False)
    means = groups[["accuracy", "interval"]].mean()
    means = means.assign(seeds=groups.size(), spread=groups["accuracy"].std()).reset_index()

    transductive = means["mode"] == "transductive"
    means["own_mode"] = transductive | ~transductive.groupby(means["method"]).transform("any")
    published = [_zhao(TABLE_I, row, (row.noisy, row.ways, row.shots)) for row in means.itertuples()]
    means["paper"] = pd.Series(published, dtype=float).where(means["own_mode"])
    return _as_published(means)


def by_variant(results: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
    for title, track in by_track(results):
        for noisy, rows in track.groupby("noisy"):
            yield title + (", noisy rebuild" if noisy else ""), rows


def by_shots(measured: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
    """The 5-way rows of each chart of accuracy by shots, with each method as its paper runs it."""
    for title, variant in by_variant(measured.query("own_mode and ways == 5")):
        for mode, rows in variant.groupby("mode"):
            yield f"{title}, {mode}", rows


def tagging(results: pd.DataFrame) -> Iterator[ReportTable]:
    order = {name: place for place, name in enumerate(KOWTHA_TABLE_1)}
    for title, models in by_track(results.sort_values("model", key=lambda names: names.map(order))):
        rows = []
        for row in models.itertuples():
            name, *paper = KOWTHA_TABLE_1.get(row.model, (row.model, "", "", ""))
            size = "" if pd.isna(row.parameters) else f"{row.parameters / 1e6:.2f}M"
            ours = zip((size, f"{row.map:.3f}", f"{row.d_prime:.2f}"), paper, strict=True)
            rows.append([Cell(name), *(Cell(text, theirs and f"paper {theirs}") for text, theirs in ours)])
        yield ReportTable(title, ["Model", "Parameters", "mAP", "d′"], rows)


def fewshot(measured: pd.DataFrame) -> Iterator[ReportTable]:
    """measured: rows of `measurements`."""
    for title, variant in by_variant(measured[measured["shots"].isin([1, 5])]):
        columns = sorted(set(zip(variant["ways"], variant["shots"], strict=True)))
        rows = []
        for (method, subject, mode), group in variant.groupby(["method", "subject", "mode"], sort=False):
            cells = {(row.ways, row.shots): _accuracy(row) for row in group.itertuples()}
            seeds = group["seeds"].max()
            about = f"{subject}, {mode}" + (f", {seeds} seeds" if seeds > 1 else "")
            rows.append([Cell(method, about), *(cells.get(column, Cell("")) for column in columns)])
        yield ReportTable(title, ["Method", *(f"{ways}-way {shots}-shot" for ways, shots in columns)], rows)


def mismatch(results: pd.DataFrame) -> Iterator[ReportTable]:
    """As Table III: a column for each domain and number of shots, with the in-domain figure beside them."""
    for title, track in by_track(_as_published(results)):
        domains = [*track["domain"].unique(), "in domain"]
        columns = list(product(sorted(track["shots"].unique()), domains))
        rows = []
        for (model, method, encoder), group in track.groupby(["model", "method", "encoder"], sort=False):
            cells = {}
            for row in group.itertuples():
                paper = _zhao(TABLE_III, row, (row.domain, row.shots))
                aside = f"paper {paper:.3f}" if paper else ""
                cells[row.shots, row.domain] = Cell(_estimate(row.auc, row.interval), aside)
                cells[row.shots, domains[-1]] = Cell(_estimate(row.in_domain_auc, row.in_domain_interval))
            name = Cell(method, f"{model}, {encoder}")
            rows.append([name, *(cells.get(column, Cell("")) for column in columns)])
        header = [f"{domain.capitalize()}, {shots}-shot" for shots, domain in columns]
        yield ReportTable(title, ["Method", *header], rows)


def sequences(results: pd.DataFrame) -> Iterator[ReportTable]:
    for title, track in by_track(results):
        columns = list(track["group"].unique())
        rows = []
        for (embedding, variant), group in track.groupby(["embedding", "variant"], sort=False):
            cells = {
                row.group: Cell(
                    _estimate(row.auprc, row.interval if row.tasks >= FEWEST_VALUES else None),
                    f"{row.tasks} sequence{'s' * (row.tasks > 1)}",
                )
                for row in group.itertuples()
            }
            rows.append(
                [Cell(paper_name(embedding), variant), *(cells.get(column, Cell("")) for column in columns)]
            )
        yield ReportTable(title, ["Embedding", *columns], rows)


def _accuracy(row: Any) -> Cell:
    asides = {"SD": row.spread, "paper": row.paper}
    aside = ", ".join(f"{name} {100 * share:.1f}" for name, share in asides.items() if pd.notna(share))
    interval = f"± {100 * row.interval:.1f}" if row.interval <= WIDEST else "(too few)"
    return Cell(f"{100 * row.accuracy:.1f} {interval}", aside)


def _as_published(results: pd.DataFrame) -> pd.DataFrame:
    """In the order of Table I, and then the methods that it lacks."""
    order = {method: place for place, method in enumerate(TABLE_I)}
    return results.sort_values("method", key=lambda methods: methods.map(order), kind="stable")


def _zhao(table: dict[str, dict[Any, float]], row: Any, key: tuple[Any, ...]) -> float | None:
    """The published figure, for the rows that use the paper's own encoder and start."""
    return table.get(row.method, {}).get(key) if (row.encoder, row.track) == ("convnet", "scratch") else None


def _estimate(mean: float, interval: float | None) -> str:
    return "" if pd.isna(mean) else in_words({"rate": mean, "rate_interval": interval}, "rate")
