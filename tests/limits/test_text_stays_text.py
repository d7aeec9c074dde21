"""One hostile cassette, through every command that prints or writes what it holds."""

import json
import re
import shlex
from pathlib import Path
from xml.etree import ElementTree

from loopcheck.cassette.save import save_cassette
from loopcheck.cassette.schema import Attempt, CallDef, Cassette, Expect

SHELL = "../$(touch pwned)`id`;'\""
MARKUP = "[bold red]x[/nope]</script><img src=x onerror=alert(1)>]]>[a](javascript:b)|{{7*7}}"
HOSTILE = f"{SHELL}{MARKUP}\x1b]0;title\x07\x1b[2J\x9b2J\r\u202e\ud800\0\nFORGED"
ACTIVE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202e]|^FORGED", re.MULTILINE)


def failing_case(case_id):
    call = CallDef(name="f", id=HOSTILE, arguments={HOSTILE: HOSTILE})
    return Cassette(
        id=case_id,
        title=HOSTILE,
        why=HOSTILE,
        source=HOSTILE,
        prompt=HOSTILE,
        dialects=("openai-chat",),
        turns=(
            Attempt(say=HOSTILE, calls=(call, CallDef(name=HOSTILE, run="never"))),
            Attempt(say=HOSTILE, error=HOSTILE),
        ),
        expect=Expect(text=f"not {HOSTILE}"),
    )


def test_a_hostile_cassette_stays_text_everywhere(cli, monkeypatch):
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    save_cassette(failing_case(HOSTILE), Path("case.yaml"))
    recording = "-$(id) \x1b[2J;'\nFORGED.yaml"
    commands = {
        "run case.yaml --in-process -v --json run.json --junit run.xml": 1,
        "run case.yaml --in-process --write-baseline --baseline known.yaml": 0,
        "inspect case.yaml": 1,
        "inspect case.yaml --json": 1,
        "report run.json --out page.html": 0,
        "report run.json --out page.md": 0,
        "report --compare run.json run.json": 0,
        "export case.yaml --out exported.yaml": 0,
    }
    for command, status in commands.items():
        result = cli(*command.split())
        assert (result.exit_code, ACTIVE.findall(result.output)) == (status, []), command
        if command.startswith(("run case.yaml --in-process -v", "inspect")):
            assert "[bold red]x[/nope]" in result.output

    Path("exported.yaml").rename(recording)
    imported = cli("import", "--out", "cases", "--", recording)
    assert (imported.exit_code, ACTIVE.findall(imported.output)) == (0, [])
    assert [path.name for path in Path("cases").iterdir()] == ["id-2J-FORGED.yaml"]

    failure = ElementTree.parse("run.xml").find(".//failure")
    assert MARKUP in failure.text
    assert not list(failure)
    page, summary = Path("page.html").read_text("utf-8"), Path("page.md").read_text("utf-8")
    assert "onerror" in page
    assert "<img" not in page + summary
    assert "[a](" not in summary
    assert not ACTIVE.search(summary + Path("known.yaml").read_text("utf-8"))


def test_a_printed_command_repeats_its_case_and_does_nothing_else(cli):
    path = "-;$(id) 'a'.yaml"
    save_cassette(failing_case(f"--{SHELL}"), Path(path))
    cli("run", "--in-process", "--json", "first.json", "--", path)
    (first,) = json.loads(Path("first.json").read_text("utf-8"))["results"]
    words = shlex.split(first["repeat"])
    assert shlex.join(words) == first["repeat"]
    cli(*words[1:], "--in-process", "--json", "again.json")
    (again,) = json.loads(Path("again.json").read_text("utf-8"))["results"]
    assert (again["id"], again["verdict"]) == (f"--{SHELL}", "fail")
