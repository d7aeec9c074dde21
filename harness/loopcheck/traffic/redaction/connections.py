"""The credentials with which a request has the provider connect to another server.

MCP tools and Azure's data sources carry them under names that mean nothing elsewhere.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from loopcheck.data.jsontext import JSON, object_or_none
from loopcheck.data.secrets.names import is_secret_name
from loopcheck.data.secrets.values import is_placeholder, is_random
from loopcheck.traffic.redaction.credentials import in_headers, in_url

_MENTION = re.compile(rb'"(?:server_url|headers|mcp_?[sS]ervers|data_?[sS]ources|auth_?[cC]onfig)"')
_SETTINGS = ("tools", "mcp_servers", "mcpServers", "data_sources", "dataSources")
# A tool's own schema, in which `headers` or `key` is only a property.
_SCHEMAS = ("function", "input_schema", "functionDeclarations", "function_declarations")
_PLAIN_HEADERS = ("accept", "content-type", "user-agent", "mcp-protocol-version")
_URL_PART = re.compile(r"[^/?&=#]+")


class Connections(NamedTuple):
    members: set[tuple[str, str]]  # names, each with a value that is to go where it has that name
    secrets: list[str]


def connections(request_body: bytes) -> Connections:
    found = Connections(set(), [])
    request = object_or_none(request_body) if _MENTION.search(request_body) else None
    for parent, name, value in _strings([(request or {}).get(each) for each in _SETTINGS]):
        if name in ("server_url", "url"):
            path = value.partition("://")[2].partition("/")[2]
            found.secrets.extend([*in_url(value), *filter(is_random, _URL_PART.findall(path))])
        elif is_placeholder(value) or name.lower() in _PLAIN_HEADERS:
            continue
        elif parent == "headers" or is_secret_name(name) or name.lower().startswith("connection"):
            found.members.add((name, value))
            found.secrets.extend([*in_headers({name: value}), *filter(is_random, [value])])
    return found


def _strings(settings: JSON) -> Iterator[tuple[str, str, str]]:
    """Each string, after the name of its object and its own."""
    waiting: list[tuple[str, str, JSON]] = [("", "", settings)]
    while waiting:
        parent, name, value = waiting.pop()
        if isinstance(value, str):
            yield parent, name, value
        elif isinstance(value, list):
            waiting += ((parent, name, item) for item in value)
        elif isinstance(value, dict) and name not in _SCHEMAS and value.get("type") != "function":
            waiting += ((name, key, item) for key, item in value.items())
