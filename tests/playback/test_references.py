"""A Responses loop may refer to the items that the server keeps, as the Vercel AI SDK does."""

from dataclasses import replace

import pytest

import loopcheck
from loopcheck.data.conversation import Call, Opaque, TextPart
from loopcheck.playback.references import item_id
from support.plain_loop import errors, looping

CASE = {
    "dialects": ["openai-responses"],
    "turns": [
        {"think": "Hm.", "say": "Let me look.", "calls": [{"name": "look"}, {"name": "listen"}]},
        {"calls": [{"name": "pay", "arguments": {"euros": 5}}]},
        {"say": "Done."},
    ],
}


def referring(kinds=object, id_of=item_id, **extra):
    def reference(part):
        if isinstance(part, kinds) and item_id(part):
            return Opaque({"type": "item_reference", "id": id_of(part)})
        return part

    def each(request, _):
        messages = (replace(m, parts=tuple(map(reference, m.parts))) for m in request.messages)
        return replace(request, messages=tuple(messages), extra=extra)

    return looping(each=each)


@pytest.mark.parametrize("profile", [None, "openai"])
@pytest.mark.parametrize("kinds", [object, Call, TextPart])
def test_a_reference_stands_for_its_item(kinds, profile):
    outcome = loopcheck.run(CASE, referring(kinds), profile=profile)
    assert (outcome.verdict, list(outcome.findings)) == ("pass", [])


@pytest.mark.parametrize(
    "loop", [referring(store=False), referring(id_of=lambda part: item_id(part) + "x")]
)
def test_a_reference_to_what_the_server_does_not_keep_loses_the_call(loop):
    assert "replay.call-lost" in errors(loopcheck.run(CASE, loop))


def test_a_call_that_is_referred_to_still_needs_its_result():
    def each(request, _):
        messages = [m for m in request.messages if m.role != "tool"]
        for at, message in enumerate(messages):
            if message.calls:
                references = (Opaque({"id": item_id(call)}) for call in message.calls)
                messages[at] = replace(message, parts=tuple(references))
        return replace(request, messages=tuple(messages))

    assert "replay.unanswered-call" in errors(loopcheck.run(CASE, looping(each=each)))
