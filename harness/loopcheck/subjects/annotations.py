"""Says in Python's types what a JSON Schema says. Their values are plain JSON."""

import operator
import re
from collections.abc import Collection
from functools import reduce
from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict  # Pydantic takes no other before Python 3.12

from loopcheck.data.jsontext import JSON, TYPE_NAMES, JSONObject
from loopcheck.data.schema_options import Schema, allows_more, choices_of, identity

_TYPES = {name: kind for kind, name in TYPE_NAMES.items()} | {"null": type(None)}


class _RecordType(type(TypedDict("_", {}))):  # type: ignore[misc]
    """Some frameworks pass each annotation to isinstance(), which a TypedDict refuses."""

    def __instancecheck__(cls, value: object) -> bool:
        return isinstance(value, dict) and value.keys() >= cls.__required_keys__


class Annotations:
    def __init__(self, root: JSONObject) -> None:
        self._schema = Schema(root)
        self._records: dict[tuple[object, ...], Any] = {}

    def of(
        self, node: JSON, name: str, *, optional: bool = False, within: Collection[object] = ()
    ) -> Any:
        """`object` for any value, since isinstance() refuses `Any` too.

        An optional value may be None: that is how strict mode lets the model leave it out.
        """
        hints = [self._option(each, name, within) for each in self._schema.options(node)]
        hints += [type(None)] * optional
        return object if object in hints else reduce(operator.or_, hints)

    def _option(self, option: JSONObject, name: str, within: Collection[object]) -> Any:
        kind = _TYPES.get(option["type"], object)
        if kind in (str, int, float, bool) and (choices := choices_of(option)):
            return Literal[*choices]
        if kind is dict and option["properties"]:
            return dict if allows_more(option) else self._record(option, name)
        # Only a class can refer to itself, so a list or a map that does ends here.
        if kind not in (list, dict) or identity(option) in within:
            return kind
        members = option.get("items" if kind is list else "additionalProperties")
        inner = self.of(members, name, within=(*within, identity(option)))
        if inner is object:
            return kind
        return list[inner] if kind is list else dict[str, inner]  # type: ignore[valid-type]

    def _record(self, option: JSONObject, name: str) -> Any:
        fields, required = option["properties"], option["required"]

        def marked(field: str, hint: Any) -> Any:
            return hint if field in required else NotRequired[hint]

        key = (*identity(option), *((field, field in required) for field in fields))
        if key not in self._records:
            title = "".join(re.findall("[A-Za-z]+", name.title())) or "Record"
            blank = {field: marked(field, object) for field in fields}
            # It is known before its fields are, since they may refer to it.
            record = self._records[key] = TypedDict(f"{title}{len(self._records) + 1}", blank)  # type: ignore[operator]
            record.__class__ = _RecordType
            record.__annotations__ = {
                field: marked(field, self.of(node, field, optional=field not in required))
                for field, node in fields.items()
            }
        return self._records[key]
