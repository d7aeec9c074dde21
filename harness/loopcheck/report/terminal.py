"""Prints a run as it goes: progress on standard error, results on standard output."""

import textwrap
from collections import Counter
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from time import monotonic

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn
from rich.text import Text

from loopcheck.data.findings import CaseResult, Report
from loopcheck.data.text import printable
from loopcheck.report.causes import cause_lines
from loopcheck.report.summary import reason_of, summary
from loopcheck.report.text import GAP, Line, case_name, description, headline, one_line
from loopcheck.runner.gate import Decision, Gate

_SECONDS_BETWEEN_LINES = 10.0
_FEW = 3  # cases of one kind, which are still shown one by one
# By a line's role: the styles of its label and of its text.
_STYLES = {
    **dict.fromkeys(("fail", "error"), ("bold red", "bold")),
    **dict.fromkeys(("refused", "inconclusive", "warning"), ("yellow", "")),
    "pass": ("green", ""),
    "skip": ("dim", "dim"),
    "expected": ("dim", "green"),
    "actual": ("dim", "red"),
    "repeat": ("dim", "cyan"),
    "fix": ("dim", "green"),
}


class Terminal:
    """Shows results, and then their causes. Text is never read as markup."""

    def __init__(
        self,
        verbose: bool = False,
        gate: Gate | None = None,
        rewrites: bool = False,
        brief: bool = False,
    ) -> None:
        """A `brief` one holds cases back, and shows them at the end only if they are few."""
        self.gate = gate or Gate()
        self._verbose, self._brief = verbose, brief and not verbose
        self._rewrites = rewrites  # the baseline, so no advice on it is needed
        self._out = Console(soft_wrap=True)
        self._err = Console(stderr=True, soft_wrap=True)
        self._interactive = self._out.is_terminal and self._out.is_interactive
        # The bar shares the results' console, which keeps it below them.
        columns = BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
        self._bar = Progress(*columns, console=self._out, transient=True, refresh_per_second=4)
        self._after_gap = False
        self._held: dict[str, list[list[Line]]] = {}  # the first few cases of each kind
        self._kinds: Counter[str] = Counter()
        self._warned: Counter[frozenset[str]] = Counter()  # passes, by the rules that warned
        self._errors: Counter[str] = Counter()  # by reason
        self._unjudged: Counter[str] = Counter()  # cases that are now skipped, by reason

    def progress(self, total: int) -> AbstractContextManager[object]:
        """Count each `result` towards `total`: a bar on a terminal, else an occasional line."""
        self._bar.add_task("", total=total)
        self._last_line = monotonic()
        return self._bar if self._interactive else nullcontext()

    def result(self, result: CaseResult) -> None:
        """Describe what fails the run; give a line to whatever else deserves a look."""
        fails, kind, explanation = self._decide(result)
        advice = [("warning", "  → ", explanation)] if explanation else []
        if fails and kind not in ("fixed", "unjudged"):
            if not self._repeats_an_error(result):
                self._show(result.verdict, fails, [GAP, *description(result), *advice, GAP])
        elif self._verbose or self._is_news(result, kind):
            role = "warning" if result.verdict == "pass" and result.findings else result.verdict
            text = f"{case_name(result)}  {headline(result)}".rstrip()
            self._show(
                role if kind == "ok" else kind, fails, [(role, f"{role:<7} ", text), *advice]
            )
        for task in self._bar.tasks:  # the one that `progress` added, if any
            self._bar.advance(task.id)
            is_due = (now := monotonic()) - self._last_line >= _SECONDS_BETWEEN_LINES
            if is_due and not (self._interactive or task.finished):
                self._last_line = now
                self.note(f"{task.completed:,} of {task.total:,} cases done")

    def causes(self, report: Report) -> None:
        """Print the cases that were held back, if they are few, and then the causes."""
        for kind, cases in self._held.items():
            for lines in () if self._leaves_out(kind) else cases:
                self._print(*lines)
        screen = self._out.size if self._out.is_terminal else ()
        if lines := cause_lines(report, self._decide, *screen):
            self._print(GAP, *lines)

    def summary(self, results: Sequence[CaseResult]) -> bool:
        """Print the closing counts, and say whether any result fails the run."""
        counts, *rest = summary(results).split("\n")
        failing = Counter(each.verdict for each in results if self.gate.decide(each).fails)
        if self.gate.strict and failing["refused"]:
            rest += [f"  {failing['refused']:,} refused, which a strict run counts as failing"]
        if self._warned and self._leaves_out("warning"):
            rules = sorted({one_line(rule) for rules in self._warned for rule in rules})
            rest += [f"  {self._warned.total():,} passed with warnings: {', '.join(rules)}"]
        elif repeats := self._warned.total() - len(self._warned):
            rest += [f"  {repeats:,} more passed with warnings that are shown above; -v lists them"]
        errors_repeat = self._brief and self._errors.total() > len(self._errors)
        if errors_repeat or any(map(self._leaves_out, self._kinds)):
            rest += ["  --show-cases prints each case in full; --case ID plays one alone"]
        self._print(("fail" if failing else "pass", counts, ""))
        for line in rest:
            if self._out.is_terminal:
                line = textwrap.fill(
                    line, self._out.width, subsequent_indent="    ", break_on_hyphens=False
                )
            self._print(("skip", "", line))
        if self.gate.baseline:
            self.say(self.gate.summary(results))
        return bool(failing)

    def say(self, text: str) -> None:
        """Print `text` on standard output."""
        self._print(("plain", "", printable(text)))

    def note(self, text: str) -> None:
        """Print `text` on standard error."""
        self._err.out(printable(text), highlight=False)

    def _decide(self, result: CaseResult) -> Decision:
        decision = self.gate.decide(result)
        return decision._replace(explanation="") if self._rewrites else decision

    def _repeats_an_error(self, result: CaseResult) -> bool:
        if result.verdict != "error":
            return False
        self._errors[reason := reason_of(result)] += 1
        return self._brief and self._errors[reason] > 1

    def _show(self, kind: str, fails: bool, lines: list[Line]) -> None:
        self._kinds[kind] += self._brief
        if self._kinds[kind] > _FEW:
            return
        # What fails the run and has no cause would otherwise not be shown at all.
        if not self._brief or (fails and kind != "fail"):
            self._print(*lines)
        else:
            self._held.setdefault(kind, []).append(lines)

    def _leaves_out(self, kind: str) -> bool:
        """Beside the causes of many failures, there is no room for what does not fail the run."""
        return self._kinds[kind] > _FEW or (kind in self._held and self._kinds["fail"] > _FEW)

    def _is_news(self, result: CaseResult, kind: str) -> bool:
        """One change to a loop can skip hundreds of cases, or warn in them, so each shows once."""
        if kind == "unjudged":
            self._unjudged[result.reason] += 1
            return self._unjudged[result.reason] == 1
        if result.verdict == "pass" and result.findings and kind == "ok":
            rules = frozenset(finding.rule for finding in result.findings)
            self._warned[rules] += 1
            return self._warned[rules] == 1
        if kind == "ok":
            return bool(result.findings) or result.verdict not in ("pass", "skip")
        return kind != "known"

    def _print(self, *lines: Line) -> None:
        lines = lines[1:] if self._after_gap and lines[0] == GAP else lines
        styled = (zip(parts, _STYLES.get(role, ("dim", "")), strict=True) for role, *parts in lines)
        self._out.print(Text("\n").join(Text.assemble(*parts) for parts in styled))
        self._after_gap = lines[-1] == GAP
