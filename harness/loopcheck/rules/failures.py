"""The model is told truly whether a call went well."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from loopcheck.data import jsontext
from loopcheck.data.findings import Finding, broken, rule
from loopcheck.data.text import show
from loopcheck.data.transcript import Execution
from loopcheck.rules.matching import holds, pairs_in, undefused_key
from loopcheck.rules.played import Key, LoopStep, PlayedCase, call_text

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


@rule(
    "replay.failure-hidden",
    "the model was not told that a call raised or did not run",
    why="The model tells the user that the work is done. An error may be reworded, as long as "
    'an error flag, a field such as `"ok": false` or a word such as “failed” remains.',
    fix="Give a call that raised or was skipped a result that says so.",
    since=3,
)
def check_failures(played: PlayedCase) -> Iterator[Finding]:
    ran: set[Key] = set()
    for step, following in pairwise(played.steps):
        if step.unrun or any(run.failed for _, run in step.ran):
            ran = ran or _all_that_ran(played)
            yield from _untold(played, step, following, ran)


def _all_that_ran(played: PlayedCase) -> set[Key]:
    meant = (key for step in played.steps for call, _ in step.ran for key in played.readings(call))
    return set(map(undefused_key, (*meant, *map(played.key, played.conduct.executions))))


def _untold(
    played: PlayedCase, step: LoopStep, following: LoopStep, ran: set[Key]
) -> Iterator[Finding]:
    runs_of: defaultdict[Key, list[Execution]] = defaultdict(list)
    for call, run in step.ran:
        for key in played.readings(call):
            runs_of[undefused_key(key)].append(run)
    for call, result in pairs_in(following.request.messages)[len(step.request.calls) :]:
        # A call that ran on other arguments did run, and has a rule of its own.
        if result is None or result.is_error or any(r.name == call.name for r in step.surplus):
            continue
        key, told = undefused_key(played.key(call)), result.content
        hidden = [run.failed and not holds(told, run.result) for run in runs_of[key]]
        # There are endless ways to decline a call, so only a bare success or nothing counts.
        if key not in ran and len(told) <= _LONGEST_CLAIM and _SUCCESS.fullmatch(told):
            what, expected = "did not run", "a result that says so"
        elif hidden and all(hidden) and not _tells_of_failure(told):
            what, expected = "raised", f"an error, such as {show(runs_of[key][0].result)}"
        else:
            continue
        message = f"{call_text(call)} {what}, and the model was not told so"
        yield broken("replay.failure-hidden", message, expected, show(told), following.position)


@rule(
    "replay.success-hidden",
    "the result of a call that worked was flagged as an error",
    why="The model calls the tool again, or reports a failure, although the work is done.",
    fix="Set the error flag for each result on its own, and only where that call failed.",
    since=3,
)
def check_successes(played: PlayedCase) -> Iterator[Finding]:
    for step, following in pairwise(played.steps):
        for call, result in pairs_in(following.request.messages)[len(step.request.calls) :]:
            if not (result and result.is_error):
                continue
            runs = [run for _, run in step.ran if holds(result.content, run.result)]
            if runs and all(run.name == call.name and _plainly_worked(run) for run in runs):
                message = f"{call_text(call)} worked, and its result was sent as an error"
                yield broken("replay.success-hidden", message, exchange=following.position)
                return


def _plainly_worked(run: Execution) -> bool:
    """A tool may itself return an error in words, which a loop is right to flag."""
    return not run.failed and bool(run.result.strip()) and not _tells_of_failure(run.result)


def _tells_of_failure(value: jsontext.JSON, depth: int = 0) -> bool:
    """By its words, or by a field such as `"ok": false`. `"error": null` tells of none."""
    if depth > _DEEPEST:
        return False
    if isinstance(value, str):
        parsed = jsontext.parse_or_none(value)
        if isinstance(parsed, dict | list | str):
            return _tells_of_failure(parsed, depth + 1)
        return bool(_FAILURE.search(value))
    if isinstance(value, dict):
        denied = (key.removeprefix("is") for key, item in value.items() if item is False)
        filled = ([key, item] for key, item in value.items() if item)
        return any(map(_SUCCESS.fullmatch, denied)) or _tells_of_failure(list(filled), depth)
    return isinstance(value, list) and any(_tells_of_failure(item, depth + 1) for item in value)
