"""Whether a corpus's validation classes are new to a served model, whatever they are now called."""

import json
import re
import unicodedata
from hashlib import blake2b
from pathlib import Path

import numpy as np

from earmark.listening.audio.decode import Samples
from earmark.pipeline.corpora.corpus import Clips
from earmark.pipeline.packaging.card import lineage_of

DIGESTS = "training-clips.json"
CLIPS_PER_CLASS = 16


def write_digests(folder: Path, training: Clips) -> None:
    """Keep with a model the digests of some clips of each class that it trained on."""
    random, digests = np.random.default_rng(0), {}
    for label, name in enumerate(training.classes):
        clips = map(training.read, random.permutation(training.members(label))[:CLIPS_PER_CLASS])
        digests[name] = sorted(map(_digest, clips))
    (folder / DIGESTS).write_text(json.dumps(digests) + "\n", encoding="utf-8")


def trained_classes(folder: Path, clips: Clips) -> dict[str, str]:
    """The classes of `clips` that the model trained on, each with the name that it had then.

    They are known by their names, however spelt, and by their audio where the model keeps digests.
    """
    trained = {name_key(name): name for name in lineage_of(folder).classes}
    seen = {name: trained[name_key(name)] for name in clips.classes if name_key(name) in trained}
    if (folder / DIGESTS).exists():
        known = {
            each: name for name, own in json.loads((folder / DIGESTS).read_bytes()).items() for each in own
        }
        for clip in range(len(clips)):
            if name := known.get(_digest(clips.read(clip))):
                seen = {clips.classes[label]: name for label in clips.labels(clip)} | seen
    return seen


def name_key(name: str) -> str:
    """The same for names that differ in letter case, in what parts their words, or by a regular plural."""
    words = re.findall(r"[^\s_.,-]+", unicodedata.normalize("NFKC", name).casefold())
    return "".join(re.sub(r"(?<=ss|ch|sh)es$|(?<=[^\W\d]{2}[^\Ws])s$", "", word) for word in words) or name


def _digest(clip: Samples) -> str:
    return blake2b(clip.tobytes(), digest_size=8).hexdigest()
