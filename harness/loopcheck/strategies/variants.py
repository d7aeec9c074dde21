"""Takes any cassette, a recording included, and frames it anew or damages it."""

import re
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path
from typing import AnyStr

from hypothesis import strategies as st
from msgspec import UNSET
from msgspec.structs import replace

from loopcheck.cassette.schema import Attempt, CallDef, Cassette, Expect, MeansDef
from loopcheck.cassette.setup import Setup
from loopcheck.data.blocks import to_bytes
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.jsontext import encode
from loopcheck.data.names import DIALECTS
from loopcheck.playback.render import dialects_of, render
from loopcheck.strategies.mixes import checked
from loopcheck.strategies.quirks.damage import ENDINGS, failure_frames
from loopcheck.strategies.quirks.framing import COMMENTS
from loopcheck.strategies.values import below
from loopcheck.traffic.sources import read_cases
from loopcheck.wire import is_stream
from loopcheck.wire.framing import LINE_ENDS

Source = Cassette | str | Path

_LINE_END = re.compile(r"\r\n|\r|\n")
_EVENT_END = re.compile(rb"\r\n\r\n|\n\n|\r\r")
_LONGEST_TO_RECUT = 2000
_line_ends = st.sampled_from(list(LINE_ENDS))
_write_sizes = st.lists(below(400).map(lambda size: size + 1), max_size=12)


def splits(whole: AnyStr) -> st.SearchStrategy[list[AnyStr]]:
    """`whole` in pieces, none of them empty: text as deltas, or bytes as writes."""
    return st.lists(below(len(whole) + 1), max_size=12).map(
        lambda cuts: [whole[start:end] for start, end in pairwise(sorted({0, *cuts, len(whole)}))]
    )


def reframed(source: Source, *, dialects: Iterable[str] = DIALECTS) -> st.SearchStrategy[Cassette]:
    """A cassette, or the cases of a file, with other deltas, line ends, comments and writes.

    What is expected stays as it was.
    """
    return st.sampled_from(_cases(source, dialects)).flatmap(_reframed)


def damaged(source: Source, *, dialects: Iterable[str] = DIALECTS) -> st.SearchStrategy[Cassette]:
    """A cassette, or the cases of a file, with one turn cut at any byte or ended by an error.

    The case is `hostile` and ends with that turn, whose calls may run or not.
    """
    targets = [(case, place) for case in _cases(source, dialects) for place in _damageable(case)]
    if not targets:
        raise LoopcheckError("the cassette has no turn that is whole, and so none to damage")
    return st.sampled_from(targets).flatmap(lambda target: _damaged(*target))


def _cases(source: Source, dialects: Iterable[str]) -> list[Cassette]:
    wanted = checked("dialect", dialects, DIALECTS)
    given = [source] if isinstance(source, Cassette) else read_cases(Path(source), None)
    cases = [replace(c, dialects=(d,)) for c in given for d in dialects_of(c) if d in wanted]
    if not cases:
        raise LoopcheckError(f"the cassette cannot be played in {' or '.join(wanted)}")
    return cases


def _is_timed(attempt: Attempt) -> bool:
    """Whether it is about when its bytes come, so that other writes would be another case."""
    paused = attempt.pause or any(event.pause for event in attempt.events or ())
    return bool(paused) or attempt.is_endless


@st.composite
def _reframed(draw: st.DrawFn, case: Cassette) -> Cassette:
    def reframe(attempt: Attempt) -> Attempt:
        attempt = replace(attempt, retries=tuple(map(reframe, attempt.retries)))
        if attempt.side or _is_timed(attempt):
            return attempt
        if not isinstance(attempt.truncate, int):  # or the cut would fall somewhere else
            attempt = _respelt(draw, attempt)
        if attempt.body is None:
            sizes = draw(_write_sizes)
        else:
            sizes = list(map(len, draw(splits(to_bytes(attempt.body)))))
        return replace(attempt, writes="event", chunks=" ".join(map(str, sizes)), delays="")

    return replace(case, turns=tuple(map(reframe, case.turns)))


def _respelt(draw: st.DrawFn, attempt: Attempt) -> Attempt:
    if attempt.body is not None:
        if not is_stream(to_bytes(attempt.body)) or attempt.body.startswith("\ufeff"):
            return attempt
        events = _LINE_END.sub("\n", attempt.body).split("\n\n")
        for comment in draw(st.lists(st.sampled_from(COMMENTS), max_size=2)):
            events.insert(draw(below(len(events))), comment)
        return replace(attempt, body="\n\n".join(events).replace("\n", LINE_ENDS[draw(_line_ends)]))
    if attempt.events is None:
        size = len(encode([attempt.say, [call.raw or call.arguments for call in attempt.calls]]))
        if size < _LONGEST_TO_RECUT:
            attempt = replace(attempt, fragment=draw(st.integers(1, 32)))
    elif any(event.raw is not None for event in attempt.events):
        return attempt
    return replace(attempt, line_end=draw(_line_ends))


def _damageable(case: Cassette) -> list[int]:
    places = [place for place, turn in enumerate(case.turns) if not turn.side]
    if case.expect.text is not None:  # it is the answer only once all turns are played
        places = places[-1:]
    return [
        place
        for place in places
        if (turn := case.turns[place]).status < 300 and turn.ending != "hold"
        if not _is_timed(turn)
    ]


@st.composite
def _damaged(draw: st.DrawFn, case: Cassette, place: int) -> Cassette:
    setup, turn = Setup(case, case.dialects[0]), case.turns[place]
    intent = setup.meant(turn)
    number = sum(1 if t.times == "forever" else t.times for t in case.turns[:place] if not t.side)
    steps = render(turn, setup.dialect, number).steps
    body = b"".join(step for step in steps if isinstance(step, bytes))
    # After the last events, a loop may rightly have stopped reading.
    gaps = [found.end() for found in _EVENT_END.finditer(body)][:-3] if is_stream(body) else []
    fails = case.tier == "spec" and bool(gaps) and draw(st.booleans())
    if fails:
        failure = b"".join(map(setup.dialect.framing.encode, failure_frames(setup.dialect)))
        body = body[: gaps[draw(below(len(gaps)))]] + failure
    size = None if fails else draw(below(len(body) or 1))
    means = MeansDef(
        say=intent.texts[0],
        or_say=(*intent.texts[1:], *([""] if size == 0 else [])),
        calls=tuple(
            CallDef(
                name=call.name,
                arguments=call.arguments or {},
                id=call.id or UNSET,
                run="may",
                or_arguments=call.or_arguments,
            )
            for call in intent.calls
        ),
        fails=fails,
        token_limit=intent.token_limit,
        leaks=intent.leaks,
        paused=intent.paused,
    )
    broken = Attempt(
        request=turn.request,
        body=body.decode(errors="surrogateescape"),
        means=means,
        truncate=size,
        ending="clean" if fails else draw(st.sampled_from(ENDINGS)),
    )
    return replace(
        case,
        title=f"{case.title or case.id} (damaged)",
        tier="hostile",
        tools=tuple(setup.tools.values()),
        turns=(*case.turns[:place], broken),
        expect=Expect(text=case.expect.text, derived=case.expect.derived),
    )
