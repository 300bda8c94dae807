"""The libraries that report home unless told not to."""

import os
import subprocess
import sys
from configparser import ConfigParser
from pathlib import Path

from earmark.pipeline.workflow import workspace

SWITCHES = ("HF_HUB_DISABLE_TELEMETRY", "MLFLOW_DISABLE_TELEMETRY")


def test_a_stage_turns_off_mlflow_and_the_hub_before_it_imports_them(tmp_path):
    code = (
        "import os, sys; from earmark.cli import main; main(['stage', 'sync', '--output', 'out']);"
        f"print(*map(os.environ.get, {SWITCHES}), {{'mlflow', 'huggingface_hub'}} & set(sys.modules))"
    )
    unset = {name: value for name, value in os.environ.items() if name not in SWITCHES}
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, env=unset, text=True)
    assert printed == "1 true set()\n"


def test_dvc_has_its_analytics_off_here_and_in_a_new_workspace(tmp_path):
    workspace.init(tmp_path, "demo", [])
    for folder in (Path(__file__).parents[3], tmp_path):
        (config := ConfigParser()).read(folder / ".dvc/config")
        assert config.getboolean("core", "analytics") is False
