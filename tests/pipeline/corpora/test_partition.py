import shutil
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from earmark.errors import EarmarkError, EarmarkWarning
from earmark.pipeline.corpora.index import Part
from earmark.pipeline.corpora.listing import Conventions, Entry, Listing
from earmark.pipeline.corpora.partition import Partition, divide
from earmark.pipeline.corpora.sources.tree import Folder
from fixtures.corpora import class_folders, noise_named, write_clip


def listed(labels, **conventions):
    entries = (Entry(f"{row:04d}", names.split("+")) for row, names in enumerate(labels))
    return Listing.of(Folder(Path("data")), entries, Conventions(**conventions))


def many(classes, clips=20):
    return listed([f"class{number}" for number in range(classes) for _ in range(clips)])


@pytest.mark.parametrize(("classes", "sizes"), [(14, [14, 0, 0]), (15, [5, 5, 5]), (100, [70, 10, 20])])
def test_novel_classes_are_drawn_once_there_are_enough_for_episodes(classes, sizes):
    splits, _ = divide(many(classes), Partition())
    assert [len(splits[split]) for split in ("train", "validation", "test")] == sizes
    assert len({name for names in splits.values() for name in names}) == classes


def test_the_draw_is_fixed_by_its_own_seed():
    first, again, other = (divide(many(30), Partition(seed=seed)) for seed in (0, 0, 1))
    assert first[0] == again[0] != other[0]
    np.testing.assert_array_equal(first[1], again[1])


def test_every_training_class_keeps_back_its_share_and_still_trains():
    _, parts = divide(listed(["a"] * 20 + ["b"] * 3 + ["c"]), Partition())
    assert [(part == Part.HOLDOUT).sum() for part in np.split(parts, [20, 23])] == [4, 1, 0]


def test_a_clip_with_a_held_out_class_or_its_descendant_is_never_trained_on():
    labels = ["rain", "rain+dog", "rain+bark", "rain+bell", "bell+dog", "bark", "bell+bark"]
    listing = listed(labels, descendants={"dog": {"bark"}})
    splits, parts = divide(listing, Partition(test=["dog"], validation=["bell"]))
    assert splits == {"test": ["dog"], "validation": ["bell"], "train": ["rain"]}
    assert [Part(part).name[:5] for part in parts] == [
        "TRAIN",
        "TEST",
        "UNUSE",
        "VALID",
        "TEST",
        "UNUSE",
        "UNUSE",
    ]


def test_naming_some_classes_overrides_the_data_sets_own_split():
    listing = listed("abcde", validation=["a", "b"], test=["c"])
    assert divide(listing, Partition(test=["a"]))[0] == {
        "test": ["a"],
        "validation": ["b"],
        "train": list("cde"),
    }


@pytest.mark.parametrize(
    ("partition", "message"),
    [
        ({"test": ["dgo"]}, r"no clips of 'dgo' \(sync.partition.test\); did you mean 'dog'"),
        ({"test": ["dog"], "validation": ["dog"]}, "'dog' is both"),
        ({"test": 4}, "4 test classes are wanted, but only 3"),
        ({"test": ["dog", "bell"]}, "training needs two classes"),
        ({"test": ["dog"], "min_clips": 6}, "the test class 'dog' has 5 clips, but its episodes need 6"),
    ],
)
def test_an_impossible_partition_is_refused_before_any_audio_is_read(synced, tmp_path, partition, message):
    data = class_folders(tmp_path / "data")
    (data / "bell/bell0.wav").write_text("would be the first error if it were read")
    with pytest.raises(EarmarkError, match=message):
        synced(data, partition)


def test_a_copy_of_a_test_clip_is_not_trained_on_under_another_name(synced, tmp_path):
    data = class_folders(tmp_path / "data")
    for take in (0, 1):  # the holdout takes at most one of them
        write_clip(data / f"bell/bell{take}.wav", noise_named("dog3.wav"))
    with pytest.warns(EarmarkWarning, match=r"bell/bell[01]\.wav.*the same audio"):
        corpus = synced(data, {"test": ["dog"]})
    for split in ("train", "holdout"):
        clips = corpus.clips(split)
        assert not (clips.batch(range(len(clips)), 160) * 32_768 == noise_named("dog3.wav")).all(1).any()


def test_backgrounds_of_a_held_out_class_are_left_out(synced, tmp_path):
    for name in ("Heavy-Rain", "rain/night", "train", "drizzle", "cafe"):
        write_clip(tmp_path / f"scenes/{name}.wav")
    data, scenes = class_folders(tmp_path / "data"), str(tmp_path / "scenes")
    with pytest.warns(EarmarkWarning, match="Heavy-Rain.wav, drizzle.wav, rain/night.wav"):
        corpus = synced(data, {"test": ["rain"]}, backgrounds=scenes, leave_out=["driz*"])
    assert corpus.extra("backgrounds").classes == ["backgrounds/cafe.wav", "backgrounds/train.wav"]


def test_without_removes_a_domain_whether_it_is_named_or_brought(synced, tmp_path):
    data = class_folders(tmp_path / "data", ["bell", "cat", "dog", "rain"])
    music = class_folders(tmp_path / "music", ["Bell", "flute"], 3)
    corpus = synced(data, domains={"pets": ["cat", "dog"], "music": str(music)})
    assert corpus.classes("train") == ["bell", "cat", "dog", "rain"]
    assert corpus.clips("train", without="pets").classes == ["bell", "rain"]
    assert corpus.clips("holdout", without="music").classes == ["cat", "dog", "rain"]
    assert (len(corpus.domain("pets")), len(corpus.domain("music"))) == (10, 6)
    with pytest.raises(EarmarkError, match="no domain called 'pest'"):
        corpus.clips("train", without="pest")


def grown(synced, folder, classes, **partition):
    """The split of each class, after a sync that remembers in `folder`."""
    data = class_folders(folder / "data", [f"class{number}" for number in range(classes)], 2)
    corpus = synced(data, partition, memory=folder)
    return {name: split for split in ("train", "validation", "test") for name in corpus.classes(split)}


def test_the_first_draw_is_that_of_the_first_release():
    splits, _ = divide(many(20), Partition())
    assert [[int(name[5:]) for name in splits[split]] for split in ("test", "validation")] == [
        [13, 14, 17, 18, 3],
        [19, 2, 4, 6, 8],
    ]


def test_a_class_keeps_its_split_as_the_corpus_grows_and_new_ones_keep_the_shares(synced, tmp_path):
    sizes = [grown(synced, tmp_path, classes) for classes in (20, 21, 60)]
    assert sizes[0].items() < sizes[1].items() < sizes[2].items()
    assert Counter(sizes[2].values()) == {"train": 42, "validation": 6, "test": 12}


def test_trying_another_seed_or_a_smaller_corpus_loses_nothing(synced, tmp_path):
    grown(synced, tmp_path, 20)
    before = grown(synced, tmp_path, 21)
    assert grown(synced, tmp_path, 21, seed=1) != before
    shutil.rmtree(tmp_path / "data")
    assert set(grown(synced, tmp_path, 12).values()) == {"train"}
    assert grown(synced, tmp_path, 21) == before


def test_training_classes_become_novel_only_for_want_of_new_ones_and_are_named(synced, tmp_path):
    grown(synced, tmp_path, 12)
    with pytest.warns(EarmarkWarning, match=r"validation split, so it takes class\d+, class\d+, which"):
        splits = grown(synced, tmp_path, 20)
    assert "train" not in {splits[f"class{number}"] for number in range(12, 20)}
    assert grown(synced, tmp_path, 20) == splits


def test_a_damaged_record_is_an_error_and_not_a_new_draw(synced, tmp_path):
    (tmp_path / "partition.json").write_text("<<<<<<< HEAD")
    with pytest.raises(EarmarkError, match=r"partition\.json: .*restore it from git"):
        grown(synced, tmp_path, 20)


def test_copies_in_other_classes_or_parts_are_listed(synced, tmp_path):
    data = class_folders(tmp_path / "data", ["bell", "cat", "dog", "rain"])
    shutil.copy(data / "cat/cat0.wav", data / "dog/stray.wav")
    shutil.copy(data / "cat/cat1.wav", data / "cat/twice.wav")
    with pytest.warns(EarmarkWarning, match=r"cat0\.wav and .*stray\.wav: identical audio"):
        corpus = synced(data, {"validation": ["cat"], "test": ["dog"]})
    assert (corpus.folder / "duplicates.csv").read_text().split() == [
        "set,file,part,labels",
        "1,cat/cat0.wav,validation,cat",
        "1,dog/stray.wav,test,dog",
    ]
