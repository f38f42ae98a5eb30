"""Reads conversations: our own marked-up files, and public JSON Lines of `{history, query, rewrite}`."""

import json
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

_MARK = re.compile(r"\[([^\[\]|]*)\|([^\[\]|]*)\]")


@dataclass(frozen=True)
class Turn:
    said: str
    meant: str | None
    """The standalone question, where it is known."""
    answer: str = ""


Conversation = list[Turn]


def read_written(path: Path) -> Iterator[Conversation]:
    for block in re.split(r"\n\s*\n", path.read_text(encoding="utf-8").strip()):
        turns: Conversation = []
        for line in block.splitlines():
            if line.startswith(">"):
                _add_answer(turns, line[1:])
            else:
                turns.append(Turn(_MARK.sub(r"\1", line), _MARK.sub(r"\2", line)))
        yield turns


def read_public(path: Path) -> Iterator[Conversation]:
    """Each line repeats its history, so lines are joined up into the longest conversations that they make."""
    with path.open(encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines]
    paths = [(*((m["role"], m["content"]) for m in row["history"]), ("user", row["query"])) for row in rows]
    rewrites = {path: row["rewrite"] for path, row in zip(paths, rows, strict=True) if not row.get("personal")}
    continued = {path[:length] for path in paths for length in range(len(path))}
    for longest in dict.fromkeys(path for path in paths if path not in continued):
        turns: Conversation = []
        for index, (role, content) in enumerate(longest):
            if role == "user":
                # Branches share their first turns, which are taught once.
                turns.append(Turn(content, rewrites.pop(longest[: index + 1], None)))
            else:
                _add_answer(turns, content)
        yield turns


def _add_answer(turns: Conversation, answer: str) -> None:
    last = turns.pop() if turns else Turn("", None)
    turns.append(Turn(last.said, last.meant, f"{last.answer} {answer}".strip()))


def is_held_out(conversation: Conversation, share: float) -> bool:
    """Decided by the opening, so that it holds for every branch and whatever else is added."""
    opening = conversation[0].said or conversation[0].answer
    return zlib.crc32(opening.encode()) % 1000 < share * 1000
