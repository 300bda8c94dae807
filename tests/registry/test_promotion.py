import json
import re
import shlex
import shutil

import pytest
from scipy.io import wavfile

from earmark.cli import main
from earmark.digests import digest_path
from earmark.errors import EarmarkError
from earmark.listening.runtime.model import SHIPPED
from earmark.pipeline.corpora.corpus import Corpus
from earmark.pipeline.evaluation.trials import trial
from earmark.pipeline.gate import comparison, promotion
from earmark.pipeline.gate.limits import Limits
from earmark.pipeline.job import Job
from earmark.pipeline.packaging.card import lineage_of
from earmark.pipeline.stages import register, sync
from earmark.registry import aliases
from earmark.registry.fetch import fetch
from fixtures.corpora import class_folders
from fixtures.reports import write_run
from fixtures.sounds import BELL, OTHER, RATE, scene, tune
from fixtures.stages import run_stage

DEAF, GOOD, SYNTHETIC = "123"
TRIALS = {}
FEW = {"episodes": 20, "recordings": 8, "min_speed": 0, "tolerance": 1, "group_tolerance": 1}


@pytest.fixture(autouse=True)
def trials_are_remembered(monkeypatch):
    """The same files on the same tasks give the same results, which take seconds to measure."""

    def remembered(folder, corpus, tasks, *, classes, own):
        key = digest_path(folder), corpus.hash, tasks.episodes, tasks.recordings, classes, tasks.benchmark
        if key not in TRIALS:
            TRIALS[key] = trial(folder, corpus, tasks, classes=classes, own=own)
        return TRIALS[key]

    monkeypatch.setattr(comparison, "trial", remembered)


def holders(client):
    return {alias: str(version) for alias, version in client.get_registered_model("earmark").aliases.items()}


def crown(client, *versions):
    for version in versions:
        aliases.crown(client, "earmark", version, replacing=holders(client).get("champion"))


def run_register(model, corpus, folder, **params):
    params = register.Params(limits=FEW, **params)
    register.run(params, register.Inputs(corpus, model), register.Outputs(folder), Job(0, folder))
    return json.loads((folder / "verdict.json").read_bytes())


def promote(*arguments):
    return main(["promote", *(f"--limit={key}={value}" for key, value in FEW.items()), *arguments])


def test_a_better_model_is_promoted_and_can_be_rolled_back(client, published, tmp_path, capsys):
    crown(client, DEAF)
    assert run_register(published.good, published.corpus, tmp_path)["outcome"] == "passed"
    assert holders(client) == {"champion": DEAF, "challenger": GOOD}

    assert main(["promote"]) == 0
    assert "over 20 paired tasks: better beyond noise" in " ".join(capsys.readouterr().out.split())
    assert holders(client) == {"champion": GOOD}
    assert client.get_model_version("earmark", GOOD).tags["verdict"] == "promoted"
    served = fetch("models:/earmark@champion")
    assert (served / "search.onnx").read_bytes() == (published.good / "search.onnx").read_bytes()

    assert main(["rollback"]) == 0
    assert holders(client) == {"champion": DEAF}
    # A recurring run registers the same files again, and must not undo the rollback.
    assert run_register(published.good, published.corpus, tmp_path, promote=True)["outcome"] == "passed"
    assert holders(client)["champion"] == DEAF
    assert len(client.search_model_versions("name = 'earmark'")) == 3


def test_the_command_that_the_report_prints_promotes_the_version(client, published, tmp_path, monkeypatch):
    crown(client, DEAF)
    run_register(published.good, published.corpus, tmp_path)
    verdict = promotion.recorded(client, "earmark", GOOD)
    tags = {"mlflow.source.git.commit": "c0ffee", "mlflow.parentRunId": "pipeline-7"}
    monkeypatch.setenv("MLFLOW_RUN_ID", client.create_run("0", tags=tags).info.run_id)
    page = (write_run(tmp_path, published.corpus, None, verdict=verdict) / "index.html").read_text("utf-8")
    first = page[: page.index("<main>")]
    overall = verdict.figures[0]
    assert f"{overall.challenger['ap']:.3f} ±" in first and f"v1: {overall.baseline['ap']:.3f}" in first
    assert re.search(r"\d{4}-\d\d-\d\d .* commit c0ffee .* MLflow run pipeline-7", first)

    program, *arguments = shlex.split(re.search('<code id="next">(.*)</code>', first)[1])
    assert (program, main(arguments)) == ("earmark", 0)
    assert holders(client) == {"champion": GOOD}


def test_a_model_that_is_worse_on_the_teams_recordings_is_refused(published, tmp_path, tmp_path_factory):
    onsets = range(1, 45, 2)
    played = [(onset, tune((BELL, OTHER)[n % 2][:4])) for n, onset in enumerate(onsets)]
    wavfile.write(tmp_path / "hall.wav", RATE, scene(46, played))
    (tmp_path / "hall.txt").write_text("".join(f"{at}\t{at + 0.88}\tbell\n" for at in onsets[::2]))
    limits = Limits(episodes=20, recordings=8, benchmark=str(tmp_path))
    checks, figures = comparison.judge(SHIPPED, published.deaf, Corpus(published.corpus), limits)
    assert {check.name: check.result for check in checks}["Own recordings"] == "fail"
    tasks = {each.group: each.challenger["tasks"] for each in figures}
    assert (tasks["own recordings"], tasks["all tasks"]) == (8, 32)

    settings = {"partition": {"validation": 0, "test": 0}}
    run_stage(sync, settings, [], (few := tmp_path_factory.mktemp("few")) / "corpus")
    for given, result in (limits, "pass"), (Limits(episodes=20, recordings=2), "not judged"):
        checks, _ = comparison.judge(None, SHIPPED, Corpus(few / "corpus"), given)
        assert {check.name: check.result for check in checks}["Fair tasks"] == result


def test_a_first_model_is_measured_beside_the_packaged_one_and_crowned(client, published, tmp_path):
    verdict = run_register(published.good, published.corpus, tmp_path)
    assert (verdict["outcome"], verdict["baseline"]) == ("first", "the packaged model")
    assert holders(client) == {"champion": GOOD}
    overall = verdict["figures"][0]
    assert overall["challenger"]["tasks"] == overall["baseline"]["tasks"] == 32

    again = run_register(published.good, published.corpus, tmp_path)
    assert (again["outcome"], again["figures"]) == ("unchanged", verdict["figures"])


def test_a_first_model_near_chance_is_not_crowned_unless_forced(client, published, tmp_path, capsys):
    verdict = run_register(published.deaf, published.corpus, tmp_path)
    assert verdict["outcome"] == "refused"
    assert verdict["figures"][0]["challenger"]["ap"] < 0.5 < verdict["figures"][0]["baseline"]["ap"]
    assert "does not become the champion. It fails on: Above chance." in capsys.readouterr().err
    assert holders(client) == {"challenger": DEAF}
    assert promote("--force") == 0
    assert holders(client) == {"champion": DEAF}


def test_a_first_model_is_not_crowned_on_a_corpus_without_validation_classes(
    client, synced, tmp_path, capsys
):
    corpus = synced(class_folders(tmp_path / "sounds"))
    assert promote(GOOD, "--corpus", str(corpus.folder)) == 1
    said = " ".join(capsys.readouterr().out.split())
    assert "could not be judged" in said and "earmark promote 2 --corpus FOLDER" in said
    assert not holders(client)


@pytest.mark.parametrize("champions", [[], [DEAF]])
def test_a_dry_run_changes_no_alias(client, champions):
    crown(client, *champions)
    client.set_registered_model_alias("earmark", "challenger", GOOD)
    before = holders(client)
    assert promote("--dry-run", "--force") == 0
    assert holders(client) == before
    assert promotion.recorded(client, "earmark", GOOD).outcome == "passed"


@pytest.mark.parametrize("champions", [[], [DEAF]])
def test_an_experiment_is_judged_but_takes_no_alias(client, published, tmp_path, monkeypatch, champions):
    crown(client, *champions)
    client.set_registered_model_alias("earmark", "challenger", SYNTHETIC)
    before = holders(client)
    monkeypatch.setenv("DVC_EXP_NAME", "wider")
    assert run_register(published.good, published.corpus, tmp_path, promote=True)["outcome"] == "passed"
    assert holders(client) == before
    assert client.get_model_version("earmark", GOOD).tags["experiment"] == "wider"


def test_a_worse_model_is_refused_unless_forced(client, capsys):
    crown(client, GOOD)
    assert promote(DEAF) == 1
    printed = capsys.readouterr().out
    assert "does not replace version 2. It fails on: " in printed
    assert re.search(r"FAIL +Classification accuracy", printed)
    assert holders(client) == {"champion": GOOD}
    assert promotion.recorded(client, "earmark", DEAF).outcome == "refused"

    assert promote(DEAF, "--force") == 0
    assert holders(client) == {"champion": DEAF}
    assert promotion.recorded(client, "earmark", DEAF).outcome == "forced"


def test_the_pipeline_promotes_when_asked(client, published, tmp_path):
    crown(client, DEAF)
    assert run_register(published.good, published.corpus, tmp_path, promote=True)["outcome"] == "promoted"
    assert holders(client) == {"champion": GOOD}


def test_a_synthetic_model_never_displaces_a_real_one_however_good(client, capsys):
    crown(client, DEAF)
    assert promote(SYNTHETIC, "--force") == 1
    assert "It fails on: Real data." in capsys.readouterr().out
    assert holders(client) == {"champion": DEAF}


def test_synthetic_tasks_cannot_judge_a_real_champion(client, tiny_corpus, capsys):
    crown(client, DEAF)
    assert promote(GOOD, "--corpus", str(tiny_corpus)) == 1
    assert "Not judged: Fair tasks." in capsys.readouterr().out


def test_classes_that_the_champion_trained_on_cannot_judge_in_any_spelling(published, tmp_path):
    corpus, champion = Corpus(published.corpus), shutil.copytree(published.deaf, tmp_path / "champion")
    about, heard = json.loads((champion / "model.json").read_bytes()), corpus.classes("validation")[0]
    about["lineage"]["classes"].append(heard.upper())
    (champion / "model.json").write_text(json.dumps(about))
    checks, figures = comparison.judge(champion, published.good, corpus, Limits(**FEW))
    (unmet,) = (check for check in checks if not check.passed)
    assert (unmet.result, unmet.detail) == (
        "not judged",
        f"the champion trained on {heard} (as {heard.upper()})",
    )
    assert "kinds" not in {each.group for each in figures}


def test_a_champion_that_no_longer_runs_gets_a_verdict_and_can_be_forced_out(client, monkeypatch):
    def damaged(uri):
        folder = fetch(uri)
        if uri.endswith(DEAF):
            (folder / "search.onnx").unlink()
        return folder

    monkeypatch.setattr(promotion, "fetch", damaged)
    crown(client, DEAF)
    assert promote(GOOD, "--force") == 0
    assert promotion.recorded(client, "earmark", GOOD).summary.endswith("Not judged: Champion runs.")
    assert holders(client) == {"champion": GOOD}


def test_a_rollback_marks_every_version_of_the_same_networks(client):
    crown(client, DEAF, GOOD)
    aliases.rollback(client, "earmark")
    marked = [aliases.was_rolled_back(client, "earmark", version) for version in (DEAF, GOOD, SYNTHETIC)]
    assert marked == [False, True, True]


def test_rollbacks_walk_back_through_every_champion(client, capsys):
    crown(client, SYNTHETIC, DEAF, GOOD)
    assert main(["rollback"]) == 0
    assert holders(client) == {"champion": DEAF}
    assert main(["rollback"]) == 1
    assert "was trained on synthetic data" in capsys.readouterr().err
    assert main(["rollback", "--force"]) == 0
    assert main(["rollback"]) == 1
    assert "no earlier champion" in capsys.readouterr().err
    assert holders(client) == {"champion": SYNTHETIC}


def test_a_verdict_against_a_champion_that_has_since_gone_moves_nothing(client):
    crown(client, GOOD)
    with pytest.raises(EarmarkError, match="champion changed"):
        aliases.crown(client, "earmark", SYNTHETIC, replacing=DEAF)
    assert holders(client) == {"champion": GOOD}


def test_a_version_carries_its_signature_card_and_lineage_and_no_pickle(client, published):
    from mlflow.models import get_model_info

    version, info = client.get_model_version("earmark", GOOD), get_model_info(f"models:/earmark/{GOOD}")
    card = (published.good / "MODEL_CARD.md").read_text("utf-8")
    assert version.description == card[:5_000]  # MLflow's limit, which only the card's settings pass
    assert "## Settings" in version.description
    assert client.get_run(version.run_id).info.run_name == "register"
    logged = client.get_logged_model(version.source.removeprefix("models:/"))
    assert (logged.source_run_id, logged.status) == (version.run_id, "READY")
    assert version.tags["data_hash"] == Corpus(published.corpus).hash
    assert info.metadata["lineage"] == lineage_of(published.good).model_dump()
    assert info.signature.inputs.input_names() == ["audio", "label", "file", "marks", "negative_of"]
    files = [path for path in fetch(f"models:/earmark/{GOOD}").parents[1].rglob("*") if path.is_file()]
    assert {path.suffix for path in files} <= {
        "",
        ".py",
        ".zip",
        ".npy",
        ".onnx",
        ".safetensors",
        ".json",
        ".md",
        ".txt",
        ".yaml",
    }


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["promote"], "there is no challenger"),
        (["promote", "9"], "not found"),
        (["promote", "--name", "other"], "other"),
        (["promote", GOOD, "--limit", "tolerence=0"], "the limits: episodes"),
        (["promote", GOOD, "--corpus", "nowhere"], "not a synced corpus"),
    ],
)
def test_a_mistake_gets_one_line(client, capsys, arguments, complaint):
    assert main(arguments) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert complaint in line


def test_an_alias_that_nobody_holds_is_named(client):
    with pytest.raises(EarmarkError, match=r"^models:/earmark@champion: .*alias champion not found"):
        fetch("models:/earmark@champion")


def test_looking_for_a_registry_does_not_create_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("MLFLOW_TRACKING_URI", raising=False)
    with pytest.raises(EarmarkError, match="no registry at"):
        fetch("models:/earmark@champion")
    assert not any(tmp_path.iterdir())
