"""Upload the compiled pipeline as a new version, and start it once or on a schedule."""

import json
import os
import sys
import warnings
from contextlib import redirect_stdout
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import kfp
from kfp_server_api import ApiException
from urllib3.exceptions import HTTPError

from earmark.digests import digest_path
from earmark.errors import EarmarkError
from earmark.pipeline.workflow.kubeflow.form import Form
from earmark.pipeline.workflow.kubeflow.pipeline import DESCRIPTION
from earmark.pipeline.workflow.kubeflow.release import NEEDED, check_upload, check_version
from earmark.pipeline.workflow.params import Tree

NAME = "earmark"


class _Client(kfp.Client):  # type: ignore[misc]
    def get_kfp_healthz(self, sleep_duration: int = 0) -> Any:
        """Ask once. kfp's own meets a refused token with five tracebacks over 25 seconds."""
        return self._healthz_api.healthz_service_get_healthz()

    def health(self) -> Tree:
        """The whole answer. kfp's model of it leaves out the version."""
        return json.loads(self._healthz_api.healthz_service_get_healthz(_preload_content=False).data)


def submit(package: Path, host: str, namespace: str, form: Form, cron: str | None) -> str:
    """Return the page of the run, or of the recurring run. A bearer token may be given in KFP_TOKEN."""
    if not package.is_file():
        raise EarmarkError(f"{package}: no such file; `earmark images` compiles the pipeline")
    if not host.startswith(("http://", "https://")):
        raise EarmarkError(f"--host {host}: give the URL of Kubeflow Pipelines, starting http:// or https://")
    if cron is not None and len(cron.split()) != 5:
        raise EarmarkError(f"--cron {cron}: give minute, hour, day, month and weekday, such as '0 3 * * 1'")
    form.tree()  # a mistake is found here, not on the cluster
    form.requests()
    try:
        with redirect_stdout(sys.stderr), warnings.catch_warnings(action="ignore", category=FutureWarning):
            client = _Client(host, namespace=namespace, existing_token=os.environ.get("KFP_TOKEN"))
            namespace = namespace or client.get_user_namespace()
            check_version(host, client.health())
            version = _upload(client, package, namespace or None)
            check_upload(host, version)
            return f"{host.rstrip('/')}/#/{_start(client, version, namespace, form.model_dump(), cron)}"
    except ApiException as error:
        raise EarmarkError(f"{host}: Kubeflow answered {error.status}: {_reason(error)}") from error
    except json.JSONDecodeError as error:
        raise EarmarkError(
            f"{host}: answered with a page, not the API; check the URL and KFP_TOKEN"
        ) from error
    except (HTTPError, TimeoutError) as error:
        raise EarmarkError(f"{host}: cannot reach Kubeflow: {getattr(error, 'reason', error)}") from error


def _start(client: kfp.Client, version: Any, namespace: str, form: Tree, cron: str | None) -> str:
    what = {
        "experiment_id": client.create_experiment(NAME, namespace=namespace).experiment_id,
        "job_name": f"{NAME} {form['preset']} {datetime.now(UTC):%Y-%m-%d %H:%M}",
        "pipeline_id": version.pipeline_id,
        "version_id": version.pipeline_version_id,
        "params": form,
    }
    if cron is None:
        return f"runs/details/{client.run_pipeline(**what).run_id}"
    schedule = client.create_recurring_run(**what, cron_expression=f"0 {cron}", no_catchup=True)
    return f"recurringrun/details/{schedule.recurring_run_id}"


def _upload(client: kfp.Client, package: Path, namespace: str | None) -> Any:
    """A version is named for its content, so the same file is uploaded once."""
    name = f"{NAME}-{digest_path(package)}"
    pipeline = client.get_pipeline_id(NAME, namespace)
    if pipeline is None:
        pipeline = client.upload_pipeline(str(package), NAME, DESCRIPTION, namespace).pipeline_id
    named = json.dumps({"predicates": [{"key": "name", "operation": "EQUALS", "stringValue": name}]})
    versions = client.list_pipeline_versions(pipeline, filter=named).pipeline_versions
    return versions[0] if versions else client.upload_pipeline_version(str(package), name, pipeline)


def _reason(error: ApiException) -> str:
    if error.status in (401, 403):
        return f"{error.reason}; check KFP_TOKEN and --namespace"
    body = error.body.decode(errors="replace") if isinstance(error.body, bytes) else error.body
    text = " ".join(str(body or error.reason).split())
    return text[:300] + (f"; {NEEDED}" if "unknown field" in text else "")
