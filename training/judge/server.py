"""Runs `segue serve` on loopback, and searches with it."""

import json
import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from threading import Thread
from typing import Any

Json = dict[str, Any]
LISTENING = "Listening on http://"


@dataclass(frozen=True)
class Question:
    query: str
    history: list[Json]
    relevant: list[str]
    """The documents that answer it, if any do."""


@contextmanager
def serve(binary: Path, source: list[str], *, with_vectors: bool) -> Iterator[Callable[[Question], Json]]:
    with tempfile.TemporaryDirectory() as state:
        model = {} if with_vectors else {"SEGUE_EMBEDDING_MODEL": "off"}
        variables = {**os.environ, "SEGUE_STATE_DIR": state, **model}
        command = [str(binary), "serve", "--listen", "127.0.0.1:0", *source]
        with subprocess.Popen(command, env=variables, stderr=subprocess.PIPE, text=True) as process:
            try:
                assert process.stderr
                address = next(line for line in process.stderr if line.startswith(LISTENING))
                # A full pipe would stop the server.
                Thread(target=process.stderr.read, daemon=True).start()
                connection = HTTPConnection(address.removeprefix(LISTENING).strip())
                while _call(connection, "/ready", None).get("status") != "ready":
                    time.sleep(0.2)
                yield lambda one: _call(connection, "/api/v1/search", {"query": one.query, "history": one.history})
            finally:
                process.terminate()


def _call(connection: HTTPConnection, path: str, body: Json | None) -> Json:
    text = json.dumps(body) if body else None
    connection.request("POST" if body else "GET", path, text, {"content-type": "application/json"})
    reply: Json = json.load(connection.getresponse())
    return reply
