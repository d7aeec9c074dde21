"""Prints a run as it goes: progress on standard error, results on standard output."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TextIO

from loopcheck.data.display import printable
from loopcheck.data.results import CaseResult
from loopcheck.report.text import Row, case_name, description, headline, summary
from loopcheck.runner.baseline import Decision, Gate

_SECONDS_BETWEEN_LINES = 10.0
_GAP = Row("plain", "", "")
# By a row's role: the styles of its label and of its text.
_STYLES = {
    "pass": ("green", ""),
    "refused": ("yellow", ""),
    "inconclusive": ("yellow", ""),
    "warning": ("yellow", ""),
    "skip": ("dim", "dim"),
    "fail": ("bold red", "bold"),
    "error": ("bold red", "bold"),
    "expected": ("dim", "green"),
    "actual": ("dim", "red"),
    "repeat": ("dim", "cyan"),
}


class Terminal:
    """Shows results as they arrive. Text is never read as markup, and never wrapped."""

    def __init__(
        self,
        *,
        verbose: bool = False,
        gate: Gate | None = None,
        advises: bool = True,
        out: TextIO | None = None,
        err: TextIO | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        from rich.console import Console

        self._verbose = verbose
        self._gate = gate or Gate()
        self._advises = advises  # on what to do about the baseline
        self._clock = clock
        self._out = Console(file=out, soft_wrap=True)
        self._err = Console(file=err, stderr=True, soft_wrap=True)
        self._after_gap = False
        self._advance: Callable[[], None] = lambda: None
        self._warned: Counter[str] = Counter()
        self._unjudged: set[str] = set()  # the reasons that were shown

    @contextmanager
    def progress(self, total: int) -> Iterator[None]:
        """Count each `result` towards `total`: a bar on a terminal, else an occasional line."""
        interactive = self._out.is_terminal and self._out.is_interactive
        with self._bar(total) if interactive else self._lines(total) as self._advance:
            try:
                yield
            finally:
                self._advance = lambda: None

    def result(self, result: CaseResult) -> None:
        """Describe what fails the run; give a line to whatever else deserves a look."""
        decision = self._gate.decide(result)
        advice = _advice(decision) if self._advises else []
        if decision.kind == "unjudged":
            # One change to a loop skips hundreds of cases, and the summary counts them.
            if self._verbose or result.reason not in self._unjudged:
                self._print([_brief(result), *advice])
            self._unjudged.add(result.reason)
        elif decision.fails and decision.kind != "fixed":
            gap = [] if self._after_gap else [_GAP]
            self._print([*gap, *description(result), *advice, _GAP])
        elif self._verbose or (_is_notable(result, decision) and not self._repeats(result)):
            self._print([_brief(result), *advice])
        self._advance()

    def summary(self, results: Sequence[CaseResult]) -> None:
        """The closing counts."""
        counts, *rest = summary(results).split("\n")
        failed = any(self._gate.decide(result).fails for result in results)
        rows = [Row("fail" if failed else "pass", counts, "")]
        rows += [Row("skip", "", line) for line in rest]
        if repeats := self._warned.total() - len(self._warned):
            rows.append(
                Row(
                    "skip",
                    "",
                    f"  {repeats:,} more passed with warnings that are shown above; -v lists them",
                )
            )
        if standing := self._gate.summary(results):
            rows.append(Row("plain", "", standing))
        self._print(rows)

    def say(self, text: str) -> None:
        """Print `text` on standard output."""
        self._print([Row("plain", "", printable(text))])

    def note(self, text: str) -> None:
        """Print `text` on standard error."""
        self._err.out(_encodable(printable(text), self._err.encoding), highlight=False)

    def _repeats(self, result: CaseResult) -> bool:
        """Whether `result` passes with just the warnings that an earlier one was shown for."""
        if result.verdict != "pass" or not result.findings:
            return False
        rules = " ".join(sorted({finding.rule for finding in result.findings}))
        self._warned[rules] += 1
        return self._warned[rules] > 1

    def _print(self, rows: Sequence[Row]) -> None:
        from rich.text import Text

        lines = []
        for role, *parts in rows:
            texts = (_encodable(part, self._out.encoding) for part in parts)
            lines.append(Text.assemble(*zip(texts, _STYLES.get(role, ("dim", "")), strict=True)))
        self._out.print(Text("\n").join(lines))
        self._after_gap = rows[-1] == _GAP

    @contextmanager
    def _bar(self, total: int) -> Iterator[Callable[[], None]]:
        from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

        # The bar shares the results' console, which keeps it below them.
        with Progress(
            BarColumn(),
            MofNCompleteColumn(),
            TimeElapsedColumn(),
            console=self._out,
            transient=True,
            refresh_per_second=4,
        ) as bar:
            task = bar.add_task("", total=total)
            yield lambda: bar.advance(task)

    @contextmanager
    def _lines(self, total: int) -> Iterator[Callable[[], None]]:
        done = 0
        last = self._clock()

        def advance() -> None:
            nonlocal done, last
            done += 1
            if done < total and self._clock() - last >= _SECONDS_BETWEEN_LINES:
                last = self._clock()
                self.note(f"{done:,} of {total:,} cases done")

        yield advance


def _is_notable(result: CaseResult, decision: Decision) -> bool:
    if decision.kind == "ok":
        return bool(result.findings) or result.verdict not in ("pass", "skip")
    return decision.kind != "known"


def _brief(result: CaseResult) -> Row:
    warned = result.verdict == "pass" and bool(result.findings)
    role = "warning" if warned else result.verdict
    return Row(role, f"{role:<7} ", f"{case_name(result)}  {headline(result)}".rstrip())


def _advice(decision: Decision) -> list[Row]:
    if not decision.explanation:
        return []
    return [Row("warning", "  → ", decision.explanation)]


def _encodable(text: str, encoding: str) -> str:
    return text.encode(encoding, "backslashreplace").decode(encoding)
