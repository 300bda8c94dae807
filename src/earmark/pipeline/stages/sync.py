"""Fetch and check the data, fix which classes stay novel, and pack the audio into shards.

The source may be class folders, a manifest, labelled recordings, ESC-50, AudioSet or FSD50K, in a folder,
an archive, a URL, an S3 bucket or a DVC remote. Every later stage reads the one corpus that this writes.
"""

import tempfile
import warnings
from dataclasses import replace
from pathlib import Path
from typing import Annotated, NamedTuple, get_args
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field

from earmark.errors import EarmarkError, EarmarkWarning
from earmark.listening.audio.mel import RATE
from earmark.pipeline.corpora import assignments, demo
from earmark.pipeline.corpora.benchmark import keep_benchmark
from earmark.pipeline.corpora.build import build
from earmark.pipeline.corpora.corpus import BENCHMARK, Corpus, Extra, Split
from earmark.pipeline.corpora.extras import held_out_files, list_extra
from earmark.pipeline.corpora.index import Part
from earmark.pipeline.corpora.layouts import recognise
from earmark.pipeline.corpora.layouts.recordings import Cutting
from earmark.pipeline.corpora.partition import Partition, is_drawn
from earmark.pipeline.corpora.plan import Plan
from earmark.pipeline.corpora.shards import Shards
from earmark.pipeline.corpora.sources.archive import is_archive
from earmark.pipeline.corpora.sources.locate import locate
from earmark.pipeline.job import Job
from earmark.pipeline.settings import Settings
from earmark.pipeline.stages.contract import Metrics, Resources

RESOURCES = Resources(torch=False)
DEMO = "demo"


def _without_password(location: str) -> str:
    if "://" in location and urlsplit(location).password:
        raise ValueError("holds a password, and parameters are logged; use git's or AWS's own credentials")
    return location


Location = Annotated[str, AfterValidator(_without_password)]


class Params(Settings):
    source: Location = Field(DEMO, min_length=1)
    """A folder, table, archive, URL, s3://BUCKET/PREFIX or dvc+REPOSITORY#PATH. `demo` is generated."""
    revision: str = ""
    """The git commit or tag at which dvc+ locations are read."""
    licence: str = ""
    """The data's terms, for the model card. Empty: those of the recognised data set."""
    layout: recognise.Layout = "auto"
    """Whether the source's files are `clips`, or `recordings` with label files. `auto` goes by its tables."""
    recordings: Cutting = Cutting()
    """How labelled recordings are cut into clips."""
    partition: Partition = Partition()
    """Which classes stay novel."""
    domains: dict[str, Location | list[str]] = Field(default={})
    """Domains for the mismatch test, beside the data set's own: a list of its classes, or other data."""
    rooms: Location = ""
    """Impulse responses, for evaluation. Like the next two it is optional, and any kind of location."""
    backgrounds: Location = ""
    """Long recordings of scenes, for the noisy variant and for evaluation."""
    sequences: Location = ""
    """Tunes or other fixed sequences, one a file, for evaluation only."""
    unlabelled: Location = ""
    """Recordings of any sounds, from which the detector's training events are cut."""
    speech: Location = ""
    """Recordings of speech, on which the speech teacher is distilled. They need no transcripts."""
    benchmark: Location = ""
    """A folder of labelled recordings that nothing trains on. The gate judges each model on them too."""
    leave_out: list[str] = Field(default=[])
    """Patterns such as "*bark*" for unlabelled files that hold a held-out class under another name."""
    snr_db: float = Field(10.0, ge=-30, le=60)
    """How far the noisy variant's clips stand above their backgrounds."""
    skip_unreadable: bool = False
    """Pass over damaged files with a warning, and do not stop."""


class Inputs(NamedTuple):
    pass


class Outputs(NamedTuple):
    corpus: Path


def sources(params: Params) -> list[str]:
    """The locations whose content can change while the parameters do not."""
    own = [] if params.source == DEMO else recognise.watched(params.source, params.layout, params.recordings)
    named = [*(getattr(params, kind) for kind in get_args(Extra)), *params.domains.values(), params.benchmark]
    locations = [location for location in named if isinstance(location, str) and location not in ("", DEMO)]
    return own + [place for location in locations for place in recognise.watched(location)]


def run(params: Params, inputs: Inputs, outputs: Outputs, job: Job) -> Metrics:
    plan = _plan(params, job.checkpoints, job.memory)
    listed = len(plan.listing.files) + plan.listing.conventions.missing
    coverage = len(plan.listing.files) / listed
    if coverage < 1:
        message = (
            f"{plan.listing.tree.location}: has audio for {len(plan.listing.files):,} of {listed:,} clips"
        )
        warnings.warn(f"{message} ({coverage:.1%})", EarmarkWarning, stacklevel=2)
    if params.benchmark:
        located = locate(params.benchmark, job.checkpoints, params.revision)
        if located.manifest:
            raise EarmarkError(f"{params.benchmark}: give sync.benchmark the folder that holds this table")
        keep_benchmark(located.tree, plan, outputs.corpus / BENCHMARK)
    corpus = build(plan, Shards(job, params.skip_unreadable), outputs.corpus, params.snr_db)
    if job.memory and is_drawn(plan.listing, params.partition):
        assignments.record(job.memory, params.partition, plan.classes)
    return {"coverage": coverage, **_sizes(corpus)}


def make_pieces(params: Params, inputs: Inputs, job: Job) -> None:
    """Only for data that is read where it lies. Each task would have to fetch the whole of any other."""
    in_place = params.source != DEMO and recognise.watched(params.source, params.layout, params.recordings)
    if in_place and not is_archive(params.source):
        with tempfile.TemporaryDirectory() as scratch:
            portion = _plan(params, Path(scratch), job.memory).portions[0]
            # The task that gathers the pieces meets any unreadable files again, and names them all.
            shards = Shards(job, params.skip_unreadable)
            shards.make(portion.listing.tree, portion.used_files(), portion.listing.cuts)


def _plan(params: Params, scratch: Path, memory: Path | None) -> Plan:
    extras = {kind: getattr(params, kind) for kind in get_args(Extra)}
    domains = params.domains
    if params.source == DEMO:
        listing = demo.generate(scratch / DEMO)
        extras |= {kind: str(scratch / DEMO / kind) for kind in demo.EXTRAS if not extras[kind]}
        domains = {"music": str(scratch / DEMO / "music")} | domains
    else:
        listing = recognise.read(
            locate(params.source, scratch, params.revision), params.layout, params.recordings
        )
    if params.licence:
        listing = replace(listing, conventions=replace(listing.conventions, licence=params.licence))

    plan = Plan.of(listing, params.partition, assignments.recall(memory, params.partition))
    for name, domain in domains.items():
        if isinstance(domain, list):
            plan.mark_domain(name, domain)
        else:
            plan.add_domain(name, recognise.read(locate(domain, scratch, params.revision)))
    for kind, location in extras.items():
        if location:
            tree = locate(location, scratch, params.revision).tree
            unfit = set()
            if kind in ("backgrounds", "unlabelled", "speech"):
                unfit = held_out_files(tree, plan.novel, listing.conventions, params.leave_out)
            plan.add(list_extra(kind, tree, unfit), Part[kind.upper()])
    plan.add_backgrounds(for_evaluation=not params.backgrounds)
    return plan


def _sizes(corpus: Corpus) -> Metrics:
    sizes: Metrics = {}
    for split in get_args(Split):
        clips = corpus.clips(split)
        sizes |= {f"{split}_classes": len(clips.classes), f"{split}_clips": len(clips)}
    return sizes | {"train_hours": float(corpus.clips("train").lengths.sum()) / RATE / 3600}
