"""What a model has trained on, so that "novel" can be checked rather than trusted."""

from collections.abc import Iterable
from typing import Literal, Self, get_args

from earmark.errors import EarmarkError
from earmark.pipeline.corpora.corpus import Corpus
from earmark.pipeline.settings import Settings

Track = Literal["scratch", "imagenet", "external"]
"""Where the first weights came from, in order of how much they may already know about sound."""


class Lineage(Settings):
    corpus_hash: str
    corpus_name: str
    synthetic: bool
    classes: list[str]
    """Every class that the model or any ancestor trained on. An external teacher's are unknown."""
    track: Track = "scratch"

    @classmethod
    def of(cls, corpus: Corpus, classes: Iterable[str], track: Track = "scratch") -> Self:
        """The lineage of a model trained on these classes of a corpus."""
        return cls(
            corpus_hash=corpus.hash,
            corpus_name=corpus.name,
            synthetic=corpus.synthetic,
            classes=sorted(classes),
            track=track,
        )

    def inherit(self, *parents: "Lineage") -> Self:
        """Add what teachers and starting weights have trained on."""
        family: list[Lineage] = [self, *parents]
        return self.model_copy(
            update={
                "synthetic": any(member.synthetic for member in family),
                "classes": sorted({name for member in family for name in member.classes}),
                "track": max((member.track for member in family), key=get_args(Track).index),
            }
        )


def require_novel(lineage: Lineage, classes: Iterable[str]) -> None:
    """Refuse to call classes novel when the model or an ancestor trained on them."""
    if seen := sorted(set(lineage.classes).intersection(classes)):
        raise EarmarkError(
            f"not novel: the model or an ancestor trained on {', '.join(seen)} ({lineage.corpus_name})"
        )
