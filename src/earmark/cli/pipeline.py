"""The commands that set up and run the training pipeline."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from earmark.cli.console import say
from earmark.errors import EarmarkError

app = typer.Typer()

PINNED = Path("dist/pipeline.yaml")
PRESET_HELP = "demo, esc50, audioset, audioset-mismatch, zhao or release."
Changes = Annotated[
    list[str] | None,
    typer.Option(
        "--set", "-S", metavar="KEY=VALUE", help="Change a parameter, such as seed=1. May be repeated."
    ),
]


@app.command()
def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Made if it does not exist.")],
    preset: Annotated[str, typer.Option(help=PRESET_HELP)] = "demo",
    changes: Changes = None,
) -> None:
    """Make a workspace in which `dvc repro` trains a model."""
    from earmark.pipeline.workflow import workspace

    workspace.init(folder, preset, changes or [])
    say(f"{folder} is a workspace with the {preset} preset. Look over params.yaml, then run `dvc repro`.")


@app.command()
def preset(name: Annotated[str, typer.Argument(help=PRESET_HELP)], changes: Changes = None) -> None:
    """Switch this workspace to a preset. The earlier settings stay in params.yaml.old."""
    from earmark.pipeline.workflow import workspace

    workspace.switch_preset(Path(), name, changes or [])
    say(f"params.yaml now holds the {name} preset. Run `dvc repro`.")


@app.command()
def render() -> None:
    """Check params.yaml, upgrade an old one, and write dvc.yaml; in a checkout, the Kubeflow files too."""
    from earmark.pipeline.workflow import workspace
    from earmark.pipeline.workflow.dvc_file import is_checkout

    if nearest := workspace.upgrade_params(Path()):
        say(
            f"Upgraded params.yaml, with new settings from the {nearest} preset. The earlier file is "
            "params.yaml.old. Look over the difference, then run `dvc repro`."
        )
    workspace.render(Path())
    if is_checkout(Path()):
        from earmark.pipeline.workflow.kubeflow.render import rendered_files

        for path, text in rendered_files(Path()).items():
            workspace.write_text(path, text)


@app.command()
def stage(
    name: Annotated[str, typer.Argument(metavar="STAGE[/TASK]", help="Such as sync or distill/kd.")],
    inputs: Annotated[
        list[str] | None, typer.Option("--input", metavar="NAME=FOLDER", help="May be repeated.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Written whole or not at all.")
    ] = None,
    params: Annotated[Path, typer.Option(metavar="FILE")] = Path("params.yaml"),
    kubeflow: Annotated[
        str, typer.Option(metavar="JSON", help="Kubeflow's executor input, for all three.")
    ] = "",
    code: Annotated[str, typer.Option(hidden=True, help="Tells DVC when installed code has changed.")] = "",
) -> None:
    """Run one task of the pipeline, as DVC and Kubeflow do."""
    from earmark.pipeline.workflow.process import prepare_process

    prepare_process()
    if kubeflow:
        from earmark.pipeline.workflow.kubeflow.executor import Step, run_stage

        run_stage(name, Step(kubeflow))
        return
    from earmark.pipeline.workflow import workspace

    if output is None:
        raise EarmarkError(f"{name}: name the folder to write with --output")
    folders: dict[str, list[Path]] = {}
    for text in inputs or []:
        key, equals, folder = text.partition("=")
        if not (equals and folder):
            raise EarmarkError(f"--input {text}: write it as NAME=FOLDER")
        folders.setdefault(key, []).append(Path(folder))
    workspace.run(name, params, folders, output)


@app.command(hidden=True)
def step(name: Literal["plan", "gather", "publish", "finish"], executor_input: str) -> None:
    """Run one of the steps that a Kubeflow run has beside the stages."""
    from earmark.pipeline.workflow.kubeflow.executor import Step
    from earmark.pipeline.workflow.kubeflow.steps import STEPS

    STEPS[name](Step(executor_input))


@app.command()
def images(
    registry: Annotated[str, typer.Argument(help="Such as registry.example.com/team/earmark.")],
    cuda: Annotated[bool, typer.Option("--cuda", help="Build torch for GPUs.")] = False,
    platform: Annotated[str, typer.Option(help="That of the cluster's nodes.")] = "linux/amd64",
    push: Annotated[bool, typer.Option(help="Push, and name the images by digest.")] = True,
    output: Annotated[Path, typer.Option("--output", "-o", help="The compiled pipeline.")] = PINNED,
    options: Annotated[
        list[str] | None,
        typer.Option("--build-option", help="Passed to the engine's build. May be repeated."),
    ] = None,
) -> None:
    """Build and push the components' images, and compile the Kubeflow pipeline that runs them."""
    from earmark.pipeline.workflow.kubeflow.images import build_images
    from earmark.pipeline.workflow.kubeflow.pipeline import pipeline
    from earmark.pipeline.workflow.kubeflow.render import compiled
    from earmark.pipeline.workflow.workspace import write_text

    built = build_images(registry, platform=platform, cuda=cuda, push=push, options=options or [])
    write_text(output, compiled(pipeline(built)))
    say(f"Compiled {output}. Upload it in the Kubeflow UI, or run `earmark submit`.")


@app.command()
def submit(
    host: Annotated[str, typer.Option(metavar="URL", help="Kubeflow Pipelines. A token goes in KFP_TOKEN.")],
    fields: Annotated[
        list[str] | None,
        typer.Argument(metavar="[FIELD=VALUE]...", help="The run form, such as preset=esc50."),
    ] = None,
    package: Annotated[Path, typer.Option("--pipeline", help="As `earmark images` compiled it.")] = PINNED,
    namespace: Annotated[str, typer.Option(help="Your profile, on a multi-user cluster.")] = "",
    cron: Annotated[str | None, typer.Option(help="Repeat on a schedule, such as '0 3 * * 1'.")] = None,
) -> None:
    """Upload the pipeline to Kubeflow as a new version, and start a run or a recurring one."""
    from earmark.pipeline.workflow.kubeflow import submit as kubeflow
    from earmark.pipeline.workflow.kubeflow.form import Form

    print(kubeflow.submit(package, host, namespace, Form.parse(fields or []), cron))
