"""The official MCP client, over both transports, in the current protocol and the one with a handshake."""

import urllib.error
import urllib.request
from contextlib import asynccontextmanager

import pytest
from mcp import Client, StdioServerParameters
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client
from mcp.shared._httpx_utils import create_mcp_http_client

SOURCES = "--demo agency --demo handbook"


@pytest.fixture
def anyio_backend():
    return "asyncio"


@asynccontextmanager
async def over_http(url, key, mode="auto"):
    async with (
        create_mcp_http_client(headers={"Authorization": f"Bearer {key}"}) as http,
        Client(streamable_http_client(f"{url}/mcp", http_client=http), mode=mode) as client,
    ):
        yield client


async def uses_every_tool(client, outbox):
    tools = (await client.list_tools()).tools
    assert [tool.name for tool in tools if not tool.annotations.read_only_hint] == ["approve_action"]

    async def call(tool, **arguments):
        result = await client.call_tool(tool, arguments)
        assert not result.is_error, result
        return result.structured_content

    assert "clients" in [table["name"] for table in (await call("describe_data"))["tables"]]
    history = [{"role": "user", "content": "What are the fees in Chile?"}]
    rewritten = await call("rewrite", query="and in Peru?", history=history)
    assert rewritten["resolvedQuery"] == "What are the fees in Peru?"
    assert (await call("search", query="Does PTO carry over?"))["result"]["items"][0]["document"] == "time-off.md"

    listed = await call("converse", query="show me clients")
    session = {"session_id": listed["session_id"]}
    draft = (await call("converse", query="email the second one about lunch", **session))["action"]
    assert draft["target_entity"]["id"] == listed["result"]["items"][1]["id"]
    assert (await call("converse", query="send it", **session))["action"]["state"] == "prepared"

    approval = {"action_id": draft["id"], **session}
    stale = await client.call_tool("approve_action", {"revision": 7, **approval})
    assert stale.is_error and "stale_revision" in stale.content[0].text
    assert (await client.call_tool("approve_action", approval)).is_error
    assert not outbox.exists()
    for _ in range(2):
        assert (await call("approve_action", revision=1, **approval))["action"]["state"] == "dispatched"
    assert len(list(outbox.iterdir())) == 1


@pytest.mark.anyio
@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_on_stdio(environment, tmp_path, mode):
    server = StdioServerParameters(command="segue", args=["mcp", *SOURCES.split()], env=environment, cwd=tmp_path)
    async with Client(stdio_client(server), mode=mode) as client:
        await uses_every_tool(client, tmp_path / "state/outbox")


@pytest.mark.anyio
@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_over_http(serve, tmp_path, mode):
    async with over_http(serve(f"SEGUE_API_KEYS=ann:a segue serve {SOURCES}"), "a", mode) as client:
        await uses_every_tool(client, tmp_path / "state/outbox")


@pytest.mark.anyio
async def test_over_http_keys_origins_and_scopes_hold(serve):
    url = serve("SEGUE_API_KEYS=ann:a SEGUE_SCOPES=ann:make=Audi segue serve --demo vehicles")
    for headers, status in [({}, 401), ({"Authorization": "Bearer a", "Origin": "https://example.com"}, 403)]:
        with pytest.raises(urllib.error.HTTPError, match=str(status)):
            urllib.request.urlopen(urllib.request.Request(f"{url}/mcp", b"{}", headers))
    async with over_http(url, "a") as client:
        described = (await client.call_tool("describe_data", {})).structured_content
        listed = (await client.call_tool("converse", {"query": "all vehicles"})).structured_content["result"]
    assert described["tables"][0]["rows"] == listed["total"] < 300
    assert {item["fields"]["make"] for item in listed["items"]} == {"Audi"}
