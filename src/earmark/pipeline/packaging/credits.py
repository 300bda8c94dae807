"""What a model learnt from, worked out from the records that its tasks left."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from earmark.pipeline.corpora.corpus import Corpus
from earmark.pipeline.job import Upstream

Records = Mapping[str, Mapping[str, Any]]
"""Each task's parameters and seed, by the task's name."""

CORPORA = {
    "ESC-50": "by K. J. Piczak (ACM Multimedia 2015) from clips by Freesound users: "
    "github.com/karolpiczak/ESC-50",
    "AudioSet": "by J. F. Gemmeke and others at Google (ICASSP 2017)",
    "FSD50K": "by E. Fonseca and others (IEEE/ACM TASLP 2022) from clips by Freesound users",
}
TRAINING_AUDIO = {"unlabelled": "Unlabelled audio", "speech": "Recorded speech"}
STARTS = {
    "imagenet": "A tagger that began from ImageNet weights, or learnt from one that did. Their terms apply.",
    "external": "A tagger that learnt from an external teacher (`train_teacher`'s `external`). "
    "Its terms apply, as do those of any ImageNet weights that the tagger began from.",
}


def records_of(upstream: Iterable[Upstream]) -> Records:
    """A folder that no task of the pipeline wrote has no record."""
    return {each.task: {**each.params, "seed": each.seed} for each in upstream if each.seed is not None}


def credit_lines(
    corpus: Corpus, records: Records, starts: Iterable[str], source_credits: Mapping[str, str]
) -> Iterator[str]:
    """starts: the tracks of the pipeline's taggers that the networks descend from."""
    sync = records.get("sync", {})

    def credited(line: str, source: str) -> str:
        return f"{line} {source_credits[source]}" if source in source_credits else line

    by = f", {CORPORA[corpus.name]}" if corpus.name in CORPORA else ""
    line = f"Corpus: {corpus.name}{by}. Hash `{corpus.hash}`. Licence: {corpus.licence}."
    yield credited(line, sync.get("source", ""))
    for setting, title in TRAINING_AUDIO.items():
        if source := sync.get(setting):
            yield credited(f"{title}: `{source}`.", source)
    if tasks := [f"`{task}`" for task, params in records.items() if params.get("yamnet")]:
        yield f"Google's YAMNet (Apache-2.0), which was trained on AudioSet, in {' and '.join(tasks)}."
    fine_tuned = records.get("fetch_start", {}).get("model")
    for params in records.values():
        teacher = params.get("speech_teacher")
        if teacher and (not fine_tuned or params["fine_tuning"]["steps"]):
            yield credited(f"The speech teacher `{teacher}`.", teacher)
        if voices := params.get("voices"):
            yield f"Made-up words, spoken by {', '.join(map(_voice, voices))}."
    yield from (STARTS[track] for track in sorted(set(starts)) if track in STARTS)


def _voice(name: str) -> str:
    if name.startswith("flite-"):
        return f"Flite's {name.removeprefix('flite-')}"
    return "eSpeak NG" if name == "espeak" else f"Piper's {name}"
