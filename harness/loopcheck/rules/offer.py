"""Each request tells the model what the loop was given: its tools, and the system prompt."""

from collections.abc import Iterable, Iterator
from keyword import iskeyword

from msgspec.structs import replace

from loopcheck.data import jsontext
from loopcheck.data.arguments import properties_of
from loopcheck.data.conversation import Request, ToolSpec
from loopcheck.data.display import clip, printable, show
from loopcheck.data.findings import Finding
from loopcheck.data.jsontext import JSONObject
from loopcheck.rules.played import Account, Round
from loopcheck.rules.schemas import descriptions_in, difference
from loopcheck.rules.text import words

_LONGEST_DESCRIPTION = 900  # some servers take only 1,024 characters, so loops cut it there


def check_offer(account: Account) -> Iterator[Finding]:
    """A loop builds every request in one way, so each rule is reported for the first only."""
    reported: set[str] = set()
    for finding in offer_findings(account):
        if finding.rule not in reported:
            reported.add(finding.rule)
            yield finding


def check_forced(account: Account) -> Iterator[Finding]:
    """An agent that answers through a tool of its own may force every call."""
    requests = [turn.last.request for turn in account.turns]
    if len(requests) < 2 or account.cassette.expect.derived:
        return
    if (last := account.turns[-1]).last.meant.calls:
        return
    own_tools = set().union(*map(usable_tools, requests)) - account.setup.specs.keys()
    modes = {request.tool_choice and request.tool_choice.mode for request in requests}
    if modes <= {"required", "named"} and not own_tools:
        message = "every request forces a call, so a real model could never have answered"
        expected = "a free `tool_choice`, at least once a tool has run"
        yield Finding("offer.call-forced", "error", message, expected, None, last.position)


def offer_findings(account: Account) -> Iterator[Finding]:
    """For each request, and each tool."""
    judged: dict[str, ToolSpec] = {}
    for number, turn in enumerate(account.turns, 1):
        request = turn.last.request
        findings = [*_missing_tools(account, turn, number), *_system(account, request, number)]
        usable = usable_tools(request) & account.setup.specs.keys()
        for tool in request.tools:
            if tool.name in usable and judged.get(tool.name) != tool:
                judged[tool.name] = tool
                findings += [*_description(account, tool), *_schema(account, tool)]
        yield from (replace(finding, exchange=turn.position) for finding in findings)


def usable_tools(request: Request) -> set[str]:
    if request.tool_choice and request.tool_choice.mode == "none":
        return set()
    return {tool.name for tool in request.tools}


def _missing_tools(account: Account, turn: Round, number: int) -> Iterator[Finding]:
    usable = usable_tools(turn.last.request)
    missing = [name for name in account.setup.specs if name not in usable]
    if not missing or _may_withdraw(account, number):
        return
    if recorded := _recorded_request(account, turn):
        missing = [name for name in missing if name in usable_tools(recorded)]
    for name in missing:
        message = f"request {number} does not offer {_names([name])}, so no model would call it"
        actual = _names(sorted(usable)) or "no tools"
        yield Finding("offer.tool-missing", "error", message, "all of `task.tools`", actual)


def _may_withdraw(account: Account, number: int) -> bool:
    """Under a policy, which has its own rule; to force an answer; or from a model that is stuck."""
    policy = account.cassette.policy
    if number == 1:
        return policy.budget == 0
    if policy.budget is not None or policy.one_shot or number >= account.setup.max_turns:
        return True
    earlier = account.turns[: number - 1]
    calls = [account.key(c.name, c.arguments) for turn in earlier for c in turn.last.meant.calls]
    return account.cassette.tier != "spec" and (
        len(set(calls)) < len(calls) or any(turn.unrun for turn in earlier)
    )


def _recorded_request(account: Account, turn: Round) -> Request | None:
    """A recording's tools are those of all its requests, and each may have offered only some."""
    recorded = account.setup.attempt(turn.last.turn).request
    if recorded and (body := jsontext.object_or_none(recorded.body or "")):
        return account.setup.dialect.read_request(body, recorded.url)
    return None


def _description(account: Account, tool: ToolSpec) -> Iterator[Finding]:
    given, transcript = account.setup.specs[tool.name], account.transcript
    if transcript.conduct.fixed_tools:  # the application words its own
        declared = account.setup.tools[tool.name].description
        wanted = [declared] if declared and not tool.description.strip() else []
    elif (
        transcript.conduct.read_signatures
    ):  # a framework takes a docstring apart after its first line
        wanted = given.description.strip().splitlines()[:1]
    else:
        wanted = [given.description, *descriptions_in(given.parameters)]
    said = words("".join([tool.description, *descriptions_in(tool.parameters, unused=True)]))
    for text in wanted:
        if words(text[:_LONGEST_DESCRIPTION]) not in said:
            message = f"{printable(tool.name)} is offered without a description that it has"
            yield Finding("offer.description-lost", "error", message, show(text), "none")
            return


def _schema(account: Account, tool: ToolSpec) -> Iterator[Finding]:
    given, transcript = account.setup.specs[tool.name], account.transcript
    coarse = transcript.conduct.fixed_tools or transcript.conduct.read_signatures
    wanted = _as_signature(given) if coarse else given.parameters
    if change := difference(wanted, tool.parameters, outer_only=coarse):
        message = printable(f"in the schema that is offered for {tool.name}, {change}")
        yield Finding("offer.schema-changed", "error", message, show(wanted), show(tool.parameters))


def _as_signature(tool: ToolSpec) -> JSONObject:
    """What a function's signature says of a schema: names, outer types and defaults."""
    properties = {
        name: {key: schema[key] for key in ("type", "default") if key in schema}
        for name, schema in properties_of(tool).items()
        if name.isidentifier() and not iskeyword(name)  # no real function could have the others
    }
    return {"properties": properties, "required": tool.parameters.get("required", [])}


def _system(account: Account, request: Request, number: int) -> Iterator[Finding]:
    if not (system := words(account.cassette.system or "")):
        return
    own = [request.system or "", *(m.text for m in request.messages if m.role == "system")]
    # Some chat templates have no system role, so a loop may put the text in a user's message.
    folded = [message.text for message in request.messages if message.role == "user"]
    if system in words("".join([*own, *folded])):
        return
    # An application has its own, which may have changed since it was recorded.
    if any(own) and (account.transcript.conduct.fixed_tools or account.cassette.expect.derived):
        return
    message = f"request {number} lacks the system prompt"
    actual = show("\n".join(filter(None, own))) if any(own) else "none"
    yield Finding("offer.system-lost", "error", message, show(account.cassette.system), actual)


def _names(names: Iterable[str]) -> str:
    return printable(clip(", ".join(names)))
