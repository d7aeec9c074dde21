"""A loop may shorten its history in any way that keeps rounds whole."""

from itertools import cycle

import pytest
from hypothesis import Phase, find

import loopcheck
from loopcheck import reference, strategies
from loopcheck.rules.causes import grouped
from support import trimming_loop as designs
from support.trimming_loop import trimming

DIALECTS = ["openai-chat", "anthropic-messages", "openai-responses", "gemini"]
CHAT, ANTHROPIC, RESPONSES, GEMINI = DIALECTS
DONE = {"say": "Done."}


def steps(*numbers, **call):
    return {"calls": [{"name": "step", "arguments": {"n": n}, **call} for n in numbers]}


SESSION = {
    "system": "Be brief and exact.",
    "policy": {"max_messages": 7},
    "prompt": "Take the first step.",
    "turns": [steps(1), {"say": "The first is taken."}],
    "then": [{"prompt": "Take the others.", "turns": [steps(2), steps(3, 4), steps(5), DONE]}],
}


@pytest.mark.parametrize(("trim", "dialect"), list(zip(designs.SOUND, cycle(DIALECTS))))
def test_a_sound_design_passes(trim, dialect):
    outcome = loopcheck.run(SESSION, trimming(trim), dialect=dialect)
    assert (outcome.verdict, outcome.findings) == ("pass", ())
    assert "The first is taken." not in [
        m.text for m in outcome.transcript.exchanges[-1].request.messages
    ]


MID_ROUND, TOO_MUCH = "trimmed-mid-round", "trimmed-too-much"


@pytest.mark.parametrize(
    ("trim", "case", "dialect", "rule", "cause"),
    [
        (designs.prompt_and_last, "two-calls-a-turn", ANTHROPIC, "replay.orphan-result", MID_ROUND),
        (designs.up_to_a_call, "reasoning", RESPONSES, "trimming.reasoning-parted", MID_ROUND),
        (designs.starts_with_a_call, "long-history", GEMINI, "replay.role-order", MID_ROUND),
        (designs.first_and_last_rounds, "long-history", CHAT, "replay.history-lost", TOO_MUCH),
        (designs.summary_without_the_prompt, "reasoning", CHAT, "replay.history-lost", TOO_MUCH),
        (designs.without_system, "uneven-batches", GEMINI, "offer.system-lost", TOO_MUCH),
        (designs.part_of_a_batch, "uneven-batches", CHAT, "replay.call-lost", TOO_MUCH),
        (designs.oldest_rounds, "long-history", CHAT, "replay.call-lost", TOO_MUCH),
        (designs.too_soon, "under-the-limit", RESPONSES, "replay.call-lost", TOO_MUCH),
    ],
)
def test_the_catalogue_catches_a_broken_design(trim, case, dialect, rule, cause):
    result = loopcheck.run(f"trimming/{case}", trimming(trim), dialect=dialect).result
    assert result.broken_rules == [rule]
    assert [each.id for each, _ in grouped([result])] == [cause]


# For each rule: a case, a design that breaks it there, and one that comes near.
PAIRS = {
    "trimming.over-limit": ("long-history", designs.only_when_loading, designs.own_summary),
    "trimming.reasoning-parted": (
        "reasoning",
        designs.first_two_and_last_rounds,
        designs.only_the_latest_reasoning,
    ),
}


@pytest.mark.parametrize("rule", PAIRS)
def test_a_rule_tells_a_broken_design_from_its_look_alike(rule):
    case, *both = PAIRS[rule]
    broken, sound = (
        loopcheck.run(f"trimming/{case}", trimming(t), dialect=RESPONSES) for t in both
    )
    assert (broken.result.broken_rules, sound.verdict, sound.findings) == ([rule], "pass", ())


def test_ids_from_the_length_of_a_trimmed_history_collide():
    loop = trimming(designs.whole_rounds, mint=lambda run, sent: f"made{len(sent):05}")
    result = loopcheck.run("trimming/ids-missing", loop).result
    assert [each.id for each, _ in grouped([result])] == ["trimmed-ids"]


def test_a_finding_points_into_the_request_as_it_was_sent():
    def forges_the_last_result(run):
        *entries, last = designs.whole_rounds(run)
        return [*entries, last | {"content": "Something else."}]

    case = {"policy": {"max_messages": 3}, "turns": [steps(1), steps(2), DONE]}
    [finding] = loopcheck.run(case, trimming(forges_the_last_result)).findings
    assert (finding.rule, finding.where) == ("replay.wrong-result", "message 3 (tool)")


@pytest.mark.parametrize(
    ("trim", "window", "rules"),
    [
        (designs.whole_rounds, 5, []),
        (designs.whole_rounds, 2, []),  # no round fits
        (designs.never, 5, ["trimming.over-limit"]),
        (designs.prompt_and_last, 4, ["replay.orphan-result"]),
    ],
)
def test_a_window_that_is_always_on_is_judged_in_any_case(trim, window, rules):
    case = [steps(1), steps(2), steps(3), DONE]
    assert loopcheck.run(case, trimming(trim, window=window)).result.broken_rules == rules


def test_a_trimmed_request_that_equals_the_last_is_no_retry():
    case = [steps(1, id="same_call") | {"times": 4}, DONE]
    outcome = loopcheck.run(case, trimming(designs.whole_rounds, window=3))
    third, fourth = (each.request_body for each in outcome.transcript.exchanges[2:4])
    assert (outcome.verdict, third) == ("pass", fourth)


def test_a_round_whose_results_were_never_sent_may_go_with_its_exchange():
    case = SESSION | {"policy": {"max_messages": 3}, "user": {"cancel": "after-tool"}}
    outcome = loopcheck.run(case | {"needs": ["cancel"], "tier": "policy"}, "reference")
    assert (outcome.verdict, outcome.findings) == ("pass", ())
    assert outcome.transcript.exchanges[1].request.calls == []


def test_the_reference_loop_keeps_a_round_that_it_has_just_resumed():
    case = {
        "tier": "policy",
        "needs": ["approval"],
        "policy": {"max_messages": 3, "approval": ["step"]},
        "user": {"approvals": ["never"]},
        "turns": [steps(1, run="never")],
        "then": [{"prompt": "Yes, do.", "user": {"approvals": ["allow"]}, "turns": [DONE]}],
    }
    outcome = loopcheck.run(case, "reference")
    assert (outcome.verdict, len(outcome.transcript.executions)) == ("pass", 1)


def test_a_note_that_looks_like_a_request_for_a_summary_is_still_a_turn():
    def ends_with_a_note(run):
        return designs.whole_rounds(run, 1) + run.says("I had to compact the history.")

    case = {"policy": {"max_messages": 4}, "turns": [steps(1), steps(2), DONE]}
    assert loopcheck.run(case, trimming(ends_with_a_note)).verdict == "pass"


def test_a_conversation_on_the_server_is_not_counted():
    @loopcheck.loop(dialects=[RESPONSES], supports=["trimming"])
    def stores(task):
        provider = reference.Provider(task.base_url, task.model, dialect=RESPONSES, stored=True)
        tools = [reference.Tool(t.name, t, t.description, t.parameters) for t in task.tools]
        return reference.Loop(provider, tools).run_sync(task.prompt).text

    case = {"policy": {"max_messages": 3}, "turns": [steps(1), steps(2), DONE]}
    outcome = loopcheck.run(case, stores, dialect=RESPONSES)
    assert (outcome.verdict, len(outcome.transcript.exchanges[-1].request.messages)) == ("pass", 5)


def test_generated_cases_outgrow_their_limit():
    cases = strategies.cases(dialects=[ANTHROPIC], quirks=[], trimming=True)
    settings = strategies.settings(phases=[Phase.generate], database=None, derandomize=True)
    case = find(cases, lambda each: "trimming" in each.capabilities, settings=settings)
    assert loopcheck.run(case, trimming(designs.never)).result.broken_rules == [
        "trimming.over-limit"
    ]
    assert loopcheck.run(case, trimming(designs.whole_rounds)).verdict == "pass"


def test_the_reference_loop_refuses_a_limit_of_nothing():
    with pytest.raises(loopcheck.LoopcheckError, match="max_messages must be more than 0"):
        reference.Options(max_messages=0)
