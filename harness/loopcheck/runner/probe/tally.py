"""Counts what a model did with each request, and how far two endpoints agree."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from loopcheck.data.conversation import Call, Request
from loopcheck.data.schemas import schema_error, validator_of
from loopcheck.data.transcript import Exchange
from loopcheck.rules.provider import MODEL_FAILED
from loopcheck.runner.probe.rates import Rate, RateGap, paired_gap, unpaired_gap, wilson

# The first three are replies with calls. The last two show nothing of what the model would do.
Answered = Literal["valid", "invalid", "unchecked", "no-call", "cut", "unanswered"]
_CALLED = ("valid", "invalid", "unchecked")


def answer_of(exchange: Exchange) -> Answered:
    reply = exchange.reply
    if exchange.status < 500 and MODEL_FAILED.search(reply.error or ""):
        return "invalid"  # the server has checked the call for us
    if exchange.failed:
        return "unanswered"
    if reply.finish == "length":
        return "cut"
    fits = {_fits(call, exchange.request) for call in reply.calls}
    if not fits:
        return "no-call"
    return "invalid" if False in fits else "unchecked" if None in fits else "valid"


def hides_tools(request: Request) -> bool:
    """Whether more is on offer than the functions that `request.tools` lists."""
    return request.is_partial or bool(request.extra.get("tools"))


def _fits(call: Call, request: Request) -> bool | None:
    """None where there is no schema to apply, or it refers to one elsewhere."""
    if call.arguments is None:
        return False
    tool = next((each for each in request.tools if each.name == call.name), None)
    if tool is None or call.namespace:
        return None if hides_tools(request) else False
    if schema_error(tool.parameters):
        return None
    try:
        errors = validator_of(tool.parameters).iter_errors(call.arguments)
        # `nullable` is OpenAPI's word, which Gemini's schemas use.
        return all(
            each.instance is None and isinstance(each.schema, dict) and each.schema.get("nullable")
            for each in errors
        )
    except Exception:  # jsonschema has no one exception for a schema that it cannot apply
        return None


@dataclass
class CallTally:
    """A reply counts once, since the calls in one reply are not independent."""

    answers: dict[str, Answered] = field(default_factory=dict)  # by line, or by scenario

    @property
    def counts(self) -> Counter[Answered]:
        return Counter(self.answers.values())

    @property
    def called(self) -> dict[str, bool]:
        """Whether a call was made, wherever the reply shows it."""
        shown = (*_CALLED, "no-call")
        return {key: each in _CALLED for key, each in self.answers.items() if each in shown}

    @property
    def calls_made(self) -> Rate | None:
        return wilson(sum(self.called.values()), len(self.called))

    @property
    def valid_arguments(self) -> Rate | None:
        counts = self.counts
        return wilson(counts["valid"], counts["valid"] + counts["invalid"])


class Agreement(NamedTuple):
    """On whether a call is made, over the requests that both answered, with one as the truth."""

    both: int
    only_subject: int
    only_reference: int
    neither: int
    precision: float | None
    recall: float | None
    f1: float | None
    calls_made: RateGap | None
    valid_arguments: RateGap | None


def agreement(subject: CallTally, reference: CallTally) -> Agreement:
    ours, theirs = subject.called, reference.called
    pairs = Counter((ours[key], theirs[key]) for key in ours.keys() & theirs.keys())
    both, extra, missed = pairs[True, True], pairs[True, False], pairs[False, True]
    return Agreement(
        both,
        extra,
        missed,
        pairs[False, False],
        precision=_share(both, both + extra),
        recall=_share(both, both + missed),
        f1=_share(2 * both, 2 * both + extra + missed),
        calls_made=paired_gap(extra, missed, pairs.total()),
        valid_arguments=unpaired_gap(subject.valid_arguments, reference.valid_arguments),
    )


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None
