"""Sends a user's own requests, once each. The protocol is judged, and the model only counted."""

import re
from collections.abc import Mapping
from pathlib import Path

from msgspec.structs import replace

from loopcheck.data.findings import CaseResult
from loopcheck.data.text import clip, count, printable
from loopcheck.rules.provider import excuse
from loopcheck.rules.published import check_published
from loopcheck.runner.probe.client import StoppedError
from loopcheck.runner.probe.request_file import WrittenRequest
from loopcheck.runner.probe.scenarios import ScenarioTry, may_refuse
from loopcheck.runner.probe.session import Probe
from loopcheck.runner.probe.tally import CallTally, answer_of, hides_tools


class OwnRequests:
    """The requests of one file, on their way to one endpoint."""

    def __init__(self, probe: Probe, file: Path, requests: Mapping[int, WrittenRequest]) -> None:
        self.tally, self.lines, self.stopped = CallTally(), len(requests), ""
        self._probe, self._file, self._requests = probe, file, requests
        self._trials: list[ScenarioTry] = []
        self._gaps: list[str] = []  # why a line shows less than it was written to

    @property
    def is_whole(self) -> bool:
        return len(self.tally.answers) == self.lines

    def send(self, line: int) -> None:
        if self.stopped:
            return
        request, trial = self._requests[line], self._probe.new_try()
        try:
            exchange = may_refuse(trial, request)  # nothing says that the request is valid
        except StoppedError as stop:
            self.stopped = str(stop)
            return
        found = [*trial.findings, *check_published(exchange)]
        trial.forget_findings()
        for each in found:
            if not (each.rule == "provider.unknown-tool" and hides_tools(request)):
                trial.add(exchange, replace(each, message=f"line {line}: {each.message}"))
        self._trials.append(trial)
        answer = self.tally.answers[str(line)] = answer_of(exchange)
        if answer == "unanswered":
            why = excuse(exchange) or exchange.reply.error or "the reply is not whole"
            self._gaps.append(f"line {line} got no answer: {clip(why)}")
        elif answer == "cut" and exchange.request.max_tokens != request.max_tokens:
            self._gaps.append(f"the reply to line {line} was cut by --reply-tokens")

    def result(self) -> CaseResult:
        """One for the whole file, so that a fault on many lines is shown and saved once."""
        doubts = self._gaps[:1]
        if more := len(self._gaps[1:]):
            doubts.append(f"{count(more, 'more line')} had no answer or a cut one")
        if not self.is_whole:
            sent = f"only {len(self._trials):,} of {count(self.lines, 'request')} were sent"
            doubts.insert(0, f"{sent}: {self.stopped or 'the run was interrupted'}")
        elif not any(self.tally.called.values()):
            doubts.append("no reply held a call")
        id = "requests/" + (
            "-".join(re.findall("[a-z0-9]+", self._file.stem.lower()))[:60] or "file"
        )
        title = printable(f"The requests in {self._file.name}")
        result = self._probe.sum_up(id, title, self._trials, "; ".join(doubts))
        return replace(result, since=3)
