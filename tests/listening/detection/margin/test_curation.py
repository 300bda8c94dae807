import numpy as np
import pytest

from earmark.listening.audio.mel import RATE, mel_frames
from earmark.listening.detection.margin.curation import align, curate, loud_segments, shared_spans
from earmark.listening.detection.margin.frames import excerpt
from earmark.listening.detection.matcher import Span
from earmark.listening.runtime.vectors import unit

TUNE = [(0.0, 0.3, 600), (0.3, 0.6, 900), (1.0, 1.4, 700)]
"""Onset, offset and pitch. Its pause is long enough to part it in two."""


def recording(notes, start=0.0, seconds=4.0, noise=0.003):
    time = np.arange(int(seconds * RATE)) / RATE - start
    samples = noise * np.random.default_rng(int(100 * start)).standard_normal(len(time))
    for onset, offset, pitch in notes:
        samples += 0.3 * np.sin(2 * np.pi * pitch * time) * ((time >= onset) & (time < offset))
    return mel_frames(samples.astype(np.float32))


def spectra(mel):
    """A stand-in for the embedding: each 320 ms's mean spectrum."""
    return mel.reshape(len(mel), -1, 32, mel.shape[-1]).mean(axis=2)


@pytest.mark.parametrize("noise", [0, 0.003, 0.05])
def test_loud_segments_are_parted_by_long_pauses_only(noise):
    np.testing.assert_allclose(
        loud_segments(recording(TUNE, 1, noise=noise)), [(100, 160), (200, 240)], atol=3
    )


def test_a_sound_briefer_than_the_top_percentile_is_found_in_digital_silence():
    np.testing.assert_allclose(loud_segments(recording([(2, 2.06, 800)], noise=0)), [(200, 206)], atol=3)


def test_a_segment_that_the_other_examples_lack_is_left_out():
    a, b, stray = np.eye(3, dtype=np.float32)
    segments = [
        [Span(0, 5), Span(10, 20), Span(30, 40)],
        [Span(3, 13), Span(23, 33)],
        [Span(7, 17), Span(27, 37)],
    ]
    vectors = [np.stack([stray, a, b]), np.stack([a, b]), unit(np.stack([a + 0.1 * b, b]))]
    assert shared_spans(segments, vectors) == [(10, 40), (3, 33), (7, 37)]


def test_longer_spans_are_cut_to_where_they_match_the_shortest():
    mels = [recording(TUNE, 0.5), recording(TUNE, 1.7)]
    assert align(mels, [Span(50, 190), Span(20, 400)]) == [(50, 190), (170, 310)]


def test_unmarked_examples_are_curated_to_within_30_ms_despite_a_stray_noise():
    mels = [recording(TUNE, 0.4), recording([(-1.5, -1.1, 3_000), *TUNE], 2.0), recording(TUNE, 1.2)]
    np.testing.assert_allclose(curate(mels, spectra), [(40, 180), (200, 340), (120, 260)], atol=3)


def test_an_excerpt_past_the_end_is_the_recordings_quietest_frames():
    mel = np.array([[5], [1], [7]], np.float32)
    assert excerpt(mel, -2, 6)[:, 0].tolist() == [1, 1, 5, 1, 7, 1]
