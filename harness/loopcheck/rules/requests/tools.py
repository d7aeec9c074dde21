"""The server takes the tools that a request offers, and its options on their use."""

import re
from collections.abc import Iterator
from functools import lru_cache

from loopcheck.data import jsontext
from loopcheck.data.findings import check, rule
from loopcheck.data.text import clip, printable, show
from loopcheck.rules.requests.sent import SentRequest, Violation
from loopcheck.wire.shapes import too_deep

_MOST_TOOLS = 128
_NEVER_FORCED = re.compile(r"claude-fable-5[-.]1\b")


@rule(
    "replay.tool-options",
    "the server refuses these `tools` or this `tool_choice`",
    why="The request is rejected, often the very one that withdraws the tools to get an answer.",
    fix="With no tools, leave out `tools` and its options, or keep them and set `tool_choice` to "
    "`none`. Offer at most 128 valid schemas, and force no call while the model is thinking.",
    demands="""empty-tools options-need-tools at-most-128-tools calls-need-tools schemas-valid
        no-forced-call-with-thinking no-forced-call-on-model""",
)
def check_offer(sent: SentRequest) -> Iterator[Violation]:
    request = sent.request
    # Tools that are not functions stay in `extra`.
    if not request.tools and not request.extra.get("tools"):
        problem = "it is set, but there are no tools"
        if request.tool_choice is not None:
            yield Violation("options-need-tools", "tool_choice", problem)
        if request.parallel_calls is not None:
            yield Violation("options-need-tools", "parallel_tool_calls", problem)
        if request.calls or request.results:
            problem = "there are none, but the history has calls"
            yield Violation("calls-need-tools", "tools", problem)
    if len(request.tools) > _MOST_TOOLS:
        expected, actual = f"at most {_MOST_TOOLS}", str(len(request.tools))
        yield Violation("at-most-128-tools", "tools", "there are too many", expected, actual)


@check
def check_forced_call(sent: SentRequest) -> Iterator[Violation]:
    request = sent.request
    if request.tool_choice is None or request.tool_choice.mode not in ("required", "named"):
        return
    if request.thinking and sent.thinking_mode != "adaptive":
        problem = "a call is forced while thinking is on"
        yield Violation("no-forced-call-with-thinking", "tool_choice", problem)
    if _NEVER_FORCED.search(request.model):
        problem = f"the model {show(request.model, 80)} takes no forced call"
        yield Violation("no-forced-call-on-model", "tool_choice", problem)


@check
def check_schemas(sent: SentRequest) -> Iterator[Violation]:
    for tool in sent.request.tools if "schemas-valid" in sent.profile.demands else ():
        if not too_deep(tool.parameters) and (flaw := _flaw(jsontext.encode(tool.parameters))):
            problem = f"the parameters of {show(tool.name, 80)} are not a valid schema"
            yield Violation(
                "schemas-valid", "tools", problem, "JSON Schema Draft 7", flaw, tool.name
            )


@lru_cache(maxsize=256)  # a loop sends the same schemas with every request
def _flaw(schema: bytes) -> str | None:
    from jsonschema import Draft7Validator, SchemaError  # slow to import, and few profiles need it

    try:
        Draft7Validator.check_schema(jsontext.loads(schema))
    except SchemaError as error:
        return printable(clip(f"{error.message} (at {error.json_path})", 200))
    except (RecursionError, OverflowError):  # too deep for the checker, or a huge pattern
        return None
    return None
