"""What is concluded: the rules, their findings, and judged cases as the JSON report has them."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property
from types import ModuleType
from typing import Any, NamedTuple, TypeVar

import msgspec

from loopcheck.data.names import JUDGED, Severity, Tier, Verdict

_Check = TypeVar("_Check", bound=Callable[..., Any])
REPORT_FORMAT = 1

Key = tuple[str, str, str]  # a case's id, dialect and profile
# How bad a failure is. Each name is a rule, then perhaps a space and what was measured.
Harm = dict[str, int]
IN_ALL = "in all"  # the sum of a rule's measures, in place of too many
_BEST_FIRST = ("skip", "inconclusive", "pass", "refused", "fail", "error")


class Finding(msgspec.Struct, frozen=True, omit_defaults=True):
    rule: str
    severity: Severity
    message: str
    expected: str | None = None
    actual: str | None = None
    exchange: int | None = None  # the exchange whose response matters, from 0
    event: int | None = None  # the place in that response, counting its events from 1
    servers: tuple[str, ...] = ()  # the servers that would reject the request
    since: int | None = None  # the catalogue version that added the rule
    # The parts of `message`, for code to compare
    where: str = ""  # the place in a request
    detail: str = ""  # what is particular to this finding, without its place or any count
    demand: str = ""  # the server's demand that a request does not meet, or a gateway's inner rule
    times: int = 1  # how often a stream has the fault
    quote: str = ""  # the words of the response that it is about


class Rule(NamedTuple):
    id: str
    summary: str
    explanation: str  # why it is bad for a real user
    remedy: str  # what to change in the subject's code
    severity: Severity = "error"
    since: int | None = None  # the catalogue version that added it; older baselines are not held
    demands: tuple[str, ...] = ()  # what a server may ask of a request, for a request rule

    @property
    def kind(self) -> str:
        """What it judges: a `loop`, a `request`, a `stream`, a `provider` or a `gateway`."""
        family = self.id.partition(".")[0]
        if family in ("stream", "provider", "gateway"):
            return family
        return "request" if self.demands else "loop"


RULES: dict[str, Rule] = {}  # `loopcheck.rules.RULES` is the same, with every rule loaded
_CHECKS: dict[str, dict[str, Callable[..., Any]]] = {}  # by module and name


def rule(
    id: str,
    summary: str,
    *,
    why: str,
    fix: str,
    severity: Severity = "error",
    since: int | None = None,
    demands: str = "",
) -> Callable[[_Check], _Check]:
    """Declare a rule on the function that checks it. One function may check several."""
    RULES[id] = Rule(id, summary, why, fix, severity, since, tuple(demands.split()))
    return check


def check(function: _Check) -> _Check:
    """Register a further check for rules that are declared on another function."""
    _CHECKS.setdefault(function.__module__, {})[function.__name__] = function
    return function


def checks_in(*modules: ModuleType) -> list[Callable[..., Any]]:
    """Module by module, in the order in which they are written."""
    return [each for module in modules for each in _CHECKS[module.__name__].values()]


def broken(
    id: str,
    message: str = "",
    expected: str | None = None,
    actual: str | None = None,
    exchange: int | None = None,
    **more: Any,
) -> Finding:
    """A finding of this rule. The message and the severity are the rule's own, unless given."""
    rule = RULES[id]
    finding = Finding(id, rule.severity, message or rule.summary, expected, actual, exchange)
    return msgspec.structs.replace(finding, since=rule.since, **more)


class ShownEntry(msgspec.Struct, frozen=True, omit_defaults=True):
    """One entry of a conversation as its dialect spells it: a message, or a part of one."""

    position: int  # from 0
    text: str
    at_fault: tuple[str, ...] = ()  # the `where` of each finding that is about it
    stored: bool = False  # the server had it, so the request did not repeat it


class ShownExchange(msgspec.Struct, frozen=True, omit_defaults=True):
    request: str
    status: int
    response: str
    conversation: tuple[ShownEntry, ...] = ()  # some of it, where it broke a replay rule
    events: tuple[tuple[int, int], ...] = ()  # each that a finding is about, with its line from 0
    label: str = ""  # for a gateway: on which side of it, and for which of the client's requests


class Evidence(msgspec.Struct, frozen=True):
    """Printable text, cut to size."""

    exchanges: tuple[ShownExchange, ...] = ()
    expected: tuple[str, ...] = ()  # the calls that the model meant
    executions: tuple[str, ...] = ()
    ending: str = ""


class Cause(msgspec.Struct, frozen=True):
    """The one bug behind many failures."""

    id: str
    title: str
    remedy: str  # what to change in the subject's code
    cost: str = ""  # what it does to a real user
    where: str = ""  # in whose code it lies
    count: int = 0
    example: Key | None = None  # its smallest case
    rule: str = ""  # the worst that it breaks


class Clues(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a failed case says about its cause."""

    triggers: tuple[str, ...] = ()  # the faults of its streams, and the capabilities that it needs
    shapes: tuple[str, ...] = ()  # how what the loop did differs from what was meant
    error: str = ""  # the type of what the loop raised
    place: str = ""  # the file and line where that began
    origin: str = ""  # a digest that is equal for the errors of one bug
    sdk: str = ""  # the vendor's SDK that sent the requests
    sdk_does: str = ""  # the highest layer that the SDK was seen to handle
    size: int = 0  # of the case


class CaseResult(msgspec.Struct, frozen=True):
    id: str
    dialect: str
    profile: str
    tier: Tier
    verdict: Verdict
    findings: tuple[Finding, ...] = ()
    reason: str = ""  # for `skip`, `error`, `refused` and `inconclusive`
    title: str = ""
    why: str = ""
    source: str = ""
    since: int | None = None  # the catalogue version that added the case
    repeat: str = ""  # the shell command that plays it again
    seconds: float = 0.0
    evidence: Evidence = Evidence()
    harm: Harm = {}
    clues: Clues | None = None
    cause: str = ""  # of a `fail`: the id of one of the report's causes

    @property
    def key(self) -> Key:
        return self.id, self.dialect, self.profile

    @property
    def was_judged(self) -> bool:
        return self.verdict in JUDGED

    @property
    def is_failing(self) -> bool:
        return self.verdict in ("fail", "error")

    @property
    def broken_rules(self) -> list[str]:
        return sorted({finding.rule for finding in self.findings if finding.severity == "error"})

    def rules_added_after(self, catalogue: int | None) -> list[str]:
        """The broken rules that this version of the catalogue would not have found broken."""
        if catalogue is None:
            return []
        errors = [finding for finding in self.findings if finding.severity == "error"]
        older = {finding.rule for finding in errors if (finding.since or 0) <= catalogue}
        return [rule for rule in self.broken_rules if rule not in older]

    def harm_beyond(self, known: Harm, catalogue: int | None = None) -> str:
        """What has grown since `known` was measured, by that version's rules; empty if nothing."""
        rules = set(map(rule_of, known))
        if catalogue is not None:
            rules -= {each.rule for each in self.findings if (each.since or 0) > catalogue}
        now: Counter[str] = Counter()
        for name, amount in self.harm.items():
            if (rule := rule_of(name)) in rules:
                now[total if (total := f"{rule} {IN_ALL}") in known else name] += amount
        grown = (name for name in now if now[name] > known.get(name, 0))
        return "; ".join(f"{name}: {known.get(name, 0):,} → {now[name]:,}" for name in grown)


class Diagnosis(msgspec.Struct, frozen=True):
    """What the simplest call showed to be wrong with a loop or its adapter."""

    id: str
    subject: str
    dialects: tuple[str, ...]
    seen: str
    advice: str
    detail: str = ""  # a traceback, a stack or a process's last output
    fails: bool = True  # or else it only makes cases skip
    cause: str = ""  # the id of the cause whose remedy this advice replaces


class Report(msgspec.Struct, frozen=True, kw_only=True, dict=True):
    format: int = REPORT_FORMAT
    subject: str = ""  # the loop or provider that was judged
    versions: dict[str, str] = {}  # of loopcheck and of the subject's packages
    catalogue: int | None = None
    finished: bool = True  # False where the run stopped early
    notes: dict[str, Any] = {}
    diagnoses: tuple[Diagnosis, ...] = ()
    causes: tuple[Cause, ...] = ()  # worst first
    results: tuple[CaseResult, ...]

    @cached_property
    def by_key(self) -> dict[Key, CaseResult]:
        """Each case once, at its worst, so that no failure can hide behind a pass."""
        ranked = sorted(self.results, key=lambda result: _BEST_FIRST.index(result.verdict))
        return {result.key: result for result in ranked}

    @cached_property
    def totals(self) -> Counter[Verdict]:
        return Counter(result.verdict for result in self.by_key.values())


def rule_of(measure: str) -> str:
    return measure.partition(" ")[0]
