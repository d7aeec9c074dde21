"""Real providers' traffic, against a manifest that was made with the vendors' own SDKs."""

from loopcheck.cassette.load import parse_cassette
from loopcheck.cassette.save import encode_cassette
from loopcheck.runner.inspection import inspect_file
from loopcheck.traffic.derive import to_traffic
from loopcheck.traffic.redaction import Redactor
from loopcheck.traffic.sources import read_cases, read_whole
from support.files import UNLISTED, read_traffic


def test_inspect_gives_the_manifests_reading_and_no_false_alarm(manifest):
    for path, interactions in manifest.items():
        for turn, expected in zip(inspect_file(path), interactions, strict=True):
            where = f"{path.name} #{turn['position']}"
            calls = [(c["id"], c["name"], c["arguments"]) for c in expected.get("calls") or []]
            listed = [call for call in turn["calls"] if call["name"] != UNLISTED]
            assert [(c["id"], c["name"], c["arguments"]) for c in listed] == calls, where
            assert turn["text"] == (expected.get("text") or ""), where
            for key in ("position", "dialect", "status", "streamed"):
                assert turn[key] == expected[key], where
            if turn["status"] == 200:
                errors = [f["rule"] for f in turn["findings"] if f["severity"] == "error"]
                assert not [rule for rule in errors if rule.startswith("replay.")], where


def test_the_cases_hold_every_call_once_and_survive_a_file(manifest):
    for path, interactions in manifest.items():
        cases = read_cases(path)
        meant = [call for case in cases for turn in case.turns for call in turn.means.calls]
        assert [call.arguments for call in meant if call.name != UNLISTED] == [
            c["arguments"] or {} for each in interactions for c in each.get("calls") or []
        ]
        for case in cases:
            assert parse_cassette(encode_cassette(case).decode(), path.name) == case


def test_redaction_leaves_real_responses_alone(manifest):
    for path in manifest:
        traffic = read_traffic(path)
        for before, after in zip(traffic, Redactor().apply_all(traffic), strict=True):
            assert after.body == before.body, path.name
        assert [each.body for each in to_traffic(read_whole(path))] == [e.body for e in traffic]
