"""Each replayed call has an id, a name and arguments that the server takes."""

from collections.abc import Iterator

from loopcheck.data.conversation import Call, Result
from loopcheck.data.findings import rule
from loopcheck.data.jsontext import loads
from loopcheck.data.text import count, show
from loopcheck.profiles.profile import SHORT_ID_LENGTH
from loopcheck.rules.requests.sent import SentRequest, Violation, label


@rule(
    "replay.empty-id",
    "a call or a result has no id",
    why="The server cannot pair them, and rejects the request. Gemini alone can pair by name.",
    fix="Make up an id for a call that came without one, and use it for the result too.",
    demands="ids-present",
)
@rule(
    "replay.duplicate-id",
    "two calls have the same id",
    why="The server rejects the request, or gives a call the result of another.",
    fix="Keep the ids that the conversation has used, and give a call that repeats one a new id.",
    demands="ids-unique-in-turn ids-unique",
)
@rule(
    "replay.id-format",
    "an id is not in the format that the server takes",
    why="A conversation with ids that the loop made, or that another provider gave, is rejected.",
    fix="Replace such an id in the call and its result. Every server takes nine letters or digits.",
    demands="id-format short-ids item-id",
)
def check_ids(sent: SentRequest) -> Iterator[Violation]:
    last_use: dict[str, int] = {}
    for index, call in sent.parts(Call):
        if not (id := call.id):
            if sent.dialect.needs_ids:
                yield Violation("ids-present", index, f"a {label(call)} has no id", None, show(id))
            continue
        if last_use.get(id) == index:
            problem = f"two calls have the id {show(id, 80)}"
            yield Violation("ids-unique-in-turn", index, problem, subject=id)
        elif id in last_use:
            problem = f"the call id {show(id, 80)} was used already in message {last_use[id] + 1}"
            yield Violation("ids-unique", index, problem, subject=id)
        last_use[id] = index
        if not sent.profile.ids.fits(id):
            problem = f"the call id {show(id, 80)} is not in the server's format"
            yield Violation("id-format", index, problem, sent.profile.ids.words, show(id), id)
        elif len(id) > SHORT_ID_LENGTH:
            problem = f"a call id has {len(id)} characters, more than some deployments take"
            yield Violation("short-ids", index, problem, f"at most {SHORT_ID_LENGTH}", show(id), id)
    for index, result in sent.parts(Result):
        if not result.call_id and sent.dialect.needs_ids:
            yield Violation("ids-present", index, "a result has no call id")


@rule(
    "replay.tool-name",
    "a tool's name is missing or illegal",
    why="One odd name from the model makes the server reject the rest of the conversation.",
    fix="Send such a call back under a legal name, and name each result where the server asks.",
    demands="name-format result-name-format results-named",
)
def check_names(sent: SentRequest) -> Iterator[Violation]:
    def legal(demand: str, where: int | str, name: str) -> Iterator[Violation]:
        if not sent.profile.accepts_name(name):
            problem = f"{show(name, 80)} is not a legal tool name"
            yield Violation(demand, where, problem, sent.profile.names.words, show(name), name)

    for tool in sent.request.tools:
        yield from legal("name-format", "tools", tool.name)
    for index, call in sent.parts(Call):
        yield from legal("name-format", index, call.name)
    for index, result in sent.parts(Result):
        if "results-named" in sent.profile.demands and not result.name:
            yield Violation("results-named", index, "a result names no tool")
        elif result.name is not None:
            yield from legal("result-name-format", index, result.name)


@rule(
    "replay.arguments-not-object",
    "a call's arguments are not a JSON object",
    why="Many servers parse the history, so one broken call makes every later request fail.",
    fix="Send `{}` in place of broken arguments, and quote them in the call's error result.",
    demands="arguments-json arguments-object arguments-not-blank",
)
def check_arguments(sent: SentRequest) -> Iterator[Violation]:
    for index, call in sent.parts(Call):
        if call.arguments is None:
            demand, state = _unmet_by(call.raw)
            problem = f"the arguments of {label(call)} are {state}"
            actual = "nothing" if call.raw is None else show(call.raw)
            yield Violation(demand, index, problem, "a JSON object", actual, label(call))


def _unmet_by(arguments: str | None) -> tuple[str, str]:
    if not arguments:
        return "arguments-not-blank", "empty"
    try:
        loads(arguments)
    except ValueError:
        return "arguments-json", "not JSON"
    return "arguments-object", "JSON, but not an object"


@rule(
    "replay.too-many-calls",
    "a message has more calls than the server takes",
    why="Some chat templates fail on a second call, and others drop it in silence.",
    fix="For such a server, send each call in a message of its own, followed by its result.",
    demands="one-call",
)
def check_call_count(sent: SentRequest) -> Iterator[Violation]:
    for index, message in enumerate(sent.messages):
        if len(message.calls) > 1:
            actual = count(len(message.calls), "call")
            yield Violation("one-call", index, f"{actual} are in one message", "1 call", actual)
