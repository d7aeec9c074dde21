"""Searches generated requests for a new finding, and shrinks it while the budget lasts."""

import json
import re
from collections.abc import Set
from contextlib import suppress
from dataclasses import dataclass, replace

import hypothesis
from hypothesis import strategies as st

from loopcheck.cassette.setup import spec_of
from loopcheck.data.conversation import Call, Message, Request, Result, ToolChoice, ToolSpec
from loopcheck.data.jsontext import JSONObject
from loopcheck.profiles import Profile
from loopcheck.runner.probe.client import ProbeClient, StoppedError
from loopcheck.runner.probe.prompts import message, record
from loopcheck.runner.probe.tries import ScenarioTry
from loopcheck.strategies import strings, texts, tool_sets
from loopcheck.strategies.values import fitting

# Hypothesis shrinks towards the start of each list.
_NAMES = ("a", "city", "type", "name", "arguments", "two words", "é")
_LEAVES: tuple[JSONObject, ...] = (
    *({"type": name} for name in ("string", "integer", "number", "boolean")),
    {"type": "string", "enum": ["on", "off", 'a "b"']},
    {"type": "object"},
    {},
)
_CHOICES = (None, ToolChoice("auto"), ToolChoice("required"), ToolChoice("none"))
_LIMITS = (None, None, None, 16, 32)
_SHRINK_REQUESTS = 40


def _records(fields: st.SearchStrategy[JSONObject]) -> st.SearchStrategy[JSONObject]:
    properties = st.dictionaries(st.sampled_from(_NAMES), fields, max_size=3)
    return properties.map(lambda each: record(**each))


_schemas = st.recursive(
    st.sampled_from(_LEAVES),
    lambda inner: inner.map(lambda items: {"type": "array", "items": items}) | _records(inner),
    max_leaves=4,
)
_made_up = st.builds(ToolSpec, st.just("submit"), strings(), _records(_schemas))
_known = tool_sets().map(lambda tools: tuple(map(spec_of, tools)))
_offers = _made_up.map(lambda tool: (tool,)) | _known


@st.composite
def _requests(draw: st.DrawFn, profile: Profile) -> Request:
    """A request that asks for a call with given arguments, perhaps after earlier calls."""
    tools = draw(_offers)

    def call(number: int) -> Call:
        tool = tools[draw(st.integers(0, len(tools) - 1))]
        return Call(f"call{number:05}", tool.name, draw(fitting(tool.parameters)))

    messages: list[Message] = []
    most = profile.max_calls_per_message or 2
    if earlier := [call(number) for number in range(draw(st.integers(0, most)))]:
        results = tuple(Result(c.id, c.name, draw(strings())) for c in earlier)
        messages += _asking_for(earlier), Message("assistant", tuple(earlier))
        messages += Message("tool", results), message(_harmless(draw(texts())), "assistant")
    wanted = [call(0) for _ in range(draw(st.integers(1, 2)))]
    return Request(
        "",
        (*messages, _asking_for(wanted)),
        system=draw(st.none() | texts().map(_harmless)),
        tools=tools,
        tool_choice=draw(st.sampled_from((*_CHOICES, ToolChoice("named", tools[-1].name)))),
        parallel_calls=draw(st.sampled_from((None, True, False))),
        max_tokens=draw(st.sampled_from(_LIMITS)),
        stream=not draw(st.booleans()),
    )


def _asking_for(calls: list[Call]) -> Message:
    steps = (f"{c.name} with {json.dumps(c.arguments, ensure_ascii=False)}" for c in calls)
    return message(_harmless(f"Call {', and also '.join(steps)}. Use a tool."))


def _harmless(text: str) -> str:
    """A model may quote its prompt, and markup in a quotation would look like a leak."""
    return re.sub(r"</?tool_call>|\[TOOL_CALLS\]", "tag", text)


class _FoundError(Exception):
    """Tells Hypothesis that this request breaks the rule."""


class _EndOfSearch(BaseException):
    """Not an `Exception`, which Hypothesis would take for a failure to shrink."""


@dataclass
class RequestSearch:
    client: ProbeClient
    known: Set[str]  # rules that are passed over
    last_request: int  # the budget's count at which shrinking ends
    rule: str | None = None  # the one that was found
    smallest: ScenarioTry | None = None  # of the tries that break it
    tried: int = 0
    unclear: int = 0  # requests that were turned down, or broke a known rule
    stopped: str = ""

    def run(self, examples: int, seed: int) -> None:
        # Each request is sent once, which also hides the provider's randomness from Hypothesis.
        breaks_rule: dict[str, bool] = {}

        @hypothesis.seed(seed)
        @hypothesis.settings(
            max_examples=examples,
            database=None,
            deadline=None,
            derandomize=False,
            phases=(hypothesis.Phase.generate, hypothesis.Phase.shrink),
            report_multiple_bugs=False,
            suppress_health_check=list(hypothesis.HealthCheck),
            verbosity=hypothesis.Verbosity.quiet,
        )
        @hypothesis.given(_requests(self.client.target.profile))
        def search(request: Request) -> None:
            if not self.client.target.expresses(request):
                request = replace(request, parallel_calls=None)
            if (key := repr(request)) not in breaks_rule:
                breaks_rule[key] = self._try(request)
            if breaks_rule[key]:
                raise _FoundError

        with suppress(_FoundError, _EndOfSearch):
            search()

    def _try(self, request: Request) -> bool:
        budget, trial = self.client.budget, ScenarioTry(self.client)
        if self.rule and budget.requests >= self.last_request:
            raise _EndOfSearch
        try:
            # Servers take different parts of JSON Schema, and may say so.
            exchange = trial.ask(request, refusal=None)
        except StoppedError as stop:
            self.stopped = str(stop)
            raise _EndOfSearch from None
        self.tried += 1
        self.unclear += bool(trial.errors or exchange.failed)
        if self.rule is None and (new := trial.rules - self.known):
            self.rule = min(new & trial.errors or new)
            self.last_request = min(self.last_request, budget.requests + _SHRINK_REQUESTS)
        if self.rule in trial.rules:
            tries = trial, self.smallest or trial
            self.smallest = min(tries, key=lambda each: len(each.exchanges[0].request_body or b""))
        return self.rule in trial.rules
