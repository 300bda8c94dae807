import csv
import json
import shutil

import pytest
import torch

from earmark.errors import EarmarkError, EarmarkWarning
from earmark.pipeline.corpora.corpus import Corpus
from earmark.pipeline.corpora.lineage import Lineage
from earmark.pipeline.evaluation.fewshot import Protocol, evaluate_learners
from earmark.pipeline.fewshot import feature_cache
from earmark.pipeline.fewshot.learner import load_learner
from earmark.pipeline.models import checkpoint
from earmark.pipeline.models.backbones import Architecture
from earmark.pipeline.models.log_mel import LogMel
from earmark.pipeline.models.tagger import Tagger, TaggerConfig
from earmark.pipeline.stages import evaluate_mismatch, meta_train, warm_up
from fixtures.stages import run_stage

FULL = "TA+TPN+DA (temporal&channel)"
TINY = {"channels": [8, 8, 8], "attention": True}
QUICK = Protocol(episodes=20, curve=3)


def run(stage, folder, *inputs, **params):
    run_stage(stage, params, inputs, folder)
    return folder


def rows(path):
    return list(csv.DictReader(path.read_text().splitlines()))


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("fewshot")


@pytest.fixture(scope="module")
def warm(tiny_corpus, home):
    return run(warm_up, home / "warm", tiny_corpus, encoder=TINY, without="animal", steps=30, batch=16)


@pytest.fixture(scope="module")
def full(tiny_corpus, home, warm):
    return run(meta_train, home / "full", tiny_corpus, warm, method=FULL, episodes=3, clips_per_class=6)


@pytest.fixture(scope="module")
def unseen(tiny_corpus, home, warm):
    return run(meta_train, home / "unseen", tiny_corpus, warm, method=FULL, episodes=2, without="animal")


@pytest.fixture(scope="module")
def tagger(tiny_corpus, home):
    corpus = Corpus(tiny_corpus)
    architecture = Architecture(width=0.25, depth=0.1, channels=16)
    config = TaggerConfig(architecture=architecture, classes=corpus.classes("train"))
    checkpoint.save(home / "tagger", Tagger(config), config, Lineage.of(corpus, config.classes, "imagenet"))
    return home / "tagger"


def test_a_learner_beats_chance_in_every_mode_on_the_ways_it_serves(tiny_corpus, full, unseen, tmp_path):
    metrics = evaluate_learners(
        Corpus(tiny_corpus), {path.name: path for path in (full, unseen)}, QUICK, tmp_path
    )
    table = rows(tmp_path / "fewshot.csv")
    assert {(row["model"], row["method"], row["ways"]) for row in table} == {("full", FULL, "5")}
    assert sorted((row["shots"], row["mode"]) for row in table if row["shots"] != "5") == [
        ("1", "dirichlet"),
        ("1", "inductive"),
        ("1", "transductive"),
        ("2", "transductive"),
        ("3", "transductive"),
    ]
    assert min(metrics.values()) > 0.35
    cells = rows(tmp_path / "confusion.csv")
    right = sum(int(cell["count"]) for cell in cells if cell["truth"] == cell["predicted"])
    assert right / (20 * 75) == pytest.approx(metrics["full_5way_1shot_transductive"], abs=1e-4)


def test_mismatch_measures_each_unseen_domain_beside_the_home_figure(tiny_corpus, full, unseen, tmp_path):
    results = run(
        evaluate_mismatch, tmp_path / "results", tiny_corpus, [full, unseen], episodes=10, shots=[1]
    )
    table = rows(results / "mismatch.csv")
    assert {(row["model"], row["domain"]) for row in table} == {("unseen", "animal"), ("unseen", "music")}
    assert all(float(row["auc"]) > 0.6 and float(row["in_domain_auc"]) > 0.6 for row in table)


def test_a_start_that_trained_on_the_domain_is_refused(tiny_corpus, tagger, tmp_path):
    with pytest.raises(EarmarkError, match="not novel"):
        run(meta_train, tmp_path / "model", tiny_corpus, tagger, without="animal")


def test_evaluation_refuses_a_model_that_trained_on_a_test_class(tiny_corpus, full, tmp_path):
    corpus, leaky = Corpus(tiny_corpus), shutil.copytree(full, tmp_path / "leaky")
    about = checkpoint.describe(leaky)
    about["lineage"]["classes"].append(corpus.classes("test")[0])
    (leaky / "model.json").write_text(json.dumps(about))
    with pytest.raises(EarmarkError, match=f"not novel.*{corpus.classes('test')[0]}"):
        evaluate_learners(corpus, {"leaky": leaky}, QUICK, tmp_path)


def test_the_method_and_its_warm_up_must_agree_on_attention(tiny_corpus, warm, tmp_path):
    with pytest.raises(EarmarkError, match=r"ProtoNet needs a warm-up whose encoder\.attention is false"):
        run(meta_train, tmp_path / "model", tiny_corpus, warm, method="ProtoNet")


def test_the_full_method_trains_on_an_embedding_and_inherits_its_track(tiny_corpus, tagger, tmp_path):
    model = run(meta_train, tmp_path / "model", tiny_corpus, tagger, method=FULL, episodes=2)
    learner, lineage = load_learner(model)
    assert (learner.config.encoder, lineage.track) == ("tagger", "imagenet")
    assert learner.config.inputs == (16, 4)
    assert learner.adaptive.projector.weight.any()


@pytest.mark.parametrize("backbone", ["deep", "mobilenetv2_035"])
def test_a_deeper_encoder_is_frozen_and_read_at_two_depths(tiny_corpus, backbone, tmp_path):
    encoder = {"backbone": backbone, "channels": [8, 16, 16], "pools": [4, 2, 2]}
    augmentation = {"augment": True, "mixup": True, "frames": 24, "variants": ["higher"]}
    start = run(warm_up, tmp_path / "start", tiny_corpus, encoder=encoder, steps=3, batch=8, **augmentation)
    model = run(meta_train, tmp_path / "model", tiny_corpus, start, method="NeighbourKMeans")
    channels = 16 + 16 if backbone == "deep" else 192 + 336
    assert load_learner(model)[0].config.inputs == (4 * channels, 1)


def test_a_bare_embedding_is_evaluated_under_the_plain_head(tiny_corpus, tagger, tmp_path):
    evaluate_learners(Corpus(tiny_corpus), {tagger.name: tagger}, Protocol(episodes=2, curve=0), tmp_path)
    assert {(row["method"], row["ways"]) for row in rows(tmp_path / "fewshot.csv")} == {
        ("SoftKMeans", "5"),
        ("SoftKMeans", "10"),
    }


def test_a_corpus_too_large_to_keep_gives_the_same_inputs(tiny_corpus, monkeypatch):
    arguments = LogMel(1024, 500), Corpus(tiny_corpus).clips("validation"), 16_000, torch.device("cpu"), 3
    kept = feature_cache.FeatureCache(*arguments)
    monkeypatch.setattr(feature_cache, "KEPT_BYTES", 0)
    streamed = feature_cache.FeatureCache(*arguments)
    assert len(streamed.chosen) == 15
    torch.testing.assert_close(streamed[streamed.members[2]], kept[kept.members[2]])


@pytest.mark.parametrize(
    ("method", "mixed"), [("ProtoNet+DA", [True, True, False, False]), ("ProtoNet", [False] * 4)]
)
def test_only_the_first_half_of_the_episodes_have_masked_mixup(
    tiny_corpus, tagger, tmp_path, monkeypatch, method, mixed
):
    blended = []

    def look(objective, task_at, steps, **_):
        blended.extend(bool(task_at(step).targets.frac().any()) for step in range(steps))
        return []

    monkeypatch.setattr(meta_train, "fit", look)
    run(meta_train, tmp_path / "model", tiny_corpus, tagger, method=method, episodes=4)
    assert blended == mixed


def test_a_corpus_with_no_domains_leaves_nothing_out(tiny_corpus):
    corpus = Corpus(tiny_corpus)
    corpus.domains = []
    with pytest.warns(EarmarkWarning, match="has no domains"):
        assert feature_cache.left_out(corpus, "animal") is None
