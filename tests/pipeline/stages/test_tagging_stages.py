import json
import shutil

import onnx
import pandas as pd
import pytest
import torch

from earmark.errors import EarmarkError, EarmarkWarning
from earmark.pipeline.corpora.corpus import Corpus
from earmark.pipeline.job import Job
from earmark.pipeline.models.checkpoint import load_tagger
from earmark.pipeline.stages import distill, evaluate, pseudo_label, train_strong, train_teacher
from fixtures.stages import run_stage
from fixtures.tagging import RECIPE, SMALL

CHANCE = 1 / 15
QUICK = {"few_shot": {"episodes": 20, "ways": [5], "shots": [1], "curve": 0}, "sequence_embeddings": []}


def edited(folder, destination, section, **changes):
    """A copy of a model folder whose model.json says something else."""
    path = shutil.copytree(folder, destination) / "model.json"
    description = json.loads(path.read_text())
    description[section] |= changes
    path.write_text(json.dumps(description))
    return destination


@pytest.fixture(scope="module")
def external(tiny_corpus, tmp_path_factory):
    """A teacher made from an ONNX tagger whose 257 logits are its spectrum in each frame."""
    root = tmp_path_factory.mktemp("external")
    model = onnx.parser.parse_model("""<ir_version: 9, opset_import: ["" : 18]>
        spectrum (float[clip, sample] audio) => (float[clip, frame, 257] logits)
        <int64 size = {512}, int64[1] last = {-1}, float floor = {0.01}> {
            signal = Unsqueeze(audio, last)
            parts = STFT(signal, size, "", size)
            magnitude = ReduceL2 <keepdims = 0> (parts, last)
            raised = Add(magnitude, floor)
            logits = Log(raised)
        }""")
    onnx.save(model, root / "spectrum.onnx")
    params = {"external": {"source": str(root / "spectrum.onnx"), "logits": True}}
    assert train_teacher.sources(train_teacher.Params(**params)) == [str(root / "spectrum.onnx")]
    run_stage(train_teacher, params | {"recipe": RECIPE | {"epochs": 2}}, [tiny_corpus], root / "spectrum")
    (root / "spectrum.onnx").unlink()
    return root / "spectrum"


def test_a_teacher_learns_and_its_windows_mostly_name_the_clips_class(taggers):
    assert taggers.metrics["large"]["holdout_map"] > 6 * CHANCE
    assert taggers.metrics["pseudo_label"]["agreement_with_weak_labels"] > 4 * CHANCE


def test_the_strong_model_starts_from_the_student_and_knows_only_training_classes(taggers, tiny_corpus):
    (student, _), (strong, lineage) = load_tagger(taggers.kd), load_tagger(taggers.strong)
    assert (student.config.strong, strong.config.strong) == (False, True)
    assert 0 < (strong.classifier.weight - student.classifier.weight).abs().max() < 0.05
    assert (lineage.classes, lineage.track) == (sorted(Corpus(tiny_corpus).classes("train")), "scratch")


@pytest.mark.skipif(torch.cuda.is_available(), reason="results repeat to the bit only on a CPU")
def test_the_same_seed_gives_the_same_student_and_the_teacher_changes_it(taggers, tiny_corpus, tmp_path):
    for name, teacher in {"again": taggers.large, "plain": None}.items():
        run_stage(distill, {"architecture": SMALL, "recipe": RECIPE}, [tiny_corpus, teacher], tmp_path / name)
    folders = taggers.kd, tmp_path / "again", tmp_path / "plain"
    kd, again, plain = ((folder / "weights.safetensors").read_bytes() for folder in folders)
    assert kd == again != plain


def test_what_a_teacher_heard_passes_to_its_student_and_evaluate_refuses_it(taggers, tiny_corpus, tmp_path):
    novel = Corpus(tiny_corpus).classes("test")[0]
    teacher = edited(taggers.large, tmp_path / "tainted", "lineage", classes=[novel])
    run_stage(distill, {"architecture": SMALL, "recipe": RECIPE}, [tiny_corpus, teacher], tmp_path / "kd")
    with pytest.raises(EarmarkError, match=f"not novel.*{novel}"):
        run_stage(evaluate, QUICK, [tiny_corpus, [tmp_path / "kd"], []], tmp_path / "results")


def test_all_that_descends_from_an_external_teacher_is_on_its_track(taggers, external, tiny_corpus, tmp_path):
    run_stage(distill, {"architecture": SMALL, "recipe": RECIPE}, [tiny_corpus, external], tmp_path / "kd")
    run_stage(pseudo_label, {}, [tiny_corpus, external], tmp_path / "labels")
    inputs = [tiny_corpus, taggers.kd, tmp_path / "labels"]
    run_stage(train_strong, {"recipe": RECIPE}, inputs, tmp_path / "strong")
    assert [load_tagger(tmp_path / name)[1].track for name in ("kd", "strong")] == ["external", "external"]


def test_a_teacher_that_never_fires_stops_the_pipeline_and_a_shy_one_warns(taggers, tiny_corpus, tmp_path):
    with pytest.raises(EarmarkError, match=r"no window reached 0\.5.*lower pseudo_label\.threshold"):
        run_stage(pseudo_label, {}, [tiny_corpus, taggers.kd], tmp_path / "never")
    with pytest.warns(EarmarkWarning, match=r"own class in only \d+ of 300"):
        run_stage(pseudo_label, {"threshold": 0.6}, [tiny_corpus, taggers.large], tmp_path / "shy")


def test_evaluate_reports_table_1_few_shot_accuracy_and_sequences(taggers, external, tiny_corpus, tmp_path):
    sequences = {"sequences": 3, "recordings": 1, "repetitions": 1, "ablated": 0}
    sequences["delta"] = {"clips": 32, "steps": 2}
    params = QUICK | {"sequences": sequences, "sequence_embeddings": ["strong"]}
    results = tmp_path / "results"
    metrics = run_stage(
        evaluate, params, [tiny_corpus, [taggers.large, external, taggers.strong], []], results
    )

    table = pd.read_csv(results / "tagging.csv", index_col="model")
    assert table.track.to_dict() == {"large": "scratch", "spectrum": "external", "strong": "scratch"}
    assert table.parameters["large"] == load_tagger(taggers.large)[0].size
    assert table["map"]["large"] == pytest.approx(taggers.metrics["large"]["holdout_map"], abs=0.005)
    assert table["map"]["spectrum"] > 6 * CHANCE
    by_class = pd.read_csv(results / "classes.csv").groupby("model").average_precision
    assert by_class.mean().to_dict() == pytest.approx(table["map"].to_dict(), abs=1e-3)
    assert metrics["large_5way_1shot_inductive"] > 2 / 5
    assert set(pd.read_csv(results / "sequences.csv").embedding) == {"strong"}


@pytest.mark.parametrize(
    ("section", "change", "message"),
    [
        ("lineage", {"corpus_hash": "another"}, "may have heard these holdout clips"),
        ("config", {"classes": list("abcdefghijklmno")}, "trained on other classes"),
    ],
)
def test_a_tagger_of_other_data_is_not_scored(taggers, tiny_corpus, tmp_path, section, change, message):
    stranger = edited(taggers.large, tmp_path / "stranger", section, **change)
    with pytest.raises(EarmarkError, match=message):
        run_stage(evaluate, QUICK, [tiny_corpus, [stranger], []], tmp_path / "results")


def test_names_that_would_clash_or_are_unknown_are_refused(taggers, tiny_corpus, tmp_path):
    with pytest.raises(EarmarkError, match="2 tasks are called kd"):
        run_stage(evaluate, QUICK, [tiny_corpus, [taggers.kd], [tmp_path / "kd"]], tmp_path / "clash")
    with pytest.raises(EarmarkError, match="strong is not one of kd"):
        run_stage(evaluate, {}, [tiny_corpus, [taggers.kd], []], tmp_path / "unknown")


def test_pseudo_labels_made_in_shares_are_the_same_and_are_not_made_again(taggers, tiny_corpus, tmp_path):
    params, inputs = pseudo_label.Params(threshold=0.2), pseudo_label.Inputs(tiny_corpus, taggers.large)
    first, second = pseudo_label.make_pieces(params, inputs, Job(0, tmp_path / "scratch", share=1, shares=2))
    assert (first.exists(), second.exists()) == (False, True)
    made = second.stat().st_mtime_ns
    metrics = pseudo_label.run(params, inputs, pseudo_label.Outputs(tmp_path), Job(0, tmp_path / "scratch"))
    assert (metrics, second.stat().st_mtime_ns) == (taggers.metrics["pseudo_label"], made)
    assert (tmp_path / "fired.bits").read_bytes() == (taggers.labels / "fired.bits").read_bytes()
