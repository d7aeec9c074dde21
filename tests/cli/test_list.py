"""`loopcheck list`, as a user runs it."""

import json

from support.playing import loopcheck


def test_list_gives_the_catalogue(tmp_path):
    cases = json.loads(loopcheck("list", "--json", cwd=tmp_path).stdout)
    assert len({case["id"] for case in cases}) == len(cases) >= 250
    assert all(case["title"] and case["why"] and case["source"] and case["since"] for case in cases)
    faults = {case["id"]: case["faults"] for case in cases}
    assert (faults["plain/one-call"], faults["index/negative"]) == ([], ["index-irregular"])
