"""Sets the results in a request against what the tools returned."""

from collections import defaultdict
from collections.abc import Iterable

from loopcheck.data import jsontext
from loopcheck.data.conversation import Call, Result
from loopcheck.data.findings import Finding, broken
from loopcheck.data.text import show
from loopcheck.data.transcript import Execution
from loopcheck.rules import retold
from loopcheck.rules.matching import holds
from loopcheck.rules.played import Findings, Key, LoopStep, PlayedCase, call_text, readings
from loopcheck.rules.requests import place_of

Ran = tuple[list[Key], Execution]  # an execution, after the keys that its call may come back with


def ran_in(played: PlayedCase, ran: Iterable[tuple[Call, Execution]]) -> list[Ran]:
    return [([*map(played.sent_key, readings(call))], run) for call, run in ran]


def untrue_results(played: PlayedCase, step: LoopStep, executions: list[Ran]) -> Findings:
    replayed: defaultdict[Key, list[Result | None]] = defaultdict(list)
    for call, result in reversed(step.pairs):
        replayed[played.sent_key(call)].append(result)
    absent = []
    # An error may be reworded, so failures take what the successes leave.
    for keys, run in sorted(executions, key=lambda each: each[1].failed):
        candidates = next((replayed[key] for key in keys if replayed[key]), None)
        if candidates is None:
            absent.append(run)
            continue
        for index in reversed(range(len(candidates))):
            if (result := candidates[index]) and (run.failed or holds(result.content, run.result)):
                del candidates[index]
                break
        else:
            if result := candidates.pop():
                message = f"the result under {call_text(run)} is not what it returned"
                wanted, got = show(run.result), show(result.content)
                where = place_of(result, step.request)
                yield broken("replay.wrong-result", message, wanted, got, where=where)
    for run in (
        retold.missing(absent, played.opening, step.request, played.provider.names)
        if absent
        else ()
    ):
        yield _missing(run, step)


def _missing(run: Execution, step: LoopStep) -> Finding:
    ran = call_text(run)
    for call, result in step.pairs:
        if result and call.name == run.name and holds(result.content, run.result):
            arguments: jsontext.JSON = call.raw if call.arguments is None else call.arguments
            sent = call_text(Call(call.id, call.name, arguments))
            where = place_of(call, step.request)
            return broken("replay.arguments-changed", expected=ran, actual=sent, where=where)
    return broken("replay.call-lost", "a call that ran is missing from the replay", ran)
