"""Reads calls and results that a loop replays as text: in prose, escaped, or as a Python repr."""

import html
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import chain, pairwise
from operator import itemgetter

from loopcheck.data.conversation import Call, Message, Request, TextPart
from loopcheck.data.jsontext import dumps
from loopcheck.data.text import rejoined
from loopcheck.data.transcript import Execution
from loopcheck.rules.failure_words import tells_of_refusal
from loopcheck.rules.matching import undefused

Ran = tuple[Call, Execution]

_ESCAPE = re.compile(r"\\+(?:u([\da-fA-F]{4})|x([\da-fA-F]{2})|U(000[\da-fA-F]{5})|[nrtbf])")
_TOKEN = re.compile(r"[A-Za-z0-9_]+|[^\s\\'\"\x00-\x1f]")
_ID = re.compile(r" [A-Za-z]*[0-9_]\w* ", re.ASCII)
_AS_JSON = {"None": "null", "True": "true", "False": "false"}
_SHORTEST_MARK = 5  # three letters, and a space on each side


def plain(text: str) -> str:
    """The same however `text` is quoted. Each word or sign has a space of its own on each side."""
    tokens = _TOKEN.findall(unescaped(text))
    return "".join(f" {_AS_JSON.get(token, token)} " for token in tokens)


def unescaped(text: str) -> str:
    text = _ESCAPE.sub(lambda m: chr(int(m[m.lastindex], 16)) if m.lastindex else " ", text)
    return html.unescape(html.unescape(undefused(rejoined(text))))


def texts_in(request: Request, *roles: str) -> list[str]:
    """Each message's text, made plain. By default those of every role."""
    texts = [_text_of(each) for each in request.messages if not roles or each.role in roles]
    return list(map(plain, texts if roles else [request.system or "", *texts]))


def _text_of(message: Message) -> str:
    """A reply may be split within a word, but a block of the loop's own ends its last word."""
    blocks = (part.text for part in message.parts if isinstance(part, TextPart))
    return message.text if message.role == "assistant" else " ".join(blocks)


def mentions(request: Request, *texts: str) -> bool:
    said = "".join(texts_in(request, "user", "assistant", "tool"))
    return all(plain(text) in said for text in texts)


def added(before: Request, after: Request, *roles: str) -> str:
    """The plain text that `after` has and `before` has not."""
    news = "".join(texts_in(after, *roles))
    for text in texts_in(before, *roles):
        news = news.replace(text, "", 1)
    return news


def without_results(news: str, ran: Sequence[Ran]) -> str:
    for result in sorted({plain(run.result) for _, run in ran}, key=len, reverse=True):
        news = news.replace(result, " " * len(result))
    return news


def as_prose(news: str) -> str:
    return " ".join(news.split()).replace("n t ", "n't ")


def missing(
    runs: Sequence[Execution], first: Request, request: Request, offered: Mapping[str, str]
) -> Iterator[Execution]:
    """Those that worked and whose result is not in the text, or failed and left no trace in it."""
    said, given = ("".join(texts_in(each)) for each in (request, first))
    if any(run.failed for run in runs) and tells_of_refusal(as_prose(added(first, request))):
        runs = [run for run in runs if not run.failed]
    times = cache(lambda mark: said.count(mark) - given.count(mark))
    needed: Counter[str] = Counter()
    for run in runs:
        names = {run.name, offered.get(run.name, run.name)}
        marks = [result] if (result := plain(run.result)) else list(map(plain, names))
        needed.update(marks)
        if all(times(mark) < needed[mark] for mark in marks):
            yield run


def swapped(ran: Sequence[Ran], news: str) -> tuple[Execution, Execution] | None:
    """Two executions whose results come in another order than their calls were last mentioned in.

    That order holds for a list of calls and then one of results, and for results with labels.
    """
    labels, marks = without_results(news, ran), [list(_marks(*each)) for each in ran]
    of_all = "".join(chain.from_iterable(marks))
    places = []
    for own, (_, run) in zip(marks, ran, strict=True):
        if news.count(result := plain(run.result)) == 1:
            telling = [mark for mark in own if of_all.count(mark) == "".join(own).count(mark)]
            places.append((news.find(result), telling, run))
    places.sort(key=itemgetter(0))

    def mentioned(text: str) -> list[tuple[int, Execution]]:
        last = ((max(map(text.rfind, own), default=-1), run) for _, own, run in places)
        return [(at, run) for at, run in last if at >= 0]

    def crossed(found: list[tuple[int, Execution]]) -> tuple[Execution, Execution] | None:
        return next(((b, a) for (at, a), (later, b) in pairwise(found) if later < at), None)

    # What follows the last result may be its label, or else a reminder that names any tool.
    early, whole = mentioned(labels[: places[-1][0]] if places else ""), mentioned(labels)
    if len(early) == len(whole) and not crossed(early):
        return None
    known = "".join(mark for _, own, _ in places for mark in own)
    return None if _has_own_labels(labels, known) else crossed(whole)


def _has_own_labels(text: str, known: str) -> bool:
    """Whether ids that the loop made up put the results in another order than the calls."""
    tokens = _ID.findall(text)
    twice = [token for token, times in Counter(tokens).items() if times == 2]
    by_last = sorted(twice, key={token: n for n, token in enumerate(tokens)}.__getitem__)
    given = set(_ID.findall(known))
    ours = [[token for token in each if token in given] for each in (twice, by_last)]
    return twice != by_last and ours[0] == ours[1]


def _marks(call: Call, run: Execution) -> Iterator[str]:
    """What a text may know a call by."""
    yield from filter(None, map(plain, (call.id or "", *{call.name, run.name})))
    for name, value in run.arguments.items() if isinstance(run.arguments, dict) else ():
        text = plain(value if isinstance(value, str) else dumps(value))
        yield from (f"{plain(name)} {sign} {text}" for sign in ":=")
        if isinstance(value, str) and len(text) >= _SHORTEST_MARK:
            yield text
