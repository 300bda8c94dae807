"""Method names, spelt as in Zhao et al.'s Table I."""

import re
from typing import NamedTuple, Self

METRICS = (
    "MatchingNet",
    "RelationNet",
    "SimilarityEmbeddingNet",
    "ProtoNet+AS",
    "ProtoNet",
    "TPN",
    "SoftKMeans",
    "NeighbourKMeans",
)
NAME = re.compile(
    rf"(?:(TA|OrderFreeTA)\+)?({'|'.join(map(re.escape, METRICS))})(\+DA)?( \(temporal&channel\))?"
)


class MethodName(NamedTuple):
    module: str | None
    """The task-adaptive module: "TA" as published, or "OrderFreeTA"."""
    metric: str
    mixup: bool
    attention: bool

    @classmethod
    def parse(cls, name: str) -> Self:
        parts = NAME.fullmatch(name)
        if parts is None:
            raise ValueError(
                f"{name!r} is not a method: write one of {', '.join(METRICS)}, with TA+ or OrderFreeTA+ "
                "before it and +DA and ' (temporal&channel)' after it as wanted"
            )
        return cls(parts[1], parts[2], bool(parts[3]), bool(parts[4]))
