"""The items that call a tool which is no function, and those that answer them.

Such an item stays whole in its part's `extra`, to go back as it came.
"""

from collections.abc import Iterable

from loopcheck.data.conversation import Call, Result
from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.wire.requests import parsed_arguments
from loopcheck.wire.shapes import joined_text, json_text, present, text_at, without

# Each kind that a client may have to run: its call's type, and its result's.
_TYPES = {
    "custom": ("custom_tool_call", "custom_tool_call_output"),
    "shell": ("shell_call", "shell_call_output"),
    "local_shell": ("local_shell_call", "local_shell_call_output"),
    "apply_patch": ("apply_patch_call", "apply_patch_call_output"),
    "computer": ("computer_call", "computer_call_output"),
    "tool_search": ("tool_search_call", "tool_search_output"),
    "video_read": ("video_read_call", "video_read_call_output"),
    "video_metadata": ("video_metadata_call", "video_metadata_call_output"),
}
_CALLS = {call: kind for kind, (call, _) in _TYPES.items()}
_RESULTS = {result: kind for kind, (_, result) in _TYPES.items()}
_SERVER_BY_DEFAULT = ("tool_search", "video_read", "video_metadata")
_ARGUMENTS = {
    "shell": "action",
    "local_shell": "action",
    "apply_patch": "operation",
    "tool_search": "arguments",
}
_OUTPUTS = ("output", "tools", "status")  # the first that a result has is its content
_ENVELOPE = ("type", "id", "call_id", "status", "execution", "caller", "created_by", "agent")


def client_call(item: JSONObject) -> Call | None:
    """The call in `item`, if it is one for the client to run. A built-in tool has no name."""
    if not (kind := _CALLS.get(text_at(item, "type"))) or _server_runs(kind, item):
        return None
    name, value = kind, item.get(_ARGUMENTS.get(kind, ""))
    if kind == "custom":
        name, value = text_at(item, "name"), {"input": text_at(item, "input")}
    elif kind not in _ARGUMENTS:
        value = present(**without(item, *_ENVELOPE))
    parsed = parsed_arguments(value)
    arguments, raw = (None, parsed) if isinstance(parsed, str) else (parsed, None)
    id, namespace = text_at(item, "call_id") or None, text_at(item, "namespace") or None
    return Call(id, name, arguments, raw=raw, extra=item, kind=kind, namespace=namespace)


def client_result(item: JSONObject) -> Result | None:
    if not (kind := _RESULTS.get(text_at(item, "type"))) or _server_runs(kind, item):
        return None
    # The SDK's type for a local shell has the call's id in `id`. Clients also send `call_id`.
    id = text_at(item, "call_id") or text_at(item, "id" if kind == "local_shell" else "call_id")
    output = next((item[key] for key in _OUTPUTS if item.get(key) is not None), "")
    text = output if isinstance(output, str) else joined_text(output) or json_text(output)
    return Result(id or None, None, text, extra=item, kind=kind)


def answered(items: Iterable[JSON]) -> set[str]:
    """The ids of the calls whose results are among `items`."""
    return {text_at(item, "call_id") for item in items if text_at(item, "type") in _RESULTS} - {""}


def hosted(items: Iterable[JSON]) -> set[str]:
    """The ids of the calls among `items` that the server runs."""
    calls = (i for i in items if isinstance(i, dict) and text_at(i, "type").endswith("_call"))
    others = (item for item in calls if item["type"] != "function_call" and not client_call(item))
    return {text_at(item, "call_id") for item in others} - {""}


def _server_runs(kind: str, item: JSONObject) -> bool:
    if kind in _SERVER_BY_DEFAULT:  # a replay may leave `execution` out, and only clients get ids
        return item.get("execution") == "server" or not (
            item.get("execution") or item.get("call_id")
        )
    # xAI reports its own searches of X as calls to a custom tool.
    is_x_search = kind == "custom" and text_at(item, "call_id").startswith("xs_call")
    return is_x_search or text_at(item.get("environment"), "type") not in ("", "local")
