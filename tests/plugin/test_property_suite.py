"""The ready-made property suite follows the options that choose cases."""

from loopcheck.data.names import DIALECTS


def test_only_the_chosen_dialect_and_tier_are_played(project, monkeypatch):
    monkeypatch.setattr("hypothesis.core.global_force_seed", None)  # or the seed outlives the test
    options = ("--loopcheck-dialect", "gemini", "--loopcheck-tier", "field", "--hypothesis-seed=1")
    suite = ("-p", "_hypothesis_pytestplugin", "--pyargs", "loopcheck.suites.test_properties")
    project.run(*suite, *options).assert_outcomes(passed=1, skipped=8 * len(DIALECTS) - 1)
