"""Changes one value inside an input's JSON or YAML, and leaves the syntax around it sound."""

import random
from collections.abc import Iterator

from loopcheck.data.errors import LoopcheckError
from loopcheck.data.jsontext import JSON, JSONObject, encode, loads, parse_or_none
from loopcheck.files.yaml_reader import read_yaml
from loopcheck.files.yaml_writer import write_yaml

_ODD: list[JSON] = [
    *(None, True, False, 0, 1, -1, 2, 404, 1.5, 1e300, 2**64, -(10**30)),
    *("", " ", "0", "²", "null", "{", "{}", "[]", "\n", "\r\n", "\0", "\x1b[0m", "\x85", "é😀"),
    *("\ud83d", "\ude00", "\udc80", "http://[", "forever", "a" * 300, "9" * 4400),
    *([], [[]], [None], [""], [{}], {}, {"": {}}, {"\ud800": 1}, {"type": []}, {"$ref": "#"}),
    loads("[" * 190 + "]" * 190),
    loads('{"a":' * 400 + "1" + "}" * 400),
]

_Slot = tuple[JSON, str | int]  # a container, and a key or an index in it


def reshaped(data: bytes, seed: int) -> bytes | None:
    """None where `data` holds nothing that can be changed in this way."""
    chance = random.Random(seed)
    try:
        if not data.startswith(b"data:") and (document := _yaml_mapping(data)):
            return write_yaml(_changed(document, chance))
        return _changed_line(data, chance)
    except (LoopcheckError, RecursionError, TypeError, ValueError):
        return None


def _yaml_mapping(data: bytes) -> JSONObject | None:
    if not data.startswith((b"loopcheck:", b"interactions:")):
        return None
    document = read_yaml(data.decode())
    return document if isinstance(document, dict) else None


def _changed_line(data: bytes, chance: random.Random) -> bytes:
    lines = data.split(b"\n")
    numbers = [number for number, line in enumerate(lines) if b"{" in line]
    if not numbers:
        return data
    number = chance.choice(numbers)
    head, brace, rest = lines[number].partition(b"{")
    if chance.random() < 0.2:
        lines.insert(chance.randrange(len(lines)), lines[number] + b"\n")
    elif (value := parse_or_none(brace + rest)) is not None:
        lines[number] = head + encode(_changed(value, chance))
    return b"\n".join(lines)


def _changed(document: JSON, chance: random.Random) -> JSON:
    if not (slots := list(_slots(document))):
        return document
    (owner, key), (donor, other_key) = chance.choices(slots, k=2)
    borrowed, roll = loads(encode(donor[other_key])), chance.random()
    if isinstance(owner[key], str) and "{" in owner[key] and roll < 0.7:  # a body in a recording
        owner[key] = _changed_line(owner[key].encode(), chance).decode()
    elif roll < 0.15:
        del owner[key]
    elif roll < 0.3:
        owner[key] = borrowed
    elif roll < 0.45 and isinstance(owner, list):
        owner.append(loads(encode(owner[int(key)])))
    elif roll < 0.45:
        owner[str(other_key)] = borrowed
    else:
        owner[key] = chance.choice(_ODD)
    return document


def _slots(value: JSON, depth: int = 12) -> Iterator[_Slot]:
    if depth and isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _slots(value[key], depth - 1)
