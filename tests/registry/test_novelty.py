import json

import pytest

from earmark.pipeline.corpora.lineage import Lineage
from earmark.pipeline.packaging.novelty import name_key, trained_classes, write_digests
from fixtures.corpora import class_folders


@pytest.mark.parametrize(
    ("one", "other"),
    [("cat", "cats"), ("Breathing", "breathing"), ("door_knock", "Door knocks"), ("finch", "finches")],
)
def test_spellings_of_one_name(one, other):
    assert name_key(one) == name_key(other)


@pytest.mark.parametrize(
    ("one", "other"), [("bass", "bas"), ("s1", "s2"), ("as", "a"), ("-", "_"), ("C", "C#")]
)
def test_different_names(one, other):
    assert name_key(one) != name_key(other)


def test_a_renamed_class_is_known_by_its_audio(synced, tmp_path):
    data, model = (
        class_folders(tmp_path / "data", ("cat", "dog", "rain", "wind", "owl"), clips=30),
        tmp_path / "model",
    )
    before = synced(data, {"validation": ["owl"]})
    model.mkdir()
    lineage = Lineage.of(before, before.classes("train"))
    (model / "model.json").write_text(json.dumps({"lineage": lineage.model_dump()}))
    (data / "cat").rename(data / "feline")
    (data / "dog").rename(data / "Dogs")
    clips = synced(data, {"validation": ["feline", "Dogs", "owl"]}).clips("validation")

    assert trained_classes(model, clips) == {"Dogs": "dog"}  # as for a model that keeps no digests
    write_digests(model, before.clips("train"))
    assert trained_classes(model, clips) == {"Dogs": "dog", "feline": "cat"}
