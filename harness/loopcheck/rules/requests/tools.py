"""The tools that a request offers, and its options on their use."""

import re
from collections.abc import Iterator
from functools import lru_cache

from loopcheck.data import jsontext
from loopcheck.data.display import clip, printable, show
from loopcheck.rules.requests.breach import Breach, Replay, judges
from loopcheck.wire.shapes import too_deep

_MOST_TOOLS = 128
_NEVER_FORCED = re.compile(r"claude-fable-5[-.]1\b")


@judges("options-need-tools", "calls-need-tools", "at-most-128-tools")
def check_offer(replay: Replay) -> Iterator[Breach]:
    request = replay.request
    # Tools that are not functions stay in `extra`.
    if not request.tools and not request.extra.get("tools"):
        problem = "it is set, but there are no tools"
        if request.tool_choice is not None:
            yield Breach("options-need-tools", "tool_choice", problem)
        if request.parallel_calls is not None:
            yield Breach("options-need-tools", "parallel_tool_calls", problem)
        if replay.calls or replay.results:
            yield Breach("calls-need-tools", "tools", "there are none, but the history has calls")
    if len(request.tools) > _MOST_TOOLS:
        expected, actual = f"at most {_MOST_TOOLS}", str(len(request.tools))
        yield Breach("at-most-128-tools", "tools", "there are too many", expected, actual)


@judges("no-forced-call-with-thinking", "no-forced-call-on-model")
def check_forced_call(replay: Replay) -> Iterator[Breach]:
    request = replay.request
    if request.tool_choice is None or request.tool_choice.mode not in ("required", "named"):
        return
    if request.thinking and replay.thinking_mode != "adaptive":
        problem = "a call is forced while thinking is on"
        yield Breach("no-forced-call-with-thinking", "tool_choice", problem)
    if _NEVER_FORCED.search(request.model):
        problem = f"the model {show(request.model, 80)} takes no forced call"
        yield Breach("no-forced-call-on-model", "tool_choice", problem)


@judges("schemas-valid")
def check_schemas(replay: Replay) -> Iterator[Breach]:
    for tool in replay.request.tools:
        if not too_deep(tool.parameters) and (fault := _fault(jsontext.encode(tool.parameters))):
            problem = f"the parameters of {show(tool.name, 80)} are not a valid schema"
            yield Breach("schemas-valid", "tools", problem, "JSON Schema Draft 7", fault, tool.name)


@lru_cache(maxsize=256)  # a loop sends the same schemas with every request
def _fault(schema: bytes) -> str | None:
    from jsonschema import Draft7Validator, SchemaError  # slow to import, and few profiles need it

    try:
        Draft7Validator.check_schema(jsontext.loads(schema))
    except SchemaError as error:
        return printable(clip(f"{error.message} (at {error.json_path})", 200))
    except (RecursionError, OverflowError):  # too deep for the checker, or a huge pattern
        return None
    return None
