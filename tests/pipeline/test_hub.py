import pytest

from earmark.errors import EarmarkError
from earmark.pipeline import hub
from earmark.pipeline.workflow.params import flat
from earmark.pipeline.workflow.presets import PRESETS, preset_tree


def test_every_network_that_a_preset_downloads_is_pinned():
    settings = (each for preset in PRESETS for each in flat(preset_tree(preset)))
    named = {value for key, value in settings if key.endswith((".imagenet", ".speech_teacher"))}
    voices = preset_tree("release")["synthesise_speech"]["voices"]
    assert named | {f"{name}.onnx" for name in voices if name.startswith("en_")} == hub.SHA256.keys()
    assert named | {"rhasspy/piper-voices"} == hub.COMMITS.keys()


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
    path = path.rename(path.with_name("en_US-john-medium.onnx"))
    with pytest.raises(EarmarkError, match="wrong checksum"):
        hub.fetch_weights("rhasspy/piper-voices", f"en/{path.name}")
