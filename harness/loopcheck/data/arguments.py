"""When two sets of arguments are the same call."""

from loopcheck.data.conversation import ToolSpec
from loopcheck.data.jsontext import JSON, JSONObject, canonical, same


def call_key(tool: ToolSpec | None, arguments: JSON) -> str:
    """Equal for equal arguments, leaving aside the defaults that a typed tool fills in."""
    if tool is None or not isinstance(arguments, dict):
        return canonical(arguments)
    defaults = defaults_of(tool)
    return canonical(
        {k: v for k, v in arguments.items() if k not in defaults or not same(v, defaults[k])}
    )


def properties_of(tool: ToolSpec) -> dict[str, JSONObject]:
    properties = tool.parameters.get("properties")
    if not isinstance(properties, dict):
        return {}
    return {name: schema if isinstance(schema, dict) else {} for name, schema in properties.items()}


def defaults_of(tool: ToolSpec) -> JSONObject:
    """What each optional parameter is when it is left out."""
    required = tool.parameters.get("required")
    return {
        name: schema.get("default")
        for name, schema in properties_of(tool).items()
        if not isinstance(required, list) or name not in required
    }
