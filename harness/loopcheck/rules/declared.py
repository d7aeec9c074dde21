"""Puts the policy that a loop declares in force. It excuses a call only where it rules it out."""

from dataclasses import replace

from loopcheck.cassette.setup import Setup, arguments_by_tool
from loopcheck.data.conversation import Call
from loopcheck.data.findings import Finding
from loopcheck.data.policy import DeclaredPolicy
from loopcheck.data.text import printable
from loopcheck.rules.offer import usable_tools
from loopcheck.rules.played import Key, PlayedCase


def why_void(setup: Setup, policy: DeclaredPolicy) -> str:
    """Why nothing that the case expects holds under `policy`. Empty where it can be judged."""
    case, own = setup.cassette, setup.cassette.policy
    for need in case.needs:
        field = need.replace("-", "_")
        if getattr(policy, field, None) and getattr(own, field) == getattr(DeclaredPolicy(), field):
            return f"the case turns {need} off, and the loop always applies it"
    if "reprompt" in case.needs and policy.reprompt not in (0, own.reprompt):
        return f"the case sets reprompt to {own.reprompt}, and the loop's is {policy.reprompt}"
    if case.user.approvals or case.expect.approvals is not None:
        for name in arguments_by_tool(case):
            if policy.gates(name) and name in setup.tools and name not in own.approval:
                return f"the case scripts the user's answers, and the loop also asks about {name}"
    if policy.healing and case.expect.derived:
        meanings = (setup.meant(attempt) for attempt in case.attempts)
        if any(meant.leaks for meant in meanings):
            return "the recording does not say which call its markup means, and the loop heals it"
    return ""


def put_in_force(played: PlayedCase) -> None:
    """Note on each step which tools the loop may withdraw, and which calls it need not run."""
    policy, tools = played.conduct.policy, set(played.setup.specs)
    if not (policy.dedupe or policy.budget or policy.one_shot):
        return
    done: set[Key] = {played.key(call) for each in played.setup.start for call in each.calls}
    before = (run for task in played.earlier for run in task.conduct.executions)
    done.update(played.key(run) for run in before if not run.failed)
    withdrawable: set[str] = set()
    used_up = {name for name, _ in done if policy.uses_up(name)}
    # Some loops count every call against the budget, and not only those that ran.
    asked = sum(len(step.meant.calls) for task in played.earlier for step in task.steps)
    for step in played.steps:
        step.withdrawable = withdrawable = withdrawable | used_up
        worked = [run for _, run in step.ran if not run.failed]
        done.update(map(played.key, worked))
        used_up.update(run.name for run in worked if policy.uses_up(run.name))
        asked += len(step.meant.calls)
        # A loop may turn down the whole of a batch that would pass its budget.
        over_budget = policy.budget is not None and asked > policy.budget
        withdrawn, repeats = withdrawable - usable_tools(step.request), False
        for index, call in enumerate(step.unrun):
            is_repeat = policy.dedupe and played.key(call) in done
            if call.name in withdrawn or over_budget or is_repeat or call.name in used_up:
                repeats |= is_repeat
                step.ruled_out.append(call)
                step.unrun[index] = _excused(call, offered=call.name not in withdrawn)
        if repeats or (policy.budget is not None and asked >= policy.budget):
            withdrawable = tools  # to make the model answer


def why_overruled(played: PlayedCase, errors: list[Finding]) -> str:
    """Why these errors prove nothing: the loop's policy took the case off its script."""
    denies = "deny" in played.cassette.user.approvals  # so it needs a call that will not run, too
    ruled_out = (call for step in played.steps for call in step.ruled_out)
    stopped = [call for call in ruled_out if call.run == "must" or denies]
    expected = {"policy.requests", "policy.tools", "policy.approvals"}
    if played.cassette.policy.healing:  # which makes no call to a tool that is withdrawn
        expected |= {"text.markup", "text.damaged"}
    if stopped and all(each.rule in expected for each in errors):
        return (
            f"the case needs a call to {printable(stopped[0].name)} that the loop's policy forbids"
        )
    return ""


def _excused(call: Call, *, offered: bool) -> Call:
    """The loop must still say so, unless no real model could have made the call."""
    return replace(call, run="never" if offered and call.run != "may" else "may")
