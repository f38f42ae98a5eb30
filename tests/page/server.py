"""Runs `segue serve` on loopback, with nothing of the user's own settings or state."""

import os
import re
import subprocess
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[2]
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", REPOSITORY / "target"))
BINARY = Path(os.environ.get("SEGUE_BIN") or TARGET / "debug/segue").resolve()


@dataclass(frozen=True)
class Server:
    origin: str
    folder: Path

    def sent(self) -> list[str]:
        """The text of each action in the outbox."""
        return [file.read_text() for file in self.folder.glob("state/outbox/*")]


@contextmanager
def serving(folder: Path, *arguments: str, **settings: str) -> Iterator[Server]:
    own = {"embedding_model": "off", "state_dir": str(folder / "state"), "cache_dir": str(folder / "cache")}
    environment = {name: value for name, value in os.environ.items() if not name.startswith("SEGUE_")}
    environment |= {f"SEGUE_{name.upper()}": value for name, value in (own | settings).items()}
    command = [str(BINARY), "serve", "--listen", "127.0.0.1:0", *arguments]
    process = subprocess.Popen(command, cwd=folder, env=environment, stderr=subprocess.PIPE, text=True)
    try:
        assert process.stderr
        origin = listening_at(process.stderr)
        # A full pipe would stop the server.
        threading.Thread(target=process.stderr.read, daemon=True).start()
        yield Server(origin, folder)
    finally:
        process.kill()
        process.wait()


def listening_at(log: Iterator[str]) -> str:
    said = ""
    for line in log:
        if found := re.search(r"Listening on (http://[\d.:]+)", line):
            return found[1]
        said += line
    raise RuntimeError(f"the server did not start: {said}")
