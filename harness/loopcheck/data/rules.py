"""The registry of rules. `loopcheck.rules.RULES` is the same one, with every rule loaded."""

from collections.abc import Callable
from types import ModuleType
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from loopcheck.data.findings import Finding
from loopcheck.data.names import Severity

_Check = TypeVar("_Check", bound=Callable[..., Any])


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
        """What it judges: a `loop`, a `request`, a `stream` or a `provider`."""
        family = self.id.partition(".")[0]
        if family in ("stream", "provider"):
            return family
        return "request" if self.demands else "loop"


RULES: dict[str, Rule] = {}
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
    return replace(finding, since=rule.since, **more)
