"""What a pytest run knows of its project: the settings, the loop, the cases and the baselines."""

import shlex
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from loopcheck.cassette.catalogue import CATALOGUE_VERSION
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.findings import CaseResult
from loopcheck.plugin.options import FILTERS, flag_of, given
from loopcheck.report.run_files import RunFiles
from loopcheck.report.text import describe
from loopcheck.runner.baseline import DEFAULT_BASELINE, updated
from loopcheck.runner.cases import find_cases
from loopcheck.runner.pool import AnyLoop
from loopcheck.runner.settings import load_settings, loop_of
from loopcheck.subjects.inprocess import InProcess

_KEY = pytest.StashKey["Project"]()
# What changes a case's result or how it counts, and so belongs in the command that repeats it.
_REPEATED = (
    *("loop", "command", "in_process", "profile", "reject", "cassettes"),
    *("baseline", "new_cases", "strict", "time_scale"),
)


class Project:
    def __init__(self, config: pytest.Config) -> None:
        self.root, folder = config.rootpath, config.invocation_params.dir
        self.given = options = given(config)
        self.stored_settings = stored = load_settings(self.root)  # without this run's options
        paths = {
            "baseline": options["baseline"] and folder / options["baseline"],
            "cassettes": (*stored.cassettes, *(folder / own for own in options["cassettes"] or ())),
        }
        self.settings = settings = stored.overridden_by(options | paths)
        writes = options["write_baseline"]
        self.baseline_file = settings.baseline or (self.root / DEFAULT_BASELINE if writes else None)
        self.files = RunFiles(
            json_file=folder / options["json"] if options["json"] else None,
            baseline_file=self.baseline_file,
            write_baseline=writes,
            strict=settings.strict,
            new_cases=settings.new_cases,
            write_flag=flag_of("write_baseline"),
        )
        self.is_filtered = any(options[name] for name in FILTERS)
        self.cases = cache(find_cases)
        self.explained: dict[object, str] = {}  # a broken loop: the test that said why
        self.working: set[tuple[str, str]] = set()  # the loops, with a dialect, that are not broken
        # Whether this run's results replace stored ones.
        self.rewrites = writes or config.getoption("update_snapshots", False)

    @property
    def loop(self) -> AnyLoop:
        return self.placed(loop_of(self.settings))

    def placed(self, loop: AnyLoop) -> AnyLoop:
        """`loop`, in this process if the run asks for that."""
        return InProcess(loop) if self.given["in_process"] else loop

    def enforce(self, results: Sequence[CaseResult], file: Path | None) -> None:
        """Fail the running test on a failure that the baseline in `file` does not know."""
        __tracebackhide__ = True
        with plainly():
            gate = self.files.gate(file)
        if self.files.write_baseline:  # which accepts a skip too
            results = [result for result in results if result.verdict != "skip"]
            accepted = updated(gate.baseline, results, CATALOGUE_VERSION, strict=gate.strict)
            gate = replace(gate, baseline=accepted)
        decided = [(result, gate.decide(result)) for result in results]
        if failures := [
            describe(result) + (decision.explanation and f"\n  → {decision.explanation}")
            for result, decision in decided
            if decision.fails
        ]:
            raise Failed("\n\n".join(failures))
        if excuses := [decision.explanation for _, decision in decided if decision.kind != "ok"]:
            pytest.xfail("; ".join(dict.fromkeys(excuses)))

    def command(self, item: pytest.Item, dialect: str) -> str:
        """The shell command that runs `item` alone."""
        path, folder = item.path, item.config.invocation_params.dir
        where = [str(path.relative_to(folder) if path.is_relative_to(folder) else path)]
        if item.config.option.pyargs and isinstance(item, pytest.Function):
            module = item.module.__name__
            where = ["--pyargs", f"loopcheck.{module}" if module.startswith("suites.") else module]
        words = ["pytest", *where[:-1], f"{where[-1]}::{item.nodeid.partition('::')[2]}"]
        options = {name: self.given[name] for name in _REPEATED}
        options["dialects"] = dialect if self.given["dialects"] else None
        for name, value in options.items():
            flag = flag_of(name)
            values = value if isinstance(value, list) else [value]
            words += [flag if each is True else f"{flag}={each}" for each in values if each]
        return shlex.join(words)


def project_of(config: pytest.Config) -> Project:
    if _KEY not in config.stash:
        config.stash[_KEY] = Project(config)
    return config.stash[_KEY]


class Failed(pytest.fail.Exception, AssertionError):  # type: ignore[name-defined, misc]
    """A failure whose message says it all, so pytest shows no traceback."""

    __module__ = "builtins"

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.pytrace = False


@contextmanager
def plainly(failure: type[BaseException] = Failed) -> Iterator[None]:
    """Show wrong usage as its message alone."""
    try:
        yield
    except (LoopcheckError, OSError) as error:
        raise failure(f"loopcheck: {error}") from None
