"""Recognises the value that a tool returned, in whatever form a loop has put it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Literal

from loopcheck.data.jsontext import JSON, STRICT, dumps, loads, same
from loopcheck.rules.matching import holds, numbers_in, undefused
from loopcheck.rules.retold import plain

# `python` is a bare `True`, `False` or `None`, which a model reads as well as JSON's own words.
Form = Literal["whole", "python", "repr"]

_RESULT_KEY = re.compile(
    r"(tool_?|return_?)?(results?|output|content|value|data|response|text|body)", re.IGNORECASE
)
_REPR = re.compile(r"""[{\[]'|, '[^']*': |[\[,:] ?(True|False|None)[,\]}]""")
_NOTHING = re.compile(r"\A\W*\Z|\b(no|none|nothing|empty|ok|done|success\w*)\b", re.IGNORECASE)
_IN_WORDS = {list: "empty (list|array)", dict: "empty (object|dict|map)"}
_MOST_OPENINGS = 20  # of JSON that are tried in other text
_DEEPEST = 12  # of wrappers


def form_of(content: JSON, value: JSON) -> Form | None:
    """How `content` carries `value`, if it does."""
    if isinstance(value, str):
        if holds(content, value):
            return "whole"
        return "repr" if isinstance(content, str) and repr(value) in content else None
    if value is None:
        return _form_of_null(content)
    forms = {_form(each, value) for each in _layers(content, value)}
    return next((form for form in ("whole", "python", "repr") if form in forms), None)


def is_blank(content: JSON) -> bool:
    """Whether it is empty or null, or says that it is; bare or wrapped."""
    *_, inmost = _layers(content, None)
    return inmost in (None, {}, []) or (isinstance(inmost, str) and bool(_NOTHING.search(inmost)))


def _form_of_null(content: JSON) -> Form | None:
    """Null says that there is nothing to tell, so any words will do. Another value will not."""
    *_, inmost = layers = list(_layers(content, None))
    if None not in layers and (inmost is False or type(inmost) in (int, float)):
        return None
    return "python" if inmost == "None" else "whole"


def _layers(content: JSON, value: JSON, depth: int = 0) -> Iterator[JSON]:
    """`content` and all that it wraps. Text that is JSON stands for its value."""
    if isinstance(content, str) and depth < _DEEPEST:
        try:
            inner = [loads(undefused(content))]
        except ValueError:
            yield content
            inner = list(_embedded(content)) if isinstance(value, dict | list) else []
    else:
        yield content
        inner = content if isinstance(content, list) else []
        if isinstance(content, dict):
            # A wrapper's own fields are often zero, false or empty too.
            named = [item for key, item in content.items() if _RESULT_KEY.fullmatch(key)]
            inner = named if named and not _has_parts(value) else list(content.values())
    for each in inner if depth < _DEEPEST else ():
        yield from _layers(each, value, depth + 1)


def _embedded(text: str) -> Iterator[JSON]:
    end = 0
    for opening in islice(re.finditer(r'[\[{"]', text), _MOST_OPENINGS):
        if opening.start() >= end:
            with suppress(ValueError, RecursionError):
                found, end = STRICT.raw_decode(text, opening.start())
                yield found


def _has_parts(value: JSON) -> bool:
    return isinstance(value, dict | list) and bool(value)


def _form(layer: JSON, value: JSON) -> Form | None:
    if isinstance(layer, dict) and isinstance(value, dict) and value:
        layer = {key: layer[key] for key in value if key in layer}  # a loop may add fields
    if same(layer, value):
        return "whole"
    if not isinstance(layer, str):
        return None
    if isinstance(value, bool):
        said = re.findall(r"\w+", layer)
        return "whole" if dumps(value) in said else "python" if repr(value) in said else None
    if not isinstance(value, dict | list):
        return "whole" if value in numbers_in(layer) else None
    if not value:
        return "whole" if re.search(_IN_WORDS[type(value)], layer, re.IGNORECASE) else None
    if not _has_every_leaf(layer, value):
        return None
    return "repr" if is_repr(layer, value) else "whole"


def is_repr(text: str, value: JSON) -> bool:
    """Whether `text`, which holds `value`, has Python's spelling where the value's own has not."""
    return len(_REPR.findall(text)) > len(_REPR.findall(dumps(value)))


def _has_every_leaf(text: str, value: JSON) -> bool:
    """As YAML, XML or a table has. Such a layout may well show null as nothing."""
    said = plain(text)
    letters, numbers = said.replace(" ", ""), numbers_in(text)

    def is_there(leaf: JSON) -> bool:
        if isinstance(leaf, str):
            return plain(leaf).replace(" ", "") in letters
        return plain(dumps(leaf)) in said if isinstance(leaf, bool) else leaf in numbers

    leaves = {(type(leaf), leaf) for leaf in _leaves(value) if leaf is not None}
    return bool(leaves) and all(is_there(leaf) for _, leaf in leaves)


def _leaves(value: JSON) -> Iterator[JSON]:
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        for item in value:
            yield from _leaves(item)
    else:
        yield value
