"""Plays one setup into one loop, and returns the transcript."""

import threading
import time
from contextlib import closing
from dataclasses import dataclass

from loopcheck.cassette.schema import Attempt
from loopcheck.cassette.setup import Setup
from loopcheck.data import jsontext
from loopcheck.data.conversation import Request
from loopcheck.data.jsontext import JSON
from loopcheck.data.transcript import ProviderSide, Transcript
from loopcheck.playback.player import Player
from loopcheck.rules.replay import request_findings
from loopcheck.subjects.base import Subject
from loopcheck.subjects.host import Host

WATCHDOG = 15.0
GRACE = 2.0
_WATCHDOG_WHEN_HELD = 4.0  # a loop that waits for such a response to end waits all of this
_SLOWEST_EVENTS_A_SECOND = 200
_BEFORE_COLLECTING = 0.1


@dataclass(frozen=True)
class PlayOptions:
    profile: str | None = None
    time_scale: float = 1.0  # stretches every timeout and grace period
    reject: bool = False  # answer an invalid replay as the profile's server would
    grace: float = GRACE


def play(setup: Setup, subject: Subject, options: PlayOptions) -> Transcript:
    grace = options.grace * options.time_scale
    with closing(host_for(setup, options)) as host:
        conduct = host.transcript.conduct
        conduct.supports = subject.abilities.supports
        conduct.fixed_tools = subject.abilities.tools is not None
        started = time.monotonic()
        conduct.end = subject.play(host, conduct.timeout + grace)
        conduct.seconds = (host.ended_at or time.monotonic()) - started
        if conduct.end.kind not in ("hung", "died"):
            host.player.provider.left_open = _left_open(list(host.player.closed), subject, grace)
    return host.transcript


def host_for(setup: Setup, options: PlayOptions) -> Host:
    player = Player(setup, veto=veto if options.reject else None, enforce_turns=True)
    return Host(setup, player, timeout_of(setup), options.time_scale)


def timeout_of(setup: Setup) -> float:
    """The case's own timeout, or else a watchdog that grows with the size of its streams."""
    if setup.cassette.timeout is not None:
        return setup.cassette.timeout
    attempts = [attempt for turn in setup.turns for attempt in turn.attempts]
    held = any(attempt.ending == "hold" or attempt.endless for attempt in attempts)
    events = sum(map(_rough_event_count, attempts))
    return (_WATCHDOG_WHEN_HELD if held else WATCHDOG) + events // _SLOWEST_EVENTS_A_SECOND


def veto(
    setup: Setup, provider: ProviderSide, request: Request, turn: int
) -> tuple[int, JSON] | None:
    """How the profile's server would refuse `request`, if it would."""
    for finding in request_findings(setup, provider, request, turn):
        if finding.severity == "error":
            return setup.profile.rejection(finding)
    return None


def _rough_event_count(attempt: Attempt) -> int:
    if attempt.body is not None:
        return attempt.body.count("\n") // 2
    if attempt.events is not None:
        return sum(event.times for event in attempt.events if event.times != "forever")
    scripted = [attempt.think, attempt.say, *(call.raw or call.arguments for call in attempt.calls)]
    return len(jsontext.encode(scripted)) // attempt.fragment


def _left_open(closed: list[threading.Event], subject: Subject, grace: float) -> list[int]:
    if all(each.wait(_BEFORE_COLLECTING) for each in closed):
        return []
    subject.collect_garbage()
    deadline = time.monotonic() + grace
    return [
        n for n, each in enumerate(closed) if not each.wait(max(0, deadline - time.monotonic()))
    ]
