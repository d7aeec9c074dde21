"""Plays one scenario into one loop, and returns the transcript."""

import time
from dataclasses import dataclass, replace

from loopcheck.cassette.scenario import Scenario
from loopcheck.cassette.schema import Attempt
from loopcheck.data import jsontext
from loopcheck.data.conversation import Request
from loopcheck.data.jsontext import JSON
from loopcheck.drivers.base import Assignment, Driver
from loopcheck.drivers.environment import API_KEY
from loopcheck.drivers.host import CaseHost
from loopcheck.player.core import Player
from loopcheck.player.http import HttpRequest, HttpResponse, error_response
from loopcheck.player.server import shared_server
from loopcheck.rules.replay import request_findings
from loopcheck.transcript import Transcript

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


def play(scenario: Scenario, driver: Driver, options: PlayOptions) -> Transcript:
    player = Player(scenario, veto=veto if options.reject else None, enforce_turns=True)
    transcript = player.transcript
    transcript.supports = driver.abilities.supports
    transcript.fixed_tools = driver.abilities.tools is not None
    transcript.timeout = timeout_of(scenario) * options.time_scale
    grace = options.grace * options.time_scale
    host = CaseHost(transcript, _SLACK * options.time_scale)

    def answer(request: HttpRequest) -> HttpResponse:
        if host.ended_at is None or transcript.stop:
            return player.answer(request)
        return error_response(400, "the loop has ended")  # such as a request for a title

    server = shared_server()
    url = server.mount(answer)

    def give_up() -> None:
        host.finish()
        server.unmount(url)

    try:
        assignment = replace(
            assignment_of(scenario, url, transcript.timeout),
            watch=scenario.cassette.expect.watch * options.time_scale,
            longest_watch=_LONGEST_WATCH * options.time_scale,
        )
        started = time.monotonic()
        transcript.end = driver.play(assignment, host, transcript.timeout + grace, give_up)
        transcript.seconds = (host.ended_at or time.monotonic()) - started
        if transcript.end.kind not in ("hung", "died"):
            transcript.left_open = _left_open(transcript, driver, grace)
    finally:
        give_up()
    return transcript


def assignment_of(scenario: Scenario, url: str, timeout: float) -> Assignment:
    cassette = scenario.cassette
    return Assignment(
        base_url=url + scenario.dialect.base_path,
        api_key=API_KEY,
        model=scenario.model,
        dialect=scenario.dialect.name,
        prompt=scenario.prompt,
        messages=scenario.messages,
        system=cassette.system,
        max_turns=scenario.max_turns,
        timeout=timeout,
        tools=list(scenario.specs.values()),
        profile=scenario.profile.name,
        policy=cassette.policy,
        cancelled=cassette.user.cancel == "before-start",
        close_at=cassette.user.close,
        origin=url,
    )


def timeout_of(scenario: Scenario) -> float:
    """The case's own timeout, or else a watchdog that grows with the size of its streams."""
    if scenario.cassette.timeout is not None:
        return scenario.cassette.timeout
    attempts = [attempt for turn in scenario.turns for attempt in turn.attempts]
    held = any(attempt.ending == "hold" or attempt.endless for attempt in attempts)
    events = sum(map(_rough_event_count, attempts))
    return (_WATCHDOG_WHEN_HELD if held else WATCHDOG) + events // _SLOWEST_EVENTS_A_SECOND


def veto(transcript: Transcript, request: Request, turn: int) -> tuple[int, JSON] | None:
    """How the profile's server would refuse `request`, if it would."""
    for finding in request_findings(transcript, request, turn):
        if finding.severity == "error":
            return transcript.scenario.profile.rejection(finding)
    return None


def _rough_event_count(attempt: Attempt) -> int:
    if attempt.body is not None:
        return attempt.body.count("\n") // 2
    if attempt.events is not None:
        return sum(event.times for event in attempt.events if event.times != "forever")
    scripted = [attempt.think, attempt.say, *(call.raw or call.arguments for call in attempt.calls)]
    return len(jsontext.encode(scripted)) // attempt.fragment


def _left_open(transcript: Transcript, driver: Driver, grace: float) -> list[int]:
    exchanges = list(transcript.exchanges)
    if all(exchange.closed.wait(_BEFORE_COLLECTING) for exchange in exchanges):
        return []
    driver.settle()
    deadline = time.monotonic() + grace
    return [
        position
        for position, exchange in enumerate(exchanges)
        if not exchange.closed.wait(max(0, deadline - time.monotonic()))
    ]
