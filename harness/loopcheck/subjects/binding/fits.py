"""How the calls to one tool of a case become calls to one fixed tool."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from loopcheck.cassette.setup import spec_of
from loopcheck.data.conversation import ToolSpec
from loopcheck.data.jsontext import JSON, JSONObject, canonical, dumps
from loopcheck.subjects.binding.parameters import Parameter, is_valid, parameters_of
from loopcheck.subjects.binding.roles import Role, is_json, keywords_in, look_alike, unbound

# What each departure from the case costs. The cheapest fit wins.
_OTHER_NAME, _FILLED, _OTHER_NEED, _AS_TEXT = 0.1, 0.2, 0.5, 1.0
_NO_DEFAULTS, _REPLACED, _DROPPED, _TELLING_LOST = 3.0, 5.0, 6.0, 40.0


class Home(NamedTuple):
    """The parameter that takes the values of one key."""

    name: str
    as_text: bool = False
    replaced: dict[str, JSON] | None = None  # by the `canonical` form of the case's own
    suffix: str = ""  # which tells these calls from those of another tool of the case

    def value(self, given: JSON) -> JSON:
        if self.replaced:
            return self.replaced.get(canonical(given), next(iter(self.replaced.values())))
        value = dumps(given) if self.as_text and not isinstance(given, str) else given
        return value + self.suffix if isinstance(value, str) else value


@dataclass(frozen=True)
class Fit:
    name: str
    homes: dict[str, Home | None] = field(default_factory=dict)  # None drops the key
    filled: JSONObject = field(default_factory=dict)
    joined: tuple[str, ...] = ()  # keys whose texts go into the home of the first
    cost: float = 0

    def arguments(self, given: JSONObject) -> JSONObject:
        if self.joined and self.joined[0] in given:
            given = given | {self.joined[0]: " ".join(given.get(k, "") for k in self.joined)}
        homes = ((self.homes.get(key, Home(key)), value) for key, value in given.items())
        return self.filled | {home.name: home.value(value) for home, value in homes if home}


def is_itself(role: Role, tool: ToolSpec) -> bool:
    return tool.name == role.tool.name and _accepts(tool, role.calls)


def fit_to(role: Role, tool: ToolSpec, fixed: Sequence[ToolSpec], sharers: int = 0) -> Fit:
    """`sharers` other tools of the case are bound to `tool`. Raises `NotApplicableError`."""
    if is_itself(role, tool):
        return Fit(tool.name)
    _check_names_and_schema(role, tool, fixed)
    free = list(parameters_of(tool))
    homes: dict[str, Home | None] = {}
    cost = _OTHER_NAME
    for key in sorted(role.values, key=lambda key: _rank(role, key)):
        offers = [offer for each in free if (offer := _offer(role, key, each, sharers))]
        dropped = _TELLING_LOST if key in role.telling else _DROPPED
        price, homes[key] = min(offers, key=lambda offer: offer[0], default=(dropped, None))
        cost += price
        free = [each for each in free if not (home := homes[key]) or each.name != home.name]
    if role.telling and not any(homes[key] for key in role.telling):
        raise unbound("no tool takes the values that it is about")
    if role.calls and homes and not any(homes.values()):
        raise unbound("no tool takes the values that it sends")
    lacking = [each for each in free if not each.is_optional]
    if role.needs_no_arguments and lacking:
        raise unbound("it is about a call without arguments, and every tool requires some")
    if not all(each.samples for each in lacking):
        raise unbound(f"no value is known for a parameter of {tool.name}; give it `examples`")
    filled = {each.name: each.samples[sharers % len(each.samples)] for each in lacking}
    # A loop that makes `{}` of broken arguments does harm only where the tool can run on that.
    if homes and not spec_of(role.tool).root.get("required") and tool.root.get("required"):
        cost += _NO_DEFAULTS
    fit = Fit(tool.name, homes, filled, _joined(role, homes), cost + _FILLED * len(filled))
    bound = [fit.arguments(call) for call in role.calls]
    if not _accepts(tool, bound) or len(set(map(canonical, bound))) < len(bound):
        raise unbound("no tool takes the values that it sends")
    return fit


def marked(role: Role, fit: Fit, tool: ToolSpec, number: int) -> Fit | None:
    """`fit` with `number` at the end of one text."""
    for key, home in fit.homes.items():
        if home and not home.replaced and not is_json(dumps(role.values[key][0])[1:-1]):
            homes = fit.homes | {key: home._replace(as_text=True, suffix=f" {number}")}
            new = Fit(fit.name, homes, fit.filled, fit.joined, fit.cost + _AS_TEXT)
            if _accepts(tool, [new.arguments(call) for call in role.calls]):
                return new
    return None


def _check_names_and_schema(role: Role, tool: ToolSpec, fixed: Sequence[ToolSpec]) -> None:
    if role.has_telling_name:
        raise unbound("it is about an unusual name")
    if role.has_look_alike and not any(look_alike(tool.name, each.name) for each in fixed):
        raise unbound("it is about a tool's name that holds another's")
    if lacking := role.keywords - set(keywords_in(tool.parameters)):
        raise unbound(f"it is about a schema with {', '.join(sorted(lacking))}")
    if not all(is_valid(spec_of(role.tool).parameters, call) for call in role.calls):
        raise unbound("it is about arguments that break their schema")


def _rank(role: Role, key: str) -> tuple[bool, bool, bool, bool, int]:
    """The keys that matter most choose first."""
    values = role.values[key]
    is_text = isinstance(values[0], str)
    return key not in role.telling, len(values) < 2, not is_text, values != [""], -len(str(values))


def _offer(role: Role, key: str, to: Parameter, sharers: int) -> tuple[float, Home] | None:
    values, is_optional = role.values[key], key in spec_of(role.tool).defaults
    if role.is_left_out(key) and not to.is_optional:
        return None
    cost = _OTHER_NAME * (to.name != key) + _OTHER_NEED * (to.is_optional != is_optional)
    if all(map(to.holds, values)):
        return cost, Home(to.name)
    if key in role.telling and not role.is_left_out(key):
        return None
    if all(map(to.holds, map(Home("", as_text=True).value, values))):
        return cost + _AS_TEXT, Home(to.name, as_text=True)
    if len(to.samples) < len(values):
        return None
    start = sharers * len(values) % len(to.samples)
    samples = to.samples[start:] + to.samples[:start]
    replaced = dict(zip(map(canonical, values), samples, strict=False))
    return cost + _REPLACED, Home(to.name, replaced=replaced)


def _joined(role: Role, homes: dict[str, Home | None]) -> tuple[str, ...]:
    """Telling texts that have no parameter share one, unless their spelling is part of the case."""
    if any(a.means or any(c.raw is not None for c in a.calls) for a in role.case.attempts):
        return ()
    texts = [
        key
        for key in homes
        if key in role.telling
        and all(isinstance(v, str) and v and not is_json(v) for v in role.values[key])
    ]
    housed, left = [key for key in texts if homes[key]], [key for key in texts if not homes[key]]
    return (housed[-1], *left) if housed and left else ()


def _accepts(tool: ToolSpec, calls: Sequence[JSONObject]) -> bool:
    known = tool.properties.keys()
    return all(call.keys() <= known and is_valid(tool.parameters, call) for call in calls)
