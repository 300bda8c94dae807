"""The run form, and the parameters that a filled one stands for."""

import re
from collections.abc import Iterator
from typing import Self

from pydantic import Field, NonNegativeInt

from earmark.errors import EarmarkError
from earmark.pipeline.settings import Settings
from earmark.pipeline.workflow.graph import GRAPH
from earmark.pipeline.workflow.kubeflow.resources import RESOURCES, PodRequest, requests_of
from earmark.pipeline.workflow.params import Tree, tasks_of, unknown, validated
from earmark.pipeline.workflow.presets import complete, override, preset_with
from earmark.pipeline.workflow.tracking import without_secrets

FORM = "the run form"
MOST_SHARES = 64
"""Each adds about 5 KiB to the compressed workflow, and Argo ends a run when that passes 1 MiB."""


class Form(Settings):
    preset: str = "demo"
    """The settings to start from: demo, esc50, audioset, audioset-mismatch or zhao."""
    data_uri: str = ""
    """s3://BUCKET/PREFIX, an archive's URL, or dvc+REPOSITORY#PATH. Empty: the preset's data."""
    data_revision: str = ""
    """The git commit or tag at which a dvc+ URI is read."""
    epochs: NonNegativeInt = 0
    """Epochs for every task that trains a tagger. 0: the preset's."""
    methods: str = ""
    """Which of the preset's meta_train tasks to run, separated by commas. Empty: all."""
    gpus: NonNegativeInt = 0
    """GPUs for each training task. Needs the CUDA images."""
    shares: int = Field(1, ge=1, le=MOST_SHARES)
    """Tasks that divide the work of sync, and of pseudo_label, between them. The results are the same."""
    tracking_uri: str = "http://mlflow.mlflow:5000"
    """The MLflow server. Its user and password belong in the earmark secret, not here."""
    promote: bool = False
    """Make the new model champion if it passes the gate. Otherwise it stays challenger."""
    overrides: str = ""
    """Anything else, separated by semicolons: seed=1; distill.*.recipe.epochs=64; resources.distill.cpus=8"""
    publish_to: str = ""
    """A DVC remote, such as s3://BUCKET/dvc, from which `dvc pull` can then fetch this run. Empty: none."""

    @classmethod
    def parse(cls, fields: list[str]) -> Self:
        """From words such as `gpus=2`."""
        given = {key: value for key, _, value in (field.partition("=") for field in fields)}
        return validated(cls, given, f"{FORM}: ")

    def tree(self) -> Tree:
        """The run's params.yaml, validated and complete."""
        tree = preset_with(self.preset, [])
        tree["sync"]["source"] = self.data_uri.strip() or tree["sync"]["source"]
        tree["sync"]["revision"] = self.data_revision.strip()
        tree["register"]["promote"] = self.promote
        for settings in _holders(tree, "epochs") if self.epochs else ():
            settings["epochs"] = self.epochs
        tree = override(
            tree, [change for change in self._changes() if not change.startswith(f"{RESOURCES}.")]
        )
        if chosen := self.methods.replace(",", " ").split():
            tree["meta_train"] = _only(chosen, tree)
        shown = [tree, self.tracking_uri, self.publish_to]
        if without_secrets(shown) != shown:
            raise EarmarkError(f"{FORM}: a URL holds credentials or a query; Kubeflow shows every parameter")
        running = {task.stage for task in tasks_of(tree, FORM).values()}
        if idle := [stage for stage in GRAPH if stage not in running]:
            raise EarmarkError(f"{FORM}: {idle[0]} is skipped, but on Kubeflow each stage needs a task")
        return complete(tree, FORM)

    def requests(self) -> dict[str, PodRequest]:
        """What each stage's pods ask for."""
        changes = [change for change in self._changes() if change.startswith(f"{RESOURCES}.")]
        return requests_of(self.preset, changes, FORM)

    def _changes(self) -> list[str]:
        return [change.strip() for change in re.split(r"[;\n]", self.overrides) if change.strip()]


def _holders(tree: Tree, key: str) -> Iterator[Tree]:
    if key in tree:
        yield tree
    for inner in tree.values():
        if isinstance(inner, dict):
            yield from _holders(inner, key)


def _only(chosen: list[str], tree: Tree) -> Tree:
    """The chosen meta_train tasks, and the one whose head the registered model needs."""
    tasks = tree["meta_train"]
    for name in chosen:
        if name not in tasks:
            raise EarmarkError(f"{FORM}: methods: {name} is {unknown(name, tasks)}")
    head = tasks_of(tree, FORM)["package"].inputs["head"]
    return {name: task for name, task in tasks.items() if name in chosen or f"meta_train/{name}" in head}
