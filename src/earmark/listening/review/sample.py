"""A stratified sample of detections, for learning how precision depends on the score."""

import random
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import islice, zip_longest

from earmark.errors import EarmarkWarning
from earmark.listening.detection.calibration import score_band
from earmark.listening.labels.event import Event


def sample(events: Iterable[Event], size: int) -> dict[Event, float]:
    """Events in the order drawn, each with the number of detections that it stands for.

    A plain random sample would be nearly all from the commonest label and its commonest scores. This one
    takes equally from every label. Within a label it takes one from every band of scores, and then as many
    from each as the band should hold of the true events, since those bands decide the precision at any useful
    threshold. Any first part of it is spread alike, and a larger sample begins with the smaller one.
    """
    strata: dict[str, dict[int, list[Event]]] = defaultdict(lambda: defaultdict(list))
    for event in dict.fromkeys(events):
        strata[event.label][score_band(event)].append(event)
    chance, queues = random.Random(0), []
    for _, bands in sorted(strata.items()):
        turns = []
        for band, members in sorted(bands.items()):
            share = len(members) * (band + 0.5)
            chosen = enumerate(chance.sample(members, len(members))[:size])
            turns += [(number / share, -band, event) for number, event in chosen]
        queues.append([event for *_, event in sorted(turns, key=lambda turn: turn[:2])])
    drawn = list(islice(_in_turn(queues), size))
    taken = Counter((event.label, score_band(event)) for event in drawn)
    if len(taken) < sum(map(len, strata.values())):
        enough = len(strata) * max(map(len, strata.values()))
        message = f"a sample of {size} leaves out some labels or scores altogether; {enough} would reach all"
        warnings.warn(message, EarmarkWarning, stacklevel=2)
    return {
        each: len(strata[each.label][score_band(each)]) / taken[each.label, score_band(each)]
        for each in drawn
    }


def _in_turn(queues: Iterable[Iterable[Event]]) -> Iterable[Event]:
    return (event for round_ in zip_longest(*queues) for event in round_ if event)
