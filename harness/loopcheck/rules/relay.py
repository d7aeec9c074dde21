"""What a loop passes on to its user: text in time, no wire syntax, and one end, which is last."""

from collections.abc import Iterator

from loopcheck.data.findings import broken, rule
from loopcheck.data.text import count, show, squeezed
from loopcheck.data.transcript import Exchange, Text
from loopcheck.rules.played import Findings, PlayedCase
from loopcheck.wire import Frame

_SHORTEST_MARKER = len("[DONE]")


@rule(
    "text.held-back",
    "the loop held back more text than it promises",
    why="The user looks at a frozen screen while the model writes, and a stray marker can silence "
    "a whole answer. The stream waits for the loop to catch up, so a slow loop is not blamed.",
    fix="Yield each delta as it arrives, and release text that may be markup once there is more of "
    "it than the hold limit. A command must also flush its output after each event.",
    since=3,
)
def check_held_text(played: PlayedCase) -> Findings:
    for exchange in played.provider.exchanges:
        if (held := exchange.held) and held.shown < held.due:
            sent, limit = count(held.sent, "character"), count(held.limit, "character")
            message = f"the stream waited after {sent}, and the loop held back more than {limit}"
            expected, actual = f"at least {held.due:,} shown, white space aside", f"{held.shown:,}"
            yield broken("text.held-back", message, expected, actual, exchange.position)


def why_never_held(played: PlayedCase) -> str:
    """Why a pass would say nothing of the hold limit that the case is about."""
    exchanges = (each for task in played.tasks for each in task.provider.exchanges)
    if played.cassette.policy.hold_limit is None or any(each.held for each in exchanges):
        return ""
    return "no turn streams more text than the loop may hold back"


@rule(
    "text.wire-syntax",
    "an end marker or another piece of the provider's stream was shown as text",
    why="The user reads `[DONE]` or raw JSON, and a client that knows the marker hangs up before "
    "the answer. The same characters are sound where the model or a tool wrote them.",
    fix="Pass on only the text of each delta. Drop the provider's end marker, event names and "
    "envelopes where you parse them.",
    since=3,
)
def check_wire_syntax(played: PlayedCase) -> Findings:
    exchanges = played.provider.exchanges
    shown = "".join(event.text for event in played.conduct.events if isinstance(event, Text))
    said = "".join(text for each in exchanges for text in each.meant.texts)
    # A notice of a failure may well quote the stream.
    if squeezed(shown) in squeezed(said) or any(e.meant.partial or e.failed for e in exchanges):
        return
    others = [said, played.setup.prompt, *(str(run) for run in played.conduct.executions)]
    for exchange in exchanges:
        for marker in _markers(played, exchange):
            if marker in shown and not any(marker in text for text in others):
                message = f"{show(marker, 80)} from the provider's stream was shown as text"
                yield broken("text.wire-syntax", message, None, show(shown), exchange.position)
                return


def _markers(played: PlayedCase, exchange: Exchange) -> Iterator[str]:
    """Its events' names, and their data where that is in brackets or braces. The last is first."""
    frames = played.setup.dialect.framing.decoder().feed(bytes(exchange.body))
    for frame in (each for each in reversed(frames) if isinstance(each, Frame)):
        if frame.name and not frame.name.isalpha():  # `message` and `ping` are words too
            yield frame.name
        data = frame.data.decode(errors="replace").strip()
        if len(data) >= _SHORTEST_MARKER and data[0] in "[{":
            yield data


@rule(
    "events.done-early",
    "the loop told its client that the run was over, and went on",
    why="A client hangs up at the first end marker, and so never gets the answer. The provider's "
    "marker ends one reply, and a run has several.",
    fix="Do not relay the provider's end marker. Send one of your own, after the run's last event.",
    since=3,
)
def check_done(played: PlayedCase) -> Findings:
    if not (dones := played.conduct.dones):
        return
    later = [event for event in played.conduct.events[dones[0].events :] if event != Text("")]
    deeds = {
        "made {}": (len(played.provider.exchanges) - dones[0].exchanges, "request"),
        "yielded {}": (len(later), "event"),
        "sent {}": (len(dones) - 1, "more end marker"),
    }
    if done := [words.format(count(*amount)) for words, amount in deeds.items() if amount[0]]:
        yield broken("events.done-early", f"after its end marker, the loop {' and '.join(done)}")
