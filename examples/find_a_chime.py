"""Learn a chime from three takes and find it among other tunes, with the model that `dvc repro` registered.

Run it in a workspace. The sounds are made up here, so it shows that the parts fit, not how well they work.
"""

import json
from pathlib import Path

import numpy as np

import earmark

RATE = 16_000
CHIME = [784, 659, 523, 659]
OTHER_TUNES = [[440, 587, 880, 1175], [1319, 988, 1319, 988]]
random = np.random.default_rng(0)


def noise(seconds):
    return random.normal(0, 0.005, seconds * RATE).astype(np.float32)


def play(notes, into, at):
    """Add four struck notes, at a pace and a level of their own."""
    time = np.arange(round(0.3 * RATE * random.uniform(0.97, 1.03))) / RATE
    tune = np.concatenate([np.sin(2 * np.pi * pitch * time) * np.exp(-6 * time) for pitch in notes])
    into[at * RATE : at * RATE + len(tune)] += random.uniform(0.1, 0.4) * tune
    return into


takes = [play(CHIME, noise(4), at=1) for _ in range(3)]
recording, rung = noise(30), [5, 21]
for second in rung:
    play(CHIME, recording, second)
for second, tune in zip([12, 26], OTHER_TUNES, strict=True):
    play(tune, recording, second)

verdict = json.loads(Path("artifacts/register/verdict.json").read_text())
model = f"models:/{verdict['name']}/{verdict['version']}"
detector = earmark.enroll(takes, name="chime", rate=RATE, model=model)
# The demo's detector trains for only seconds, so its ranking is of more use than its scores.
ranked = sorted(detector.detect(recording, rate=RATE, threshold=0), key=lambda event: -event.score)
events = sorted(ranked[: len(rung)], key=lambda event: event.onset)

print(f"Learnt a chime from three takes with {model}. It rings at {rung[0]} s and {rung[1]} s.")
for event in events:
    print(f"  {event.label} from {event.onset:.1f} to {event.offset:.1f} s, score {event.score:.2f}")
found = sum(any(abs(event.onset - second) < 0.5 for event in events) for second in rung)
print(f"Found {found} of {len(rung)} as its best matches.")
