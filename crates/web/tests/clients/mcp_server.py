"""A strict stand-in for an MCP server. Arguments: stdio or http, the protocol's version, a log file, options as JSON.

The query says what the tool does: a word in `call`, or a JSON object to reply with. Any other echoes the call.
"""

import json
import os
import sys
import time
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

transport, version, log, options = *sys.argv[1:4], json.loads(sys.argv[4])
has_handshake = version < "2026-07-28"
schema = {"type": "object", "properties": {"query": {"type": "string"}}}
tools = [{"inputSchema": schema, **tool} for tool in options.get("tools", [{"name": "search"}])]
sessions = set()


class Refusal(Exception):
    pass


def note(event):
    with open(log, "a") as file:
        file.write(f"{event}\n")


def text(said):
    return {"content": [{"type": "text", "text": said}]}


def call(name, arguments):
    query = arguments.get("query", "")
    if query == "stall":
        time.sleep(60)
    elif query == "crash":
        os._exit(1)
    elif query == "forget":
        sessions.clear()
    elif query == "refuse":
        raise Refusal(-32602, "Bad query")
    elif query == "flood":
        return text("x" * (5 << 20))
    elif query == "pid":
        return text(str(os.getpid()))
    elif query == "environment":
        return text(" ".join(sorted(name for name in os.environ if "PROBE" in name)))
    elif query.startswith("{"):
        return json.loads(query)
    return text(f"{name} {json.dumps(arguments, sort_keys=True)}")


def result(method, params):
    if has_handshake and method == "initialize":
        return {"protocolVersion": version, "capabilities": {"tools": {}}, "serverInfo": {"name": "s", "version": "1"}}
    if not has_handshake and params.get("_meta", {}).get("io.modelcontextprotocol/protocolVersion") != version:
        raise Refusal(-32022, "Unsupported protocol version")
    caching = {} if has_handshake else {"ttlMs": 0, "cacheScope": "private"}
    if not has_handshake and method == "server/discover":
        return {"supportedVersions": [version], "capabilities": {"tools": {}}, **caching}
    if method == "tools/list":
        page = int(params.get("cursor") or 0)
        more = {"nextCursor": str(page + 1)} if page + 1 < len(tools) else {}
        return {"tools": tools[page : page + 1], **more, **caching}
    if method == "tools/call":
        return call(params["name"], params["arguments"])
    raise Refusal(-32601, "Method not found")


def answer(message):
    note(message["method"])
    if "id" not in message:
        return None
    try:
        kind = {} if has_handshake else {"resultType": "complete"}
        outcome = {"result": {**result(message["method"], message.get("params") or {}), **kind}}
    except Refusal as refusal:
        outcome = {"error": {"code": refusal.args[0], "message": refusal.args[1]}}
    return {"jsonrpc": "2.0", "id": message["id"], **outcome}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        method, session = message["method"], self.headers["Mcp-Session-Id"]
        wanted = {"Accept": "application/json, text/event-stream", "Content-Type": "application/json"}
        if method != "initialize":
            wanted["MCP-Protocol-Version"] = version
            if not has_handshake:
                wanted |= {"Mcp-Method": method, "Mcp-Name": message.get("params", {}).get("name")}
        if self.headers["Authorization"] != f"Bearer {options['key']}":
            return self.send(401)
        if any(self.headers[name] != value for name, value in wanted.items()):
            return self.send(400)
        if has_handshake and method == "initialize":
            sessions.add(session := uuid.uuid4().hex)
        elif has_handshake and session not in sessions:
            return self.send(404)
        reply = answer(message)
        if reply is None:
            self.send(202)
        elif has_handshake:
            notice = {"jsonrpc": "2.0", "method": "notifications/message", "params": {"level": "info", "data": "hi"}}
            events = f"id: 0\r\ndata:\r\n\r\n: wait\n\ndata: {json.dumps(notice)}\n\ndata: {json.dumps(reply)}\r\n\r\n"
            self.send(200, events, {"Content-Type": "text/event-stream", "Mcp-Session-Id": session})
            time.sleep(60)  # The stream need not end with the answer.
        else:
            status = 400 if reply.get("error", {}).get("code") == -32022 else 200
            self.send(status, json.dumps(reply), {"Content-Type": "application/json"})

    def send(self, status, body="", headers=None):
        self.send_response(status)
        for name, value in (headers or {}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())


if transport == "http":
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    print(f"http://127.0.0.1:{server.server_port}/mcp", flush=True)
    server.serve_forever()

note("start")
print("noise on stderr", file=sys.stderr, flush=True)
time.sleep(options.get("slow_start", 0))
for line in sys.stdin:
    if reply := answer(json.loads(line)):
        print(json.dumps(reply), flush=True)
time.sleep(60)  # The end of its input does not stop it, so only a kill does.
