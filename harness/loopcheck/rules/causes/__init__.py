"""Groups a run's failures by the bug behind them.

Each failure has a few suspects. The suspect that explains most failures takes them, then the next,
so that a bug which shows in plain cases is not blamed on the faults of the others.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from loopcheck.data.findings import RULES, CaseResult, Cause, Diagnosis, Report
from loopcheck.data.names import TIERS
from loopcheck.rules.causes.bugs import BUGS, Bug
from loopcheck.rules.causes.suspects import RAISED, harm_rank, suspects_of, worst_rule
from loopcheck.rules.causes.where import where

_BUGS = {bug.id: bug for bug in BUGS}
_PREFERENCE = {id: place for place, id in enumerate(_BUGS)}
_REACH = 5  # a suspect takes at most so many failures for each one that points to it


def with_causes(report: Report) -> Report:
    """`report` with its causes, and with the cause of each failure."""
    groups = grouped(report.results, report.subject, report.diagnoses)
    ids = {id(result): cause.id for cause, results in groups for result in results}
    results = tuple(replace(each, cause=ids.get(id(each), "")) for each in report.results)
    return replace(report, causes=tuple(cause for cause, _ in groups), results=results)


def grouped(
    results: Iterable[CaseResult], subject: str = "", diagnoses: Sequence[Diagnosis] = ()
) -> list[tuple[Cause, list[CaseResult]]]:
    """Each cause with its failures, worst first. The smallest case leads its list."""
    failures = [result for result in results if result.verdict == "fail"]
    # By suspect: the failures that it explains, and whether each points to it.
    explained: defaultdict[str, dict[int, bool]] = defaultdict(dict)
    for number, result in enumerate(failures):
        for suspect, points in suspects_of(result, worst_rule(result)).items():
            explained[suspect][number] = points
    groups, left = [], set(range(len(failures)))
    while left:
        claims = {suspect: _claim(suspect, its, left) for suspect, its in explained.items()}
        best = min(claims, key=lambda each: _weakness(each, claims[each]))
        its = explained.pop(best)
        numbers = sorted(claims[best], key=lambda n: (not its[n], *_smallness(failures[n])))
        members = [failures[number] for number in numbers]
        cause = _cause(best, members, subject)
        # The simplest call shows a mistake in an adapter more exactly than a rule can.
        remedy = next((each.advice for each in diagnoses if each.cause == best), cause.remedy)
        groups.append((replace(cause, remedy=remedy), members))
        left -= claims[best]
    return sorted(groups, key=lambda group: _badness(group[0]))


def worst_first(causes: Iterable[Cause]) -> list[Cause]:
    return sorted(causes, key=_badness)


def _badness(cause: Cause) -> tuple[int, int, str]:
    return harm_rank(cause.rule), -cause.count, cause.id


def _claim(suspect: str, explained: dict[int, bool], left: set[int]) -> set[int]:
    numbers = left & explained.keys()
    pointing = {number for number in numbers if explained[number]}
    is_backed = suspect.startswith(RAISED) or len(numbers) <= _REACH * len(pointing)
    return numbers if is_backed else pointing


def _weakness(suspect: str, claim: set[int]) -> tuple[float, int, str]:
    # A known bug says more than the line that raised, so that must explain clearly more.
    strength = len(claim) * (0.9 if suspect.startswith(RAISED) else 1)
    return -strength, _PREFERENCE.get(suspect, len(_BUGS)), suspect


def _smallness(result: CaseResult) -> tuple[object, ...]:
    return TIERS.index(result.tier), result.clues.size if result.clues else 0, result.key


def _cause(suspect: str, results: Sequence[CaseResult], subject: str) -> Cause:
    rule = min(map(worst_rule, results), key=harm_rank)
    if suspect.startswith(RAISED):
        bug = _bug_of_line(results)
    else:
        bug = _BUGS.get(suspect) or _bug_of_rule(suspect)
    place = where(bug.layer, results, subject)
    return Cause(
        suspect, bug.title, bug.remedy, bug.cost, place, len(results), results[0].key, rule
    )


def _bug_of_rule(id: str) -> Bug:
    if not (rule := RULES.get(id)):  # the report is from a later loopcheck
        return Bug(id, f"The rule {id} is broken", "", "Read the findings of its smallest case.")
    title = rule.summary[0].upper() + rule.summary[1:]
    return Bug(id, title, rule.explanation.partition(". ")[0].removesuffix(".") + ".", rule.remedy)


def _bug_of_line(results: Sequence[CaseResult]) -> Bug:
    """In the words of the known bug that most of these failures point to, if there is one."""
    suspects = (suspects_of(each, worst_rule(each)).items() for each in results)
    known = Counter(id for each in suspects for id, points in each if points and id in _BUGS)
    error = results[0].clues.error if results[0].clues else ""
    likeliest = max(known, key=lambda id: (known[id], -_PREFERENCE[id]), default="")
    if 2 * known[likeliest] >= len(results):
        return _BUGS[likeliest]._replace(title=f"{_BUGS[likeliest].title}, which ends in {error}")
    return Bug(
        RAISED,
        f"Replies that could be read end in the same {error}",
        "The user gets an error, and no answer, although the provider's reply could be used.",
        "Make the line that raises handle the reply in the smallest case. Where a reply is "
        "really unusable, raise an error that says what is wrong with it.",
    )
