"""Sets the results in a request against what the tools returned."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from loopcheck.data import jsontext
from loopcheck.data.conversation import Call, Result
from loopcheck.data.findings import Finding, broken, rule
from loopcheck.data.transcript import Execution
from loopcheck.rules import retold
from loopcheck.rules.matching import holds
from loopcheck.rules.played import Findings, Key, LoopStep, PlayedCase, call_text, readings
from loopcheck.rules.requests import place_of
from loopcheck.rules.sent_results import SentResults

Ran = tuple[list[Key], Execution]  # an execution, after the keys that its call may come back with


def ran_in(played: PlayedCase, ran: Iterable[tuple[Call, Execution]]) -> list[Ran]:
    return [([*map(played.sent_key, readings(call))], run) for call, run in ran]


@rule(
    "replay.result-emptied",
    "a result that is zero, false or empty reached the model as nothing",
    why="The model cannot tell “no items” from a tool that gave no answer, and asks again or "
    "makes one up.",
    fix="Test a result for null, and not for truth, before you put a default in its place.",
    since=3,
)
@rule(
    "replay.result-repr",
    "a result reached the model as a Python repr",
    why="The model copies single quotes, `True` and `None` into JSON, and no parser can read the "
    "result back. A bare `True`, `False` or `None` only warns.",
    fix="Serialise a result that is no string with `json.dumps`, and never with `str` or an "
    "f-string.",
    since=3,
)
@rule(
    "replay.result-cut",
    "a long result was cut, with no note that says so",
    why="The model takes a part for the whole, and reports that the rest does not exist. A note "
    "in any words makes the cut sound.",
    fix="Where you cap a result, add a note such as “[18,000 more characters were cut]”.",
    since=3,
)
@rule(
    "replay.character-split",
    "a long result was cut in the middle of a character",
    why="Half of a surrogate pair is not Unicode, so a strict server rejects this request and "
    "every later one.",
    fix="Cut a result between code points, and not at a count of UTF-16 units. In JavaScript, "
    "call `toWellFormed()` on what is left.",
    since=3,
)
@rule(
    "replay.image-lost",
    "an image that a tool returned did not reach the model as an image",
    why="The model cannot see base64 or a placeholder, and describes what it never saw.",
    fix="Send the bytes and the media type in the dialect's image block. Put it in the result, or "
    "in a user message after all of the turn's results.",
    since=3,
)
def untrue_results(played: PlayedCase, step: LoopStep, executions: list[Ran]) -> Findings:
    replayed: defaultdict[Key, list[Result | None]] = defaultdict(list)
    for call, result in reversed(step.pairs):
        replayed[played.sent_key(call)].append(result)
    absent, sent = [], SentResults(played, step)
    # An error may be reworded, and null may be put in any words, so they take what others leave.
    for keys, run in sorted(executions, key=lambda each: (each[1].failed, each[1].value is None)):
        candidates = next((replayed[key] for key in keys if replayed[key]), None)
        if candidates is None:
            absent.append(run)
            continue
        for index in reversed(range(len(candidates))):
            if (result := candidates[index]) and (run.failed or sent.is_true(result, run)):
                del candidates[index]
                break
        else:
            result = candidates.pop()
        if result and not run.failed and (finding := sent.flaw(result, run)):
            yield replace(finding, where=place_of(result, step.request))
    yield from _retold(played, sent, absent) if absent else ()


def _retold(played: PlayedCase, sent: SentResults, runs: list[Execution]) -> Findings:
    """The request has no call for these, but may tell of them in text."""
    request = sent.step.request
    lost = {*map(id, retold.missing(runs, played.opening, request, played.provider.names))}
    for run in runs:
        is_told, finding = sent.in_text(run, is_verbatim=id(run) not in lost)
        if finding or not is_told:
            yield finding or _missing(played, run, sent.step)


def _missing(played: PlayedCase, run: Execution, step: LoopStep) -> Finding:
    ran = call_text(run)
    # Another call may have had the same result.
    twins = {played.sent_key(each) for each in played.runs_so_far if each.result == run.result}
    for call, result in (pair for pair in step.pairs if played.sent_key(pair[0]) not in twins):
        if result and call.name == run.name and holds(result.content, run.result):
            arguments: jsontext.JSON = call.raw if call.arguments is None else call.arguments
            sent = call_text(Call(call.id, call.name, arguments))
            where = place_of(call, step.request)
            return broken("replay.arguments-changed", expected=ran, actual=sent, where=where)
    return broken("replay.call-lost", "a call that ran is missing from the replay", ran)
