"""Groups a run's failures by the bug behind them.

Each failure has a few suspects. The suspect that explains most failures takes them, then the next,
so that a bug which shows in plain cases is not blamed on the faults of the others.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from loopcheck.data.findings import RULES, CaseResult, Cause, Diagnosis, Report
from loopcheck.data.names import TIERS
from loopcheck.rules.causes.areas import AREAS
from loopcheck.rules.causes.bug import REACH, Bug
from loopcheck.rules.causes.bugs import BUGS
from loopcheck.rules.causes.suspects import INNER, RAISED, harm_rank, suspects_of, worst_rule
from loopcheck.rules.causes.where import where

_BUGS = {bug.id: bug for bug in (*BUGS, *AREAS)}
_PREFERENCE = {id: place for place, id in enumerate(_BUGS)}
MOST_CAUSES = 12  # past which related ones are joined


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
    groups = _by_suspect([result for result in results if result.verdict == "fail"])
    for area, takes_in in AREAS.items():
        related = [id for id in groups if id.startswith(takes_in)]
        if len(groups) > MOST_CAUSES and len(related) > 1:
            groups[area.id] = [result for id in related for result in groups.pop(id)]
    # The simplest call shows a mistake in an adapter more exactly than a rule can.
    advice = {each.cause: each.advice for each in diagnoses}
    found = [(_cause(id, its, subject, advice.get(id)), its) for id, its in groups.items()]
    return sorted(found, key=lambda group: _badness(group[0]))


def ids_explaining(result: CaseResult, rule: str) -> set[str]:
    """Every cause that a run could give to this broken rule, the wider ones too."""
    ids = suspects_of(result, rule).keys()
    return ids | {area.id for area, its in AREAS.items() if any(id.startswith(its) for id in ids)}


def _by_suspect(failures: Sequence[CaseResult]) -> dict[str, list[CaseResult]]:
    # By suspect: the failures that it explains, and whether each points to it.
    explained: defaultdict[str, dict[int, bool]] = defaultdict(dict)
    for number, result in enumerate(failures):
        for suspect, points in suspects_of(result, worst_rule(result)).items():
            explained[suspect][number] = points
    for suspect, its in explained.items():
        # A gateway's rule stands for a bug that needs no fault only where plain cases show it.
        plain, others = sum(not _has_faults(failures[n]) for n in its), [*its.values()].count(False)
        if suspect.startswith("gateway.") and 2 * plain < others:
            explained[suspect] = {number: True for number in its if its[number]}
    groups: dict[str, list[CaseResult]] = {}
    given: dict[int, str] = {}
    left = set(range(len(failures)))
    while left:
        claims = {suspect: _claim(suspect, its, left) for suspect, its in explained.items()}
        best = min(claims, key=lambda each: _weakness(each, claims[each], explained[each]))
        its = explained.pop(best)
        numbers = sorted(claims[best], key=lambda n: (not its[n], *_smallness(failures[n])))
        left -= claims[best]
        if best.startswith(RAISED):  # a cause that has taken most of this line's errors gets all
            taken = Counter(given[number] for number in its if number in given)
            best = next((id for id, times in taken.most_common(1) if 2 * times > len(its)), best)
        given |= dict.fromkeys(numbers, best)
        groups.setdefault(best, []).extend(failures[number] for number in numbers)
    return groups


def _has_faults(result: CaseResult) -> bool:
    return bool(result.clues and result.clues.triggers)


def worst_first(causes: Iterable[Cause]) -> list[Cause]:
    return sorted(causes, key=_badness)


def _badness(cause: Cause) -> tuple[int, int, str]:
    return harm_rank(cause.rule), -cause.count, cause.id


def _claim(suspect: str, explained: dict[int, bool], left: set[int]) -> set[int]:
    numbers = left & explained.keys()
    pointing = {number for number in numbers if explained[number]}
    reach = _BUGS[suspect].reach if suspect in _BUGS else REACH
    is_backed = suspect.startswith(RAISED) or len(numbers) <= reach * len(pointing)
    return numbers if is_backed else pointing


def _weakness(suspect: str, claim: set[int], points: dict[int, bool]) -> tuple[float | str, ...]:
    pointing = sum(points[number] for number in claim)
    # The failures that a suspect only takes along count for less, above all behind a single one.
    strength = 10 * pointing + (8 if pointing > 1 else 4) * (len(claim) - pointing)
    if suspect.startswith(RAISED):  # which says less than a known bug, so must explain more
        strength = 9 * len(claim)
    return -strength, _PREFERENCE.get(suspect, len(_BUGS)), suspect


def _smallness(result: CaseResult) -> tuple[object, ...]:
    return TIERS.index(result.tier), result.clues.size if result.clues else 0, result.key


def _cause(id: str, results: Sequence[CaseResult], subject: str, advice: str | None) -> Cause:
    is_line = id.startswith(RAISED)
    bug = _bug_of_line(results) if is_line else _BUGS.get(id) or _bug_of_rule(id)
    return Cause(
        id,
        bug.title,
        advice or bug.remedy,
        bug.cost,
        where(None if is_line else bug.layer, results, subject),
        len(results),
        results[0].key,
        min(map(worst_rule, results), key=harm_rank),
    )


def _bug_of_rule(id: str) -> Bug:
    outer, _, inner = id.partition(INNER)
    if not (rule := RULES.get(outer)):  # the report is from a later loopcheck
        return Bug(id, f"The rule {id} is broken", "", "Read the findings of its smallest case.")
    title = rule.summary[0].upper() + rule.summary[1:]
    title += f": {RULES[inner].summary}" if inner in RULES else ""
    return Bug(id, title, rule.explanation.partition(". ")[0].removesuffix(".") + ".", rule.remedy)


def _bug_of_line(results: Sequence[CaseResult]) -> Bug:
    """In the words of the known bug that most of these failures point to, if there is one."""
    suspects = (suspects_of(each, worst_rule(each)).items() for each in results)
    known = Counter(id for each in suspects for id, points in each if points and id in _BUGS)
    error = results[0].clues.error if results[0].clues else ""
    likeliest = max(known, key=lambda id: (known[id], -_PREFERENCE[id]), default="")
    if 2 * known[likeliest] > len(results):
        return _BUGS[likeliest]._replace(title=f"{_BUGS[likeliest].title}, which ends in {error}")
    return Bug(
        RAISED,
        f"Replies that could be read end in the same {error}",
        "The user gets an error, and no answer, although the provider's reply could be used.",
        "Compare what reaches the line that raises with the reply in the smallest case. If they "
        "differ, mend how events and fragments are joined; if not, make that line handle it.",
    )
