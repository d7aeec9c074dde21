"""A loop leaves the text that came with a turn's calls out of the replay. No server minds."""

import re

from loopcheck.data.conversation import thoughts_in
from loopcheck.rules.matching import is_mostly_in, words
from loopcheck.rules.played import LoopStep, PlayedCase

# What loops put where a server wants some text, such as "(no content)", and tags around thinking.
_FILLER = re.compile(r"<[^<>]*>|\[[^\[\]]*\]|\([^()]*\)|[.…]")


def is_dropped(played: PlayedCase, step: LoopStep, honest: tuple[str, ...]) -> bool:
    """Whether the request of `step` holds no trace of a turn's text, and so has not garbled it."""
    earlier = [each for before in played.steps[: step.number - 1] for each in before.exchanges]
    turns = [each.meant for each in earlier if each.meant.texts == honest]
    rest = words(step.text_of("assistant"))
    if any(turn.paused for turn in turns) or rest.count(words(honest[0])) >= len(turns):
        return False  # the server needs it to go on, or it is only out of place
    if not step.pairs:  # the calls are retold, in words that are the loop's own
        return not is_mostly_in(honest[0], rest)
    others: list[tuple[str, ...]] = [(m.text,) for m in played.setup.start if m.role == "assistant"]
    for each in earlier if rest else ():
        others += [(thought.text,) for thought in thoughts_in(each.reply.parts)]
        if each.meant.texts != honest:
            others.append((*each.meant.texts, each.reply.text))
    for readings in [*others, *[honest] * len(turns)]:
        found = (text for text in map(words, readings) if text and text in rest)
        rest = rest.replace(max(found, key=len, default=""), "", 1)
    return not _FILLER.sub("", rest)
