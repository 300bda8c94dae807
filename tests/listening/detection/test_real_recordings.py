"""Regression tests on real audio, which skip where it is absent."""

import warnings

import numpy as np
import pytest

import earmark


def events_of(folder, label):
    return [event for event in earmark.read_events(folder / "events.csv") if event.label == label]


@pytest.mark.parametrize(
    ("name", "label", "least"),
    [
        ("drosophila-pulse", "pulse", 0.6),
        ("hermit-scale-throated", "note_a", 0.95),
        ("bats-375k", "Pteronotus_mesoamericanus", 0.8),
    ],
)
def test_five_marks_find_the_rest_of_a_recording(shared_data, name, label, least):
    truth = events_of(shared_data / "field" / name, label)
    path = shared_data / "field" / name / truth[0].file
    truth = [
        earmark.Event(str(path), each.onset, each.offset, label, None, each.low_hz, each.high_hz)
        for each in truth
    ]
    found = earmark.enroll([path], labels=truth[:5], name=label).detect(path, threshold=0)
    later = ([each for each in events if each.onset > truth[4].offset] for events in (found, truth))
    assert earmark.score(*later)["(all)"].average_precision > least


def test_a_word_from_three_speakers_is_found_in_others_and_not_in_other_words(shared_data):
    folder = shared_data / "field" / "wakewords"
    own, others = ([folder / each.file for each in events_of(folder, word)] for word in ("jarvis", "alexa"))
    detector = earmark.enroll(own[:3])
    assert np.mean([bool(detector.detect(path)) for path in own[3:23]]) >= 0.9
    assert not any(detector.detect(path) for path in others[:20])


@pytest.mark.parametrize("name", ["plain", "negatives", "margin"])
@pytest.mark.parametrize("model", [None, "model"])
def test_what_the_first_release_stored_still_finds_its_sound(shared_data, name, model):
    folder = shared_data.parent / "released" / "format-1"
    with warnings.catch_warnings(action="ignore", category=earmark.EarmarkWarning):
        detector = earmark.Detector.load(folder / f"{name}.earmark", model and folder / model)
    events = detector.detect(folder / "search.flac")
    assert [event.onset for event in events] == pytest.approx([3, 9, 15], abs=0.15)
