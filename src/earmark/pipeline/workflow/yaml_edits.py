"""Edits to YAML text that leave every other character, and so every comment, as it was."""

from collections.abc import Sequence
from functools import lru_cache

from ruamel.yaml import YAML
from ruamel.yaml.nodes import MappingNode, Node, SequenceNode


def delete(text: str, keys: Sequence[str], comment: str) -> str:
    """A key, and the line above it if that is `comment`."""
    mapping = _mapping(text, keys[:-1])
    if mapping is None or (at := _place(mapping, keys[-1])) is None:
        return text
    key, value = mapping.value[at]
    if not mapping.flow_style:
        above = text[: _line_start(text, key.start_mark.index)]
        above = above.removesuffix(f"{' ' * key.start_mark.column}# {comment}\n")
        return above + text[_line_end(text, _end(value)) :]
    if at + 1 < len(mapping.value):
        return text[: key.start_mark.index] + text[mapping.value[at + 1][0].start_mark.index :]
    return text[: _end(mapping.value[at - 1][1]) if at else key.start_mark.index] + text[_end(value) :]


def rename(text: str, old: str, new: str) -> str:
    """Every key or value that is exactly `old`."""
    tokens = [token for token in YAML(pure=True).scan(text) if getattr(token, "value", None) == old]
    for token in reversed(tokens):
        text = text[: token.start_mark.index] + new + text[token.end_mark.index :]
    return text


def copy_missing(text: str, keys: Sequence[str], source: str) -> str:
    """Give `text` a key of `source`, with the comment above it, after the key that it follows there.

    Nothing is added to a mapping in braces.
    """
    mapping, model = _mapping(text, keys[:-1]), _mapping(source, keys[:-1])
    if mapping is None or model is None or mapping.flow_style or _place(mapping, keys[-1]) is not None:
        return text
    at = _place(model, keys[-1]) or 0
    start = _line_end(source, _end(model.value[at - 1][1])) if at else _above(source, model)
    lines = source[start : _line_end(source, _end(model.value[at][1]))].splitlines(keepends=True)
    indent, was = (" " * each.value[0][0].start_mark.column for each in (mapping, model))
    added = "".join(indent + line.removeprefix(was) if line.strip() else line for line in lines)
    before = _place(mapping, model.value[at - 1][0].value) if at else None
    place = _above(text, mapping) if before is None else _line_end(text, _end(mapping.value[before][1]))
    return text[:place].removesuffix("\n") + "\n" + added + text[place:]


def _mapping(text: str, keys: Sequence[str]) -> MappingNode | None:
    node: Node | None = _compose(text)
    for key in keys:
        at = _place(node, key) if isinstance(node, MappingNode) else None
        node = node.value[at][1] if node and at is not None else None
    return node if isinstance(node, MappingNode) else None


@lru_cache(2)
def _compose(text: str) -> Node:
    return YAML(typ="safe", pure=True).compose(text)


def _place(mapping: MappingNode, key: str) -> int | None:
    return next((at for at, (name, _) in enumerate(mapping.value) if name.value == key), None)


def _end(node: Node) -> int:
    """A block's own end mark lies after the comments that follow it."""
    if isinstance(node, MappingNode) and not node.flow_style:
        return _end(node.value[-1][1])
    if isinstance(node, SequenceNode) and not node.flow_style:
        return _end(node.value[-1])
    return int(node.end_mark.index)


def _above(text: str, mapping: MappingNode) -> int:
    """Where the comments above a mapping's first key begin."""
    place = _line_start(text, mapping.value[0][0].start_mark.index)
    while place and text[(above := _line_start(text, place - 1)) : place].lstrip().startswith("#"):
        place = above
    return place


def _line_start(text: str, index: int) -> int:
    return text.rfind("\n", 0, index) + 1


def _line_end(text: str, index: int) -> int:
    return text.find("\n", index - 1) + 1 or len(text)
