"""Which detections are right: those that pair off with a reference at enough intersection over union.

Every function here takes the events of one label in one recording.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from earmark.listening.labels.event import Event

LEAST_IOU = 0.3


def iou(detection: Event, reference: Event) -> float:
    """A point label has no length to share, so it counts in full for a detection that covers it."""
    shared = min(detection.offset, reference.offset) - max(detection.onset, reference.onset)
    if reference.onset == reference.offset:
        return float(shared == 0)
    return max(0, shared) / (max(detection.offset, reference.offset) - min(detection.onset, reference.onset))


def maximum_matching(
    detections: Sequence[Event], references: Sequence[Event], least_iou: float = LEAST_IOU
) -> list[bool]:
    """Whether each detection has a partner in a largest one-to-one pairing (the DCASE and sed_eval rule)."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import maximum_bipartite_matching

    options = _options(detections, references, least_iou)
    if not (pairs := [(detection, reference) for detection, row in enumerate(options) for reference in row]):
        return [False] * len(detections)
    graph = csr_array(
        ([True] * len(pairs), tuple(zip(*pairs, strict=True))), (len(detections), len(references))
    )
    return [bool(partner >= 0) for partner in maximum_bipartite_matching(graph, perm_type="column")]


def ranked_matching(
    detections: Sequence[Event], references: Sequence[Event], least_iou: float = LEAST_IOU
) -> list[bool]:
    """Whether each detection finds a free reference when the best scores choose first (the rule for AP)."""
    options = _options(detections, references, least_iou)
    right, taken = [False] * len(detections), set()
    for index in sorted(range(len(detections)), key=lambda index: rank(detections[index])):
        if free := [reference for reference in options[index] if reference not in taken]:
            taken.add(free[0])
            right[index] = True
    return right


def rank(detection: Event) -> tuple[float, float, float, str]:
    """Best score first, and ties in order of time, so that the order of rows never matters."""
    score = 1.0 if detection.score is None else detection.score
    return -score, detection.onset, detection.offset, detection.file


def _options(detections: Sequence[Event], references: Sequence[Event], least_iou: float) -> list[list[int]]:
    """The references that each detection overlaps enough, closest first, without trying every pair."""
    order = sorted(range(len(references)), key=lambda at: (references[at].onset, references[at].offset))
    onsets = [references[at].onset for at in order]
    longest = max((event.offset - event.onset for event in references), default=0.0)
    options = []
    for detection in detections:
        reach = min(longest, (detection.offset - detection.onset) / least_iou) if least_iou else longest
        near = order[bisect_left(onsets, detection.onset - reach) : bisect_right(onsets, detection.offset)]
        overlaps = {at: value for at in near if (value := iou(detection, references[at])) > least_iou}
        options.append(sorted(overlaps, key=overlaps.__getitem__, reverse=True))
    return options
