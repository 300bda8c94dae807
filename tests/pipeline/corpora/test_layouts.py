import csv
import json
import shutil

import pytest

from earmark.errors import EarmarkError, EarmarkWarning
from earmark.pipeline.corpora.index import Part
from earmark.pipeline.corpora.layouts import esc50, recognise
from earmark.pipeline.corpora.partition import Partition
from earmark.pipeline.corpora.plan import Plan
from earmark.pipeline.corpora.sources.locate import Located
from earmark.pipeline.corpora.sources.tree import Folder
from fixtures.corpora import class_folders, write_clip


def read(root, manifest=None):
    return recognise.read(Located(Folder(root), manifest))


def labelled(listing):
    rows = zip(listing.files, listing.labels.toarray(), strict=True)
    return {file: [name for name, has in zip(listing.classes, row, strict=True) if has] for file, row in rows}


def touch(root, *names):
    for name in names:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).touch()


def test_class_folders_take_any_depth_and_script_and_pass_over_what_is_not_audio(tmp_path):
    touch(
        tmp_path, "犬/2024/a b.WAV", "犬/._a.wav", "犬/notes.txt", "rain/x.flac", "__MACOSX/y.wav", "README"
    )
    (tmp_path / "rain/loop").symlink_to(tmp_path)
    assert labelled(read(tmp_path)) == {"rain/x.flac": ["rain"], "犬/2024/a b.WAV": ["犬"]}


@pytest.mark.parametrize(
    ("names", "message"),
    [(["dog/a.wav", "b.wav"], r"b\.wav: has no class"), (["notes.txt"], "no audio found")],
)
def test_a_folder_that_is_not_class_folders_says_why(tmp_path, names, message):
    touch(tmp_path, *names)
    with pytest.raises(EarmarkError, match=message):
        read(tmp_path)


@pytest.mark.parametrize(
    "text",
    [
        'file,labels\nclips/a.wav,"dog,rain"\nclips/b.wav,dog\n',
        "\ufeffMine\r\n\r\nTags;Notes;File Name\r\ndog|rain;;clips\\a.wav\r\n;;\r\n dog ;x;./clips/b.wav\r\n",
        "path\tlabel\nclips/b.wav\tdog\nclips/a.wav\train\nclips/a.wav\tdog\nclips/a.wav\tdog\n",
    ],
)
def test_a_manifest_reads_the_same_however_it_was_saved(tmp_path, text):
    touch(tmp_path, "clips/a.wav", "clips/b.wav")
    (tmp_path / "manifest.csv").write_bytes(text.encode())
    listing = read(tmp_path)
    assert labelled(listing) == {"clips/a.wav": ["dog", "rain"], "clips/b.wav": ["dog"]}
    assert listing.multilabel


def test_accents_match_whether_or_not_they_are_stored_apart(tmp_path):
    touch(tmp_path, "caf\u00e9.wav", "the\u0301.wav")
    table = "file,label\ncafe\u0301.wav,e\u0301cho\nth\u00e9.wav,\u00e9cho\n"
    (tmp_path / "manifest.csv").write_bytes(table.encode())
    assert labelled(read(tmp_path)) == {"caf\u00e9.wav": ["\u00e9cho"], "the\u0301.wav": ["\u00e9cho"]}


def test_a_single_label_keeps_its_commas_and_a_split_column_is_obeyed(tmp_path):
    touch(tmp_path, "a.wav", "b.wav")
    (tmp_path / "mine.csv").write_text('file,label,split\na.wav,"Crying, sobbing",Test\nb.wav,dog,train\n')
    listing = read(tmp_path, "mine.csv")
    assert (listing.classes, listing.holdout.tolist()) == (["Crying, sobbing", "dog"], [True, False])


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("a.wav,dog,\ngone.wav,dog,", r"line 3: gone\.wav: no such file"),
        ("a.wav,,", r"line 2: a\.wav has no label"),
        ("a.wav,dog,maybe", "line 2: split is 'maybe'"),
        ("a.wav,dog,\na.wav,Dog,", "'dog' and 'Dog' differ only in letter case"),
    ],
)
def test_a_wrong_manifest_names_the_cause(tmp_path, rows, message):
    touch(tmp_path, "a.wav")
    (tmp_path / "manifest.csv").write_text(f"file,label,split\n{rows}\n")
    with pytest.raises(EarmarkError, match=message):
        read(tmp_path)


def test_a_manifest_and_class_folders_of_the_same_clips_are_the_same_corpus(synced, tmp_path):
    data = class_folders(tmp_path / "data")
    rows = sorted(
        (f"{path.relative_to(data)},{path.parent.name}\n" for path in data.glob("*/*")), reverse=True
    )
    (data / "clips.csv").write_text("file,label\n" + "".join(rows))
    assert synced(data / "clips.csv").hash == synced(data).hash


def test_esc50_keeps_back_one_fold_and_finds_re_encoded_audio(tmp_path):
    touch(tmp_path, "audio/1-7-A-0.flac", "audio/5-9-A-1.flac", esc50.TABLE)
    table = "filename,fold,target,category\n1-7-A-0.wav,1,0,dog\n5-9-A-1.wav,5,1,rooster\n"
    (tmp_path / esc50.TABLE).write_text(table)
    listing = read(tmp_path)
    assert labelled(listing) == {"audio/1-7-A-0.flac": ["dog"], "audio/5-9-A-1.flac": ["rooster"]}
    assert listing.holdout.tolist() == [False, True]
    (tmp_path / "audio/5-9-A-1.flac").unlink()
    with pytest.raises(EarmarkError, match=r"line 3: audio/5-9-A-1\.wav is missing"):
        read(tmp_path)


def test_the_real_esc50_gets_the_published_split(shared_data):
    with (shared_data / "esc50" / esc50.TABLE).open() as file:
        number = {row["category"]: int(row["target"]) for row in csv.DictReader(file)}
    plan = Plan.of(read(shared_data / "esc50"), Partition())
    assert sorted(map(number.get, plan.classes["test"])) == [0, 3, 9, 19, 21, 36, 39, 44, 46, 47]
    assert sorted(map(number.get, plan.classes["validation"])) == [6, 12, 23, 24, 37]
    assert sorted(map(number.get, plan.domains["animal"].classes)) == list(range(10))
    assert [(plan.portions[0].parts == part).sum() for part in (Part.TRAIN, Part.HOLDOUT)] == [1_120, 280]


@pytest.fixture
def audioset(tmp_path):
    children = {"animal": ["pets"], "pets": ["dog"], "dog": ["bark"], "bark": [], "rain": []}
    ontology = [
        {"id": f"/m/{name}", "child_ids": [f"/m/{c}" for c in below]} for name, below in children.items()
    ]
    (tmp_path / "ontology.json").write_text(json.dumps(ontology))
    (tmp_path / "class_labels_indices.csv").write_text(
        'index,mid,display_name\n0,/m/animal,"Animal"\n'
        '1,/m/dog,"Dog"\n2,/m/bark,"Bark"\n3,/m/rain,"Rain, drops"\n'
    )
    (tmp_path / "balanced_train_segments.csv").write_text(
        "# Segments csv\n# num_ytids=4\n# YTID, start_seconds, end_seconds, positive_labels\n"
        '--aaaaaaaaa, 0.000, 10.000, "/m/dog,/m/rain"\nYbbbbbbbbbb, 30.000, 40.000, "/m/bark"\n'
        'cc_cccccccc, 0.000, 10.000, "/m/animal"\nmissing0000, 0.000, 10.000, "/m/rain"\n'
    )
    (tmp_path / "eval_segments.csv").write_text('ddddddddddd, 0.000, 10.000, "/m/rain"\n')
    return tmp_path


def test_audioset_audio_is_found_by_id_however_it_is_named(audioset):
    names = {
        "Y--aaaaaaaaa.wav": ["Dog", "Rain, drops"],
        "a/Ybbbbbbbbbb_30.000_40.000.flac": ["Bark"],
        "b/id_cc_cccccccc.mp3": ["Animal"],
        "eval/Yddddddddddd_0_10000.wav": ["Rain, drops"],
    }
    touch(audioset, *names, "stranger000.wav")
    listing = read(audioset)
    assert labelled(listing) == names
    assert listing.holdout.tolist() == [False, False, False, True]
    assert listing.conventions.missing == 1
    assert listing.conventions.descendants["Animal"] == {"Dog", "Bark"}  # through a class that has no label


def test_a_segment_with_an_unknown_class_names_its_line(audioset):
    (audioset / "eval_segments.csv").write_text('# title\nddddddddddd, 0.000, 10.000, "/m/snow"\n')
    with pytest.raises(EarmarkError, match=r"eval_segments\.csv, line 2"):
        read(audioset)


@pytest.fixture
def real_audioset(shared_data, tmp_path):
    """The real tables and ontology, and the ids that they list."""
    root = shutil.copytree(shared_data / "audioset", tmp_path / "audioset", copy_function=shutil.copyfile)
    root.chmod(0o755)
    return root, [line[:11] for line in (root / "balanced_train_segments.csv").read_text().splitlines()]


def test_real_audioset_with_most_audio_missing_syncs_and_reports_its_coverage(synced, real_audioset):
    root, videos = real_audioset
    for video in videos[:200]:
        write_clip(root / "audio" / f"Y{video}.wav")
    with pytest.warns(EarmarkWarning, match=f"has audio for 200 of {len(videos):,} clips"):
        corpus = synced(root, {"validation": 0, "test": 0})
    assert corpus.multilabel
    assert corpus.metrics["coverage"] == 200 / len(videos)
    assert corpus.metrics["train_clips"] + corpus.metrics["holdout_clips"] == 200
    assert corpus.clips("train").targets(range(corpus.metrics["train_clips"])).any(axis=0).all()


def test_real_audioset_gives_all_527_classes_or_zhaos_split(real_audioset):
    root, videos = real_audioset
    tree = Folder(root)
    tree.names = [f"{video}.wav" for video in videos]
    listing = recognise.read(Located(tree))
    assert len(Plan.of(listing, Partition(validation=0, test=0)).classes["train"]) == 527
    plan = Plan.of(listing, Partition(train=99, validation=21, test=21))
    plan.check()
    assert [len(plan.classes[split]) for split in ("train", "validation", "test")] == [99, 21, 21]
    assert not plan.novel & {
        name for name, size in listing.sizes(plan.portions[0].parts == Part.TRAIN).items() if size
    }
    assert {"Cello", "Jazz"} <= set(plan.domains["music"].classes)
    assert "Bark" in plan.domains["animal"].classes
    assert "Dog" in plan.domains["animal"].related


def test_fsd50k_keeps_back_its_evaluation_set_and_its_labels_give_the_hierarchy(tmp_path):
    dev, evaluation = "FSD50K.ground_truth/dev.csv", "FSD50K.ground_truth/eval.csv"
    touch(tmp_path, "FSD50K.dev_audio/1.wav", "FSD50K.dev_audio/2.wav", "FSD50K.eval_audio/3.wav", dev)
    (tmp_path / dev).write_text(
        'fname,labels,mids,split\n1,"Bark,Dog,Animal",x,train\n2,"Dog,Animal",x,val\n'
    )
    (tmp_path / evaluation).write_text('fname,labels,mids\n3,"Meow,Animal",x\n')
    listing = read(tmp_path)
    assert labelled(listing)["FSD50K.dev_audio/2.wav"] == ["Animal", "Dog"]
    assert listing.holdout.tolist() == [False, False, True]
    assert listing.conventions.descendants["Dog"] == {"Bark"}
    assert listing.conventions.domains["animal"].classes == ["Bark", "Meow"]
