"""OpenAI's reasoning items: each can be resolved, and stays with the item that followed it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest

from loopcheck.data.conversation import Call, Reasoning
from loopcheck.data.display import show
from loopcheck.rules.requests.breach import Breach, Replay, label, referenced_id
from loopcheck.rules.requests.turns import Turn, item_id, signatures


def unresolvable_items(replay: Replay, turns: Sequence[Turn]) -> Iterator[Breach]:
    if replay.request.extra.get("store") is not False:
        return
    for index, message in enumerate(replay.request.messages):
        for part in message.parts:
            is_bare = isinstance(part, Reasoning) and item_id(part) and not part.signature
            if is_bare or (referenced_id(part) or "").startswith("rs_"):
                problem = "with `store: false`, a reasoning item needs its encrypted content"
                yield Breach("reasoning-resolvable", replay.place(index), problem)


def parted_items(replay: Replay, turns: Sequence[Turn]) -> Iterator[Breach]:
    """The server knows which items belong together only where it has stored them."""
    if replay.request.extra.get("store") is False:
        return
    followers = {
        item_id(part): None if following is None else item_id(following)
        for reply in replay.issued
        for part, following in zip_longest(reply.parts, reply.parts[1:])
        if isinstance(part, Reasoning)
    }
    for turn in turns:
        yield from _calls_without_reasoning(turn)
        yield from _reasoning_without_follower(turn, followers)


def _calls_without_reasoning(turn: Turn) -> Iterator[Breach]:
    ids, signed = set(map(item_id, turn.parts)) - {""}, signatures(turn.parts).keys()
    for thought, call in pairwise(turn.source.parts if turn.source else ()):
        if not (isinstance(thought, Reasoning) and isinstance(call, Call) and item_id(thought)):
            continue
        is_kept = item_id(thought) in ids or signed & signatures([thought]).keys()
        if item_id(call) in ids and not is_kept:
            problem = f"{label(call)} has its item id, but not the reasoning item that it came with"
            yield Breach("items-reasoned", turn.where, problem, show(item_id(thought), 80))


def _reasoning_without_follower(turn: Turn, followers: dict[str, str | None]) -> Iterator[Breach]:
    for part, following in zip_longest(turn.parts, turn.parts[1:]):
        if not isinstance(part, Reasoning) or not (id := item_id(part)):
            continue
        due = followers.get(id, "")  # None: nothing followed it. Empty: its id is not known.
        sent = None if following is None else item_id(following)
        if due is None or sent == due or (not due and sent is not None):
            continue
        # An item without an id may well be the right one.
        demand = "follower-identified" if sent == "" else "reasoning-followed"
        problem = f"the reasoning item {show(id, 80)} lacks the item that followed it"
        actual = "nothing" if sent is None else show(sent, 80) if sent else "an item with no id"
        yield Breach(demand, turn.where, problem, show(due, 80) if due else "an item", actual)
