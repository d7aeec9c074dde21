"""The loop under test and how to play into it, as the settings and the command line have them."""

from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

from loopcheck.cli.outputs import Outputs
from loopcheck.data.findings import CaseResult
from loopcheck.data.names import DialectName
from loopcheck.runner.cases import Case, case_command, run_command
from loopcheck.runner.play import PlayOptions, first_contact, run_case, streams
from loopcheck.runner.pool import subject_for
from loopcheck.runner.settings import load_settings, loop_of
from loopcheck.subjects.base import Subject


class ChosenLoop:
    def __init__(self, given: Mapping[str, Any]) -> None:
        self.settings = settings = load_settings(Path.cwd()).overridden_by(given)
        self.options = PlayOptions(settings.profile, settings.time_scale, settings.reject)
        self._in_process = given["in_process"]
        named = {"--command": settings.command, "--loop": settings.loop}
        self.is_named = any(named.values())  # or else the reference loop stands in
        named["--profile"] = settings.profile
        named["--time-scale"] = None if settings.time_scale == 1 else f"{settings.time_scale:g}"
        # What `loopcheck run` needs to play a case in the same way.
        self.flags = [word for flag, value in named.items() if value for word in (flag, value)]
        self.flags += ["--reject"] if settings.reject else []

    def subject(self) -> closing[Subject]:
        return closing(subject_for(loop_of(self.settings), in_process=self._in_process))

    def play(self, play: tuple[Case, DialectName], subject: Subject) -> CaseResult:
        case, dialect = play
        repeat = case_command(case, dialect, self.flags)
        return run_case(case.load(), dialect, subject, self.options, repeat).result

    def try_out(self, dialects: list[str], subject: Subject, outputs: Outputs) -> dict[str, bool]:
        """Whether it streams, by each dialect that works. The others are reported, once each."""
        streaming, must_end = {}, outputs.write_baseline
        for dialect in dialects:
            repeat = run_command(None, *self.flags, "--dialect", dialect)
            outcome = first_contact(dialect, subject, self.options, repeat, must_end=must_end)
            if outcome.verdict == "error":
                outputs.add(outcome.result)
            else:
                streaming[dialect] = streams(outcome)
        return streaming
