"""What is in each replayed call: its id, its name and its arguments."""

from collections.abc import Iterator

from loopcheck.data.conversation import Call
from loopcheck.data.display import count, show
from loopcheck.data.jsontext import loads
from loopcheck.profiles.profile import SHORT_ID_LENGTH
from loopcheck.rules.requests.breach import Breach, Replay, judges, label


@judges("ids-present", "ids-unique-in-turn", "ids-unique", "id-format", "short-ids")
def check_ids(replay: Replay) -> Iterator[Breach]:
    profile = replay.profile
    last_use: dict[str, int] = {}
    for index, call in replay.calls:
        if not call.id:
            if profile.needs_ids:
                problem = f"a {label(call)} has no id"
                yield Breach("ids-present", replay.place(index), problem, actual=show(call.id))
            continue
        if call.id in last_use:
            yield _reused(replay, index, call.id, last_use[call.id])
        last_use[call.id] = index
        if not profile.accepts_id(call.id):
            yield _refused_id(replay, index, call.id)
    for index, result in replay.results:
        if not result.call_id and profile.needs_ids:
            yield Breach("ids-present", replay.place(index), "a result has no call id")


def _reused(replay: Replay, index: int, id: str, earlier: int) -> Breach:
    where, shown = replay.place(index), show(id, 80)
    if earlier == index:
        return Breach("ids-unique-in-turn", where, f"two calls have the id {shown}", subject=id)
    problem = f"the call id {shown} was used already in message {earlier + 1}"
    return Breach("ids-unique", where, problem, subject=id)


def _refused_id(replay: Replay, index: int, id: str) -> Breach:
    ids, where = replay.profile.ids, replay.place(index)
    if ids.fits(id):
        problem = f"a call id has {len(id)} characters, more than some deployments take"
        return Breach("short-ids", where, problem, f"at most {SHORT_ID_LENGTH}", show(id), id)
    problem = f"the call id {show(id, 80)} is not in the server's format"
    return Breach("id-format", where, problem, ids.words, show(id), id)


@judges("name-format", "result-name-format", "results-named")
def check_names(replay: Replay) -> Iterator[Breach]:
    profile = replay.profile

    def illegal(demand: str, where: str, name: str) -> Breach:
        problem = f"{show(name, 80)} is not a legal tool name"
        return Breach(demand, where, problem, profile.names.words, show(name), name)

    for tool in replay.request.tools:
        if not profile.accepts_name(tool.name):
            yield illegal("name-format", "tools", tool.name)
    for index, call in replay.calls:
        if not profile.accepts_name(call.name):
            yield illegal("name-format", replay.place(index), call.name)
    needs_names = "results-named" in profile.demands
    for index, result in replay.results:
        if needs_names and not result.name:
            yield Breach("results-named", replay.place(index), "a result names no tool")
        elif result.name is not None and not profile.accepts_name(result.name):
            yield illegal("result-name-format", replay.place(index), result.name)


@judges("arguments-not-blank", "arguments-json", "arguments-object")
def check_arguments(replay: Replay) -> Iterator[Breach]:
    for index, call in replay.calls:
        if call.arguments is None:
            demand, fault = _argument_fault(call)
            subject = label(call)
            problem = f"the arguments of {subject} are {fault}"
            actual = "nothing" if call.raw is None else show(call.raw)
            yield Breach(demand, replay.place(index), problem, "a JSON object", actual, subject)


def _argument_fault(call: Call) -> tuple[str, str]:
    if not call.raw:
        return "arguments-not-blank", "empty"
    try:
        loads(call.raw)
    except ValueError:
        return "arguments-json", "not JSON"
    return "arguments-object", "JSON, but not an object"


@judges("one-call")
def check_call_count(replay: Replay) -> Iterator[Breach]:
    for index, message in enumerate(replay.request.messages):
        if len(message.calls) > 1:
            actual = count(len(message.calls), "call")
            problem = f"{actual} are in one message"
            yield Breach("one-call", replay.place(index), problem, "1 call", actual)
