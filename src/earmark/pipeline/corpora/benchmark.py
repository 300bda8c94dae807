"""Labelled recordings to judge on. They stay outside the index, so no stage can train on them."""

import filecmp
import shutil
from collections import defaultdict
from pathlib import Path

from earmark.errors import EarmarkError
from earmark.listening.benchmark.folder import folder_tasks
from earmark.pipeline.corpora.plan import Plan
from earmark.pipeline.corpora.sources.tree import Folder, Tree


def keep_benchmark(tree: Tree, plan: Plan, folder: Path) -> None:
    """Copy the files as they are, at their own sample rates, and check that the gate can use them."""
    folder.mkdir()
    for name in tree.names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with tree.local(name) as path:
            shutil.copyfile(path, folder / name)
    try:
        folder_tasks(folder, count=1)
    except EarmarkError as error:
        raise EarmarkError(str(error).replace(str(folder), tree.location)) from error
    _require_apart(tree, plan, folder)


def _require_apart(tree: Tree, plan: Plan, folder: Path) -> None:
    """A recording is known by its location, and on this machine's disk by its bytes too."""
    places, by_size = set(map(tree.where, tree.audio())), defaultdict(list)
    for name in tree.audio():
        by_size[(folder / name).stat().st_size].append(folder / name)
    for listing, _ in plan.portions:
        for name in sorted({cut.recording for cut in listing.cuts.values()} or listing.files):
            shared = listing.tree.where(name) in places
            if isinstance(listing.tree, Folder) and (path := listing.tree.root / name).is_file():
                shared |= any(filecmp.cmp(path, own, shallow=False) for own in by_size[path.stat().st_size])
            if shared:
                raise EarmarkError(
                    f"{listing.tree.where(name)}: is also in sync.benchmark, which nothing may train on"
                )
