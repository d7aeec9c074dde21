"""Plays one setup into one loop, and returns the transcript."""

import threading
import time
from dataclasses import dataclass, replace

from loopcheck.cassette.schema import Attempt
from loopcheck.cassette.setup import Setup
from loopcheck.data import jsontext
from loopcheck.data.conversation import Request
from loopcheck.data.jsontext import JSON
from loopcheck.data.transcript import ProviderSide, Transcript
from loopcheck.playback.http import HttpRequest, HttpResponse, error_response
from loopcheck.playback.player import Player
from loopcheck.playback.server import shared_server
from loopcheck.rules.replay import request_findings
from loopcheck.subjects.base import Assignment, Subject
from loopcheck.subjects.environment import API_KEY
from loopcheck.subjects.host import CaseHost

WATCHDOG = 15.0
GRACE = 2.0
_WATCHDOG_WHEN_HELD = 4.0  # a loop that waits for such a response to end waits all of this
_SLOWEST_EVENTS_A_SECOND = 200
_BEFORE_COLLECTING = 0.1
_SLACK = 0.1  # for a tool that was being started on another thread just as the loop ended
_LONGEST_WATCH = 0.5


@dataclass(frozen=True)
class PlayOptions:
    profile: str | None = None
    time_scale: float = 1.0  # stretches every timeout and grace period
    reject: bool = False  # answer an invalid replay as the profile's server would
    grace: float = GRACE


def play(setup: Setup, subject: Subject, options: PlayOptions) -> Transcript:
    player = Player(setup, veto=veto if options.reject else None, enforce_turns=True)
    transcript = Transcript(player.provider)
    transcript.conduct.supports = subject.abilities.supports
    transcript.conduct.fixed_tools = subject.abilities.tools is not None
    transcript.conduct.timeout = timeout_of(setup) * options.time_scale
    grace = options.grace * options.time_scale
    host = CaseHost(setup, transcript, _SLACK * options.time_scale)

    def answer(request: HttpRequest) -> HttpResponse:
        if host.ended_at is None or transcript.conduct.stop:
            return player.answer(request)
        return error_response(400, "the loop has ended")  # such as a request for a title

    server = shared_server()
    url = server.mount(answer)

    def give_up() -> None:
        host.finish()
        server.unmount(url)

    try:
        assignment = replace(
            assignment_of(setup, url, transcript.conduct.timeout),
            watch=setup.cassette.expect.watch * options.time_scale,
            longest_watch=_LONGEST_WATCH * options.time_scale,
        )
        started = time.monotonic()
        transcript.conduct.end = subject.play(
            assignment, host, transcript.conduct.timeout + grace, give_up
        )
        transcript.conduct.seconds = (host.ended_at or time.monotonic()) - started
        if transcript.conduct.end.kind not in ("hung", "died"):
            transcript.provider.left_open = _left_open(list(player.closed), subject, grace)
    finally:
        give_up()
    return transcript


def assignment_of(setup: Setup, url: str, timeout: float) -> Assignment:
    cassette = setup.cassette
    return Assignment(
        base_url=url + setup.dialect.base_path,
        api_key=API_KEY,
        model=setup.model,
        dialect=setup.dialect.name,
        prompt=setup.prompt,
        messages=setup.messages,
        system=cassette.system,
        max_turns=setup.max_turns,
        timeout=timeout,
        tools=list(setup.specs.values()),
        profile=setup.profile.name,
        policy=cassette.policy,
        cancelled=cassette.user.cancel == "before-start",
        close_at=cassette.user.close,
        origin=url,
    )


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
    subject.settle()
    deadline = time.monotonic() + grace
    return [
        n for n, each in enumerate(closed) if not each.wait(max(0, deadline - time.monotonic()))
    ]
