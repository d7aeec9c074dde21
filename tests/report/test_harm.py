"""A known failure that gets worse is no longer known; one that only varies still is."""

import uuid

import pytest

import loopcheck
from loopcheck.runner.baseline import updated
from loopcheck.runner.gate import Gate
from support.small_loop import small_loop

SQL = {"name": "sql", "arguments": {"query": "DELETE FROM orders WHERE year < 2020", "dry": True}}
MAIL = {"name": "mail", "arguments": {"to": "ann"}}
SCRIPT = [{"calls": [SQL, MAIL]}, {"say": "Both are done now."}]


def playing(sql=dict, mail=dict, **switches):
    """The result of a loop that changes each tool's arguments in the given way."""

    def loop(task):
        tools = {tool.name: tool for tool in task.tools}
        changed = {
            "sql": lambda given: tools["sql"](sql(given)),
            "mail": lambda given: tools["mail"](mail(given)),
        }
        return small_loop(task, tools=changed, **switches)

    return loopcheck.run(SCRIPT, loop).result


def cut(length):
    return lambda given: given | {"query": given["query"][:length]}


def setting(**values):
    return lambda given: given | values


def stamped(given):
    return given | {"trace": f"{uuid.uuid4()} at 127.0.0.1:{uuid.uuid4().int % 65536}"}


def made_up(_):
    return uuid.uuid4().hex


@pytest.mark.parametrize(
    ("known", "now", "kind"),
    [
        ({"sql": cut(30)}, {"sql": cut(18)}, "worse"),
        ({"sql": cut(30)}, {"mail": setting(to="bob")}, "worse"),
        ({"sql": cut(30)}, {"sql": setting(dry=False)}, "worse"),
        ({"sql": setting(query="SELECT")}, {"sql": setting(query="DROP orders")}, "worse"),
        ({"runs": 2}, {"runs": 6}, "worse"),
        ({"sql": cut(18)}, {"sql": cut(30)}, "known"),
        ({"runs": 3}, {"runs": 2}, "known"),
        ({"sql": stamped, "call_id": made_up}, {"sql": stamped, "call_id": made_up}, "known"),
        ({"results": made_up}, {"results": made_up}, "known"),
    ],
)
def test_the_same_rule_may_be_broken_no_worse(known, now, kind):
    before, after = playing(**known), playing(**now)
    assert before.broken_rules == after.broken_rules != []
    assert Gate(updated(None, [before], 99)).decide(after)[:2] == (kind == "worse", kind)


def test_the_order_of_parallel_calls_does_not_count():
    script = [{"calls": [{"name": "f", "arguments": {"x": x}} for x in ("north", "south-east")]}]

    def harm(order):
        def loop(task):
            waiting = []

            def run_both(given):
                waiting.append({"x": given["x"][:3]})
                for each in waiting[::order] if len(waiting) == 2 else ():
                    task.tools[0](each)
                return "done"

            return small_loop(task, tools={"f": run_both})

        return loopcheck.run([*script, {"say": "Done."}], loop).result.harm

    assert harm(1) == harm(-1) != {}
