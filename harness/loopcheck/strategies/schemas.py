"""The parameters of generated tools that take more than plain values."""

from loopcheck.data.jsontext import JSONObject

_TEXT, _INTEGER, _NULL = {"type": "string"}, {"type": "integer"}, {"type": "null"}


def _object(*required: str, **properties: JSONObject) -> JSONObject:
    return {"type": "object", "properties": properties, "required": list(required)}


def _list(items: JSONObject) -> JSONObject:
    return {"type": "array", "items": items}


def _ref(name: str) -> JSONObject:
    return {"$ref": f"#/$defs/{name}"}


ROUTE = _object("stops", stops=_list(_object("city", city=_TEXT)), by={"enum": ["rail", "road"]})
OUTLINE = _object("title", "parts", title=_TEXT, parts=_list(_ref("Part"))) | {
    "$defs": {"Part": _object("title", title=_TEXT, parts=_list(_ref("Part")))}
}
PAYMENT = _object(
    "id",
    "method",
    id={"type": ["string", "integer"]},
    method={"anyOf": [_ref("Card"), _ref("Bank")]},
    spare={"anyOf": [_ref("Card"), _NULL]},
) | {
    "$defs": {
        "Card": _object("type", "digits", type=_TEXT | {"const": "card"}, digits=_INTEGER),
        "Bank": _object("type", "iban", type=_TEXT | {"const": "bank"}, iban=_TEXT),
    }
}
