"""pytest's summary ends with the causes of the tests that fail."""

TWICE = "[execution.repeated]"


def test_the_causes_come_after_the_list_of_failed_tests(project):
    project.checks("runs=2")
    output = project.run().stdout.str()
    assert output.rindex("FAILED test_it.py") < output.index(TWICE)


def test_a_verdict_that_fails_no_test_has_no_cause(project):
    project.tests(
        "def test_it(loopcheck_case): loopcheck_case.run(lambda t: small_loop(t, runs=2))"
    )
    done = project.run()
    assert done.ret == 0
    assert "2 fail" in done.stdout.str()
    assert TWICE not in done.stdout.str()


def test_a_whole_run_fails_if_a_test_was_excused_by_another_cause_than_its_own(project):
    for name, fault in ("one", "index-reused"), ("two", "index-reused"), ("odd", "line-spacing"):
        turns = (
            "[{calls: [{name: f, arguments: {x: 1}}, {name: g, arguments: {x: 1}}]}, {say: Ok.}]"
        )
        project.write(f"cases/calls/{name}.yaml", f"loopcheck: 1\nfault: {fault}\nturns: {turns}\n")
    project.write("known.yaml", "baseline: 1\ncatalogue: 3\ncauses: [{id: execution.lost}]\n")
    project.settings('baseline = "known.yaml"')
    project.tests(
        "def test_it(loopcheck_case):\n"
        "    tools = dict.fromkeys('fg', lambda arguments: 'ok')\n"
        "    loopcheck_case.check(lambda task: small_loop(task, tools=tools))"
    )
    assert project.run("-k", "calls").ret == 0
    whole = project.run()
    whole.assert_outcomes(passed=1, skipped=1, xfailed=3)
    assert whole.ret == 1
    assert "a cause that known.yaml does not accept" in whole.stdout.str()


def test_with_two_loops_each_list_of_causes_names_its_own(project):
    project.tests(
        "def test_a(loopcheck_case): loopcheck_case.check(lambda t: small_loop(t, runs=2))\n"
        "def test_b(loopcheck_case): loopcheck_case.check(lambda t: small_loop(t) + '!')"
    )
    project.run("-k", "calls/one").stdout.fnmatch_lines(
        [
            '*seen *; expected "It is sunny in Paris."; got "It is sunny in Paris.!"',
            "The causes in test_it:test_a*",
            "*execution.repeated*",
            "The causes in test_it:test_b*",
        ]
    )
