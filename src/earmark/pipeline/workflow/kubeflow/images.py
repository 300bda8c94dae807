"""Build an image for each component, push them, and compile the pipeline against exactly those."""

import json
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from earmark.errors import EarmarkError
from earmark.pipeline.workflow.kubeflow.components import NAMES
from earmark.pipeline.workflow.kubeflow.render import DOCKERFILE
from earmark.pipeline.workflow.tracking import git_commit
from earmark.progress import track


def find_engine() -> str:
    """Docker where it has BuildKit and its daemon answers, and otherwise podman."""
    checks = (["docker", "buildx", "version"], ["docker", "info"])
    if shutil.which("docker") and not any(subprocess.run(c, capture_output=True).returncode for c in checks):
        return "docker"
    if shutil.which("podman"):
        return "podman"
    raise EarmarkError("building images needs Docker, running and with buildx, or podman")


def build_images(
    registry: str, *, platform: str, cuda: bool, push: bool, options: Sequence[str] = ()
) -> dict[str, str]:
    """Return each component's image by a name that changes with its content: Kubeflow caches by name."""
    if not DOCKERFILE.exists():
        raise EarmarkError(f"{DOCKERFILE}: no such file; run this at the top of a checkout of earmark")
    engine, images = find_engine(), {}
    build = [engine, "build", "--file", str(DOCKERFILE), "--build-arg", f"EARMARK_COMMIT={git_commit()}"]
    build += ["--platform", platform, *(["--build-arg", "TORCH_INDEX="] if cuda else []), *options]
    with tempfile.TemporaryDirectory() as folder:
        for name in track(NAMES, "Images"):
            _run(*build, "--target", name, "--iidfile", f"{folder}/id", ".")
            identity = Path(folder, "id").read_text().removeprefix("sha256:")
            repository = f"{registry.rstrip('/')}/{name}"
            images[name] = f"{repository}:{'cuda' if cuda else 'cpu'}-{identity[:16]}"
            _run(engine, "tag", identity, images[name])
            if push:
                images[name] = f"{repository}@{_push(engine, images[name], repository, Path(folder))}"
    return images


def _push(engine: str, image: str, repository: str, folder: Path) -> str:
    """Return the digest under which the registry holds the image."""
    if engine == "podman":
        _run(engine, "push", "--digestfile", str(folder / "digest"), image)
        return (folder / "digest").read_text().strip()
    _run(engine, "push", image)
    details = json.loads(subprocess.check_output([engine, "image", "inspect", image]))
    digests = dict(name.split("@") for name in details[0]["RepoDigests"])
    return digests.get(repository) or digests[repository.removeprefix("docker.io/")]


def _run(*command: str) -> None:
    if subprocess.run(command, stdout=2).returncode:
        raise EarmarkError(f"`{command[0]} {command[1]}` failed; its own message is above")
