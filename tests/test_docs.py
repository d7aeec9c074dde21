"""The manual's code runs, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")])


def test_every_python_block_runs(pytester):
    files = set()
    for page in PAGES:
        blocks = re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)
        for number, block in enumerate(blocks):
            name = f"test_{page.stem.lower().replace('-', '_')}_{number}.py"
            # A block with no test of its own runs on import, and this test shows that it did.
            ending = "" if "def test_" in block else "\ndef test_imported(): pass\n"
            (pytester.path / name).write_text(block + ending, "utf-8")
            files.add(name)
    few_cases = ("--loopcheck-group", "order", "--loopcheck-time-scale", "10")
    flags = (*few_cases, "--hypothesis-seed=0", "--snapshot-update", "-rpfE", "--color=no")
    outcomes = pytester.runpytest_subprocess(*flags, timeout=600)
    assert outcomes.ret == 0
    assert outcomes.parseoutcomes()["passed"] >= 5
    assert set(re.findall(r"^PASSED (\S+?)::", outcomes.stdout.str(), re.M)) == files


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_within_the_project_has_a_target(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.S)
    for file, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists(), file
        if heading:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.M)
            assert heading in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]
