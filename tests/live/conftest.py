"""A real llama.cpp server with a small model. CONTRIBUTING.md says how to give one."""

import os
import socket
import subprocess
import time
from contextlib import suppress

import httpx
import pytest

FIRST_START = 1800  # seconds; a start script may have to install the server


@pytest.fixture(scope="session")
def live_url(tmp_path_factory):
    """The server's address, with no path."""
    if url := os.environ.get("LOOPCHECK_LIVE_URL"):
        yield url.rstrip("/")
        return
    if not (script := os.environ.get("LOOPCHECK_LIVE_START")):
        pytest.skip("set LOOPCHECK_LIVE_URL or LOOPCHECK_LIVE_START to test against a real server")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    url, log = f"http://127.0.0.1:{port}", tmp_path_factory.mktemp("live") / "server.log"
    with (
        log.open("wb") as output,
        subprocess.Popen([script, str(port)], stdout=output, stderr=output) as server,
    ):
        try:
            wait_until_ready(url, server, log)
            yield url
        finally:
            server.kill()


@pytest.fixture(scope="session")
def live_model():
    return os.environ.get("LOOPCHECK_LIVE_MODEL", "smol")


def wait_until_ready(url, server, log):
    deadline = time.monotonic() + FIRST_START
    with httpx.Client(trust_env=False) as client:
        while server.poll() is None and time.monotonic() < deadline:
            with suppress(httpx.TransportError):
                if client.get(f"{url}/health").is_success:
                    return
            time.sleep(0.5)
    pytest.fail(f"the server did not start:\n{log.read_text(errors='replace')[-2000:]}")
