"""Starts both servers on loopback, and puts each follow-up to the two chains in turn."""

import argparse
import json
import socket
import statistics
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from langchain_classic.chains import create_history_aware_retriever
from langchain_core.prompts import ChatPromptTemplate
from langchain_core.runnables import RunnableLambda
from langchain_openai import ChatOpenAI

from .weights import convert

INSTRUCTION = "Rewrite the user's last message as a question that makes sense by itself. Reply with that question only."
ROUNDS = 3
MOST_TOKENS = 64


@contextmanager
def serving(command: list[str], probe: str) -> Iterator[str]:
    """`{port}` in the command is filled in."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with tempfile.TemporaryFile("w+") as log:
        server = subprocess.Popen([part.replace("{port}", str(port)) for part in command], stdout=log, stderr=log)
        try:
            while not answers(f"http://127.0.0.1:{port}{probe}"):
                if server.poll() is not None:
                    log.seek(0)
                    raise SystemExit(f"{command[0]} did not start: {log.read()[-1000:]}")
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.kill()
            server.wait()


def answers(url: str) -> bool:
    try:
        urllib.request.urlopen(url).close()
    except OSError:
        return False
    return True


def chain(model: str, url: str) -> Any:
    """Its retriever only gives the question back, so that the time is the chain's and the model's."""
    llm = ChatOpenAI(model=model, base_url=url, api_key="none", temperature=0, extra_body={"max_tokens": MOST_TOKENS})
    prompt = ChatPromptTemplate([("system", INSTRUCTION), ("placeholder", "{chat_history}"), ("human", "{input}")])
    return create_history_aware_retriever(llm, RunnableLambda(lambda question: question), prompt)


def compare(chains: dict[str, Any]) -> None:
    turns = json.loads(Path(__file__).with_name("turns.json").read_text())
    times: dict[str, list[float]] = {name: [] for name in chains}
    # The first round warms both up and shows what they say, and is not timed.
    for round_number in range(ROUNDS + 1):
        for asked, answer, follow_up in turns:
            for name, one in chains.items():
                started = time.perf_counter()
                question = one.invoke({"input": follow_up, "chat_history": [("human", asked), ("ai", answer)]})
                if round_number:
                    times[name].append((time.perf_counter() - started) * 1000)
                else:
                    print(f"{name:28} {follow_up} -> {question[:90]!r}")
    for name, own in times.items():
        print(f"{name:28} median {statistics.median(own):7.1f} ms, slowest {max(own):7.1f} ms, of {len(own)}")
    segue, llm = map(statistics.median, times.values())
    print(f"Segue is {llm / segue:.0f} times as fast at the median.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("segue", type=Path, help="the release binary; the converted model is kept beside it")
    parser.add_argument(
        "--model", default="HuggingFaceTB/SmolLM2-360M-Instruct", help="a SmolLM2 model, or a .gguf file"
    )
    args = parser.parse_args()
    name = Path(args.model).name
    weights = Path(args.model) if name.endswith(".gguf") else args.segue.with_name(f"{name}.gguf")
    if not weights.exists():
        convert(args.model, weights)
    # Its cache of whole earlier prompts is off, since the rounds repeat and real questions do not.
    llama = ["llama-server", "--model", str(weights), "--port", "{port}", "--parallel", "1", "--cache-ram", "0"]
    with (
        tempfile.TemporaryDirectory() as state,
        serving([str(args.segue), "serve", "--listen", "127.0.0.1:{port}", "--state-dir", state], "/ready") as own,
        serving([*llama, "--ctx-size", "2048"], "/health") as other,
    ):
        compare({"segue-rewrite": chain("segue-rewrite", own), name: chain(name, other)})


if __name__ == "__main__":
    main()
