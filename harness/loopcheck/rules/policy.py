"""An optional feature does what it promises."""

from loopcheck.data.findings import broken, check, rule
from loopcheck.data.text import count
from loopcheck.data.transcript import Text
from loopcheck.rules.offer import usable_tools
from loopcheck.rules.played import Findings, Key, PlayedCase, call_text


@rule(
    "policy.requests",
    "the loop made more or fewer requests than the feature allows",
    why="Too many requests cost time and money, and too few leave the work undone.",
    fix="Ask again only when the feature calls for it, and no more often than `task.policy` says.",
)
def check_requests(played: PlayedCase) -> Findings:
    expect, made = played.cassette.expect, len(played.steps)
    spare = 0 if played.cassette.policy.reprompt else played.conduct.policy.reprompt
    if expect.max_requests is not None and made > expect.max_requests + spare:
        wanted = f"at most {count(expect.max_requests + spare, 'request')}"
        yield broken("policy.requests", "the loop asked too often", wanted, str(made))
    elif made < expect.min_requests and played.succeeded:
        wanted = f"at least {count(expect.min_requests, 'request')}"
        yield broken("policy.requests", "the loop stopped too soon", wanted, str(made))


@rule(
    "policy.tools",
    "a tool stayed on offer that should be withdrawn, or the reverse",
    why="The model wastes turns on a tool that will be refused, or lacks one that it needs.",
    fix="Work out the offer anew for each request. A `tool_choice` of `none` withdraws all tools.",
)
def check_tools_on_offer(played: PlayedCase) -> Findings:
    for step in played.steps:
        for name in played.cassette.expect.withdrawn.get(step.number, ()):
            if name in usable_tools(step.request):
                yield broken("policy.tools", f"request {step.number} still offers {name}")
        for name in played.cassette.expect.offered.get(step.number, ()):
            if name not in usable_tools(step.request) | step.withdrawable:
                yield broken("policy.tools", f"request {step.number} no longer offers {name}")


@rule(
    "policy.approvals",
    "the user was asked too often or too seldom",
    why="Needless questions teach the user to say yes unread, and a missing one denies a choice.",
    fix="Ask once for each gated call, after you have decided that it would otherwise run.",
)
def check_approvals(played: PlayedCase) -> Findings:
    wanted, asked = played.cassette.expect.approvals, len(played.conduct.approvals)
    if wanted is not None and asked != wanted:
        message = f"the user was asked too {'often' if asked > wanted else 'seldom'}"
        yield broken("policy.approvals", message, count(wanted, "time"), str(asked))


@check
def check_declared_policy(played: PlayedCase) -> Findings:
    """A loop is held to the policy that it declares."""
    policy, executions = played.conduct.policy, 0
    done: set[Key] = set()
    used: set[str] = set()
    ran = (pair for step in played.steps for pair in step.ran)
    for call, run in ran if policy.dedupe or policy.budget or policy.one_shot else ():
        executions, key, broke = executions + 1, played.key(run), ""
        if policy.budget and executions > policy.budget:
            broke = f"a budget of {policy.budget}"
        elif policy.uses_up(run.name) and run.name in used:
            broke = "that this tool may succeed only once"
        elif policy.dedupe and key in done:
            broke = "that it skips a repeated call"
        if broke and call.run != "never":  # which is reported already
            message = f"{run.name} ran, although the loop declares {broke}"
            yield broken(
                "execution.forbidden", message, "no execution", call_text(run), run.exchange
            )
        if not run.failed:
            done.add(key)
            used.add(run.name)


@rule(
    "policy.cancel-ignored",
    "the loop went on after the user stopped it",
    why="The user pressed stop to prevent what comes next, and it happens all the same.",
    fix="Check `task.cancel` at the start, before each request and before each tool.",
)
def check_cancel(played: PlayedCase) -> Findings:
    if (stop := played.conduct.stop) is None:
        return
    deeds = []
    if requests := len(played.provider.exchanges) - stop.exchanges:
        deeds.append(f"made {count(requests, 'request')}")
    if executions := len(played.conduct.executions) - stop.executions:
        deeds.append(f"ran {count(executions, 'tool')}")
    shown = [event for event in played.conduct.events if event != Text("")]
    if played.cassette.user.cancel == "before-start" and shown:
        deeds.append(f"yielded {count(len(shown), 'event')}")
    if deeds:
        message = f"after the user stopped it, the loop {' and '.join(deeds)}"
        yield broken("policy.cancel-ignored", message)
