"""The pipeline: which stages there are and what feeds each of their inputs, in an order that can run."""

from earmark.workflow.wiring import Node, One

CORPUS = One("sync")
SPEECH = One("synthesise_speech")

GRAPH: dict[str, Node] = {
    "sync": Node(repeatable=False),
    "synthesise_speech": Node(),
    "train_teacher": Node({"corpus": CORPUS}, fans_out=True),
    "distill": Node({"corpus": CORPUS, "teacher": One("train_teacher/large", optional=True)}, fans_out=True),
    "pseudo_label": Node({"corpus": CORPUS, "teacher": One("train_teacher/reference")}),
    "train_strong": Node({"corpus": CORPUS, "student": One("distill/kd"), "labels": One("pseudo_label")}),
    "train_fine": Node({"corpus": CORPUS, "speech": SPEECH}),
    "train_semantic": Node({"corpus": CORPUS, "speech": SPEECH, "start": One("train_strong", optional=True)}),
    "train_delta": Node({"corpus": CORPUS, "embedding": One("train_semantic")}),
}
