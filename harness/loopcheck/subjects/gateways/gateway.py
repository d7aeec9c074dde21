"""Says how to reach a gateway that is running, or which recipe starts one."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from typing import NamedTuple

from loopcheck.data.errors import LoopcheckError, unknown
from loopcheck.data.headers import VARIABLE, read_header, value_of
from loopcheck.data.names import DIALECTS, DialectName
from loopcheck.data.secrets.hiding import hide, keep_hidden
from loopcheck.data.secrets.names import header_secrets
from loopcheck.data.text import show
from loopcheck.wire.network import is_http_url

CASE, UPSTREAM = "{case}", "{upstream}"
_PLACEHOLDER = re.compile(r"\{(\w+)\}")


class Route(NamedTuple):
    """What a client sends to reach the provider of one dialect. Both may hold placeholders."""

    model: str
    headers: dict[str, str]


@dataclass(frozen=True)
class Gateway:
    """Either `url`, `upstream_port` and `routes`, or a `recipe`."""

    url: str = ""  # as the client dialect's SDK takes it
    upstream_port: int = 0  # where the gateway expects its provider
    routes: Sequence[str] = ()  # each is `DIALECT=MODEL`
    client: DialectName = "openai-chat"
    headers: Sequence[str] = ()  # each is `Name: value`
    recipe: str | PathLike[str] = ""  # a shipped one's name, or a file

    def __post_init__(self) -> None:
        for name in "routes", "headers":  # so that it can be hashed, and one may stand for a list
            given = getattr(self, name)
            object.__setattr__(self, name, (given,) if isinstance(given, str) else tuple(given))
        # A report repeats the command line, and a gateway may quote a key in an error.
        for name, value in map(read_header, self.headers):
            variables = (os.environ.get(a or b, "").strip() for a, b in VARIABLE.findall(value))
            keep_hidden([*variables, *header_secrets({name: VARIABLE.sub("", value)})])
        if self.client not in DIALECTS:
            raise LoopcheckError(unknown("dialect", self.client, DIALECTS))
        address = {"url": self.url, "upstream-port": self.upstream_port, "route": self.routes}
        if self.recipe:
            if extra := next(filter(address.get, address), None):
                raise LoopcheckError(f"give `recipe` or `{extra}`, not both")
        elif lacking := [name for name in address if not address[name]]:
            raise LoopcheckError(f"a gateway needs `{'` and `'.join(lacking)}`, or a `recipe`")
        elif not is_http_url(self.url) or re.search(r"[\s#?]", self.url):
            example = "http://127.0.0.1:4000/v1"
            raise LoopcheckError(f"{show(hide(self.url))} is not a base URL such as {example}")
        elif not (type(self.upstream_port) is int and 0 < self.upstream_port < 1 << 16):
            raise LoopcheckError("the upstream port is a number from 1 to 65535")


def routes_in(lines: Sequence[str], headers: Sequence[str]) -> dict[DialectName, Route]:
    routes: dict[DialectName, Route] = {}
    for line in lines:
        dialect, is_pair, model = map(str.strip, line.partition("="))
        if not (is_pair and model):
            raise LoopcheckError(f"write a route as 'openai-chat=gpt-4o-{CASE}', not {show(line)}")
        if dialect not in DIALECTS:
            raise LoopcheckError(unknown("dialect", dialect, DIALECTS))
        if dialect in routes:
            raise LoopcheckError(f"there are two routes for {dialect}; give each its own run")
        routes[dialect] = route_to(model, headers)
    return routes


def route_to(model: str, headers: Sequence[str]) -> Route:
    values = {name: VARIABLE.sub(value_of, value) for name, value in map(read_header, headers)}
    named = _PLACEHOLDER.findall("\n".join([model, *values.values()]))
    if strange := [name for name in named if f"{{{name}}}" not in (CASE, UPSTREAM)]:
        raise LoopcheckError(unknown("placeholder", strange[0], ("case", "upstream")))
    if not named:
        advice = f"put {CASE} in the model's name, or {UPSTREAM} in a header"
        raise LoopcheckError(f"nothing in the route to {show(model)} names the case; {advice}")
    return Route(model, values)
