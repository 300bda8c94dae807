"""mlflow/ against the real tools: kube-apiserver, etcd, kubectl and Compose, found on PATH."""

import secrets
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from fixtures.processes import free_port, serving

pytestmark = pytest.mark.containers

DEPLOYMENT = Path(__file__).parents[2] / "mlflow"
SECRETS = [
    "PGPASSWORD",
    "MLFLOW_AUTH_ADMIN_PASSWORD",
    "MLFLOW_FLASK_SERVER_SECRET_KEY",
    "AWS_ACCESS_KEY_ID",
    "AWS_SECRET_ACCESS_KEY",
]


def require(*programs):
    if missing := [program for program in programs if not shutil.which(program)]:
        pytest.skip(f"needs {', '.join(missing)}; see mlflow/README.md")


@pytest.fixture(scope="module")
def kubectl(tmp_path_factory):
    """kubectl, bound to an API server of its own on loopback."""
    require("etcd", "kube-apiserver", "kubectl", "openssl")
    folder = tmp_path_factory.mktemp("kubernetes")
    token, port = secrets.token_hex(), free_port()
    store, peer = (f"http://127.0.0.1:{free_port()}" for _ in range(2))
    (folder / "tokens.csv").write_text(f"{token},admin,1,system:masters\n")
    (folder / "kubeconfig").touch()
    subprocess.run(["openssl", "genrsa", "-out", "accounts.key", "2048"], cwd=folder, check=True)
    servers = [
        f"etcd --listen-client-urls={store} --advertise-client-urls={store} --listen-peer-urls={peer} "
        f"--initial-advertise-peer-urls={peer} --initial-cluster=default={peer}",
        f"kube-apiserver --etcd-servers={store} --bind-address=127.0.0.1 --secure-port={port} --cert-dir=. "
        "--advertise-address=127.0.0.1 --endpoint-reconciler-type=none --token-auth-file=tokens.csv "
        "--service-account-key-file=accounts.key --service-account-signing-key-file=accounts.key "
        "--service-account-issuer=https://127.0.0.1 --service-cluster-ip-range=10.0.0.0/24",
    ]
    client = (
        f"kubectl --kubeconfig=kubeconfig --cache-dir=cache --server=https://127.0.0.1:{port} "
        f"--token={token} --certificate-authority=apiserver.crt"
    ).split()

    def run(*arguments, stdin=None):
        return subprocess.run([*client, *arguments], cwd=folder, input=stdin, capture_output=True, text=True)

    with (
        serving(servers[0].split(), folder, ready=lambda: None),
        serving(servers[1].split(), folder, ready=lambda: run("get", "--raw=/readyz").check_returncode()),
    ):
        run("apply", "-f", DEPLOYMENT / "kubernetes" / "namespace.yaml").check_returncode()
        yield run


def dry_run(kubectl, edit=lambda manifests: manifests):
    manifests = edit(kubectl("kustomize", DEPLOYMENT / "kubernetes").stdout)
    return kubectl("apply", "--dry-run=server", "--warnings-as-errors", "-f", "-", stdin=manifests)


def test_the_manifests_pass_a_server_side_dry_run_under_the_restricted_policy(kubectl):
    result = dry_run(kubectl)
    assert result.returncode == 0, result.stderr
    assert "deployment.apps/mlflow created" in result.stdout
    assert "statefulset.apps/postgres created" in result.stdout


def test_the_pipelines_volume_claim_passes_too(kubectl):
    claim = DEPLOYMENT.parent / "pipelines" / "scratch.yaml"
    result = kubectl("apply", "--dry-run=server", "--warnings-as-errors", "-n", "mlflow", "-f", claim)
    assert result.returncode == 0, result.stderr
    assert "persistentvolumeclaim/" in result.stdout


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        ("readinessProbe", "readynessProbe", "unknown field"),
        ("runAsNonRoot: true", "runAsNonRoot: false", "PodSecurity"),
    ],
)
def test_the_dry_run_rejects_a_spoilt_manifest(kubectl, right, wrong, complaint):
    result = dry_run(kubectl, lambda manifests: manifests.replace(right, wrong))
    assert result.returncode != 0
    assert complaint in result.stderr


def compose_config(environment):
    require("docker-compose")
    command = [shutil.which("docker-compose"), "--env-file=/dev/null", "config"]
    return subprocess.run(command, cwd=DEPLOYMENT, env=environment, capture_output=True, text=True)


SETTINGS = dict.fromkeys(SECRETS, "chosen") | {"MLFLOW_ARTIFACTS_DESTINATION": "s3://bucket/mlflow"}


def test_compose_publishes_only_the_server_and_only_on_loopback():
    services = yaml.safe_load(compose_config(SETTINGS).stdout)["services"]
    assert [port["host_ip"] for port in services["mlflow"]["ports"]] == ["127.0.0.1"]
    assert "ports" not in services["postgres"]


@pytest.mark.parametrize("secret", SECRETS)
def test_compose_has_no_default_for_a_secret(secret):
    result = compose_config(SETTINGS | {secret: ""})
    assert result.returncode != 0
    assert secret in result.stderr


def test_the_dockerfile_passes_hadolint():
    require("hadolint")
    result = subprocess.run(["hadolint", DEPLOYMENT / "Dockerfile"], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout
