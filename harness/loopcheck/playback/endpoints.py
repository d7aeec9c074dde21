"""Harmless answers at the endpoints that give no turn, such as token counts and embeddings."""

import re
import struct
from base64 import b64encode

from loopcheck.data.conversation import Style
from loopcheck.data.jsontext import JSON, JSONObject, object_or_none
from loopcheck.playback.http import HttpRequest
from loopcheck.playback.stored import Store
from loopcheck.wire.dialect import route
from loopcheck.wire.shapes import as_list, as_object, only

_DIMENSIONS, _MOST_DIMENSIONS = 1536, 8192
_CATEGORIES = """harassment harassment/threatening hate hate/threatening illicit illicit/violent
    self-harm self-harm/instructions self-harm/intent sexual sexual/minors violence
    violence/graphic"""
_ITEMS = re.compile(r"/conversations/([^/]+)/items$")


def answer_at(http: HttpRequest, model: str, store: Store) -> JSON:
    """None where nothing is served."""
    path, body = route(http.path), object_or_none(http.body) or {}
    tokens = len(http.body) // 4
    described = {"id": model, "name": model, "object": "model", "created": 0, "owned_by": model}
    match http.method, re.split("[/:]", path)[-2:]:
        case "GET", [_, "models"]:
            return {"object": "list", "data": [described], "models": [described]}
        case "GET", ["models", _]:
            return described
        case "POST", [_, "count_tokens" | "input_tokens"]:
            return {"object": "response.input_tokens", "input_tokens": tokens}
        case "POST", [_, "countTokens"]:
            return {"totalTokens": tokens}
        case "POST", [_, "embeddings"]:
            data = [_embedding(body, index) for index in range(_inputs(body))]
            usage = {"prompt_tokens": tokens, "total_tokens": tokens}
            return {"object": "list", "model": model, "data": data, "usage": usage}
        case "POST", [_, "embedContent"]:
            return {"embedding": {"values": _vector(body)}}
        case "POST", [_, "batchEmbedContents"]:
            return {"embeddings": [{"values": _vector(r)} for r in as_list(body.get("requests"))]}
        case "POST", [_, "moderations"]:
            return {"id": "modr-0", "model": model, "results": [_unflagged()] * _inputs(body)}
        case "POST", [_, "conversations"]:
            store.add(name := f"conv_{len(store.items or ())}", as_list(body.get("items")))
            return {"id": name, "object": "conversation", "created_at": 0, "metadata": {}}
    if not (found := _ITEMS.search(path)):
        return None
    store.add(found[1], items := as_list(body.get("items")))
    if http.method == "GET":
        items = store.dialect.write_messages(store.conversation(found[1]), Style())
        items = items if "order=asc" in http.path else items[::-1]
    return {"object": "list", "data": items, "first_id": "", "last_id": "", "has_more": False}


def _inputs(body: JSONObject) -> int:
    """A list of numbers is one input, in tokens."""
    given = as_list(body.get("input"))
    return len(given) if given and not isinstance(given[0], int) else 1


def _vector(asked: JSON) -> list[float]:
    fields = as_object(asked)
    size = only(int, fields.get("dimensions", fields.get("outputDimensionality"))) or _DIMENSIONS
    return [1.0] + [0.0] * (min(size, _MOST_DIMENSIONS) - 1)


def _embedding(body: JSONObject, index: int) -> JSONObject:
    vector: JSON = _vector(body)
    if body.get("encoding_format") == "base64":
        vector = b64encode(struct.pack(f"<{len(vector)}f", *vector)).decode()
    return {"object": "embedding", "index": index, "embedding": vector}


def _unflagged() -> JSONObject:
    names = _CATEGORIES.split()
    return {
        "flagged": False,
        "categories": dict.fromkeys(names, False),
        "category_scores": dict.fromkeys(names, 0.0),
        "category_applied_input_types": {name: ["text"] for name in names},
    }
