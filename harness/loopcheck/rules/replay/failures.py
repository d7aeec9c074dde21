"""The model is told truly whether a call went well."""

import re
from collections.abc import Iterator
from itertools import pairwise

from loopcheck.data import jsontext
from loopcheck.data.conduct import Execution
from loopcheck.data.conversation import Result
from loopcheck.data.display import show
from loopcheck.data.findings import Finding
from loopcheck.data.jsontext import JSON
from loopcheck.rules.played import Account, Key, Round, call_text
from loopcheck.rules.replay.results import Pair, holds, pairs_in, undefused_key

# A loop may keep an error's text from the model, so any of these is enough.
_FAILURE = re.compile(
    r"(?<!no )(?<!without )(?<!\b0 )(err(or|eur|o\b)|exception|problem|issue|fail|fault)"
    r"|wrong|unable|unavailable|unsuccessful|invalid|unexpected|crash|abort|cancel|interrupt|raise"
    r"|threw|thrown|broke|denied|refus|reject|sorry|oops|time.?out|timed.out|try.again|retry"
    r"|\bnot\b|n['’]t\b|cannot|fehl|fall[oóia]|falh|[ée]ch[eo]|fout|mislukt|błąd|hata|ошибк"
    r"|错误|錯誤|失败|失敗|异常|出错|エラー|오류|실패",
    re.IGNORECASE,
)
_SUCCESS = re.compile(
    r"(\W|_|ok(ay)?|success(ful(ly)?)?|succeeded|done|completed?|finished|executed|ran|true"
    r"|none|null|undefined|the|tool|call|function|was|has|been|status|result|output)*",
    re.IGNORECASE,
)
_LONGEST_CLAIM = 200
_DEEPEST = 8


def check_failures(account: Account) -> Iterator[Finding]:
    troubled = [
        (turn, following)
        for turn, following in pairwise(account.turns)
        if turn.unrun or any(run.failed for _, run in turn.ran)
    ]
    ran = _all_that_ran(account) if troubled else set()
    for turn, following in troubled:
        yield from _told(account, turn, following, ran)


def check_successes(account: Account) -> Iterator[Finding]:
    for turn, following in pairwise(account.turns):
        for call, result in _new_pairs(turn, following):
            if not (result and result.is_error):
                continue
            runs = [run for _, run in turn.ran if holds(result.content, run.result)]
            # A tool may itself return an error in words, which a loop is right to flag.
            if runs and all(_plainly_worked(run, call.name) for run in runs):
                what = call_text(call.name, call.arguments)
                message = f"{what} worked, and its result was sent as an error"
                yield Finding(
                    "replay.success-hidden", "error", message, exchange=following.position
                )
                return


def _all_that_ran(account: Account) -> set[Key]:
    meant = (
        key for turn in account.turns for call, _ in turn.ran for key in account.readings(call)
    )
    given = (account.key(run.name, run.arguments) for run in account.transcript.executions)
    return set(map(undefused_key, (*meant, *given)))


def _new_pairs(turn: Round, following: Round) -> list[Pair]:
    """The calls of `turn` with their results, as the next request has them."""
    earlier = sum(len(message.calls) for message in turn.last.request.messages)
    return list(pairs_in(following.last.request))[earlier:]


def _plainly_worked(run: Execution, name: str) -> bool:
    has_result = run.name == name and not run.failed and bool(run.result.strip())
    return has_result and not _tells_of_failure(run.result)


def _told(account: Account, turn: Round, following: Round, ran: set[Key]) -> Iterator[Finding]:
    for call, result in _new_pairs(turn, following):
        # A call that ran on other arguments did run, and has a rule of its own.
        if result is None or result.is_error or any(r.name == call.name for r in turn.surplus):
            continue
        key = undefused_key(account.key(call.name, call.arguments))
        runs = [
            run for meant, run in turn.ran if key in map(undefused_key, account.readings(meant))
        ]
        if key not in ran and _claims_success(result):
            what, expected = "did not run", "a result that says so"
        elif runs and not any(holds(result.content, run.result) for run in runs):
            if not all(run.failed for run in runs) or _tells_of_failure(result.content):
                continue
            what, expected = "raised", f"an error, such as {show(runs[0].result)}"
        else:
            continue
        message = f"{call_text(call.name, call.arguments)} {what}, and the model was not told so"
        actual = show(result.content)
        yield Finding(
            "replay.failure-hidden", "error", message, expected, actual, following.position
        )


def _claims_success(result: Result) -> bool:
    """There are endless ways to decline a call, so only a bare success or nothing counts."""
    return len(result.content) <= _LONGEST_CLAIM and bool(_SUCCESS.fullmatch(result.content))


def _tells_of_failure(value: JSON, depth: int = 0) -> bool:
    """By its words, or by a field such as `"ok": false`. `"error": null` tells of none."""
    if depth > _DEEPEST:
        return False
    if isinstance(value, str):
        parsed = jsontext.parse_or_none(value)
        if isinstance(parsed, dict | list | str):
            return _tells_of_failure(parsed, depth + 1)
        return bool(_FAILURE.search(value))
    if isinstance(value, dict):
        return any(
            _tells_of_failure([key, item], depth + 1) if item else _denies_success(key, item)
            for key, item in value.items()
        )
    return isinstance(value, list) and any(_tells_of_failure(item, depth + 1) for item in value)


def _denies_success(key: str, value: JSON) -> bool:
    return value is False and bool(_SUCCESS.fullmatch(key.removeprefix("is")))
