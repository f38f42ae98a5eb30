"""Follows the manual: each page's blocks of shell and Python run in order, in a folder of the user's own.

A TOML block that opens with a file's name in a comment is saved under it.
"""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"^```(sh|python|toml|json)\n(.*?)^```", re.MULTILINE | re.DOTALL)
PAGES = ["README.md", *(f"docs/{name}.md" for name in ["api", "access", "openai", "mcp", "eval", "page", "rewriting"])]


def commands(block):
    """The README's are for a checkout, whose build is the binary under test."""
    block = re.sub(r"cargo run --release( --(?= ))?", "segue", block.replace("\\\n", ""))
    return [line for line in block.splitlines() if line.strip() and not line.startswith(("cargo ", "just "))]


@pytest.mark.parametrize("page", PAGES)
def test_the_page_can_be_followed(page, serve, environment, tmp_path):
    demos = ROOT / "apps/cli/demo"
    shutil.copytree(demos / "agency", tmp_path / "exports")
    shutil.copytree(demos / "server-manual", tmp_path / "manuals")
    shutil.copy(demos / "vehicles.csv", tmp_path / "stock.csv")
    environment |= {"ANN_KEY": "one", "BOB_KEY": "two"}
    address, steps = None, 0

    def run(*command):
        *program, code = command
        assert address or ":8080" not in code, "no server has been started"
        code = re.sub(r"(localhost|127\.0\.0\.1):8080", address or "", code)
        done = subprocess.run([*program, code], cwd=tmp_path, env=environment, input="", text=True, capture_output=True)
        assert done.returncode == 0 and '"about:blank"' not in done.stdout, f"{code}\n{done.stdout}{done.stderr}"
        # A line that prints says in its comment what comes out.
        for promised in re.findall(r"^ *print\(.*\)  # (.*)$", code, re.MULTILINE):
            assert promised in done.stdout

    for language, block in BLOCK.findall((ROOT / page).read_text()):
        if language == "python":
            run(sys.executable, "-c", block)
        elif language == "toml" and (named := re.match(r"# (\S+\.toml)\n", block)):
            (tmp_path / named[1]).write_text(block)
        elif language == "json" and "mcpServers" in block:
            assert json.loads(block)["mcpServers"]["segue"]["args"][0] == "mcp"
        for line in commands(block) if language == "sh" else []:
            steps += 1
            if "segue serve" in line:
                address = serve(line).removeprefix("http://")
            else:
                run("bash", "-o", "pipefail", "-c", line)
    assert steps
