from dataclasses import replace

import pytest

from earmark.errors import EarmarkError
from earmark.pipeline.corpora.corpus import Corpus
from earmark.pipeline.packaging.assemble import assemble
from earmark.pipeline.packaging.card import lineage_of
from earmark.pipeline.packaging.novelty import trained_classes


def test_the_served_model_classifies_new_classes_well_above_chance(packaged):
    assert packaged.metrics["accuracy"] - packaged.metrics["accuracy_interval"] > 0.4  # chance is 0.2


def test_the_card_gives_the_command_data_track_and_figures(packaged, tiny_corpus):
    card, corpus = (packaged.model / "MODEL_CARD.md").read_text("utf-8"), Corpus(tiny_corpus)
    for fact in (
        "`dvc repro package`",
        corpus.hash,
        corpus.licence,
        "Example Foundry",
        "from scratch",
        "Synthetic",
    ):
        assert fact in card
    assert f"| 5-way 1-shot accuracy | 20 | {packaged.metrics['accuracy']:.3f} ± " in card
    assert lineage_of(packaged.model).classes == sorted(corpus.classes("train"))


def test_a_head_of_another_embedding_is_refused(packaged, taggers, tmp_path):
    with pytest.raises(EarmarkError, match="not meta-trained on the served embedding"):
        assemble(tmp_path, **packaged.parts | {"semantic": taggers.kd})


def test_the_model_knows_its_training_classes_by_their_audio(packaged, tiny_corpus):
    corpus = Corpus(tiny_corpus)
    training = corpus.clips("train")
    renamed = replace(training, classes=[str(number) for number in range(len(training.classes))])
    assert sorted(trained_classes(packaged.model, renamed).values()) == training.classes
    assert not trained_classes(packaged.model, corpus.clips("validation"))
