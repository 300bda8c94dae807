import base64
import json
import re
import shutil
from html.parser import HTMLParser

import pandas as pd
import pytest

from earmark.pipeline.gate.verdict import Check, GateVerdict
from earmark.pipeline.reporting import tables
from fixtures.reports import MARKUP, measured, write_run


def cells(table):
    return [[(cell.text, cell.aside) for cell in row] for row in table.rows]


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
    assert "To train another, after changing params.yaml" in first
    assert first.count("0.840 ±\u00a00.050<small>v1: 0.770</small>") == 5
    assert "in domain, 32 tasks" in first and "out of domain, 32 tasks" in first
    assert page.index('id="candidate"') < page.index("not served")


def test_an_interval_that_says_nothing_is_not_shown(page):
    assert "3.55" not in page and "0.630 (too\u00a0few)" in page
    assert "0.900 (too\u00a0few)<small>2 sequences" in page


def test_a_few_shot_interval_that_says_nothing_is_not_shown_either():
    (table,) = tables.fewshot(tables.measurements(pd.DataFrame([measured(accuracy=0.63, interval=3.55)])))
    assert cells(table)[0][1][0] == "63.0 (too few)"


def test_a_domain_that_the_detector_trained_on_says_so(page):
    assert "trained on 2 of its 5 classes" in page


def test_a_tagger_has_one_name(page):
    assert not re.search(r">kd<", page)
    assert page.replace("<wbr>", "").count("MobileNetV2-S-KD") >= 3  # tagging, sequences and its curve


def test_could_not_judge_is_not_shown_as_worse(tmp_path, tiny_corpus):
    page = (write_run(tmp_path, tiny_corpus, "unjudged") / "index.html").read_text("utf-8")
    assert "<strong>Could not judge</strong>" in page
    assert not re.search(r"worse|fail|class=\"[^\"]*bad", page)
    assert "earmark promote 2 --limit episodes=2000 --limit recordings=512" in page


@pytest.fixture(scope="module")
def crowded(refused, tmp_path_factory, tiny_corpus):
    """The longest verdict, above the longest table."""
    verdict = GateVerdict.model_validate_json((refused.parent / "verdict.json").read_bytes())
    names = [f"{how}, {shots} shots" for how in ("Marked", "Unmarked") for shots in (1, 5)] + ["Size"]
    checks = [Check(name=name, passed=False, judged=judged, detail="") for name in names for judged in (0, 1)]
    figures = (*verdict.figures, verdict.figures[0].model_copy(update={"group": "own recordings"}))
    verdict = verdict.model_copy(update={"checks": checks, "figures": figures})
    return write_run(tmp_path_factory.mktemp("crowded"), tiny_corpus, None, verdict=verdict)


@pytest.mark.parametrize(("width", "height"), [(390, 844), (800, 700), (1280, 720)])
def test_the_figures_are_on_the_first_screen_and_no_column_is_hidden(crowded, width, height):
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("Chromium is not installed")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium, args=["--disable-gpu", "--disable-quic"])
        tab = browser.new_page(offline=True, viewport={"width": width, "height": height})
        tab.goto((crowded / "index.html").as_uri())
        tab.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        assert tab.evaluate("document.querySelector('#headline').getBoundingClientRect().bottom") <= height
        edges = "[...document.querySelectorAll('td')].map(cell => cell.getBoundingClientRect().right)"
        assert max(tab.evaluate(edges)) <= width
        assert tab.evaluate("document.documentElement.scrollWidth") <= width


def test_every_table_and_picture_of_synthetic_data_says_so(page):
    titles = re.findall(r"<h3>(.*)</h3>\n<table", page) + re.findall(r"<figcaption>(.*)</", page)
    assert len(titles) == 11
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


def test_metrics_leave_out_the_track_and_say_that_the_data_is_synthetic(refused):
    metrics = json.loads((refused / "metrics.json").read_bytes())
    assert metrics["synthetic"] == 1
    assert metrics["tagging/kd/map"] == 0.61
    assert metrics["5way_1shot/tpn/transductive"] == 0.7
    assert (metrics["served/detection_f1"], metrics["mismatch/detection/music/ap"]) == (0.63, 0.6)
    assert not [name for name in metrics if "scratch" in name or "imagenet" in name]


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
        ("MobileNetV2-S-KD, transductive", "70.0 ± 1.0"),
        ("MobileNetV2-S, transductive", "50.0 ± 1.0"),
    ]
