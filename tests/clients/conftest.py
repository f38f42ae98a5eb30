"""Runs the binary that SEGUE_BIN names, away from the user's own settings and state."""

import os
import subprocess
import threading
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest

Serve = Callable[..., str]


@pytest.fixture
def environment(tmp_path: Path) -> dict[str, str]:
    """With `segue` on the PATH."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("SEGUE_")}
    return kept | {
        "PATH": f"{Path(os.environ['SEGUE_BIN']).resolve().parent}{os.pathsep}{os.environ['PATH']}",
        "SEGUE_STATE_DIR": str(tmp_path / "state"),
        "SEGUE_CACHE_DIR": str(tmp_path / "cache"),
        "SEGUE_EMBEDDING_MODEL": "off",
        "SEGUE_LISTEN": "127.0.0.1:0",
    }


@pytest.fixture
def serve(environment: dict[str, str], tmp_path: Path) -> Iterator[Serve]:
    """Starts a server by a line of shell, and gives its URL."""
    servers = []

    def start(line: str) -> str:
        command = ["bash", "-c", f"exec env {line}"]
        server = subprocess.Popen(command, cwd=tmp_path, env=environment, stderr=subprocess.PIPE, text=True)
        servers.append(server)
        assert server.stderr
        said = ""
        for said in server.stderr:
            if said.startswith("Listening on "):
                threading.Thread(target=server.stderr.read, daemon=True).start()
                return said.split()[-1]
        raise AssertionError(f"the server did not start: {said}")

    yield start
    for server in servers:
        server.kill()
        server.wait()
