"""The report's pictures, each a data URI so that the page needs no other file."""

import base64
import io
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import matplotlib
import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler
from matplotlib.ticker import MaxNLocator

from earmark.listening.audio.mel import HOP, RATE

STYLE: Any = {
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.prop_cycle": cycler(ls=["-", "--"]) * matplotlib.rcParamsDefault["axes.prop_cycle"],
    "font.size": 9,
    "legend.frameon": False,
    "svg.fonttype": "none",  # the browser draws the text, so a class's name may be in any script
    "svg.hashsalt": "earmark",
    "text.parse_math": False,
}
WIDTH, LEGEND_LINE = 4.0, 0.165
"""In inches."""
MOST_CLASSES_SHOWN = 25
MOST_POINTS = 400
LABEL_SECONDS = 0.1


@dataclass
class Chart:
    title: str
    source: str = ""


@contextmanager
def _drawing(chart: Chart, height: float) -> Iterator[Figure]:
    """Lend a figure, and keep what is drawn on it in `chart`."""
    with matplotlib.rc_context(STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure, svg = Figure((WIDTH, height), dpi=150, layout="constrained"), io.BytesIO()
        yield figure
        figure.savefig(svg, format="svg", metadata={"Date": None})
    chart.source = "data:image/svg+xml;base64," + base64.b64encode(svg.getvalue()).decode()


def accuracy_by_shots(title: str, results: pd.DataFrame) -> Chart:
    lines = results.sort_values("shots", kind="stable").groupby(["method", "subject"], sort=False)
    with _drawing(chart := Chart(title), 3.0 + LEGEND_LINE * len(lines)) as figure:
        axes = figure.subplots()
        for (method, subject), rows in lines:
            shots, accuracy = rows["shots"], 100 * rows["accuracy"]
            label = method if subject == "convnet" else f"{method}: {subject}"
            line, *_ = axes.errorbar(shots, accuracy, 100 * rows["interval"], label=label, linewidth=1.2)
            axes.scatter(shots, 100 * rows["paper"], marker="*", color=line.get_color())
        axes.set(xlabel="shots", ylabel="5-way accuracy, %", xticks=results["shots"].unique())
        figure.legend(loc="outside lower left", fontsize=8)
    return chart


def training(title: str, curves: pd.DataFrame) -> Chart:
    """The loss, and on a second axis the figures that were measured now and then on unseen data."""
    loss = curves.groupby(np.arange(len(curves)) * MOST_POINTS // len(curves))[["step", "loss"]].mean()
    checks = [name for name in curves if name.startswith(("holdout", "validation"))]
    with _drawing(chart := Chart(title), 2.3) as figure:
        axes = figure.subplots()
        axes.plot(loss["step"], loss["loss"], color="0.4", marker="." if len(loss) < 20 else "")
        axes.set(xlabel="step", ylabel="loss")
        axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
        if checks:
            right = axes.twinx()
            for name in checks:
                points = curves.dropna(subset=name)
                right.plot(points["step"], points[name], marker="o", markersize=3)
            right.set_ylabel(", ".join(checks).replace("_map", " mAP").replace("_", " "), color="C0")
            right.set_ylim(0, 1.03)
            right.spines["right"].set_visible(True)
    return chart


def confusion(title: str, counts: pd.DataFrame) -> Chart:
    """counts: (true class, predicted class). A large one is cut down to its most confused classes."""
    shares = counts.div(counts.sum(axis=1), axis=0).fillna(0)
    worst = np.sort(np.argsort(np.diag(shares), kind="stable")[:MOST_CLASSES_SHOWN])
    shares = shares.iloc[worst, worst]
    names, places = [_short(name) for name in shares.index], range(len(shares))
    with _drawing(chart := Chart(title), WIDTH) as figure:
        axes = figure.subplots()
        axes.imshow(shares, cmap="Blues", vmin=0, vmax=1, interpolation="none")
        axes.set_xticks(places, names, rotation=60, ha="right", rotation_mode="anchor", fontsize=8)
        axes.set_yticks(places, names, fontsize=8)
        axes.set(xlabel="predicted", ylabel="true class")
        if len(shares) <= 12:
            for row, column in np.argwhere(shares.to_numpy() >= 0.005):
                share = shares.iat[row, column]
                ink = "white" if share > 0.55 else "black"
                axes.text(column, row, f"{100 * share:.0f}", ha="center", va="center", size=7, color=ink)
    return chart


def pseudo_labels(samples: Mapping[str, Any], clip: int) -> Chart:
    """A clip's spectrogram, under the teacher's scores for its own classes and the strongest other."""
    mel, scores, classes = samples["mel"][clip], samples["scores"][clip], samples["classes"]
    tagged = samples["targets"][clip] > 0
    shown = [*np.flatnonzero(tagged)[:3], np.argmax(np.where(tagged, -1, scores.max(axis=0)))]
    decibels, times = 20 * np.log10(mel + 1e-4), np.arange(len(scores)) * LABEL_SECONDS
    with _drawing(chart := Chart(f"tagged {', '.join(classes[tagged])}"), 2.8) as figure:
        above, below = figure.subplots(2, sharex=True)
        for label in shown:
            (line,) = above.plot(times, scores[:, label], label=_short(classes[label]))
            fires = scores[:, label] >= samples["threshold"]
            above.fill_between(times, 0, scores[:, label], fires, color=line.get_color(), alpha=0.25)
        above.axhline(float(samples["threshold"]), color="0.5", linestyle=":", linewidth=1)
        above.set(ylim=(0, 1.02), ylabel="score")
        above.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2, fontsize=8, borderaxespad=0)
        extent = (0, mel.shape[1] * HOP / RATE, 0, len(mel))
        below.imshow(
            decibels, "magma", aspect="auto", origin="lower", extent=extent, vmin=decibels.max() - 70
        )
        below.set(xlabel="seconds", ylabel="mel band")
    return chart


def _short(name: str) -> str:
    return name if len(name) <= 20 else name[:19] + "…"
