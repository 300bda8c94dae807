"""What a stage module declares.

    class Params(Settings)      its section of params.yaml
    class Inputs(NamedTuple)    folders that earlier stages wrote: a Path, or a list of them from a fan-out
    class Outputs(NamedTuple)   empty folders for it to fill
    RESOURCES = Resources(...)
    def run(params: Params, inputs: Inputs, outputs: Outputs, job: Job) -> Metrics

A stage that `splits` in the graph also has `make_pieces(params, inputs, job)`, which does ahead of `run` the
part of its work that falls to the job's share.

A stage learns which task wrote an input, and that task's parameters and metrics, from `job.upstream`.

The module's docstring describes the stage to its users.
"""

from dataclasses import dataclass

Metrics = dict[str, float]


@dataclass(frozen=True)
class Resources:
    """What one task of the stage asks of a cluster, unless presets/resources.yaml says otherwise."""

    cpus: int = 2
    memory_gb: int = 4
    torch: bool = True
    gpu: bool = False
