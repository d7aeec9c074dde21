"""Where in the lines of a response the evidence for a finding stands."""

import json
import re
from collections.abc import Iterable, Sequence

from loopcheck.data.errors import LimitError
from loopcheck.data.findings import Finding
from loopcheck.data.jsontext import parse_or_none
from loopcheck.data.text import clip
from loopcheck.wire import Dialect

# In a stream finding's detail: a call's name, or else a JSON string.
_SUBJECT = re.compile(r'^[\w.-]+(?=\()|"(?:[^"\\]|\\.)+"')
_AS_GO_WRITES = str.maketrans({"<": r"\u003c", ">": r"\u003e", "&": r"\u0026"})


def quotes_of(findings: Iterable[Finding]) -> list[str]:
    """What the findings are about, in each way that a response may spell it."""
    spellings: list[str] = []
    for finding in findings:
        quote = finding.quote
        if finding.rule.startswith("stream.") and (found := _SUBJECT.search(finding.detail)):
            quote = str(parse_or_none(found[0]) or found[0])
        once = [json.dumps(quote, ensure_ascii=plain)[1:-1] for plain in (False, True)]
        once.append(once[0].translate(_AS_GO_WRITES))
        spellings += quote, *once, *(json.dumps(each, ensure_ascii=False)[1:-1] for each in once)
    return list(filter(None, dict.fromkeys(spellings)))


def line_quoting(lines: Sequence[str], quotes: Sequence[str]) -> int | None:
    """The last such line, since a reply may open by repeating its request."""
    holding = (n for n, line in enumerate(lines) if any(quote in line for quote in quotes))
    return max(holding, default=None)


def clip_around(line: str, quotes: Sequence[str], width: int) -> str:
    """As `clip`, but the part that is left out holds none of `quotes`. `line` has no secret."""
    if len(line) <= width:
        return line
    clipped = clip(line, width)
    if all(quote in clipped for quote in quotes if quote in line):
        return clipped
    spans = [[0, width // 3]]  # an event opens with its type
    for at, size in sorted((line.find(quote), len(quote)) for quote in quotes if quote in line):
        start, end = max(at - width // 3, 0), at + min(size, width) + width // 3
        if start <= spans[-1][1]:
            spans[-1][1] = max(end, spans[-1][1])
        else:
            spans.append([start, end])
    kept = "…".join(line[start:end] for start, end in spans)
    return kept + "…" * (spans[-1][1] < len(line))


def lines_of_events(lines: Sequence[bytes], events: set[int], dialect: Dialect) -> dict[int, int]:
    """The line at which each of `events` starts, as the dialect's reader counts them."""
    reader = dialect.reader()
    found: dict[int, int] = {}
    waiting: list[int] = []  # the data lines of the event that is not yet closed
    for number, line in enumerate([*lines, b""]):
        if (seen := reader.faults.event) >= max(events, default=0):
            break
        waiting += [number] * line.removeprefix(b"\xef\xbb\xbf").startswith(b"data")
        try:
            reader.feed(line + b"\n")
        except LimitError:
            break
        if closed := range(seen + 1, reader.faults.event + 1):
            # Several end at once where the blank lines between them are missing.
            found |= dict(zip(closed, waiting or [number], strict=False))
            waiting = []
    return {event: found[event] for event in sorted(events & found.keys())}
