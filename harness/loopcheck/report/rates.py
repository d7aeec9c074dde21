"""A probe's rates, and two endpoints side by side: as lines of text, and as notes for the JSON."""

from collections.abc import Iterator, Sequence

import msgspec

from loopcheck.data.findings import CaseResult, Evidence
from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.data.text import count
from loopcheck.runner.probe.rates import Rate, RateGap
from loopcheck.runner.probe.sides import ProbedSide
from loopcheck.runner.probe.tally import Agreement, Answered, agreement

_LEFT_OUT: dict[Answered, str] = {
    "unanswered": "no answer",
    "cut": "cut by the limit",
    "unchecked": "no usable schema",
}


def rate_notes(subject: ProbedSide, reference: ProbedSide | None = None) -> JSONObject:
    notes = {"rates": _noted(subject)}
    if reference:
        results = [msgspec.structs.replace(r, evidence=Evidence()) for r in reference.results]
        notes["against"] = {
            "subject": str(reference.probe.target),
            "rates": _noted(reference),
            "agreement": _plain(agreement(subject.tally, reference.tally)),
            "results": msgspec.to_builtins(results),
        }
    return notes


def _noted(side: ProbedSide) -> JSONObject:
    own, tally = side.own, side.tally
    file = {"lines": own.lines, "sent": len(tally.answers), "whole": own.is_whole} if own else {}
    rates = {"calls_made": tally.calls_made, "valid_arguments": tally.valid_arguments}
    return {
        **file,
        **{name: _plain(rate) for name, rate in rates.items()},
        "answers": tally.answers,
    }


def _plain(value: JSON) -> JSON:
    if isinstance(value, Rate | RateGap | Agreement):
        return {name: _plain(each) for name, each in value._asdict().items()}
    return value


def rate_lines(*sides: ProbedSide) -> Iterator[str]:
    """Of one endpoint, or of one and its reference."""
    rows = []
    if sides[1:]:
        yield from (f"{n}: {side.probe.target}" for n, side in zip("AB", sides, strict=True))
        theirs = {result.id: result for result in sides[1].results}
        rows.append(["", "A", "B (the reference)"])
        rows += ([r.id, _verdict(r), _verdict(theirs.get(r.id))] for r in sides[0].results)
    if owns := [side.own for side in sides if side.own]:
        rows.append(["requests sent", *(f"{len(o.tally.answers):,} of {o.lines:,}" for o in owns)])
    for answer, words in _LEFT_OUT.items():
        if any(counts := [side.tally.counts[answer] for side in sides]):
            rows.append([words, *(f"{each:,}" for each in counts)])
    rows.append(["calls made", *(_rate(side.tally.calls_made) for side in sides)])
    rows.append(["valid arguments", *(_rate(side.tally.valid_arguments) for side in sides)])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    yield from ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    yield "In brackets are 95% intervals."
    if sides[1:]:
        yield from _agreement_lines(agreement(sides[0].tally, sides[1].tally))
    if not all(own.is_whole for own in owns):
        yield "Cut short: these rates cover only the start of the file, and the run does not pass."


def _agreement_lines(found: Agreement) -> Iterator[str]:
    pairs = found.both + found.only_subject + found.only_reference + found.neither
    yield (
        f"Of {count(pairs, 'request')} that both answered, both called on {found.both:,}, only A "
        f"on {found.only_subject:,}, only B on {found.only_reference:,}, neither on "
        f"{found.neither:,}."
    )
    scores = {"precision": found.precision, "recall": found.recall, "F1": found.f1}
    shown = (f"{name} {'none' if v is None else f'{v:.1%}'}" for name, v in scores.items())
    yield f"Agreement with B on whether to call: {', '.join(shown)}."
    yield f"Calls made: {_gap(found.calls_made)}."
    yield f"Valid arguments: {_gap(found.valid_arguments)}."


def _verdict(result: CaseResult | None) -> str:
    if result is None:
        return "not run"
    rules: Sequence[str] = result.broken_rules
    more = f" and {len(rules) - 1} more" if rules[1:] else ""
    return f"{result.verdict} {''.join(rules[:1])}{more}".strip()


def _rate(rate: Rate | None) -> str:
    if rate is None:
        return "nothing to count"
    return f"{rate.hits:,} of {rate.of:,}: {rate.rate:.1%} ({rate.low:.1%} to {rate.high:.1%})"


def _gap(gap: RateGap | None) -> str:
    if gap is None:
        return "nothing to compare"
    seen, low, high = (f"{100 * each:+.1f}" for each in (gap.difference, gap.low, gap.high))
    said = "the rates differ" if gap.differs else "no difference is shown"
    return f"{said}; A less B is {seen} points ({low} to {high})"
