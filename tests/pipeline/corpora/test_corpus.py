import csv
import shutil
import subprocess
import sys

import numpy as np
import pytest

from earmark.errors import EarmarkError, EarmarkWarning
from earmark.pipeline.corpora import shards
from earmark.pipeline.corpora.corpus import Corpus
from earmark.pipeline.corpora.lineage import Lineage, require_novel
from fixtures.corpora import class_folders, noise_named, write_clip


@pytest.fixture
def data(tmp_path):
    return class_folders(tmp_path / "data")


def test_clips_come_back_bit_for_bit_under_their_own_class_across_shards(synced, data, monkeypatch):
    monkeypatch.setattr(shards, "SHARD_CLIPS", 4)
    corpus = synced(data, {"test": ["dog"]})
    clips = corpus.clips("test")
    assert len(list((corpus.folder / "shards").iterdir())) == 4  # 15 clips, 4 a shard
    assert clips.classes == ["dog"]
    for take in range(5):
        np.testing.assert_array_equal(clips.read(take) * 32_768, noise_named(f"dog{take}.wav"))


def test_labels_targets_and_members_agree(synced, data):
    clips = synced(data).clips("train")
    assert (clips.classes, len(clips)) == (["bell", "dog", "rain"], 12)
    assert clips.members(1).tolist() == [4, 5, 6, 7]
    assert clips.labels(5) == [1]
    assert clips.targets([11, 0]).tolist() == [[0, 0, 1], [1, 0, 0]]


def test_a_batch_cuts_long_clips_and_pads_short_ones(synced, data):
    clips = synced(data).clips("train")
    np.testing.assert_array_equal(clips.batch([3], 100)[0], clips.read(3)[:100])
    np.testing.assert_array_equal(clips.batch([3], 200)[0], np.pad(clips.read(3), (0, 40)))


def test_other_rates_are_resampled_and_endless_clips_are_cut(synced, data, monkeypatch):
    monkeypatch.setattr(shards, "LONGEST_SECONDS", 1)
    write_clip(data / "dog/dog0.wav", noise_named("a", 22_050), rate=44_100)
    write_clip(data / "dog/dog1.wav", noise_named("b", 20_000))
    with pytest.warns(EarmarkWarning, match="dog1.wav: only its first 1 s"):
        corpus = synced(data, {"test": ["dog"]})
    assert corpus.clips("test").lengths[:3].tolist() == [8_000, 16_000, 160]


def test_the_hash_follows_the_audio_and_the_partition_but_not_the_place(synced, data, tmp_path):
    first = synced(data).hash
    assert synced(shutil.copytree(data, tmp_path / "elsewhere")).hash == first
    assert synced(data, {"test": ["dog"]}).hash != first
    changed = noise_named("bell0.wav")
    changed[7] += 1
    write_clip(data / "bell/bell0.wav", changed)
    assert synced(data).hash != first


def test_the_noisy_variant_is_fixed_and_has_the_stated_snr(synced, data, tmp_path):
    write_clip(tmp_path / "scenes/cafe.wav", noise_named("cafe", 4_000))
    corpus = synced(data, backgrounds=str(tmp_path / "scenes"), snr_db=6)
    clean, noisy = (corpus.clips("train", noisy=noisy).batch(range(12), 160) for noisy in (False, True))
    noise = noisy - clean
    np.testing.assert_allclose(10 * np.log10((clean**2).sum(1) / (noise**2).sum(1)), 6, atol=1e-3)
    assert abs(np.corrcoef(noise)[0, 1:]).max() < 0.5
    np.testing.assert_array_equal(Corpus(corpus.folder).clips("train", noisy=True).read(5), noisy[5])


def test_without_backgrounds_the_noisy_variant_is_refused_not_clean(synced, data):
    corpus = synced(data)
    assert corpus.extra("backgrounds") is None
    with pytest.raises(EarmarkError, match=r"sync\.backgrounds"):
        corpus.clips("train", noisy=True)


def test_a_cut_shard_is_an_error_not_a_short_clip(synced, data):
    corpus = synced(data)
    (corpus.folder / "shards/00000.pcm").write_bytes(bytes(100))
    with pytest.raises(EarmarkError, match=r"00000\.pcm: the shard is cut short"):
        corpus.clips("train").read(0)


def test_an_unreadable_file_stops_sync_unless_told_to_pass_over_it(synced, data):
    (data / "dog/dog2.wav").write_text("not audio")
    with pytest.raises(EarmarkError, match=r"dog/dog2\.wav: .*skip_unreadable"):
        synced(data)
    with pytest.warns(EarmarkWarning, match=r"dog/dog2\.wav"):
        assert len(synced(data, {"test": ["dog"]}, skip_unreadable=True).clips("test")) == 4


def test_a_class_that_silent_files_leave_too_small_is_named(synced, data):
    write_clip(data / "dog/dog2.wav", np.zeros(160, np.int16))
    with (
        pytest.warns(EarmarkWarning, match="dog2.wav: is silent"),
        pytest.raises(EarmarkError, match="'dog'"),
    ):
        synced(data, {"min_clips": 5})


def test_the_manifest_tells_what_became_of_each_file_and_stays_text(synced, tmp_path):
    corpus = synced(class_folders(tmp_path / "data", ["=cmd", "b", "c"]), {"test": ["=cmd"]})
    with (corpus.folder / "manifest.csv").open() as file:
        rows = list(csv.reader(file))
    assert rows[:2] == [["file", "part", "labels", "seconds"], ["'=cmd/=cmd0.wav", "test", "'=cmd", "0.010"]]
    assert len(rows) == 16


def test_the_demo_corpus_has_everything_and_says_that_it_is_synthetic(tiny_corpus):
    corpus = Corpus(tiny_corpus)
    assert corpus.synthetic
    assert [len(corpus.classes(split)) for split in ("train", "validation", "test")] == [15, 5, 10]
    assert {name: len(corpus.domain(name)) for name in corpus.domains} == {"animal": 125, "music": 125}
    assert [len(corpus.extra(kind)) for kind in ("rooms", "backgrounds", "sequences")] == [8, 4, 10]


def test_a_model_inherits_what_its_teachers_heard(synced, data):
    corpus = synced(data)
    student = Lineage.of(corpus, ["bell"], "imagenet")
    teacher = Lineage.of(corpus, ["dog"], "external").model_copy(update={"synthetic": True})
    require_novel(student, ["dog", "rain"])
    heir = student.inherit(teacher)
    assert (heir.classes, heir.track, heir.synthetic) == (["bell", "dog"], "external", True)
    with pytest.raises(EarmarkError, match="trained on dog"):
        require_novel(heir, ["dog", "rain"])


def test_sync_loads_no_heavy_library_until_a_source_needs_it():
    code = "import sys, earmark.pipeline.stages.sync\n"
    code += "print({'boto3', 'dvc', 'torch', 'pandas'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_a_failed_sync_keeps_its_shards_but_never_one_whose_files_have_changed(synced, data, monkeypatch):
    decoded, decode = [], shards._decode
    monkeypatch.setattr(shards, "SHARD_CLIPS", 5)
    monkeypatch.setattr(shards, "_decode", lambda path: decoded.append(path.parent.name) or decode(path))
    (data / "rain/rain0.wav").write_text("not audio")
    with pytest.raises(EarmarkError, match=r"rain0\.wav"):
        synced(data)
    write_clip(data / "rain/rain0.wav")
    write_clip(data / "dog/dog1.wav", noise_named("another dog", 200))
    decoded.clear()
    resumed = synced(data)
    assert set(decoded) == {"dog", "rain"}
    assert resumed.hash == synced(data).hash


def test_every_unreadable_file_is_named_at_once_across_shards_and_sources(
    synced, data, tmp_path, monkeypatch
):
    monkeypatch.setattr(shards, "SHARD_CLIPS", 4)
    write_clip(tmp_path / "scenes/cafe.wav")
    broken = [
        data / "bell/bell0.wav",
        data / "bell/bell1.wav",
        data / "rain/rain4.wav",
        tmp_path / "scenes/cafe.wav",
    ]
    for path in broken:
        path.write_text("not audio")
    with pytest.raises(EarmarkError, match="4 files cannot be read") as error:
        synced(data, backgrounds=str(tmp_path / "scenes"))
    assert [line.split(": ")[0].strip() for line in str(error.value).splitlines()[1:]] == list(
        map(str, broken)
    )
