"""What a served model says of itself: its lineage for programs, and its card for people."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from earmark.listening.benchmark.results import METRICS
from earmark.listening.benchmark.summary import COLUMNS, in_words
from earmark.pipeline.corpora.corpus import Corpus
from earmark.pipeline.corpora.lineage import Lineage
from earmark.pipeline.evaluation.detection import ALL
from earmark.pipeline.evaluation.trials import GENERATED, KINDS, figure_name
from earmark.pipeline.packaging.credits import Records

if TYPE_CHECKING:
    from earmark.pipeline.packaging.start import Inheritance

CARD = "MODEL_CARD.md"
TRACKS = {
    "scratch": "from scratch",
    "imagenet": "ImageNet start",
    "external": "external teacher (may have heard these classes)",
}


def lineage_of(folder: Path) -> Lineage:
    """Of a served model or of any trained network."""
    return Lineage.model_validate(json.loads((folder / "model.json").read_bytes())["lineage"])


def write_card(
    folder: Path,
    corpus: Corpus,
    figures: Mapping[str, float],
    records: Records,
    credits: Sequence[str],
    start: "Inheritance | None" = None,
) -> None:
    """figures: as `trials.figures` names them. credits: all that this run learnt from, with the licences."""
    lineage = lineage_of(folder)
    lines = [
        "# earmark model",
        "",
        "Finds a sound from a few examples (`earmark enroll`, `earmark detect`) and sorts clips into classes",
        "given by examples (`earmark classify`). Classes are told apart between 125 and 7,500 Hz.",
        "",
        "## Training",
        "",
        "- Command: `dvc repro package`, with the settings at the end of this card",
        *(f"- {credit}" for credit in credits),
        f"- Track: {TRACKS[lineage.track]}",
        "",
        *(_inherited(start, credits) if start else ()),
        "## Figures",
        "",
        *_figures(figures, corpus, lineage),
        "",
        "## Classes trained on",
        "",
        ", ".join(lineage.classes),
        "",
        "## Settings",
        "",
        "Of the tasks that fed `package`. The MLflow run has those of every task.",
        "",
        *(f"    {task}: {json.dumps(settings, ensure_ascii=False)}" for task, settings in records.items()),
    ]
    (folder / CARD).write_text("\n".join(lines) + "\n", encoding="utf-8")


def _inherited(start: "Inheritance", credits: Sequence[str]) -> list[str]:
    named = "the packaged model" if start.source == "packaged" else f"`{start.source}`"
    kept = "classifier" in start.parts
    earlier = dict.fromkeys(line for part in start.parts.values() for line in part.credits)
    further = [f"- {line}" for line in earlier if line not in credits]
    return [
        "## Start",
        "",
        f"The detector was fine-tuned from {named} (id `{start.id}`). The networks of `classify` and",
        "`--method margin` " + ("are that model's, unchanged." if kept else "were trained anew."),
        "It may have heard the validation classes in unlabelled audio, which would flatter the figures.",
        *(
            ["What was taken from it also learnt from these, whose terms apply:", "", *further]
            if further
            else []
        ),
        "",
    ]


def _figures(figures: Mapping[str, float], corpus: Corpus, lineage: Lineage) -> list[str]:
    warning = ["**Synthetic data.** Nothing here says how the model does on real sound.", ""]
    lines = warning if lineage.synthetic else []
    classes = ", ".join(corpus.classes("validation"))
    if "accuracy" in figures:
        lines += [f"Kinds are the validation classes ({classes})."]
    else:
        lines += ["The corpus has too few validation classes or clips to measure on."]
    lines += [
        "The other sounds are generated. Each figure is a mean over tasks, with its 95% interval.",
        "",
        "| Detection | Tasks | AP | F1 | False alarms an hour |",
        "| --- | --- | --- | --- | --- |",
    ]
    for group in (KINDS, *GENERATED, ALL):
        if summary := {
            c: figures[figure_name(group, c)] for c in COLUMNS if figure_name(group, c) in figures
        }:
            cells = " | ".join(in_words(summary, metric) for metric in METRICS)
            lines.append(f"| {group.capitalize()} | {summary['tasks']:.0f} | {cells} |")
    if "accuracy" in figures:
        lines += [
            "",
            "| Classification | Episodes | Accuracy |",
            "| --- | --- | --- |",
            f"| {figures['ways']:.0f}-way 1-shot accuracy | {figures['episodes']:.0f} "
            f"| {in_words(figures, 'accuracy')} |",
        ]
    return lines
