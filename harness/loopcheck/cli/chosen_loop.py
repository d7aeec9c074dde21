"""The loop under test and how to play into it, as the settings and the command line have them."""

from contextlib import AbstractContextManager, closing
from dataclasses import dataclass

from loopcheck.data.findings import CaseResult
from loopcheck.data.names import DialectName
from loopcheck.runner.cases import Case, case_command, run_command
from loopcheck.runner.play import Outcome, PlayOptions, first_contact, run_case
from loopcheck.runner.pool import subject_for
from loopcheck.runner.settings import Settings, loop_of
from loopcheck.subjects.base import Subject

Play = tuple[Case, DialectName]


@dataclass(frozen=True)
class ChosenLoop:
    settings: Settings
    in_process: bool = False

    @property
    def options(self) -> PlayOptions:
        return PlayOptions(self.settings.profile, self.settings.time_scale, self.settings.reject)

    @property
    def is_named(self) -> bool:
        """False where the reference loop stands in."""
        return bool(self.settings.loop or self.settings.command)

    @property
    def flags(self) -> list[str]:
        """What `loopcheck run` needs to play a case in the same way."""
        settings = self.settings
        named = {"--command": settings.command, "--loop": settings.loop}
        named["--profile"] = settings.profile
        named["--time-scale"] = None if settings.time_scale == 1 else f"{settings.time_scale:g}"
        flags = [word for flag, value in named.items() if value for word in (flag, value)]
        return [*flags, "--reject"] if settings.reject else flags

    def subject(self) -> AbstractContextManager[Subject]:
        return closing(subject_for(loop_of(self.settings), in_process=self.in_process))

    def play(self, play: Play, subject: Subject) -> CaseResult:
        case, dialect = play
        repeat = case_command(case, dialect, self.flags)
        return run_case(case.load(), dialect, subject, self.options, repeat).result

    def first_contact(self, dialect: str, subject: Subject, *, must_end: bool = False) -> Outcome:
        repeat = run_command(None, *self.flags, "--dialect", dialect)
        return first_contact(dialect, subject, self.options, repeat, must_end=must_end)
