import pytest
import yaml

from loopcheck.cassette.vcr_export import dump_vcrpy
from loopcheck.data.traffic import Recorded


@pytest.mark.parametrize(("longest", "kind"), [(100, str), (1, bytes)])
def test_an_export_holds_any_text(monkeypatch, longest, kind):
    monkeypatch.setattr("loopcheck.cassette.vcr_export._LONGEST_TEXT", longest)
    body = "\x85\u2028😀\n".encode()
    (saved,) = yaml.safe_load(dump_vcrpy([Recorded(body, url="/\ud800")]))["interactions"]
    assert saved["response"]["body"]["string"] == (body if kind is bytes else body.decode())
