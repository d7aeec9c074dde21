"""A loop fails over a tool that the server runs only if it has enabled that tool."""

from dataclasses import replace

import pytest

import loopcheck
from support.plain_loop import any_dialect, plain_loop

CASES = [f"{folder}/server-tool/beside-a-call" for folder in ("anthropic", "responses", "gemini")]


def verdict(case, enabled, *, sound):
    @any_dialect
    def loop(task):
        extra = {"tools": task.server_tools if enabled is None else enabled}
        answer = plain_loop(task, each=lambda request, _: replace(request, extra=extra))
        return answer if sound else "Something else."

    return loopcheck.run(case, loop).verdict


@pytest.mark.parametrize("case", [*CASES, "responses/server-tool/mcp-call"])
def test_only_a_loop_that_enables_the_tool_can_fail(case):
    assert verdict(case, None, sound=True) == verdict(case, [], sound=True) == "pass"
    assert verdict(case, None, sound=False) == "fail"
    assert verdict(case, [], sound=False) == "skip"
    assert verdict(case, [{"type": "file_search"}], sound=False) == "skip"
