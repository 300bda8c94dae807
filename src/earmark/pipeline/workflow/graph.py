"""The pipeline: which stages there are and what feeds each of their inputs, in an order that can run."""

from earmark.pipeline.workflow.wiring import Every, Node, One

CORPUS = One("sync")
START = One("fetch_start")
SPEECH = One("synthesise_speech")
EVENTS = One("pseudo_label_events")
TAGGERS = ("train_teacher", "distill", "train_strong")
ENCODERS = ("warm_up", "distill", "train_strong")
LEARNERS = Every(("meta_train",))
SERVED = One("package", optional=True)

GRAPH: dict[str, Node] = {
    "sync": Node(splits=True, repeatable=False),
    "fetch_start": Node({"corpus": CORPUS}, repeatable=False),
    "synthesise_speech": Node(),
    "train_teacher": Node({"corpus": CORPUS}, fans_out=True, trains=True),
    "distill": Node(
        {"corpus": CORPUS, "teacher": One("train_teacher/large", optional=True)}, fans_out=True, trains=True
    ),
    "pseudo_label": Node({"corpus": CORPUS, "teacher": One("train_teacher/reference")}, splits=True),
    "train_strong": Node(
        {"corpus": CORPUS, "student": One("distill/kd"), "labels": One("pseudo_label")}, trains=True
    ),
    "pseudo_label_events": Node({"corpus": CORPUS, "teacher": One("train_strong", optional=True)}),
    "distill_embedding": Node(
        {"corpus": CORPUS, "speech": SPEECH, "events": EVENTS, "start": START}, trains=True
    ),
    "train_semantic": Node(
        {"corpus": CORPUS, "speech": SPEECH, "start": One("train_strong", optional=True)}, trains=True
    ),
    "meta_train_detector": Node(
        {
            "corpus": CORPUS,
            "speech": SPEECH,
            "events": EVENTS,
            "embedding": One("distill_embedding"),
            "semantic": One("train_semantic"),
            "start": START,
        },
        trains=True,
    ),
    "train_delta": Node({"corpus": CORPUS, "embedding": One("train_semantic")}, trains=True),
    "warm_up": Node({"corpus": CORPUS}, fans_out=True, trains=True),
    "meta_train": Node(
        {"corpus": CORPUS, "start": One("train_semantic", among=ENCODERS)}, fans_out=True, trains=True
    ),
    "package": Node(
        {
            "corpus": CORPUS,
            "detector": One("meta_train_detector"),
            "semantic": One("train_semantic"),
            "delta": One("train_delta"),
            "head": One("meta_train/head"),
            "speech": SPEECH,
            "events": EVENTS,
            "embedding": One("distill_embedding"),
            "start": START,
        }
    ),
    "evaluate": Node({"corpus": CORPUS, "taggers": Every(TAGGERS), "learners": LEARNERS, "model": SERVED}),
    "evaluate_mismatch": Node({"corpus": CORPUS, "learners": LEARNERS, "model": SERVED}),
    "register": Node({"corpus": CORPUS, "model": One("package")}, repeatable=False),
}
GRAPH["report"] = Node(
    {
        "corpus": CORPUS,
        "labels": One("pseudo_label", optional=True),
        "results": One("evaluate"),
        "mismatch": One("evaluate_mismatch"),
        "model": One("package"),
        "registration": One("register"),
        "trained": Every(tuple(stage for stage, node in GRAPH.items() if node.trains)),
    }
)
SPLIT_STAGES = [stage for stage, node in GRAPH.items() if node.splits]
