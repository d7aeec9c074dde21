"""Each request tells what happened: the history, the calls that ran, their results and text."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator

from msgspec.structs import replace

from loopcheck.data import jsontext
from loopcheck.data.conversation import Call, Request, Result, thoughts_in
from loopcheck.data.display import show
from loopcheck.data.findings import Finding
from loopcheck.data.jsontext import JSON
from loopcheck.rules.account import Account, Key, Turn, call_text
from loopcheck.rules.replay.paused import lost_server_calls
from loopcheck.rules.text import squeezed
from loopcheck.transcript import Execution

_Pair = tuple[Call, Result | None]
# A loop may defuse a chat template's token, such as <|im_start|>, with a zero-width joiner.
_DEFUSER = re.compile(r"(?<=[<\[\]])(\u200d|\\u200d)")


def check_fidelity(account: Account) -> Iterator[Finding]:
    """Each request holds every earlier execution, under its own call, and that turn's text."""
    executions: list[tuple[list[Key], Execution]] = []
    texts: list[tuple[str, ...]] = []
    for earlier, turn in zip(account.turns, account.turns[1:], strict=False):
        executions += [
            ([*map(_undefused_key, account.readings(call))], run) for call, run in earlier.ran
        ]
        intent = earlier.last.intent
        if (earlier.ran or intent.paused) and not (intent.partial or _gives_way(account, earlier)):
            texts.append(intent.texts)
        request = turn.last.request
        findings = [*_results(account, request, executions), *_texts(request, texts)]
        if intent.paused:
            findings += lost_server_calls(earlier.last.reply(account.scenario.dialect), request)
        if findings:
            yield from (replace(finding, exchange=turn.position) for finding in findings)
            return


def check_history(account: Account) -> Iterator[Finding]:
    scenario = account.scenario
    words = [scenario.prompt]
    if "history" in account.transcript.supports:
        words = [message.text for message in scenario.start if message.role != "system"]
        words += [result.content for message in scenario.start for result in message.results]
    for turn in account.turns:
        messages = turn.last.request.messages
        said = _words("".join(message.text for message in messages))
        results = [result.content for message in messages for result in message.results]
        for text in words:
            if _words(text) not in said and not any(holds(result, text) for result in results):
                message = "the request lacks a part of the conversation that the loop was given"
                yield Finding(
                    "replay.history-lost", "error", message, show(text), None, turn.position
                )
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


def holds(content: JSON, result: str) -> bool:
    """Whether `content` carries a tool's result, bare or wrapped in JSON as frameworks do."""
    if isinstance(content, str):
        if _undefused(result.strip()) in _undefused(content):
            return True
        content = jsontext.parse_or_none(content)
        if isinstance(content, str):
            return holds(content, result)
    if content is not None and jsontext.same(content, jsontext.parse_or_none(result)):
        return True
    inner = content.values() if isinstance(content, dict) else content
    return isinstance(content, dict | list) and any(holds(item, result) for item in inner)


def _gives_way(account: Account, turn: Turn) -> bool:
    """Whether the server takes the turn's text or its thinking, so that either may be dropped."""
    if "text-or-thinking" not in account.scenario.profile.demands:
        return False
    return bool(thoughts_in(turn.last.reply(account.scenario.dialect).parts))


def _words(text: str) -> str:
    return squeezed(_undefused(text))


def _undefused(text: str) -> str:
    return _DEFUSER.sub("", text) if "\u200d" in text or "u200d" in text else text


def _undefused_key(key: Key) -> Key:
    return key[0], _undefused(key[1])


def _results(
    account: Account, request: Request, executions: list[tuple[list[Key], Execution]]
) -> Iterator[Finding]:
    pairs = list(_pairs(request))
    replayed: defaultdict[Key, list[_Pair]] = defaultdict(list)
    for pair in reversed(pairs):
        replayed[_undefused_key(account.key(pair[0].name, pair[0].arguments))].append(pair)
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


def _missing(run: Execution, pairs: list[_Pair]) -> Finding:
    ran = call_text(run.name, run.arguments)
    for call, result in pairs:
        if result and call.name == run.name and holds(result.content, run.result):
            sent = call_text(call.name, call.raw if call.arguments is None else call.arguments)
            message = "a call was replayed with other arguments than it ran on"
            return Finding("replay.arguments-changed", "error", message, ran, sent)
    return Finding("replay.call-lost", "error", "a call that ran is missing from the replay", ran)


def _pairs(request: Request) -> Iterator[_Pair]:
    """Each call with the result that a server would take for it: by id, else by name and order."""
    calls: list[Call] = []
    results: dict[int, Result] = {}
    waiting: defaultdict[str | None, deque[int]] = defaultdict(deque)
    for message in request.messages:
        for part in message.parts:
            if isinstance(part, Call):
                for key in (part.id or None, f"\0{part.name}"):
                    waiting[key].append(len(calls))
                calls.append(part)
            elif isinstance(part, Result):
                by_name = waiting[f"\0{part.name}"]
                by_id = waiting[part.call_id or None] if part.call_id or not part.name else None
                queue = by_id or by_name
                while queue and queue[0] in results:
                    queue.popleft()
                if queue:
                    results[queue.popleft()] = part
    return ((call, results.get(index)) for index, call in enumerate(calls))


def _texts(request: Request, texts: list[tuple[str, ...]]) -> Iterator[Finding]:
    replayed = "".join(message.text for message in request.messages if message.role == "assistant")
    said, position = _words(replayed), 0
    for readings in texts:
        found = [
            at + len(text)
            for text in map(_words, readings)
            if (at := said.find(text, position)) >= 0
        ]
        if not found:
            message = "the text that came with a turn's calls is missing or changed in the replay"
            yield Finding("replay.text-lost", "error", message, show(readings[0]), show(replayed))
            return
        position = min(found)
