"""Labelled recordings as a source: events become clips, and recordings are never parted."""

import csv
import shutil
from collections import defaultdict
from pathlib import Path

import numpy as np
import pytest

from earmark.digests import digest_path
from earmark.errors import EarmarkError, EarmarkWarning
from earmark.pipeline.corpora import shards
from earmark.pipeline.corpora.cuts import StrongLabel, background_cuts, event_cuts, merged
from earmark.pipeline.stages import pseudo_label, sync
from fixtures.corpora import class_folders, noise_named, write_clip
from fixtures.stages import run_stage

RATE = 16_000
EVENTS = [(1.0, 1.5, "wren"), (4.0, 4.25, "rook"), (4.35, 4.5, "wren"), (7.0, 7.5, "rook")]


def audio(name):
    return noise_named(Path(name).stem, 10 * RATE)


def survey(folder, events):
    """events: for each recording, its onsets, offsets and labels."""
    for name in events:
        write_clip(folder / name, audio(name))
    rows = [f"{name},{a},{b},{label}\n" for name, own in events.items() for a, b, label in own]
    (folder / "events.csv").write_text("".join(["file,onset,offset,label\n", *rows]))
    return folder


@pytest.fixture
def data(tmp_path):
    return survey(tmp_path / "survey", {f"{number}.wav": EVENTS for number in range(5)})


def manifest(corpus):
    """Each row's recording, start, stop, part and labels."""
    with (corpus.folder / "manifest.csv").open() as file:
        for row in csv.DictReader(file):
            recording, _, span = row["file"].partition("#t=")
            start = float(span.partition(",")[0])
            yield recording, start, round(start + float(row["seconds"]), 3), row["part"], row["labels"]


def test_each_event_is_a_clip_with_its_own_samples_and_times(synced, data):
    corpus = synced(data)
    rows = [row for row in manifest(corpus) if row[3] == "train"]
    clips = corpus.clips("train")
    assert (clips.classes, len(clips), corpus.multilabel) == (["rook", "wren"], 16, False)
    assert [row[1:3] for row in rows[:4]] == [(0.75, 1.75), (3.75, 4.35), (4.25, 4.75), (6.75, 7.75)]
    for clip, (recording, start, stop, _, _) in enumerate(rows):
        expected = audio(recording)[round(start * RATE) : round(stop * RATE)]
        np.testing.assert_array_equal(clips.read(clip) * 32_768, expected)
    assert [clips.events(clip) for clip in (0, 1, 14)] == [
        [(1, 4_000, 12_000)],
        [(0, 4_000, 8_000)],
        [(1, 1_600, 4_000)],
    ]
    assert corpus.clips("holdout").events(3) == [(0, 4_000, 12_000)]


def test_strong_training_gets_the_labelled_times_and_not_a_teachers_guess(synced, data, tmp_path):
    import torch

    clips = synced(data).clips("train")
    [piece] = pseudo_label._pieces(pseudo_label.Params(), clips, torch.nn.Identity(), sync.Job(0, tmp_path))
    fired = np.unpackbits(np.fromfile(piece, np.uint8)[:, None], axis=1, count=2)
    assert len(fired) == (clips.lengths // 1_600 + 1).sum()
    assert fired[:11].T.tolist() == [[0] * 11, [0, 0, 0, 1, 1, 1, 1, 1, 0, 0, 0]]  # a wren, 0.25 to 0.75 s


def test_overlapping_events_label_each_other_and_touching_ones_do_not():
    events = [StrongLabel(100, 900, "a"), StrongLabel(800, 1000, "b"), StrongLabel(1000, 1100, "c")]
    cuts = event_cuts("r", events, merged(event[:2] for event in events), 250)
    assert [cut[1:] for cut in cuts] == [
        (0, 900, ((100, 900, "a"), (800, 900, "b"))),
        (800, 1000, ((0, 100, "a"), (0, 200, "b"))),
        (1000, 1350, ((0, 100, "c"),)),
    ]


def test_background_is_limited_and_spread_over_a_long_recording():
    cuts = background_cuts("r", [(minute * 60_000, minute * 60_000 + 500) for minute in range(60)], 60_000)
    assert 59_000 < sum(cut.stop - cut.start for cut in cuts) <= 60_000
    assert np.ptp([cut.start for cut in cuts]) > 20 * 60_000


def test_background_is_what_no_label_covers_and_stays_on_its_recordings_side(synced, data):
    corpus = synced(data)
    spans, recordings = defaultdict(set), defaultdict(set)
    for recording, start, stop, part, _ in manifest(corpus):
        spans[part].add((start, stop))
        recordings[part].add(recording)
    assert spans["backgrounds"] == spans["training_backgrounds"] == {(1.75, 3.75), (4.75, 6.75), (7.75, 10)}
    assert recordings["training_backgrounds"] == recordings["train"]
    assert recordings["backgrounds"] == recordings["holdout"] != recordings["train"]
    assert corpus.clips("train", noisy=True).noise.backgrounds.classes == corpus.extra("unlabelled").classes
    assert synced(data, recordings={"background_seconds": 0}).extra("unlabelled") is None


def test_noisy_training_never_borrows_the_background_of_an_evaluation_recording(synced, tmp_path):
    crowded = [(0, 5, "wren"), (5, 10, "rook")] * 2
    events = {f"{number}.wav": crowded for number in range(4)} | {"jay.wav": [(1, 2, "jay"), (7, 8, "jay")]}
    corpus = synced(survey(tmp_path / "survey", events), {"test": ["jay"]})
    with pytest.raises(EarmarkError, match="no noisy variant"):
        corpus.clips("train", noisy=True)


def test_no_recording_is_on_two_sides_even_where_classes_share_recordings(synced, tmp_path):
    random = np.random.default_rng(0)
    events = {
        f"{number}.wav": [(at, at + 0.2, f"c{random.integers(16)}") for at in random.permutation(20)[:5] / 2]
        for number in range(80)
    }
    corpus = synced(survey(tmp_path / "survey", events), {"min_clips": 4})
    parts = defaultdict(set)
    for recording, _, _, part, _ in manifest(corpus):
        parts[recording] |= {part} - {"unused"}
    sides = [
        {"train", "training_backgrounds"},
        {"holdout"},
        {"validation", "backgrounds"},
        {"test", "backgrounds"},
    ]
    assert all(any(own <= side for side in sides) for own in parts.values())
    assert set().union(*parts.values()) == set().union(*sides)
    assert [len(corpus.classes(split)) for split in ("train", "validation", "test")] == [6, 5, 5]


@pytest.mark.parametrize("form", ["table", "manifest", "archive", "audacity", "raven", "dcase"])
def test_every_form_of_the_labels_gives_the_same_corpus(synced, data, form):
    expected, source = synced(data).hash, data
    if form == "table":
        source = data / "events.csv"
    elif form == "manifest":
        (data / "events.csv").rename(data / "manifest.csv")
    elif form == "archive":
        source = shutil.make_archive(str(data), "zip", data)
    else:
        (data / "events.csv").unlink()
        for number in range(5):
            rows = [f"{a}\t{b}\t{label}" for a, b, label in EVENTS]
            name, header = f"{number}.txt", []
            if form == "raven":
                name, header = f"{number}.Table.1.selections.txt", ["Begin Time (s)\tEnd Time (s)\tSpecies"]
            elif form == "dcase":
                name, header = f"{number}.csv", ["Audiofilename,Starttime,Endtime,wren,rook"]
                rows = [
                    f"{number}.wav,{a},{b},{'POS,NEG' if n == 'wren' else 'NEG,POS'}" for a, b, n in EVENTS
                ]
            (data / name).write_text("\n".join(header + rows))
    assert synced(source).hash == expected


def test_a_recording_may_span_shards(synced, data, monkeypatch):
    whole = synced(data).clips("train")
    monkeypatch.setattr(shards, "SHARD_CLIPS", 3)
    parted = synced(data).clips("train")
    np.testing.assert_array_equal(parted.batch(range(16), RATE), whole.batch(range(16), RATE))


def test_ignored_rare_and_unlabelled_things_are_neither_clips_nor_background(synced, tmp_path):
    events = {f"{number}.wav": [*EVENTS, (2, 3.5, "Unknown")] for number in range(5)}
    events["0.wav"].append((5, 6.5, "owl"))
    data = survey(tmp_path / "survey", events)
    write_clip(data / "unheard.wav", audio("unheard"))
    with pytest.warns(EarmarkWarning) as caught:
        corpus = synced(data, recordings={"ignore": ["unknown"]})
    unheard, rare = (str(each.message) for each in caught)
    assert "unheard.wav: no label file" in unheard
    assert rare.endswith("min_clips): owl")
    assert corpus.classes("train") == ["rook", "wren"]
    assert [row[1:3] for row in manifest(corpus) if row[0] == "0.wav" and "back" in row[3]] == [(7.75, 10)]


def test_labels_without_names_take_their_folders(synced, tmp_path):
    events = {f"{name}/{name}{take}.wav": [(1, 2, ""), (3, 3, "")] for name in "ab" for take in range(3)}
    with pytest.warns(EarmarkWarning, match="each subfolder is one class"):
        clips = synced(survey(tmp_path / "survey", events)).clips("train")
    assert (clips.classes, clips.events(1)) == (["a", "b"], [(0, 4_000, 5_600)])


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("9.wav,1,2,wren", r"events\.csv: its recording 9\.wav was not found"),
        ("0.wav,9500,9900,wren", r"0\.wav: ends before its event at 9500 s; times must be seconds"),
        ("0.wav,1e30,2e30,wren", "give seconds"),
        ("0.wav,2,1,wren", "line 22: ends at 1 s, before it starts"),
    ],
)
def test_a_wrong_row_is_an_error_and_never_a_reason_to_read_whole_files(synced, data, row, message):
    with (data / "events.csv").open("a") as table:
        table.write(row)
    for source in (data, data / "events.csv"):
        with pytest.raises(EarmarkError, match=message):
            synced(source)


def test_one_recording_cannot_be_both_trained_and_judged_on(synced, tmp_path):
    with pytest.raises(EarmarkError, match="needs events in two recordings"):
        synced(survey(tmp_path / "survey", {"only.wav": EVENTS}))


def test_class_folders_stay_so_beside_detections_notes_or_a_few_labels(synced, tmp_path):
    data = class_folders(tmp_path / "data")
    expected = synced(data).hash
    rows = "".join(f"{clip.relative_to(data)},0,0.01,dog,0.9\n" for clip in data.glob("*/*.wav"))
    (data / "found.csv").write_text(f"file,onset,offset,label,score\n{rows}")
    (data / "dog/dog0.txt").write_text("A dog barks.")
    assert synced(data).hash == expected
    (data / "dog/dog1.txt").write_text("0\t0.01\tbark")
    with pytest.warns(EarmarkWarning, match="read as class folders"):
        assert synced(data).hash == expected


def test_a_manifest_of_clips_may_say_where_they_were_cut_from(synced, tmp_path):
    data = class_folders(tmp_path / "data")
    expected = synced(data).hash
    rows = "".join(f"{clip.relative_to(data)},30,35,{clip.parent.name}\n" for clip in data.glob("*/*.wav"))
    (data / "manifest.csv").write_text(f"file,start,end,label\n{rows}")
    with pytest.raises(EarmarkError, match=r"set sync\.layout to clips"):
        synced(data)
    assert synced(data, layout="clips").hash == expected


def test_dvc_watches_the_recordings_of_a_table_in_the_workspace(tmp_path, monkeypatch):
    monkeypatch.chdir(survey(tmp_path, {"audio/a.wav": EVENTS}))
    assert sync.sources(sync.Params(source="events.csv")) == ["events.csv", "audio"]


def test_the_detectors_events_have_the_true_times_and_classes(synced, data, taggers, tmp_path):
    from earmark.pipeline.stages import pseudo_label_events
    from earmark.pipeline.training.events import EventLabels

    corpus, folder = synced(data), tmp_path / "events"
    metrics = run_stage(pseudo_label_events, {}, [corpus.folder, taggers.large], folder)
    labels = EventLabels(folder, corpus)
    assert metrics["labelled_events"] == 16 < metrics["events"]
    for event, (onset, offset, _) in zip(labels.events, EVENTS * 4, strict=False):
        assert len(event) == round((offset - onset) * RATE)
    names = [name for *_, name in EVENTS * 4]
    for table in (labels.within, labels.across):
        for event, others in enumerate(table[:16]):
            assert [names[other] for other in others if other >= 0] == [names[event]] * 7
            assert event not in others
        assert not np.isin(table[16:], range(16)).any()


def test_recordings_to_judge_on_are_kept_as_they_came_and_outside_the_corpus(synced, data, tmp_path):
    judged = survey(tmp_path / "judged", {f"far/{number}.wav": EVENTS for number in "abcdef"})
    corpus = synced(data, benchmark=str(judged))
    assert corpus.hash == synced(data).hash
    assert digest_path(corpus.folder / "benchmark") == digest_path(judged)

    shutil.copyfile(data / "3.wav", judged / "far/a.wav")
    with pytest.raises(EarmarkError, match=r"survey/3\.wav: is also in sync\.benchmark"):
        synced(data, benchmark=str(judged))
    with pytest.raises(EarmarkError, match="few: no label has"):
        synced(data, benchmark=str(survey(tmp_path / "few", {"x.wav": EVENTS})))
