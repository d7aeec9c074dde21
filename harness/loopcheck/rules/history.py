"""Each request still holds the conversation that the loop was given."""

from collections import defaultdict
from collections.abc import Iterator

from loopcheck.data.findings import Finding, broken, rule
from loopcheck.data.text import show
from loopcheck.rules.matching import holds, pairs_in, text_of, undefused_key, words
from loopcheck.rules.played import Key, PlayedCase, call_text


@rule(
    "replay.history-lost",
    "a request lacks the prompt or the history",
    why="The model no longer knows what the user asked for.",
    fix="Start every request with all the messages that the loop was given.",
)
def check_history(played: PlayedCase) -> Iterator[Finding]:
    texts = [played.setup.prompt]
    if "history" in played.conduct.supports:
        texts = [message.text for message in played.setup.start if message.role != "system"]
    for step in played.steps:
        said = words("".join(message.text for message in step.request.messages))
        for text in texts:
            if words(text) not in said:
                message = "the request lacks a part of the conversation that the loop was given"
                yield broken("replay.history-lost", message, show(text), None, step.position)
                return


@rule(
    "replay.history-call-lost",
    "a request lacks a call of the history, or its result",
    why="The model forgets what its tools found and did. Retelling that as text is sound.",
    fix="Keep calls and results when you load a conversation, and not only its text.",
    since=3,
)
def check_history_calls(played: PlayedCase) -> Iterator[Finding]:
    given = pairs_in(played.setup.start) if "history" in played.conduct.supports else []
    for step in played.steps if given else ():
        sent: defaultdict[Key, list[str]] = defaultdict(list)
        for call, result in pairs_in(step.request.messages):
            sent[undefused_key(played.key(call))].append(result.content if result else "")
        said = words(text_of(step.request, "user", "assistant", "tool"))
        for call, result in given:
            if result is None or call.arguments is None:
                continue  # no server would take it, so a loop may mend it or leave it out
            contents = sent[undefused_key(played.key(call))]
            found = next((each for each in contents if holds(each, result.content)), None)
            if found is not None:
                contents.remove(found)
            elif not (call.name in said and words(result.content) in said):  # retold as text
                lost = "an earlier call, or its result,"
                message = f"the request lacks {lost} that the loop was given"
                expected = f"{call_text(call)} -> {show(result.content)}"
                yield broken("replay.history-call-lost", message, expected, None, step.position)
                return


@rule(
    "replay.id-changed",
    "an id that had to stay was rewritten",
    why="The server may know a call by its id, and a changed request misses its prompt cache.",
    fix="Rewrite only the ids that the server would refuse.",
)
def check_kept_ids(played: PlayedCase) -> Iterator[Finding]:
    for step in played.steps[-1:]:
        ids = [call.id for call in step.request.calls]
        for kept in played.cassette.expect.kept_ids:
            if kept not in ids:
                message = "an id that had to stay as it was is gone"
                yield broken("replay.id-changed", message, show(kept), show(ids), step.position)
