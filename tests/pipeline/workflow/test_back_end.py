"""Rules of KFP's back end, as tests of the compiled file. `kfp.local` keeps none of them.

Each test names its source: a file under backend/src/v2/ of github.com/kubeflow/pipelines, unless it says
otherwise. They were read there, and never run against a back end.
"""

import json
import re
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[3]
PIPELINE, PLATFORM = yaml.load_all((ROOT / "pipelines/earmark.yaml").read_text(), yaml.CSafeLoader)
COMPONENTS = PIPELINE["components"]
DAGS = {name: each for name, each in {"root": PIPELINE["root"], **COMPONENTS}.items() if "dag" in each}
PODS = PLATFORM["platforms"]["kubernetes"]["deploymentSpec"]["executors"]
TASKS = [(dag, name, task) for dag, each in DAGS.items() for name, task in each["dag"]["tasks"].items()]
DAY = 24 * 3600

POD_FIELDS = {
    *("emptyDirMounts", "medium", "mountPath", "sizeLimit", "volumeName"),
    *("fieldPathAsEnv", "fieldPath", "name"),
    *("pvcMount", "pvcNameParameter", "runtimeValue", "constant"),
    *("secretAsEnv", "secretName", "secretNameParameter", "keyToEnv", "envVar", "secretKey", "optional"),
}
"""Add a field only after finding it in kfp-kubernetes 2.15.0."""


def component_of(task):
    return COMPONENTS[task["componentRef"]["name"]]


def container_of(task):
    label = component_of(task).get("executorLabel")
    return PIPELINE["deploymentSpec"]["executors"][label]["container"] if label else {}


def declared(component, kind):
    return component.get("inputDefinitions", {}).get(kind, {})


def given(task, kind):
    return task.get("inputs", {}).get(kind, {})


def leaves(value, key=""):
    """Every key in a document with what it holds, at any depth."""
    yield key, value
    if isinstance(value, dict | list):
        for inner, each in value.items() if isinstance(value, dict) else [(key, each) for each in value]:
            yield from leaves(each, inner)


def before(dag, name):
    """The tasks of the same DAG that must succeed before this one starts."""
    direct = DAGS[dag]["dag"]["tasks"][name].get("dependentTasks", [])
    return {*direct, *(earlier for task in direct for earlier in before(dag, task))}


def type_at_origin(dag, task, name):
    """Follow a parameter of a task back to the output or the form's field that it comes from."""
    source = given(task, "parameters")[name]
    if output := source.get("taskOutputParameter"):
        producer = component_of(DAGS[dag]["dag"]["tasks"][output["producerTask"]])
        return producer["outputDefinitions"]["parameters"][output["outputParameterKey"]]["parameterType"]
    name = source["componentInputParameter"]
    if dag == "root":
        return declared(DAGS[dag], "parameters")[name]["parameterType"]
    outer, caller = next((outer, each) for outer, _, each in TASKS if each["componentRef"]["name"] == dag)
    return type_at_origin(outer, caller, name)


def test_no_list_of_artifacts_enters_a_nested_dag():
    """metadata/client.go, GetInputArtifactsByExecutionID: a DAG keeps one artifact for each input name."""
    inputs = [(dag, *each) for dag in DAGS for each in declared(DAGS[dag], "artifacts").items()]
    assert inputs
    assert [(dag, name) for dag, name, spec in inputs if spec.get("isArtifactList")] == []


def test_success_is_marked_by_a_step_that_always_runs_last_and_not_read_from_the_final_status():
    """driver/resolve.go gives the exit task the DAG's last known state. Only component/launcher_v2.go
    updates that, so it stays RUNNING after a loop, a skipped condition or cached tasks."""
    assert "taskFinalStatus" not in dict(leaves(PIPELINE))
    (handler,) = PIPELINE["root"]["dag"]["tasks"]["finish"]["dependentTasks"]
    dag = PIPELINE["root"]["dag"]["tasks"][handler]["componentRef"]["name"]
    tasks = DAGS[dag]["dag"]["tasks"]
    assert before(dag, "publish") == tasks.keys() - {"publish"}
    assert not tasks["publish"]["cachingOptions"].get("enableCache")


def test_a_resource_that_is_set_at_run_time_comes_from_a_string():
    """driver/resolve.go, resolvePodSpecInputRuntimeParameter, reads a number as "". driver/driver.go then
    asks for no GPU, and fails on a CPU or memory quantity."""
    types = {
        (name, field): type_at_origin(dag, task, channel[1])
        for dag, name, task in TASKS
        for field, value in leaves(container_of(task).get("resources", {}))
        if isinstance(value, str) and (channel := re.search(r"parameters\['(.+?)'\]", value))
    }
    assert ("distill", "resourceCount") in types
    assert {place: kind for place, kind in types.items() if kind != "STRING"} == {}


def test_retries_go_on_for_days():
    """Argo's workflow/controller/operator.go counts maxDuration from the first attempt, and kills a retry
    that is running when it ends."""
    policies = [task["retryPolicy"] for _, _, task in TASKS if container_of(task)]
    assert min(int(policy["backoffMaxDuration"].removesuffix("s")) for policy in policies) >= 7 * DAY


def test_the_kind_of_failure_to_retry_is_left_to_the_cluster_and_the_docs_say_how_to_set_it():
    """RetryPolicy in api/v2alpha1/pipeline_spec.proto has no `policy` up to 2.17, and the server parses
    strictly. Argo's default is OnFailure, and 2.17's manifests set OnError."""
    fields = {field for _, _, task in TASKS for field in task.get("retryPolicy", {})}
    assert fields == {"maxRetryCount", "backoffDuration", "backoffFactor", "backoffMaxDuration"}
    page = (ROOT / "docs/kubeflow.md").read_text()
    assert re.search(r"templateDefaults:\s+retryStrategy:\s+retryPolicy: Always", page)


def test_pods_use_only_fields_that_kfp_2_15_knows():
    """compiler/argocompiler/container.go parses them strictly, and securityContext came in 2.16."""
    assert {field for pod in PODS.values() for field, _ in leaves(pod) if field} - POD_FIELDS == set()


def test_no_variable_of_a_pod_redirects_the_launchers_own_store():
    """objectstore/object_store.go reads AWS_* for a pipeline root whose credentials are `fromEnv`."""
    variables = {value for key, value in leaves(PODS) if key in ("envVar", "name")}
    assert any("AWS_SECRET_ACCESS_KEY" in name for name in variables)
    assert sorted(name for name in variables if name.startswith("AWS_")) == []


def test_the_docs_give_every_field_of_the_form():
    """2.17's run form, in frontend/, shows no descriptions. It also refuses an upload without a namespace
    (backend/src/apiserver/server/pipeline_upload_server.go), which test_submit.py covers."""
    rows = re.findall(r"^\| `(\w+)` \|", (ROOT / "docs/kubeflow.md").read_text(), re.MULTILINE)
    assert declared(PIPELINE["root"], "parameters").keys() - set(rows) == set()


def test_a_trainjobs_pods_opt_out_of_istio():
    """github.com/kubeflow/trainer, issues 2794 and 2872: the sidecar breaks the nodes' rendezvous."""
    runtime, _ = yaml.safe_load_all((ROOT / "pipelines/trainjob.yaml").read_text())
    (job,) = runtime["spec"]["template"]["spec"]["replicatedJobs"]
    pod = job["template"]["spec"]["template"]
    assert pod.get("metadata", {}).get("labels") == {"sidecar.istio.io/inject": "false"}


def test_a_list_of_artifacts_comes_with_one_that_is_cached_whenever_any_in_it_is():
    """component/launcher_v2.go, fetchNonDefaultBuckets, opens an earlier run's store only for the first
    artifact of each input. A list whose first is new and whose second is cached cannot be fetched alone."""
    lists = [
        (dag, task, source["taskOutputArtifact"]["producerTask"])
        for dag, _, task in TASKS
        for name, source in given(task, "artifacts").items()
        if "taskOutputArtifact" in source
        and declared(component_of(task), "artifacts")[name].get("isArtifactList")
    ]
    assert lists
    for dag, task, loop in lists:
        assert producers(task) & producers(DAGS[dag]["dag"]["tasks"][loop])


def producers(task):
    return {value for key, value in leaves(given(task, "artifacts")) if key == "producerTask"}


@pytest.mark.parametrize("kind", ["parameters", "artifacts"])
def test_a_dag_is_given_every_input_that_its_tasks_read(kind):
    """driver/resolve.go looks only in the parent DAG, where `kfp.local` looks in every enclosing one."""
    for _, name, task in TASKS:
        inner = component_of(task).get("dag", {}).get("tasks", {}).values()
        sources = [source for each in inner for source in given(each, kind).values()]
        read = {value for key, value in leaves(sources) if key.startswith("componentInput")}
        item = task.get("parameterIterator", {}).get("itemInput")
        assert read - {item, *given(task, kind)} == set(), name


def test_every_task_is_given_each_required_input_from_an_output_that_exists():
    """driver/resolve.go returns no error for an output that its producer does not have."""
    for dag, name, task in TASKS:
        item = task.get("parameterIterator", {}).get("itemInput")
        for kind in ("parameters", "artifacts"):
            specs = declared(component_of(task), kind)
            required = {key for key, spec in specs.items() if not spec.get("isOptional")}
            assert required - {item, *given(task, kind)} == set(), name
            for _, source in leaves(given(task, kind)):
                if isinstance(source, dict) and "producerTask" in source:
                    producer = component_of(DAGS[dag]["dag"]["tasks"][source["producerTask"]])
                    key = source.get("outputParameterKey") or source["outputArtifactKey"]
                    assert key in producer["outputDefinitions"][kind], name


def test_a_cached_task_is_keyed_by_orders_from_plan_and_not_by_its_artifacts_alone():
    """cacheutils/cache.go keys an input artifact by its name. With ML Metadata that is a unique id
    (metadata/converter.go), but the driver that replaces it after 2.18 gives the output's name, such as
    `model`. Orders say what feeds a task, but not what a task that is never cached has done."""
    cached = {name: task for _, name, task in TASKS if task.get("cachingOptions", {}).get("enableCache")}
    assert {"distill", "gather-distill"} <= cached.keys()
    for name, task in cached.items():
        stage = re.sub("^(gather|share-of)-", "", name).replace("-", "_")
        channels = [
            source.get("componentInputParameter", "") for source in given(task, "parameters").values()
        ]
        orders = rf"pipelinechannel--plan-{stage}(_shares)?(-loop-item)?"
        assert any(re.fullmatch(orders, channel) for channel in channels), name
        assert [each for each in producers(task) if each not in cached and "for-loop" not in each] == []


def test_components_with_the_same_container_have_the_same_interface():
    """compiler/argocompiler/argo.go, hashComponentContainer, keeps one component for each container."""
    interfaces = {}
    for _, name, task in TASKS:
        if container := container_of(task):
            interface = [component_of(task).get(f"{side}Definitions") for side in ("input", "output")]
            assert interfaces.setdefault(json.dumps(container), interface) == interface, name


def test_the_workflow_leaves_argo_room_for_its_status():
    """Argo's workflow/packer/packer.go allows 1 MiB, below etcd's 1.5, and compresses only the status.
    compiler/argocompiler/ stores each of these as a string. The status of a run with the most shares that the
    form allows is estimated at 500 KiB, and Argo's own templates at 70."""
    containers = PIPELINE["deploymentSpec"]["executors"].values()
    parts = [PIPELINE["root"], *COMPONENTS.values(), *containers, *PODS.values(), *(t for _, _, t in TASKS)]
    assert sum(len(json.dumps(json.dumps(each, separators=",:"))) for each in parts) < 400 * 1024


def test_each_component_fits_in_one_argument_of_a_driver():
    """compiler/argocompiler/dag.go passes it as one, and Linux allows an argument 128 KiB."""
    assert max(len(json.dumps(each)) for each in [PIPELINE["root"], *COMPONENTS.values()]) < 128 * 1024
