"""Tells from a loop's own words whether they report a success, a failure or a refusal."""

import re
from collections.abc import Iterator

from loopcheck.data.jsontext import JSON, dumps, parse_or_none

# A loop may keep an error's text from the model, so any of these is enough.
_FAILURE = re.compile(
    r"(?<!no )(?<!without )(?<!\b0 )(err(or|eur|o\b)|exception|problem|issue|fail|(?<!de)fault)"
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
_REFUSAL = re.compile(
    r"skip|declin|ignor|dropped|discard|blocked|disabled|forbid|\bcut\b|truncat|incomplete"
    r"|malformed|unknown|missing|no such|\bbad\b",
    re.IGNORECASE,
)
_CORRECTION = re.compile(
    r"again|re-?(send|issue|do)|valid|json|pars|argument|already|only|limit|budget", re.IGNORECASE
)
_WORKED = re.compile(r"\b(ok(ay)?|success(ful(ly)?)?|succeeded|done|completed)\b", re.IGNORECASE)
_LONGEST_CLAIM = 200
_DEEPEST = 8


def claims_success(text: str) -> bool:
    """Whether `text` is a bare word of success, or nothing."""
    return len(text) <= _LONGEST_CLAIM and bool(_SUCCESS.fullmatch(text))


def tells_of_refusal(text: str) -> bool:
    return bool(_FAILURE.search(text) or _REFUSAL.search(text))


def corrects(note: str) -> bool:
    """Whether a note to the model finds fault with its turn, as a standing reminder does not."""
    return tells_of_refusal(note) or bool(_CORRECTION.search(note))


def ends_in_success(text: str) -> bool:
    last = re.findall(r"\w+", text[-_LONGEST_CLAIM:])[-1:]
    return any(map(_WORKED.fullmatch, last)) and not tells_of_refusal(text)


def declines(result: JSON) -> bool:
    """Whether the result of a call that did not run says anything but that it worked."""
    if isinstance(result, str) and isinstance(parsed := parse_or_none(result), dict | list):
        result = parsed
    said = " ".join(_strings_in(result))
    if result is False or tells_of_failure(result) or _REFUSAL.search(said):
        return True
    return not (claims_success(said) or _WORKED.search(dumps(result)))


def _strings_in(value: JSON, depth: int = 0) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list) and depth < _DEEPEST:
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings_in(item, depth + 1)


def tells_of_failure(value: JSON, depth: int = 0) -> bool:
    """By its words, or by a field such as `"ok": false`. `"error": null` tells of none."""
    if depth > _DEEPEST:
        return False
    if isinstance(value, str):
        parsed = parse_or_none(value)
        if isinstance(parsed, dict | list | str):
            return tells_of_failure(parsed, depth + 1)
        return bool(_FAILURE.search(value))
    if isinstance(value, dict):
        denied = (key.removeprefix("is") for key, item in value.items() if item is False)
        filled = ([key, item] for key, item in value.items() if item)
        return any(map(_SUCCESS.fullmatch, denied)) or tells_of_failure(list(filled), depth)
    return isinstance(value, list) and any(tells_of_failure(item, depth + 1) for item in value)
