"""A stage's code: its module, and every file of earmark that the module needs."""

import ast
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

from earmark.digests import digest_files

PACKAGE = Path(__file__).parents[2]


def load_stage(stage: str) -> ModuleType:
    return import_module(f"earmark.pipeline.stages.{stage}")


def outside_sources(stage: str, params: object) -> list[str]:
    """The paths and URIs that a task reads from outside the pipeline."""
    module = load_stage(stage)
    return [str(source) for source in module.sources(params)] if hasattr(module, "sources") else []


def code_files(stage: str) -> list[Path]:
    """What the stage imports, at any depth and inside functions too, with those packages' data files."""
    found, waiting = set(), [PACKAGE / "pipeline/stages" / f"{stage}.py"]
    while waiting:
        if (module := waiting.pop()) not in found:
            found.add(module)
            waiting += _imported_files(module)
    # The presets, which lie in `pipeline`, reach a stage through params.yaml alone.
    for package in {module.parent for module in found} - {PACKAGE, PACKAGE / "pipeline"}:
        found.update(_data_files(package))
    return sorted(found)


def code_digest(stage: str) -> str:
    return digest_files(code_files(stage), PACKAGE)


@cache
def _imported_files(module: Path) -> list[Path]:
    names = _imported_names(ast.parse(module.read_bytes(), module))
    return [file for name in names if (file := _defining_file(name))]


def _imported_names(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Import(names=aliases):
            yield from (alias.name for alias in aliases)
        case ast.ImportFrom(module=module, names=aliases):
            yield from (f"{module}.{alias.name}" for alias in aliases)
        case ast.If(test=ast.Name(id="TYPE_CHECKING"), orelse=[]):
            return
        case _:
            for child in ast.iter_child_nodes(node):
                if not isinstance(child, ast.expr):
                    yield from _imported_names(child)


def _defining_file(name: str) -> Path | None:
    """`earmark.a.b` is the module a/b.py, or a name inside a.py or a/__init__.py."""
    root, *parts = name.split(".")
    if root != "earmark" or not parts:
        return None
    path = PACKAGE.joinpath(*parts)
    files = [path.with_suffix(".py"), path / "__init__.py"]
    files += [path.parent.with_suffix(".py"), path.parent / "__init__.py"]
    return next((file for file in files if file.is_file()), None)


def _data_files(folder: Path) -> Iterator[Path]:
    for path in folder.glob("[!._]*"):
        if path.is_dir() and not (path / "__init__.py").exists():
            yield from _data_files(path)
        elif path.is_file() and path.suffix != ".py":
            yield path
