"""What every test shares: no telemetry, no cloud look-ups, and the fixtures in fixtures/."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]

for name in [name for name in os.environ if name.startswith(("AWS_", "MLFLOW_", "EARMARK_"))]:
    del os.environ[name]
os.environ.update(
    AWS_EC2_METADATA_DISABLED="true",
    DVC_NO_ANALYTICS="1",
    HF_HUB_DISABLE_TELEMETRY="1",
    MLFLOW_DISABLE_TELEMETRY="true",
    OMP_NUM_THREADS="1",  # results repeat to the bit only at one thread count, and tiny models need no more
)

pytest.register_assert_rewrite("fixtures")  # They import each other before pytest has loaded them all.
pytest_plugins = [f"fixtures.{path.stem}" for path in sorted(ROOT.glob("tests/fixtures/[!_]*.py"))]


@pytest.fixture(scope="session")
def shared_data():
    """Real recordings kept beside the repository. Tests that need them skip where they are absent."""
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip(f"no real recordings at {folder}")
    return folder
