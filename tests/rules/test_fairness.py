"""What a sound loop may do differently, and how each tier weighs a refusal."""

import json

import httpx
import pytest

import loopcheck
from profiles.sent import ANSWER, USER, asks, call, result
from support.careful_loop import NO_TLS, Careful, careful
from support.playing import ONE_CALL, play
from support.small_loop import offer

TWO_CALLS = """
    tools: [{name: w, takes: {n: number, unit: "string?"}}]
    turns:
      - {say: Let me look., calls: [{name: w, arguments: {n: 1}}, {name: w, arguments: {n: 0}}]}
      - say: It is sunny.
"""


class FillsDefaults(Careful):
    def arguments(self, call):
        return {"unit": None, "n": float(super().arguments(call)["n"])}


class RunsInReverse(Careful):
    def finished_calls(self):
        return super().finished_calls()[::-1]


class RewritesIds(Careful):
    def unique(self, call_id):
        return f"mine_{call_id}"


class AddsSystemPrompt(Careful):
    def start(self):
        return [{"role": "system", "content": "Be kind."}, *super().start()]


class WrapsResults(Careful):
    def result_message(self, call, result):
        return super().result_message(call, json.dumps({"output": [result]}))


class SeparatesTurns(Careful):
    def carry_out(self, calls):
        yield loopcheck.Text("\n\n")
        yield from super().carry_out(calls)


class ShowsOnlyTheAnswer(Careful):
    def show(self, text):
        return super().show(text) if self.executions else ()


@pytest.mark.parametrize(
    "loop",
    [
        FillsDefaults,
        RunsInReverse,
        RewritesIds,
        AddsSystemPrompt,
        WrapsResults,
        SeparatesTurns,
        ShowsOnlyTheAnswer,
    ],
)
def test_a_harmless_difference_passes(loop):
    outcome = play(TWO_CALLS, loop.as_loop())
    assert (outcome.verdict, outcome.findings) == ("pass", ())


def test_a_boolean_is_no_number():
    class Booleans(Careful):
        def arguments(self, call):
            return {"n": bool(super().arguments(call)["n"])}

    assert play(TWO_CALLS, Booleans.as_loop()).result.broken_rules == ["execution.wrong-arguments"]


class Raises(Careful):
    def execute(self, call):
        raise RuntimeError("no")


class TellsTheModel(Careful):
    def reason_to_skip(self, call):
        return "I will not run this."


class SaysNothing(Careful):
    def finished_calls(self):
        return []


@pytest.mark.parametrize(
    ("tier", "declining"),
    [("spec", "fail"), ("field", "refused"), ("hostile", "pass"), ("policy", "fail")],
)
def test_each_tier_weighs_a_refusal_and_none_takes_silence(tier, declining):
    loops = (Careful, Raises, TellsTheModel, SaysNothing)
    verdicts = [play(f"{ONE_CALL}    tier: {tier}", loop.as_loop()).verdict for loop in loops]
    assert verdicts == ["pass", declining, declining, "fail"]


def test_one_error_result_does_not_excuse_two_recoverable_calls():
    class MergesCalls(TellsTheModel):
        def finished_calls(self):
            return super().finished_calls()[:1]

    result = play(TWO_CALLS + "    tier: field", MergesCalls.as_loop()).result
    assert result.broken_rules == ["execution.lost"]


@pytest.mark.parametrize(("finish", "rules"), [("length", ["text.token-limit"]), ("stop", [])])
def test_text_cut_by_the_token_limit_only_warns(finish, rules):
    outcome = play(f"turns: [{{say: It is, finish: {finish}}}]", careful)
    assert (outcome.verdict, [finding.rule for finding in outcome.findings]) == ("pass", rules)


@pytest.mark.parametrize(
    ("think", "profile", "rules"),
    [
        ("Hm.", "gpt-oss", []),
        ("", "gpt-oss", ["replay.text-lost"]),
        ("Hm.", "default", ["replay.text-lost"]),
    ],
)
def test_text_may_give_way_to_thinking_where_the_server_takes_only_one(think, profile, rules):
    class KeepsThinking(Careful):
        def assistant_message(self, calls):
            message = super().assistant_message(calls)
            return {**message, "content": "", "reasoning_content": self.reasoning}

    script = ONE_CALL.replace("{say:", f"{{think: '{think}', say:")
    findings = play(script, KeepsThinking.as_loop(), profile=profile).findings
    assert [finding.rule for finding in findings] == rules


def test_text_shown_before_a_retry_is_no_damage():
    class Retries(Careful):
        def ask(self):
            try:
                yield from super().ask()
            except Exception:
                self.text = ""
                yield from super().ask()

    turns = "[{say: Hello there, truncate: text, ending: cut, retries: [{say: Hello again}]}]"
    outcome = play(f"tier: field\nturns: {turns}", Retries.as_loop())
    assert (outcome.verdict, outcome.transcript.conduct.end.text) == ("pass", "HelloHello again")


def test_a_missing_capability_or_dialect_is_a_skip_with_its_reason():
    assert "healing" in play(ONE_CALL + "    needs: [healing]", careful).result.reason
    assert play(ONE_CALL, careful, "gemini").verdict == "skip"


def test_a_fault_in_the_given_history_is_not_the_loops():
    history = "    history: [{user: Hi}, {calls: [{id: 'a:b', name: get_weather}]}, {say: Ok}]"
    assert play(ONE_CALL + history, careful, profile="mistral-v11").verdict == "pass"


def called(*ids):
    return {"calls": [{"id": id, "name": "get_weather"} for id in ids]}


@pytest.mark.parametrize("system", ["", "system: Be brief"])
@pytest.mark.parametrize("before", [[], [called("b", "c")]], ids=["first", "after two calls"])
def test_an_id_reused_in_the_history_is_not_the_loops_wherever_it_lands(system, before):
    history = json.dumps([{"user": "Hi"}, *before, called("a"), called("a"), {"say": "Ok"}])
    assert play(f"{ONE_CALL}    history: {history}\n    {system}", careful).verdict == "pass"


@pytest.mark.parametrize("system", ["", "system: Be brief"])
def test_a_result_misplaced_in_the_history_is_not_the_loops_wherever_it_lands(system):
    messages = json.dumps([USER, asks(call()), USER, result(), ANSWER, USER])
    case = f"{ONE_CALL}    dialects: [openai-chat]\n    messages: {messages}\n    {system}"
    assert play(case, careful).verdict == "pass"


def test_a_loop_that_repeats_a_flaw_of_the_history_is_still_blamed():
    class SameId(Careful):
        def unique(self, call_id):
            return "a"

    history = json.dumps([{"user": "Hi"}, called("a"), called("a"), {"say": "Ok"}])
    outcome = play(f"{ONE_CALL}    history: {history}\n    system: Be brief", SameId.as_loop())
    (finding,) = outcome.result.findings
    assert finding.message.endswith('the call id "a" was used already in message 5')


def test_on_request_an_invalid_replay_gets_the_servers_own_error():
    class LongIds(Careful):
        def unique(self, call_id):
            return "not_nine_characters"

    outcome = play(ONE_CALL, LongIds.as_loop(), profile="mistral-v11", reject=True)
    rejected = outcome.transcript.provider.exchanges[-1]
    assert (rejected.status, json.loads(rejected.body)["code"]) == (400, "3280")
    assert outcome.result.broken_rules == ["replay.id-format"]


def test_a_conversation_that_the_server_stores_is_judged_whole():
    def storing(output):
        @loopcheck.loop(dialects=["openai-responses"])
        def loop(task):
            def ask(**body):
                body["tools"] = [
                    {"type": "function", **t["function"]} for t in offer(task)["tools"]
                ]
                return httpx.post(f"{task.base_url}/responses", json=body, verify=NO_TLS).json()

            first = ask(input=task.prompt)
            call = first["output"][-1]
            result = output(task.tools[0](json.loads(call["arguments"])))
            item = {"type": "function_call_output", "call_id": call["call_id"], "output": result}
            second = ask(input=[item], previous_response_id=first["id"])
            return second["output"][0]["content"][0]["text"]

        return play(ONE_CALL, loop, "openai-responses").result

    assert storing(lambda result: result).verdict == "pass"
    assert storing(lambda result: "?").broken_rules == ["replay.wrong-result"]


def test_a_broken_script_that_names_no_tier_may_be_refused():
    assert play("turns: [{say: Hello there, truncate: text}]", careful).verdict == "pass"
