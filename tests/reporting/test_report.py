import base64
import json
import re
from html.parser import HTMLParser

import numpy as np
import pandas as pd
import pytest

from earmark.job import Job
from earmark.registry.gate import Check, Limits, Verdict
from earmark.reporting import tables
from earmark.stages import report

MARKUP = "<b>$x_$ 犬</b>"
LINEAGE = {"corpus_hash": "abc", "corpus_name": "demo", "synthetic": True, "classes": ["a"]}
LEARNER = {
    "model": "tpn",
    "method": "TPN",
    "encoder": "convnet",
    "track": "scratch",
    "noisy": False,
    "repeat": 0,
}


def measured(**changes):
    task = {"ways": 5, "shots": 1, "mode": "transductive", "accuracy": 0.7, "interval": 0.01}
    return LEARNER | task | changes


def cells(table):
    return [[(cell.text, cell.aside) for cell in row] for row in table.rows]


def write_run(folder, corpus, outcome, held_out=True, trainings=1):
    """The folders that the report's upstream stages leave."""
    (folder / "report").mkdir()
    failed = Check(name="Size", passed=False, champion="3.0 MB", challenger="16.0 MB", detail="at most 15 MB")
    verdict = Verdict(
        name="earmark",
        version="2",
        champion="1",
        outcome=outcome,
        corpus="demo",
        corpus_hash="abc",
        limits=Limits(),
        checks=[failed] if outcome == "refused" else [],
    )
    (folder / "verdict.json").write_text(verdict.model_dump_json())
    (folder / "model.json").write_text(json.dumps({"lineage": LINEAGE}))
    record = {"task": "distill/kd", "params": {"few_shot": {"split": "test"}}, "metrics": {"megabytes": 16.0}}
    (folder / "task.json").write_text(json.dumps(record))
    (folder / "MODEL_CARD.md").write_text(MARKUP, encoding="utf-8")
    (folder / "curves.csv").write_text("step,loss,holdout_map\n1,2.0,\n2,1.0,0.5\n")
    (folder / "tagging.csv").write_text("model,track,parameters,map,d_prime\nkd,imagenet,1980000,0.61,2.1\n")
    pairs = [(MARKUP, MARKUP, 30), (MARKUP, "NA", 10), ("NA", "NA", 40)]
    domain = {"domain": "music", "shots": 1, "auc": 0.8, "interval": 0.02}
    sequence = {"embedding": "kd", "track": "scratch", "variant": "full", "group": "all", "auprc": 0.9}
    for name, rows in {
        "fewshot": [measured(), measured(shots=5, accuracy=0.8), measured(model=MARKUP, method=MARKUP)],
        "confusion": [LEARNER | {"truth": a, "predicted": b, "count": n} for a, b, n in pairs],
        "mismatch": [LEARNER | domain | {"in_domain_auc": None, "in_domain_interval": None}],
        "sequences": [sequence | {"interval": 0.05}],
    }.items():
        pd.DataFrame(rows).head(len(rows) if held_out else 0).to_csv(folder / f"{name}.csv", index=False)
    if not held_out:
        (folder / "sequences.csv").unlink()
    np.savez(
        folder / "samples.npz",
        mel=np.ones((1, 64, 100)),
        scores=np.full((1, 11, 2), 0.6),
        classes=np.array([MARKUP, "NA"]),
        targets=np.eye(2)[:1],
        threshold=0.5,
    )
    inputs = report.Inputs(corpus, folder, folder, folder, folder, folder, [folder] * trainings)
    report.run(report.Params(), inputs, report.Outputs(folder / "report"), Job(0, folder))
    return folder / "report"


@pytest.fixture(scope="module")
def refused(tmp_path_factory, tiny_corpus):
    return write_run(tmp_path_factory.mktemp("run"), tiny_corpus, "refused")


@pytest.fixture(scope="module")
def page(refused):
    return (refused / "index.html").read_text(encoding="utf-8")


def test_the_verdict_and_its_reason_come_before_any_result(page):
    first = page[: page.index("<main>")]
    assert "<strong>No</strong>" in first
    assert "does not replace version 1. It fails on: Size." in first
    assert "16.0 MB" in first


def test_every_table_and_picture_of_synthetic_data_says_so(page):
    titles = re.findall(r"<h3>(.*)</h3>\n<div class=.scrolls", page) + re.findall(r"<figcaption>(.*)</", page)
    assert len(titles) == 8
    assert all("synthetic data" in title for title in titles)


def test_the_page_needs_no_other_file_and_names_stay_text(page):
    tags = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.feed(page)
    links = [attributes[key] for _, attributes in tags for key in ("src", "href") if key in attributes]
    assert all(link.startswith(("data:", "#")) for link in links)
    assert not {"b", "script"} & {tag for tag, _ in tags}
    pictures = [base64.b64decode(link.partition(",")[2]).decode() for link in links if link[0] != "#"]
    assert sum("&lt;b&gt;$x_$ 犬" in picture for picture in pictures) == 3


def test_metrics_name_their_track_and_say_that_the_data_is_synthetic(refused):
    metrics = json.loads((refused / "metrics.json").read_bytes())
    assert metrics["synthetic"] == 1
    assert metrics["tagging/imagenet/kd/map"] == 0.61
    assert metrics["5way_1shot/scratch/TPN/convnet/transductive"] == 0.7


def test_confusions_reach_dvc_and_kubeflow(refused):
    assert json.loads((refused / "confusion.json").read_bytes()) == {
        "labels": [MARKUP, "NA"],
        "matrix": [[30, 10], [0, 40]],
    }
    answers = pd.read_csv(refused / "plots" / "confusion.csv", keep_default_na=False).value_counts()
    assert answers.to_dict() == {(MARKUP, MARKUP): 75, (MARKUP, "NA"): 25, ("NA", "NA"): 100}


def test_a_run_that_holds_no_class_out_still_has_a_report(tmp_path, tiny_corpus):
    page = (write_run(tmp_path, tiny_corpus, "first", held_out=False) / "index.html").read_text("utf-8")
    assert "it is the first champion" in page
    assert page.count("Not measured in this run") == 4
    assert "paper 0.401" in page


def test_the_curves_of_a_stage_with_many_tasks_are_folded_away(tmp_path, tiny_corpus, page):
    many = (write_run(tmp_path, tiny_corpus, "first", trainings=7) / "index.html").read_text("utf-8")
    before, summary, after = many.partition("<details><summary>The 7 tasks of distill</summary>")
    assert summary and "Training curve:" not in before
    assert after.partition("</details>")[0].count("Training curve:") == 7
    assert "tasks of distill" not in page


def test_tracks_have_separate_tables_and_only_the_papers_setting_meets_its_figure():
    rows = [measured(), measured(mode="inductive", accuracy=0.6), measured(track="imagenet", accuracy=0.9)]
    scratch, imagenet = tables.fewshot(tables.measurements(pd.DataFrame(rows)))
    assert [row[1] for row in cells(scratch)] == [("70.0 ± 1.0", "paper 74.2"), ("60.0 ± 1.0", "")]
    assert [row[1] for row in cells(imagenet)] == [("90.0 ± 1.0", "")]


def test_inductive_and_transductive_methods_have_separate_charts_of_their_5_way_rows():
    rows = [measured(), measured(mode="inductive"), measured(ways=10)]
    rows += [measured(model="protonet", method="ProtoNet", mode="inductive")]
    charts = tables.by_shots(tables.measurements(pd.DataFrame(rows)))
    assert {title: list(lines["method"]) for title, lines in charts} == {
        "from scratch, inductive": ["ProtoNet"],
        "from scratch, transductive": ["TPN"],
    }


def test_seeds_are_averaged_but_different_models_are_not():
    bare = {"method": "SoftKMeans", "encoder": "tagger"}
    rows = [measured(), measured(model="tpn_2", repeat=1, accuracy=0.8)]
    rows += [measured(model="kd", **bare), measured(model="plain", accuracy=0.5, **bare)]
    (table,) = tables.fewshot(tables.measurements(pd.DataFrame(rows)))
    assert [(name[1], figure[0]) for name, figure in cells(table)] == [
        ("convnet, transductive, 2 seeds", "75.0 ± 1.0"),
        ("tagger kd, transductive", "70.0 ± 1.0"),
        ("tagger plain, transductive", "50.0 ± 1.0"),
    ]
