"""What reaches the provider says what the client said, and its vendor would take it."""

from collections.abc import Iterator

from msgspec.structs import replace

from loopcheck.data.conversation import Request, TextPart, ToolChoice, ToolSpec
from loopcheck.data.findings import Finding, broken, rule
from loopcheck.data.jsontext import same
from loopcheck.data.text import clip, count, printable, show
from loopcheck.profiles import vendors_profile
from loopcheck.rules.gateway.passage import Found, Passage, severity
from loopcheck.rules.matching import holds, pairs_in
from loopcheck.rules.offer import usable_tools
from loopcheck.rules.played import call_text
from loopcheck.rules.requests import check_request
from loopcheck.rules.schemas import descriptions_in, difference, limits_in

_AUTO = ToolChoice("auto")
_ROUNDED = "a call has lost digits past 2^53, which the gateway's language may be unable to hold"
_TEXTS = {"system": "the system prompt", "user": "the user's text", "assistant": "the model's text"}


@rule(
    "gateway.tool-lost",
    "a tool, or a description of one, did not reach the provider",
    why="The model cannot call the tool, or has to guess when and how to use it.",
    fix="Pass on every tool with its description, and those of its parameters.",
    since=3,
)
@rule(
    "gateway.schema-changed",
    "a tool's schema reached the provider with another meaning",
    why="The model writes arguments that the tool refuses. Types, choices, what is required, "
    "bounds and `additionalProperties` are compared. A bound or a closed object that Gemini's "
    "`parameters` lacks only warns.",
    fix="Pass the schema on whole. For Gemini, send it as `parametersJsonSchema`.",
    since=3,
)
def check_tools(passage: Passage) -> Found:
    arrived = {tool.name: tool for tool in passage.arrived.tools}
    # Leaving the tools out is one way to say that none may be called.
    may_lack = passage.asked.tool_choice not in (None, _AUTO, ToolChoice("required"))
    for tool in passage.asked.tools:
        if found := arrived.get(tool.name):
            yield from _tool_changes(passage, tool, found)
        elif not may_lack:
            names = printable(clip(", ".join(arrived))) or "no tools"
            yield broken("gateway.tool-lost", "", printable(clip(tool.name)), names)


def _tool_changes(passage: Passage, asked: ToolSpec, arrived: ToolSpec) -> Found:
    name = printable(clip(asked.name))
    said = "\n".join([arrived.description, *descriptions_in(arrived.parameters, unused=True)])
    for text in (asked.description, *descriptions_in(asked.parameters)):
        if text.strip() not in said:
            yield broken("gateway.tool-lost", f"{name} has lost a description", show(text), "none")
            break
    is_subset = passage.setup.dialect.has_schema_subset and passage.translates
    is_subset &= b"parametersJsonSchema" not in (passage.provider.request_body or b"")
    schemas = show(asked.parameters), show(arrived.parameters)
    if change := difference(asked.parameters, arrived.parameters, subset=is_subset):
        message = printable(f"in the schema of {name}, {change}")
        yield broken("gateway.schema-changed", message, *schemas, detail=printable(change))
    elif lost := sorted(set(limits_in(asked.parameters)) - set(limits_in(arrived.parameters))):
        detail = printable(clip(lost[0]))
        message = f"the schema of {name} has lost {detail}"
        finding = broken("gateway.schema-changed", message, *schemas, detail=detail)
        yield replace(finding, severity="warning") if is_subset else finding


@rule(
    "gateway.option-lost",
    "an option of the request did not reach the provider as it was",
    why="A loop that forces a call, forbids one, or takes one at a time gets a reply that it "
    "cannot handle. Refusing the option with a 400 is sound.",
    fix="Translate `tool_choice`, the switch for parallel calls and the token limit, or refuse a "
    "request that has one which you cannot.",
    since=3,
)
def check_options(passage: Passage) -> Found:
    asked, arrived = passage.asked, passage.arrived
    wanted, given = _choice(asked), _choice(arrived)
    if wanted != given and (arrived.tools or asked.tool_choice):
        yield _lost("`tool_choice`", wanted, given)
    dialect, style = passage.setup.dialect, passage.profile.style
    can_say = dialect.read_request(dialect.write_request(asked, style)).parallel_calls is not None
    is_off = [each.parallel_calls is False for each in (asked, arrived)]
    if is_off[0] != is_off[1] and (can_say or is_off[1]):
        yield _lost("the switch for parallel calls", *("off" if off else "on" for off in is_off))
    if asked.max_tokens and asked.max_tokens != arrived.max_tokens:
        yield _lost("the token limit", str(asked.max_tokens), str(arrived.max_tokens or "none"))
    if asked.thinking and not arrived.thinking:
        # Whether a model reasons is known by its name, which the case's tag has changed.
        lost = _lost("the switch for reasoning", "on", "off")
        yield replace(lost, severity="warning") if passage.translates else lost


def _lost(option: str, asked: str, arrived: str) -> Finding:
    return broken(
        "gateway.option-lost",
        f"{option} arrived as {arrived}, not as {asked}",
        asked,
        arrived,
        detail=option,
    )


def _choice(request: Request) -> str:
    """In words, and the same for two ways of saying one thing."""
    choice, usable = request.tool_choice or _AUTO, usable_tools(request)
    if not usable or choice.mode == "auto":
        return "auto" if usable else "none"
    names = [choice.name] if choice.name else sorted(usable)
    return "a call to any tool" if names[1:] else f"a call to {printable(clip(names[0]))}"


@rule(
    "gateway.history-changed",
    "the conversation that reached the provider is not the client's",
    why="The model lacks its instructions, forgets what it said and did, or answers from the wrong "
    "result. Wrapping a result in JSON is sound.",
    fix="Pass on the system prompt, all text, every call with its arguments, and each result under "
    "its own call.",
    since=3,
)
def check_history(passage: Passage) -> Found:
    for what, expected, actual in _history_changes(passage):
        how_bad = severity(what != _ROUNDED)
        yield broken("gateway.history-changed", what, expected, actual, severity=how_bad)
        if how_bad == "error":
            return


def _history_changes(passage: Passage) -> Iterator[tuple[str, str, str]]:
    asked, arrived = passage.asked, passage.arrived
    for role, what in _TEXTS.items():
        # Some chat templates have no system role.
        said = "".join(_texts(arrived, *((role, "user") if role == "system" else (role,))))
        texts = [text.strip() for text in _texts(asked, role)]
        if lost := next((text for text in texts if text not in said), None):
            yield f"{what} is missing or changed", show(lost), show(said)
        whole = "".join(_texts(asked, "system", role))
        if twice := next((t for t in texts if len(t) > 8 and said.count(t) > whole.count(t)), None):
            yield f"{what} arrived twice", show(twice), show(said)
    pairs, found = pairs_in(asked.messages), pairs_in(arrived.messages)
    if len(pairs) != len(found):
        yield "calls are missing or added", count(len(pairs), "call"), count(len(found), "call")
    for (call, result), (its_call, its_result) in zip(pairs, found, strict=False):
        is_same = call.name == its_call.name and same(call.arguments, its_call.arguments)
        if not is_same and call.arguments is not None:
            what = _ROUNDED if passage.is_only_rounded(call, its_call) else "a call is changed"
            yield what, call_text(call), call_text(its_call)
        if result and not (its_result and holds(its_result.content, result.content)):
            actual = show(its_result.content) if its_result else "no result"
            yield "a result is missing or changed", show(result.content), actual
    errors = [
        sum(result.is_error for result in each.results) for each in (passage.as_written, arrived)
    ]
    if errors[0] != errors[1] and not passage.translates:
        yield (
            "a result's error flag is changed",
            count(errors[0], "error"),
            count(errors[1], "error"),
        )


def _texts(request: Request, *roles: str) -> list[str]:
    own = [request.system] if request.system and "system" in roles else []
    parts = (part for each in request.messages if each.role in roles for part in each.parts)
    return [*own, *(part.text for part in parts if isinstance(part, TextPart))]


@rule(
    "gateway.request-invalid",
    "the provider's vendor would reject what reached it",
    why="The client's request was valid, and it gets an error that it can do nothing about. The "
    "finding names the [request rule](request-rules.md).",
    fix="Write the provider's dialect as its vendor demands, and map the ids that it refuses.",
    since=3,
)
def check_validity(passage: Passage) -> Found:
    issued = [each.provider.reply for each in passage.earlier]
    if not (findings := check_request(passage.provider.as_sent, passage.profile, issued)):
        return
    # What was wrong with the client's own request is not the gateway's doing.
    profile = (
        vendors_profile(passage.client_dialect.name) if passage.translates else passage.profile
    )
    own = check_request(passage.as_written, profile, [each.got for each in passage.earlier])
    inherited = {finding.rule for finding in own}
    inherited.add("replay.reasoning-lost")  # which has a rule of its own here
    if any(not passage.profile.accepts_id(c.id) for each in issued for c in each.calls if c.id):
        inherited.add("replay.id-format")  # no server refuses its own ids
    for finding in findings:
        if finding.rule not in inherited:
            message = f"{passage.profile.name} would reject it ({finding.rule}): {finding.message}"
            yield broken(
                "gateway.request-invalid",
                message if finding.severity == "error" else message.replace("would", "might", 1),
                finding.expected,
                finding.actual,
                severity=finding.severity,
                detail=finding.detail,
                demand=finding.rule,
            )
