import re
import subprocess
import sys

import pytest

from earmark.pipeline.workflow import code
from earmark.pipeline.workflow.graph import GRAPH


def names(stage):
    return {file.relative_to(code.PACKAGE).as_posix() for file in code.code_files(stage)}


def test_a_stage_depends_on_what_it_imports_at_any_depth_and_on_nothing_else(tmp_path, monkeypatch):
    files = {
        "pipeline/stages/toy.py": "from earmark.a import b\nif TYPE_CHECKING:\n    import earmark.typed",
        "a/__init__.py": "",
        "a/b.py": "def later():\n    from earmark.c import name",
        "a/unused.py": "",
        "a/templates/page.html": "",
        "c.py": "import numpy, earmark.a.b",
        "typed.py": "",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.setattr(code, "PACKAGE", tmp_path)
    assert names("toy") == {"pipeline/stages/toy.py", "a/b.py", "c.py", "a/templates/page.html"}


@pytest.mark.parametrize("stage", GRAPH)
def test_no_stage_depends_on_the_graph_or_the_command_line(stage):
    assert not {
        name for name in names(stage) if name.startswith(("pipeline/workflow/", "cli/", "pipeline/presets/"))
    }


@pytest.mark.parametrize("stage", GRAPH)
def test_a_stage_whose_image_lacks_torch_never_imports_it(stage):
    modules = [file for file in code.code_files(stage) if file.suffix == ".py"]
    users = [file for file in modules if re.search(r"^\s*(import|from) torch", file.read_text(), re.M)]
    assert code.load_stage(stage).RESOURCES.torch or not users


def test_reading_every_stages_parameters_imports_none_of_the_slowest_libraries():
    stages = ", ".join(f"earmark.pipeline.stages.{stage}" for stage in GRAPH)
    program = f"import sys, {stages}; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "torch" in imported
    assert not {"lightning_fabric", "mlflow", "sklearn", "timm", "transformers"}.intersection(imported)
