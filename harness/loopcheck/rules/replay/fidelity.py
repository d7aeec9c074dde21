"""Each request tells what happened: the calls that ran, their results and text."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from loopcheck.data.conduct import Execution
from loopcheck.data.conversation import Request, Result, thoughts_in
from loopcheck.data.display import show
from loopcheck.data.findings import Finding
from loopcheck.rules.played import Account, Key, Round, call_text
from loopcheck.rules.replay.paused import lost_server_calls
from loopcheck.rules.replay.results import Pair, holds, pairs_in, undefused_key
from loopcheck.rules.text import words


def check_fidelity(account: Account) -> Iterator[Finding]:
    """Each request holds every earlier execution, under its own call, and that turn's text."""
    executions: list[tuple[list[Key], Execution]] = []
    texts: list[tuple[str, ...]] = []
    for earlier, turn in zip(account.turns, account.turns[1:], strict=False):
        executions += [
            ([*map(undefused_key, account.readings(call))], run) for call, run in earlier.ran
        ]
        meant = earlier.last.meant
        if (earlier.ran or meant.paused) and not (meant.partial or _gives_way(account, earlier)):
            texts.append(meant.texts)
        request = turn.last.request
        findings = [*_results(account, request, executions), *_texts(request, texts)]
        if meant.paused:
            findings += lost_server_calls(earlier.last.reply, request)
        if findings:
            yield from (replace(finding, exchange=turn.position) for finding in findings)
            return


def check_kept_ids(account: Account) -> Iterator[Finding]:
    if account.turns and account.cassette.expect.kept_ids:
        turn = account.turns[-1]
        ids = [call.id for message in turn.last.request.messages for call in message.calls]
        for kept in account.cassette.expect.kept_ids:
            if kept not in ids:
                message = "an id that had to stay as it was is gone"
                yield Finding(
                    "replay.id-changed", "error", message, show(kept), show(ids), turn.position
                )


def _gives_way(account: Account, turn: Round) -> bool:
    """Whether the server takes the turn's text or its thinking, so that either may be dropped."""
    if "text-or-thinking" not in account.setup.profile.demands:
        return False
    return bool(thoughts_in(turn.last.reply.parts))


def _results(
    account: Account, request: Request, executions: list[tuple[list[Key], Execution]]
) -> Iterator[Finding]:
    pairs = list(pairs_in(request))
    replayed: defaultdict[Key, list[Pair]] = defaultdict(list)
    for pair in reversed(pairs):
        replayed[undefused_key(account.key(pair[0].name, pair[0].arguments))].append(pair)
    # An error may be reworded, so failures take what the successes leave.
    for keys, run in sorted(executions, key=lambda each: each[1].failed):
        candidates = next((replayed[key] for key in keys if replayed[key]), None)
        if candidates is None:
            yield _missing(run, pairs)
            continue
        fitting = (n for n in reversed(range(len(candidates))) if _answers(candidates[n][1], run))
        _, result = candidates.pop(next(fitting, -1))
        if result is not None and not _answers(result, run):
            yield Finding(
                "replay.wrong-result",
                "error",
                f"the result under {call_text(run.name, run.arguments)} is not what it returned",
                show(run.result),
                show(result.content),
            )


def _answers(result: Result | None, run: Execution) -> bool:
    return result is not None and (run.failed or holds(result.content, run.result))


def _missing(run: Execution, pairs: list[Pair]) -> Finding:
    ran = call_text(run.name, run.arguments)
    for call, result in pairs:
        if result and call.name == run.name and holds(result.content, run.result):
            sent = call_text(call.name, call.raw if call.arguments is None else call.arguments)
            message = "a call was replayed with other arguments than it ran on"
            return Finding("replay.arguments-changed", "error", message, ran, sent)
    return Finding("replay.call-lost", "error", "a call that ran is missing from the replay", ran)


def _texts(request: Request, texts: list[tuple[str, ...]]) -> Iterator[Finding]:
    replayed = "".join(message.text for message in request.messages if message.role == "assistant")
    said, position = words(replayed), 0
    for readings in texts:
        found = [
            at + len(text)
            for text in map(words, readings)
            if (at := said.find(text, position)) >= 0
        ]
        if not found:
            message = "the text that came with a turn's calls is missing or changed in the replay"
            yield Finding("replay.text-lost", "error", message, show(readings[0]), show(replayed))
            return
        position = min(found)
