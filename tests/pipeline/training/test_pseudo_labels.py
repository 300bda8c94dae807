import os
import shutil

import numpy as np
import pytest
import torch

from earmark.errors import EarmarkError
from earmark.pipeline.corpora.corpus import Corpus
from earmark.pipeline.models.checkpoint import load_tagger
from earmark.pipeline.models.frontend import Mel
from earmark.pipeline.models.teacher import load_teacher
from earmark.pipeline.training.hardware import device
from earmark.pipeline.training.pseudo_labels import PseudoLabels, pool_onto_frames, score_windows, windows


def test_windows_are_half_a_second_long_and_centred_every_100_ms():
    cut = windows(np.arange(16_000, dtype=np.float32))
    assert cut.shape == (11, 8000)
    assert cut[:10, 4000].tolist() == list(range(0, 16_000, 1600))


@pytest.mark.parametrize(
    ("start", "speed", "frame"), [(0, 1.0, 10), (16_000, 1.0, 7), (0, 1.1, 9), (0, 0.9, 11), (51_200, 1.0, 0)]
)
def test_a_label_at_3_2_seconds_moves_with_its_audio(start, speed, frame):
    fired = np.zeros((51, 2), np.uint8)
    fired[32, 1] = 1
    targets = pool_onto_frames(fired, start, speed, 80_000)
    assert targets.shape == (16, 2)
    assert np.argwhere(targets).tolist() == [[frame, 1]]


def test_frames_past_the_end_of_a_clip_have_no_label():
    assert pool_onto_frames(np.ones((6, 1), np.uint8), 0, 1.0, 24_000).ravel().tolist() == [1, 1, 1, 0, 0]


def test_batched_scores_are_those_of_one_call_a_window(taggers, tiny_corpus):
    corpus = Corpus(tiny_corpus)
    read = corpus.clips("train").read
    clips = [np.pad(read(0), (0, 16_000)), read(50)[:800], np.zeros(4000, np.float32), read(100)]
    teacher, (tagger, _) = load_teacher(taggers.large, corpus)[0].to(device()), load_tagger(taggers.large)
    for clip, scores in zip(clips, score_windows(teacher, clips, batch_size=3), strict=True):
        with torch.no_grad():
            one_by_one = torch.cat([tagger(Mel()(window[None])).sigmoid() for window in windows(clip)])
        torch.testing.assert_close(scores, one_by_one, atol=1e-3, rtol=0)


def test_stored_labels_are_the_teachers_scores_over_the_threshold(taggers, tiny_corpus):
    corpus = Corpus(tiny_corpus)
    chosen, labels = [0, 123, 299], PseudoLabels(taggers.labels, corpus)
    teacher = load_teacher(taggers.large, corpus)[0].to(device())
    expected = torch.cat(list(score_windows(teacher, map(corpus.clips("train").read, chosen), 64))) >= 0.2
    assert expected.any()
    np.testing.assert_array_equal(np.concatenate([labels.fired(clip) for clip in chosen]), expected)


def test_labels_of_another_corpus_or_cut_short_are_refused(taggers, tiny_corpus, tmp_path):
    corpus, copy = Corpus(tiny_corpus), shutil.copytree(taggers.labels, tmp_path / "labels")
    os.truncate(copy / "fired.bits", 100)
    with pytest.raises(EarmarkError, match=r"fired\.bits: cut short"):
        PseudoLabels(copy, corpus)
    corpus.hash = "another"
    with pytest.raises(EarmarkError, match="labels another corpus"):
        PseudoLabels(taggers.labels, corpus)


def test_scoring_holds_only_a_few_batches_of_clips_at_once(taggers, tiny_corpus):
    teacher = load_teacher(taggers.large, Corpus(tiny_corpus))[0].to(device())
    waiting = iter([np.zeros(16_000, np.float32)] * 1000)
    next(score_windows(teacher, waiting, batch_size=11))
    assert len(list(waiting)) == 992
