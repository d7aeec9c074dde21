"""Two conversations on one loop know nothing of each other."""

from collections.abc import Iterable

from loopcheck.data.findings import broken, rule
from loopcheck.data.jsontext import dumps
from loopcheck.data.text import show
from loopcheck.rules.played import Findings, PlayedCase, call_text

MIXED = "session.mixed"
_SHORTEST = 9  # a shorter text or id may turn up by chance


@rule(
    MIXED,
    "a request holds something of another conversation",
    why="One user's words or data reach the model in another user's conversation.",
    fix="Keep the history, and each call that is being assembled, with the run or in its own "
    "memory. Never keep them on the agent, the client or the module.",
    since=3,
)
def check_mixing(played: PlayedCase) -> Findings:
    ours = [each for each in played.tasks if each.setup.conversation == played.setup.conversation]
    if not (theirs := [each for each in played.tasks if each not in ours]):
        return
    own = "\n".join([played.cassette.system or "", *_texts(ours)])
    texts = [text for text in _texts(theirs) if len(text) >= _SHORTEST and text not in own]
    calls = _calls(played, theirs) - _calls(played, ours)
    for step in played.steps:
        request = step.last.request
        said = [request.system or "", *(message.text for message in request.messages)]
        said += (f"{result.call_id}\n{result.content}" for result in request.results)
        said += (f"{call.id}\n{call.raw or dumps(call.arguments)}" for call in request.calls)
        whole = "\n".join(said)
        found = [call_text(call) for call in request.calls if played.sent_key(call) in calls]
        if found := [show(text) for text in texts if text in whole] + found:
            yield broken(MIXED, "", "only its own conversation", found[0], step.position)
            return


def _texts(tasks: Iterable[PlayedCase]) -> Iterable[str]:
    """What the user, the model and the tools said, and the ids and values of the calls."""
    for task in tasks:
        yield task.setup.prompt
        yield from (run.result for run in task.conduct.executions if not run.failed)
        for exchange in task.provider.exchanges:
            yield from () if exchange.meant.closing else exchange.meant.texts
            yield from (call.id or "" for call in exchange.reply.calls)
            for arguments in (call.arguments or {} for call in exchange.meant.calls):
                yield from (value for value in arguments.values() if isinstance(value, str))


def _calls(played: PlayedCase, tasks: Iterable[PlayedCase]) -> set[object]:
    exchanges = (exchange for task in tasks for exchange in task.provider.exchanges)
    meant = (call for each in exchanges for call in each.meant.calls)
    # A loop may send a call that it could not read back with no arguments.
    return {played.sent_key(call) for call in meant if call.arguments}
