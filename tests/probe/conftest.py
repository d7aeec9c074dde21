import json
from dataclasses import dataclass

import pytest

from loopcheck.playback.server import shared_server
from loopcheck.wire import get_dialect
from support.providers import CHAT, MODEL


@dataclass
class Probed:
    status: int
    output: str
    results: dict

    def rules(self, id):
        return [finding["rule"] for finding in self.results[id]["findings"]]


@pytest.fixture
def serve():
    server, mounted = shared_server(), []

    def serve(provider, dialect=CHAT):
        mounted.append(server.mount(provider))
        return mounted[-1] + get_dialect(dialect).base_path

    yield serve
    for url in mounted:
        server.unmount(url)


@pytest.fixture
def probe(serve, cli, tmp_path):
    """Runs the command in an empty folder, against a provider or a URL."""

    def probe(provider, *more, dialect=CHAT, model=MODEL):
        url = provider if isinstance(provider, str) else serve(provider, dialect)
        given = ["--base-url", url, "--model", model, "--dialect", dialect, "--json", "report.json"]
        ran = cli("probe", *given, *more)
        report = tmp_path / "report.json"
        results = json.loads(report.read_bytes())["results"] if report.exists() else []
        return Probed(ran.exit_code, ran.output, {result["id"]: result for result in results})

    return probe
