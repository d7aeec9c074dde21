"""Each request still holds the conversation that the loop was given."""

from collections.abc import Iterator

from loopcheck.data.conversation import Request
from loopcheck.data.display import show
from loopcheck.data.findings import Finding
from loopcheck.rules.played import Account, call_text
from loopcheck.rules.replay.results import Pair, holds, pairs_in, undefused_key
from loopcheck.rules.text import words


def check_history(account: Account) -> Iterator[Finding]:
    texts = [account.setup.prompt]
    if "history" in account.transcript.conduct.supports:
        texts = [message.text for message in account.setup.start if message.role != "system"]
    for turn in account.turns:
        said = words("".join(message.text for message in turn.last.request.messages))
        for text in texts:
            if words(text) not in said:
                message = "the request lacks a part of the conversation that the loop was given"
                yield Finding(
                    "replay.history-lost", "error", message, show(text), None, turn.position
                )
                return


def check_history_calls(account: Account) -> Iterator[Finding]:
    if "history" not in account.transcript.conduct.supports:
        return
    given = list(pairs_in(Request("", tuple(account.setup.start))))
    for turn in account.turns if given else ():
        for call, result in _lost(account, given, turn.last.request):
            message = "the request lacks an earlier call, or its result, that the loop was given"
            expected = call_text(call.name, call.arguments)
            expected += f" -> {show(result.content)}" if result else ""
            yield Finding(
                "replay.history-call-lost", "error", message, expected, None, turn.position
            )
            return


def _lost(account: Account, given: list[Pair], request: Request) -> Iterator[Pair]:
    sent: dict[tuple[str, str], list[str]] = {}
    for call, result in pairs_in(request):
        key = undefused_key(account.key(call.name, call.arguments))
        sent.setdefault(key, []).append(result.content if result else "")
    said = words("".join(m.text for m in request.messages if m.role != "system"))
    for call, result in given:
        if result is None or call.arguments is None:
            continue  # no server would take it, so a loop may mend it or leave it out
        contents = sent.get(undefused_key(account.key(call.name, call.arguments)), [])
        found = next((each for each in contents if holds(each, result.content)), None)
        if found is not None:
            contents.remove(found)
        elif not (call.name in said and words(result.content) in said):  # retold as text
            yield call, result
