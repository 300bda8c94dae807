"""earmark as others get it: from a wheel or a git URL, in an environment of its own and an empty folder.

So that no network is needed, the libraries that it requires are links to those of the tests' environment.
Only the test of resolving asks pip's package index.
"""

import ast
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from importlib.metadata import distribution, packages_distributions
from itertools import chain
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from fixtures.processes import shell
from fixtures.recordings import save, scene, trill

ROOT = Path(__file__).parents[1]
PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check"]
OFFLINE = ["--no-index", "--no-deps", "--no-build-isolation"]


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    """What to give pip for each way of installing this working tree."""
    folder = tmp_path_factory.mktemp("repository")
    shutil.copytree(ROOT / "src", folder / "src")
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    shell(
        folder, "git init && git add . && git -c user.name=test -c user.email=test@example.com commit -m Copy"
    )
    subprocess.run([*PIP, "wheel", *OFFLINE, "--wheel-dir", folder / "dist", folder], check=True)
    return {"wheel": next(folder.glob("dist/*.whl")), "git": f"git+{folder.as_uri()}"}


def required(package, extra, seen):
    """Every distribution that installing it brings."""
    for need in map(Requirement, package.requires or ()):
        if not need.marker or need.marker.evaluate({"extra": extra}):
            name = canonicalize_name(need.name)
            for each in {"", *need.extras}:
                if (name, each) not in seen:
                    seen.add((name, each))
                    required(package if name == "earmark" else distribution(name), each, seen)
    return {name for name, _ in seen} - {"earmark"}


def install(source, extra, folder):
    """Return the environment variables with which to run it."""
    venv.create(folder, symlinks=True)
    python, ours = folder / "bin/python", Path(sysconfig.get_path("purelib"))
    theirs = folder / ours.relative_to(sys.prefix)
    subprocess.run([*PIP, "wheel", *OFFLINE, "--wheel-dir", folder, source], check=True)
    subprocess.run([*PIP, "--python", python, "install", *OFFLINE, *folder.glob("*.whl")], check=True)
    package = next(distribution("pip").discover(path=[str(theirs)]))
    for name in required(package, extra, set()):
        for top in {file.parts[0] for file in distribution(name).files} - {"..", "__pycache__"}:
            if not (theirs / top).exists():
                (theirs / top).symlink_to(ours / top)
    return os.environ | {"PATH": f"{folder / 'bin'}:{os.defpath}", "PYTHONPATH": ""}


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_the_light_install_enrols_detects_and_classifies(sources, way, tmp_path):
    environment = install(sources[way], "", tmp_path / "venv")
    for take in range(3):
        save(tmp_path / f"sounds/trill/{take}.wav", scene(16_000, [0.8], 2.5, seed=take))
        save(tmp_path / f"sounds/hiss/{take}.wav", scene(16_000, [], 2.5, seed=take))
    save(tmp_path / "dawn.m4a", scene(16_000))
    shell(tmp_path, "earmark enroll sounds/trill -o trill.earmark", environment)
    found = shell(
        tmp_path,
        "earmark detect trill.earmark dawn.m4a -o a.csv && earmark review a.csv && cat a.csv",
        environment,
    )
    assert [round(float(line.split(",")[1])) for line in found.splitlines()[1:]] == [1, 3]
    assert "dawn.m4a,trill," in shell(tmp_path, "earmark classify sounds dawn.m4a", environment)
    refused = subprocess.run(
        ["earmark", "init", "x"], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert (refused.returncode, "earmark[pipeline]" in refused.stderr) == (1, True)
    assert list((tmp_path / "venv").rglob("earmark/py.typed"))


@pytest.mark.installed
def test_the_pipeline_extra_resolves_within_five_minutes_without_the_constraints_file(sources, tmp_path):
    command = [*PIP, "install", "--dry-run", "--ignore-installed", "--quiet", "--report", tmp_path / "report"]
    subprocess.run([*command, f"{sources['wheel']}[pipeline]"], check=True, timeout=300)
    chosen = json.loads((tmp_path / "report").read_bytes())["install"]
    assert {"aiobotocore", "dvc-s3", "kfp", "torch"} <= {
        canonicalize_name(each["metadata"]["name"]) for each in chosen
    }


def test_every_library_that_the_source_imports_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = [needs for extra, needs in project["optional-dependencies"].items() if extra != "dev"]
    declared = {canonicalize_name(Requirement(need).name) for need in chain(project["dependencies"], *extras)}
    nodes = [node for file in ROOT.glob("src/**/*.py") for node in ast.walk(ast.parse(file.read_bytes()))]
    modules = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    modules += [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    imported = {module.partition(".")[0] for module in modules}
    providers = packages_distributions() | {"piper": ["piper-tts"]}  # `dev` lacks that extra
    assert not [
        name
        for name in imported - {"earmark", *sys.stdlib_module_names}
        if declared.isdisjoint(map(canonicalize_name, [name, *providers[name]]))
    ]


@pytest.mark.installed
@pytest.mark.parametrize(("way", "data"), [("wheel", "demo"), ("git", "../my sounds")])
def test_the_pipeline_runs_in_a_new_workspace(sources, way, data, tmp_path):
    environment = install(sources[way], "pipeline", tmp_path / "venv")
    for label in range(15):
        for take in range(20):

            def sound(rate, pitch=0.3 * 1.2**label * (1 + take / 500)):
                return trill(rate, pitch=pitch)

            save(
                tmp_path / f"my sounds/{label}/{take}.wav", scene(16_000, [0.2], 1, sound, 20 * label + take)
            )
    shell(tmp_path, f"earmark init work --set 'sync.source={data}'", environment)
    shell(tmp_path / "work", "python -m dvc repro >&2", environment)
    metrics = json.loads((tmp_path / "work/reports/metrics.json").read_text())
    assert min(value for name, value in metrics.items() if name.startswith("5way_1shot/")) > 1.5 / 5
    assert "up to date" in shell(tmp_path / "work", "python -m dvc repro", environment)
    enrol = "earmark enroll '../my sounds/3' --model models:/earmark@champion -o three.earmark"
    assert len(shell(tmp_path / "work", enrol, environment).splitlines()) == 20
