from types import SimpleNamespace

from earmark.pipeline.job import Upstream
from earmark.pipeline.packaging.credits import credit_lines, records_of

OFFERED = {"data/speech": "Prompts by A. Speaker, CC BY.", "data/unlabelled": "Bells by B. Ringer, CC0."}


def credits(name, records, starts=()):
    corpus = SimpleNamespace(name=name, hash="abc", licence="ours")
    return " ".join(credit_lines(corpus, records, starts, OFFERED))


def test_a_run_on_ones_own_data_credits_nobody_else():
    records = {"sync": {"source": "my sounds", "speech": ""}, "train_semantic": {"yamnet": None}}
    assert credits("my sounds", records, ["scratch"]) == "Corpus: my sounds. Hash `abc`. Licence: ours."


def test_each_source_and_teacher_is_credited_where_it_was_used():
    used = {
        "sync": {"source": "master.zip", "speech": "data/speech", "unlabelled": "mine"},
        "train_semantic": {"yamnet": "yamnet.tflite"},
        "distill_embedding": {"speech_teacher": "openai/whisper-tiny"},
        "synthesise_speech": {"voices": {"espeak": 1, "flite-slt": 1, "en_US-john-medium": 1}},
    }
    upstream = [Upstream(task, 0, params) for task, params in used.items()]
    text = credits("ESC-50", records_of(upstream), ["imagenet"])
    for name in (
        "Piczak",
        "A. Speaker",
        "`mine`",
        "YAMNet",
        "whisper-tiny",
        "eSpeak",
        "Flite",
        "Piper",
        "ImageNet",
    ):
        assert name in text
    assert "B. Ringer" not in text
