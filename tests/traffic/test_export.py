import pytest
import yaml

from loopcheck.data.transcript import Exchange
from loopcheck.traffic.export import dump_vcrpy


@pytest.mark.parametrize(("longest", "kind"), [(100, str), (1, bytes)])
def test_an_export_holds_any_text(monkeypatch, longest, kind):
    monkeypatch.setattr("loopcheck.traffic.export._LONGEST_TEXT", longest)
    body = "\x85\u2028😀\n".encode()
    (saved,) = yaml.safe_load(dump_vcrpy([Exchange(body, url="/\ud800")]))["interactions"]
    assert saved["response"]["body"]["string"] == (body if kind is bytes else body.decode())
