"""The two evaluations of a served model as a detector."""

import json
import shutil

import pandas as pd
import pytest

from earmark.errors import EarmarkError, EarmarkWarning
from earmark.listening.runtime.model import SHIPPED, Model
from earmark.pipeline.corpora.corpus import Corpus
from earmark.pipeline.evaluation.detection import held_out_rows
from earmark.pipeline.stages import evaluate, evaluate_mismatch
from fixtures.stages import run_stage


def trained_on(classes, folder):
    about = json.loads((shutil.copytree(SHIPPED, folder) / "model.json").read_bytes())
    about["lineage"]["classes"] = classes
    (folder / "model.json").write_text(json.dumps(about))
    return folder


def test_evaluate_measures_the_model_in_each_condition(tiny_corpus, tmp_path):
    params = {"recordings": 4, "sequence_embeddings": []}
    metrics = run_stage(evaluate, params, [tiny_corpus, [], [], SHIPPED], tmp_path / "results")
    rows = pd.read_csv(tmp_path / "results" / "detection.csv", index_col="group")
    assert list(rows.tasks) == [4, 1, 1, 1, 1]
    assert metrics["detection_ap"] == pytest.approx(rows.ap["all tasks"], abs=1e-4)
    assert metrics["detection_ap"] > 0.6  # chance is 0.25


def test_test_classes_that_the_model_trained_on_are_refused(tiny_corpus, tmp_path):
    corpus = Corpus(tiny_corpus)
    with pytest.raises(EarmarkError, match="not novel"):
        held_out_rows(Model(trained_on(corpus.classes("test")[:1], tmp_path / "model")), corpus, "test", 4)


def test_evaluate_mismatch_says_where_the_model_trained_on_the_domain(tiny_corpus, tmp_path):
    model = trained_on(["growl", "yelp"], tmp_path / "model")
    with pytest.warns(EarmarkWarning, match="no learner was measured"):
        metrics = run_stage(
            evaluate_mismatch, {"recordings": 4}, [tiny_corpus, [], model], tmp_path / "results"
        )
    rows = pd.read_csv(tmp_path / "results" / "detection.csv", index_col="domain")
    assert rows.trained_on.to_dict() == {"in domain": 0, "animal": 2, "music": 0}
    assert rows.classes.to_dict() == {"in domain": 10, "animal": 5, "music": 5}
    assert metrics["detection_music_ap"] == pytest.approx(rows.ap["music"], abs=1e-4)
