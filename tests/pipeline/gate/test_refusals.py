"""Model folders that the gate must refuse, judged beside the packaged one on its real tasks.

Each is the packaged model with a few nodes added to an ONNX file, so nothing here depends on its weights.
"""

import json
import shutil

import numpy as np
import onnx
import pytest

from earmark.listening.runtime.model import SHIPPED
from earmark.pipeline.corpora.corpus import Corpus
from earmark.pipeline.evaluation.trials import trial
from earmark.pipeline.gate import comparison
from earmark.pipeline.gate.limits import Limits
from earmark.pipeline.stages import sync
from fixtures.corpora import write_clip
from fixtures.stages import run_stage

LIMITS = Limits(episodes=20, recordings=12, min_speed=0)


@pytest.fixture(scope="module")
def judged(tmp_path_factory):
    """Call it with the champion and the challenger, for the checks by name and the figures by group.

    Its classes are high tones and its backgrounds white noise, so that only words have a voice's low pitch.
    """
    root, random, time = tmp_path_factory.mktemp("tones"), np.random.default_rng(0), np.arange(8_000) / 16_000
    pitches = {f"tone {hertz}": hertz for hertz in (700, 1_100, 1_700, 2_600, 4_000, 6_000)}
    for name, hertz in pitches.items():
        for take in range(8):
            tone = np.sin(2 * np.pi * hertz * random.uniform(0.98, 1.02) * time) * np.hanning(len(time))
            write_clip(root / "clips" / name / f"{take}.wav", (9_000 * tone).astype(np.int16))
    partition = {"min_clips": 2, "validation": list(pitches)[:4], "test": []}
    run_stage(sync, {"source": str(root / "clips"), "partition": partition}, [], root / "corpus")
    trials = {}

    def remembered(folder, *arguments, **options):
        return trials.get(folder) or trials.setdefault(folder, trial(folder, *arguments, **options))

    def judge(champion, challenger):
        checks, figures = comparison.judge(champion, challenger, Corpus(root / "corpus"), LIMITS)
        return {check.name: check for check in checks}, {each.group: each for each in figures}

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(comparison, "trial", remembered)
        yield judge


def altered(folder, **networks):
    """A copy of the packaged model. Each network's first output becomes `new`, worked out from `old`."""
    shutil.copytree(SHIPPED, folder)
    for name, nodes in networks.items():
        network = onnx.load(folder / f"{name}.onnx")
        output = network.graph.output[0].name
        for node in network.graph.node:
            for names in (node.input, node.output):
                names[:] = ["old" if each == output else each for each in names]
        added = onnx.parser.parse_graph(f"added () => () {{ {nodes}\n{output} = Identity(new) }}")
        network.graph.node.extend(added.node)
        onnx.save(network, folder / f"{name}.onnx")
    about = json.loads((folder / "model.json").read_bytes())
    (folder / "model.json").write_text(json.dumps(about | {"id": folder.name}))
    return folder


def constants(**values):
    return "".join(
        f"{name} = Constant <value_{'ints' if isinstance(value, list) else 'float'} = {value}> ()\n"
        for name, value in values.items()
    )


def rescored(folder, scale, shift):
    """Each event's log-odds are scaled and shifted, through their slope, intercept and weight."""
    nodes = f"shift = Constant <value_floats = [0.0, {shift}, 0.0]> ()\n" + constants(scale=scale)
    return altered(folder, rescore=nodes + "scaled = Mul(old, scale)\nnew = Add(scaled, shift)")


def deaf(folder, to_voices):
    """It finds nothing in audio with a voice, or else without one, and is the packaged model in the rest.

    A voice is strong in the three lowest mel bands. The embedding marks such audio by an impossible value.
    Brief calls are found without the embedding, and so always.
    """
    voice = constants(first=[0], third=[3], bands=[2], share=0.12, mark=1000.0)
    voice += f"""
        low = Slice(mel, first, third, bands)
        pitch = ReduceMax <keepdims = 0> (low)
        peak = ReduceMax <keepdims = 0> (mel)
        least = Mul(peak, share)
        marked = {"Greater" if to_voices else "Less"}(pitch, least)
        new = Where(marked, mark, old)
    """
    search = constants(possible=500.0, nothing=-20.0)
    search += """
        largest = ReduceMax <keepdims = 0> (embedding)
        missed = Greater(largest, possible)
        new = Where(missed, nothing, old)
    """
    return altered(folder, embedding=voice, search=search)


def failed(checks):
    return {name for name, check in checks.items() if check.result == "fail"}


def test_an_unaltered_copy_passes(judged, tmp_path):
    checks, _ = judged(SHIPPED, rescored(tmp_path / "copy", 1.0, 0.0))
    assert [name for name, check in checks.items() if not check.passed] == []


def test_an_undertrained_embedding_is_refused(judged, packaged):
    checks, _ = judged(SHIPPED, packaged.model)
    assert {"Detection AP", "Detection F1"} <= failed(checks)


def test_scores_that_are_shifted_down_but_ranked_the_same_are_refused(judged, tmp_path):
    """The logits are narrowed too, so that all end below the threshold however sure the model is."""
    checks, figures = judged(SHIPPED, rescored(tmp_path / "lower", 0.1, -2.5))
    assert figures["all tasks"].challenger["ap"] >= figures["all tasks"].baseline["ap"] - 0.01
    assert "Detection F1" in failed(checks)


def test_scores_that_are_shifted_up_are_refused(judged, tmp_path):
    checks, _ = judged(SHIPPED, rescored(tmp_path / "higher", 1.0, 6.0))
    assert "False alarms" in failed(checks)


def test_a_model_that_is_worse_on_words_alone_is_refused_even_with_a_better_mean(judged, tmp_path):
    challenger = deaf(tmp_path / "no words", to_voices=True)
    checks, figures = judged(SHIPPED, challenger)
    assert "Words" in failed(checks)
    for sound in ("kinds", "brief calls", "tunes"):
        assert figures[sound].challenger == figures[sound].baseline

    checks, figures = judged(deaf(tmp_path / "only words", to_voices=False), challenger)
    assert figures["all tasks"].challenger["f1"] > figures["all tasks"].baseline["f1"]
    ways_of_enrolling = {name for name in checks if "shot" in name}  # Each of these groups holds words too.
    assert failed(checks) - ways_of_enrolling == {"Words"}
