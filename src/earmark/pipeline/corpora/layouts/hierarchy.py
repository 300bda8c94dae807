"""The Music and Animal domains of AudioSet's ontology, which FSD50K shares."""

from earmark.pipeline.corpora.corpus import Domain

ROOTS = {"music": "Music", "animal": "Animal"}


def domains(descendants: dict[str, set[str]]) -> dict[str, Domain]:
    """Each subtree is evaluated on its leaves, and kept out of training whole."""
    found = {}
    for name, root in ROOTS.items():
        subtree = {root, *descendants.get(root, ())}
        leaves = {member for member in subtree if not descendants.get(member)}
        found[name] = Domain(classes=sorted(leaves), related=sorted(subtree - leaves))
    return found
