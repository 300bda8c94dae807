import pytest

from earmark.errors import EarmarkError
from earmark.pipeline.models import hub
from earmark.pipeline.workflow.params import flat
from earmark.pipeline.workflow.presets import PRESETS, preset_tree


def test_every_network_that_a_preset_downloads_is_pinned():
    settings = (each for preset in PRESETS for each in flat(preset_tree(preset)))
    named = {value for key, value in settings if key.endswith((".imagenet", ".speech_teacher"))}
    assert named == hub.COMMITS.keys() == hub.SHA256.keys()


def test_other_bytes_under_a_pinned_name_are_refused(tmp_path, monkeypatch):
    (path := tmp_path / "weights").write_bytes(b"other")
    asked = []
    monkeypatch.setattr(
        "huggingface_hub.hf_hub_download", lambda *_, revision: asked.append(revision) or path
    )
    with pytest.raises(EarmarkError, match="wrong checksum"):
        hub.fetch_weights("openai/whisper-tiny")
    assert hub.fetch_weights("openai/whisper-tiny@v2") == hub.fetch_weights("mine/own") == path
    assert asked == [hub.COMMITS["openai/whisper-tiny"], "v2", None]
