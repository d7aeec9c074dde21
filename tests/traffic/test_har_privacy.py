"""A browser's capture holds far more than the conversation with a model."""

import json

import pytest

from support.planted import noise
from support.recorded import URL, says

PASSWORD, TOKEN = "correct-horse-battery", noise("token")


def entry(url, post, response):
    return {
        "request": {"method": "POST", "url": url, "postData": post},
        "response": {"status": 200, "content": {"text": response}},
    }


def write_har(path, login, *others):
    entries = [
        entry("https://app.invalid/login", login, json.dumps({"token": TOKEN})),
        entry("https://app.invalid/v1/messages", {"text": '{"to": "my doctor"}'}, "{}"),
        *others,
    ]
    path.write_text(json.dumps({"log": {"entries": entries}}))
    return path


@pytest.mark.parametrize(("command", "out"), [("import", ""), ("export", "app.yaml")])
@pytest.mark.parametrize(
    "login",
    [
        {"text": json.dumps({"user": "ada", "password": PASSWORD})},
        {"text": f"user=ada&password={PASSWORD}"},
        {"params": [{"name": "user", "value": "ada"}, {"name": "password", "value": PASSWORD}]},
    ],
)
def test_only_model_traffic_is_kept_and_without_the_logins_secrets(
    cli, tmp_path, login, command, out
):
    asked = {"model": "m", "messages": [{"role": "user", "content": f"Try {PASSWORD}, {TOKEN}"}]}
    turn = entry(URL, {"text": json.dumps(asked)}, says("Hello").decode())
    har = write_har(tmp_path / "app.har", login, turn)
    assert cli(command, har, "--out", tmp_path / out).exit_code == 0
    text = " ".join((tmp_path / "app.yaml").read_text().split())
    assert "Try REDACTED, REDACTED" in text
    assert [each for each in (PASSWORD, TOKEN, "app.invalid", "doctor") if each in text] == []


@pytest.mark.parametrize(("command", "out"), [("import", ""), ("export", "app.yaml")])
def test_a_capture_with_no_model_replaces_nothing(cli, tmp_path, command, out):
    (old := tmp_path / "app.yaml").write_text("precious")
    result = cli(command, write_har(tmp_path / "app.har", {}), "--out", tmp_path / out, "--force")
    assert (result.exit_code, old.read_text()) == (2, "precious")
    assert "no exchange with a model" in result.output
