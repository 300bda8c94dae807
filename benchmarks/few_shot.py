"""A served model's few-shot accuracy on a synced corpus's test classes, by the networks that users run."""

import argparse
from itertools import product
from pathlib import Path

import numpy as np

from earmark.listening.benchmark.intervals import mean_and_interval
from earmark.listening.classification.fusion import Features, posteriors
from earmark.listening.classification.timbre import timbre
from earmark.listening.runtime.model import Model
from earmark.pipeline.corpora.corpus import Corpus
from earmark.pipeline.evaluation.fewshot import DIRICHLET
from earmark.pipeline.fewshot.episodes import draw_many
from table import header, row

TASKS = list(product((5, 10), (1, 5)))
BATCHES = {
    "15 a class": (15, None),
    "Dirichlet(2)": (15, DIRICHLET),
    "Dirichlet(0.1), 3 a class on average": (3, 0.1),
}
EPISODES = 1_000


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="what sync wrote, such as artifacts/sync")
    parser.add_argument("--model", help="a served model's folder; by default the one in the package")
    arguments = parser.parse_args()
    model, clips = Model.load(arguments.model), Corpus(arguments.corpus).clips("test")
    audio = [clips.read(clip) for clip in range(len(clips))]
    embeddings, timbres = model.embed_clips(audio), np.stack(list(map(timbre, audio)))
    members = [clips.members(label) for label in range(len(clips.classes))]

    def features(chosen):
        return Features(embeddings[chosen], timbres[chosen])

    def accuracy(ways, shots, queries, concentration, independent):
        drawn = draw_many(members, ways, shots, queries, EPISODES, concentration)
        labels = np.arange(ways).repeat(shots)
        chances = [
            posteriors(model, features(support), labels, features(batch), independent=independent)
            for support, batch in zip(drawn.support, drawn.queries, strict=True)
        ]
        mean, interval = mean_and_interval((np.argmax(chances, -1) == drawn.answers).mean(1))
        return f"{100 * mean:.1f} ± {100 * interval:.1f}"

    header("Queries", "Scored", *(f"{ways}-way {shots}-shot" for ways, shots in TASKS))
    for (name, batch), independent in product(BATCHES.items(), (True, False)):
        figures = (accuracy(*task, *batch, independent) for task in TASKS)
        row(name, "alone" if independent else "together", *figures)


if __name__ == "__main__":
    main()
