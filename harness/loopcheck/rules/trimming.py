"""A loop that trims its history keeps to its limit, and cuts only between rounds."""

from collections.abc import Sequence
from itertools import pairwise

from loopcheck.data.conversation import Call, Message, Reasoning, thoughts_in
from loopcheck.data.findings import broken, rule
from loopcheck.data.jsontext import object_or_none
from loopcheck.data.text import count
from loopcheck.rules.played import Findings, LoopStep, PlayedCase
from loopcheck.rules.requests import place_of
from loopcheck.rules.untrimmed import Piece, most_messages


@rule(
    "trimming.over-limit",
    "a request has more messages than `max_messages`",
    why="The conversation outgrows the model's context, and from then on every request fails. "
    "System messages are not counted, and nor is what the server has stored.",
    fix="Trim before every request, and not only when a run starts; go on dropping the oldest "
    "round until the rest fits, together with any note that you add. In Chat Completions, count "
    "each result as a message, even if you store a turn's results as one.",
    since=3,
)
def check_limit(played: PlayedCase) -> Findings:
    if not (limit := played.max_messages):
        return
    for step in played.steps:
        if len(step.last.request.messages) <= limit:
            continue
        body = object_or_none(step.last.request_body or b"") or {}
        sent = played.setup.dialect.read_request(body, step.last.url).messages
        counted = [message for message in sent if message.role != "system"]
        if len(counted) > max(limit, _indispensable(played, step, counted)):
            message, most = f"request {step.number} is too long", count(limit, "message")
            actual = str(len(counted))
            yield broken("trimming.over-limit", message, f"at most {most}", actual, step.position)
            return


def _indispensable(played: PlayedCase, step: LoopStep, messages: Sequence[Message]) -> int:
    """The user's message and the latest round, which may be too large for any limit."""
    if step.number == 1:
        calls = len(played.earlier[-1].left_undone) if played.earlier else 0
    else:
        calls = len(played.steps[step.number - 2].meant.calls) or 1
    start, is_retold = len(messages), not step.last.request.calls
    prompts = 2 if calls and step.number == 1 else 1  # a resumed round follows an earlier message
    while start and calls > 0:
        start -= 1
        calls -= len(messages[start].calls) or (is_retold and messages[start].role == "assistant")
    return prompts + len(messages) - start


@rule(
    "trimming.reasoning-parted",
    "the cut falls between reasoning and the calls that came with it",
    why="OpenAI rejects a call without its reasoning item, and the item without its call. "
    "Leaving out older reasoning as a rule, wherever the cut falls, is sound.",
    fix="Drop a turn's reasoning, text, calls and results together.",
    since=3,
)
def check_reasoning_parted(played: PlayedCase) -> Findings:
    for step in played.steps:
        if not ((trim := step.trim) and played.max_messages):
            return
        rounds = [old for old in trim.old if old.calls]
        bare = [new for new, old in trim.kept.items() if _thoughts(old) and not _thoughts(new)]
        at_cut = [b for a, b in pairwise([None, *rounds]) if a is None or a in trim.dropped]
        is_full = most_messages(trim.whole) + len(bare) > played.max_messages
        if bare and not (is_full and all(trim.kept[each] in at_cut for each in bare)):
            return  # it leaves out older reasoning as a rule
        gone = [t for each in rounds if each in trim.dropped for t in _thoughts(each)]
        held = [t for each in rounds if each not in trim.dropped for t in _thoughts(each)]
        sent = (t for each in trim.kept for t in _thoughts(each))
        part: Call | Reasoning | None
        if bare and any(map(_thoughts, trim.kept)) and step.number > 1:
            part, message = bare[0].messages[0].calls[0], "calls were kept without their reasoning"
        else:
            part = next((t for t in sent if t in gone and t not in held), None)
            message = "reasoning was kept without its calls"
        if part:
            where, at = place_of(part, step.request), step.position
            yield broken("trimming.reasoning-parted", message, exchange=at, where=where)
            return


def _thoughts(piece: Piece) -> list[Reasoning]:
    return thoughts_in(piece.messages[0].parts) if piece.calls else []
