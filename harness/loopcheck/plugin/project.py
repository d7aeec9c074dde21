"""What a pytest run knows of its project: the settings, the loop, the cases and the baselines."""

import shlex
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import pytest

from loopcheck.cassette.catalogue import CATALOGUE_VERSION
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.results import CaseResult
from loopcheck.files.writing import WriteError, require_writable
from loopcheck.plugin.options import flag_of, given
from loopcheck.report.jsonfile import ReportFile
from loopcheck.report.text import describe
from loopcheck.runner.baseline import DEFAULT_BASELINE, Baseline, Gate, load_baseline, updated
from loopcheck.runner.cases import Case, find_cases
from loopcheck.runner.pool import AnyLoop
from loopcheck.runner.settings import load_settings, loop_of
from loopcheck.subjects.inprocess import InProcess

_KEY = pytest.StashKey["Project"]()
# What changes a case's result or its standing, and so belongs in the command that repeats it.
_REPEATED = (
    *("loop", "command", "in_process", "profile", "reject", "cassettes"),
    *("baseline", "new_cases", "strict", "time_scale"),
)


class Project:
    def __init__(self, config: pytest.Config) -> None:
        self.root = config.rootpath
        self.folder = config.invocation_params.dir
        self.given = given(config)
        self.standing = load_settings(self.root)  # without this run's options
        self.settings = self.standing.overridden_by(self.given | self._given_paths())
        self.explained: dict[tuple[str, ...], str] = {}  # a broken loop: the test that said why
        self.working: set[tuple[str, str]] = set()  # the loops, with a dialect, that are not broken
        # Whether this run's results replace stored ones.
        self.rewrites = self.given["write_baseline"] or config.getoption("update_snapshots", False)
        self.report_file: ReportFile | None = None
        self._entries: dict[tuple[Path, ...], list[Case]] = {}
        self._baselines: dict[Path, Baseline | None] = {}

    @property
    def loop(self) -> AnyLoop:
        return self.placed(loop_of(self.settings))

    @property
    def baseline_file(self) -> Path | None:
        default = self.root / DEFAULT_BASELINE if self.given["write_baseline"] else None
        return self.settings.baseline or default

    def placed(self, loop: AnyLoop) -> AnyLoop:
        """`loop`, in this process if the run asks for that."""
        return InProcess(loop) if self.given["in_process"] else loop

    def entries(self, paths: tuple[Path, ...]) -> list[Case]:
        if paths not in self._entries:
            self._entries[paths] = find_cases(paths)
        return self._entries[paths]

    def baseline(self, file: Path) -> Baseline | None:
        """None only for a file that this run is about to make."""
        if file not in self._baselines:
            if not file.exists() and not self.given["write_baseline"]:
                raise LoopcheckError(
                    f"{file}: no such baseline; --loopcheck-write-baseline makes it"
                )
            if self.given["write_baseline"]:
                require_writable(file)
            self._baselines[file] = load_baseline(file) if file.exists() else None
        return self._baselines[file]

    def enforce(
        self, results: Sequence[CaseResult], file: Path | None, *, strict: bool = False
    ) -> None:
        """Fail the running test on a failure that the baseline in `file` does not know."""
        __tracebackhide__ = True
        with plainly():
            baseline = self.baseline(file) if file else None
        if self.given["write_baseline"]:  # which accepts a skip too
            results = [result for result in results if result.verdict != "skip"]
            baseline = updated(baseline, results, CATALOGUE_VERSION, strict=strict)
        gate = Gate(baseline, strict, new_cases=self.settings.new_cases)
        decided = [(result, gate.decide(result)) for result in results]
        if failures := [
            describe(result) + (decision.explanation and f"\n  → {decision.explanation}")
            for result, decision in decided
            if decision.fails
        ]:
            raise Failed("\n\n".join(failures))
        if excuses := [decision.explanation for _, decision in decided if decision.kind != "ok"]:
            pytest.xfail("; ".join(dict.fromkeys(excuses)))

    def prepare_outputs(self) -> None:
        """Find a path that cannot be written before the tests, and not after them."""
        if self.given["write_baseline"] and self.baseline_file:
            require_writable(self.baseline_file)
        if self.given["json"]:
            require_writable(path := self.folder / self.given["json"])
            self.report_file = ReportFile(path)

    def command(self, item: pytest.Item, dialect: str) -> str:
        """The shell command that runs `item` alone."""
        path = item.path
        file = path.relative_to(self.folder) if path.is_relative_to(self.folder) else path
        words = [f"{file}::{item.nodeid.partition('::')[2]}"]
        if item.config.option.pyargs and isinstance(item, pytest.Function):
            module = item.module.__name__
            module = f"loopcheck.{module}" if module.startswith("suites.") else module
            words = ["--pyargs", words[0].replace(str(file), module, 1)]
        options = {name: self.given[name] for name in _REPEATED}
        options["dialects"] = dialect if self.given["dialects"] else None
        for name, value in options.items():
            flag = flag_of(name)
            values = value if isinstance(value, list) else [value]
            words += [flag if each is True else f"{flag}={each}" for each in values if each]
        return shlex.join(["pytest", *words])

    def _given_paths(self) -> dict[str, object]:
        baseline, cassettes = self.given["baseline"], self.given["cassettes"] or ()
        own = (*self.standing.cassettes, *(self.folder / path for path in cassettes))
        return {"baseline": baseline and self.folder / baseline, "cassettes": own}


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
    except (LoopcheckError, WriteError) as error:
        raise failure(f"loopcheck: {error}") from None
