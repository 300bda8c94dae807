"""Unlabelled audio that goes with a corpus: rooms, backgrounds, sequences, other sounds and speech."""

import re
import warnings
from collections.abc import Collection
from fnmatch import fnmatch

from earmark.errors import EarmarkWarning
from earmark.pipeline.corpora.corpus import Extra
from earmark.pipeline.corpora.listing import Conventions, Entry, Listing
from earmark.pipeline.corpora.sources.tree import Tree


def list_extra(kind: Extra, tree: Tree, leave_out: Collection[str] = ()) -> Listing:
    return Listing.of(
        tree, (Entry(file, [f"{kind}/{file}"]) for file in tree.audio() if file not in leave_out)
    )


def held_out_files(tree: Tree, novel: set[str], conventions: Conventions, patterns: list[str]) -> set[str]:
    """Recordings that are themselves a held-out class, as far as their names or the user's patterns tell."""
    names = {_words(word) for name in novel for word in (name, *conventions.other_names.get(name, ()))}
    found = {
        file
        for file in tree.audio()
        if any(name in _words(file.rpartition(".")[0]) for name in names)
        or any(fnmatch(file.lower(), pattern.lower()) for pattern in patterns)
    }
    if found:
        message = f"{tree.location}: left out as held-out classes: {', '.join(sorted(found))}"
        warnings.warn(message, EarmarkWarning, stacklevel=2)
    return found


def _words(name: str) -> str:
    return " ".join(["", *re.findall(r"[^\W\d_]+|\d+", name.casefold()), ""])
