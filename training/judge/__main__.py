"""Asks a Segue binary labelled questions, and prints weights for `crates/core/src/search/judge.rs`."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

from .fit import Example, fit
from .server import Question, serve

QUESTIONS = Path(__file__).resolve().parents[1] / "questions"


def written(path: Path) -> Iterator[Question]:
    for line in path.read_text(encoding="utf-8").splitlines():
        query, document = line.split("\t")
        yield Question(query, [], [] if document == "-" else [document])


def public(path: Path) -> Iterator[Question]:
    for turn in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        yield Question(turn["query"], turn["history"], turn["relevant"] if turn["answerable"] else [])


def examples(binary: Path, source: list[str], questions: Iterator[Question], *, with_vectors: bool) -> list[Example]:
    """A question whose answer was not found teaches nothing, since another passage may answer it too."""
    found = []
    with serve(binary, source, with_vectors=with_vectors) as search:
        for question in questions:
            reply = search(question)
            if retrieval := reply.get("retrieval"):
                kept = next(one for one in retrieval["attempts"] if one["query"] == retrieval["final_query"])
                is_found = any(item["document"] in question.relevant for item in reply["result"]["items"])
                if kept["chance"] > 0 and (is_found or not question.relevant):
                    found.append(Example(kept["signs"], is_found))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m judge", description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("--also", nargs=2, type=Path, action="append", default=[], metavar=("DOCS", "TURNS"))
    options = parser.parse_args()
    for name, with_vectors in (("WITH_VECTORS", True), ("WITHOUT_VECTORS", False)):
        sets = [(["--demo", path.stem], written(path)) for path in sorted(QUESTIONS.glob("*.tsv"))]
        sets += [(["--docs", str(docs)], public(turns)) for docs, turns in options.also]
        groups = [examples(options.binary, *one, with_vectors=with_vectors) for one in sets]
        print(name, {sign: round(weight, 2) for sign, weight in fit(groups).items()})


if __name__ == "__main__":
    main()
