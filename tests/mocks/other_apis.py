"""A scripted, loopback-only stand-in for three model APIs: OpenAI Responses, Chat Completions and Gemini.

It plays the directives of the newest user message that holds any, one tool call for each request:

    RUN<<command>>          the CLI's shell tool     WRITE<<path>>   its write tool
    TOOL<<name {json}>>     any other tool           LOOP<<command>> the shell tool, for ever
    SAY<<text>>             the turn's closing text  SLOW<<seconds>> delay each reply
    FAIL<<status>>          answer with this HTTP error

A tool in one of Codex's namespaces is named `namespace.name`.
A model named in `MockServer.scripts` plays the next entry of that list in each turn instead.
Every reply reports 100 input tokens, 10 of them cached, and 20 output tokens.
"""

import gzip
import json
import re
import threading
import time
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

DIRECTIVE = re.compile(r"(RUN|WRITE|TOOL|LOOP|FAIL|SLOW|SAY)<<(.*?)>>", re.S)
SHELLS = {
    "exec_command": "cmd",
    "shell_command": "command",
    "run_shell_command": "command",
    "bash": "command",
}


def text_of(content):
    if isinstance(content, str):
        return content
    return "\n".join(part.get("text") or "" for part in content or [] if isinstance(part, dict))


def choose(turns, tools, script):
    """One of ("text", text), ("fail", status), ("tool", name, input) and ("custom", name, input)."""
    asked = [
        i for i, (role, text) in enumerate(turns) if role == "user" and (script or DIRECTIVE.search(text))
    ]
    if not asked or not tools:
        return ("text", "MOCK-PLAIN")
    directives = DIRECTIVE.findall(script[0] if script else turns[asked[-1]][1])
    played = sum(role == "tool" for role, _ in turns[asked[-1] :])
    last = dict(directives)
    if "FAIL" in last:
        return ("fail", int(last["FAIL"]))
    time.sleep(float(last.get("SLOW", 0)))
    acts = [(verb, rest) for verb, rest in directives if verb in ("RUN", "WRITE", "TOOL")]
    if played < len(acts):
        return act(*acts[played], tools)
    if "LOOP" in last:
        # Numbered, or the CLI's own loop detection would end it.
        return act("RUN", f"{last['LOOP']} # {played}", tools)
    if script and len(script) > 1:
        script.pop(0)
    return ("text", last.get("SAY", "MOCK-DONE").replace("\\n", "\n"))


def act(verb, rest, tools):
    """A tool that is not on offer is called all the same, as a model that ignores its mode would."""
    if verb == "TOOL":
        name, _, arguments = rest.partition(" ")
        return ("tool", name, json.loads(arguments))
    if verb == "WRITE":
        if "write_file" in tools:
            return ("tool", "write_file", {"file_path": rest, "content": "hello\n"})
        if "write" in tools:
            key = "filePath" if "filePath" in json.dumps(tools["write"]) else "path"
            return ("tool", "write", {key: rest, "content": "hello\n"})
        if "create" in tools:
            return ("tool", "create", {"path": rest, "file_text": "hello\n"})
        if "apply_patch" in tools:
            return (
                "custom",
                "apply_patch",
                f"*** Begin Patch\n*** Add File: {rest}\n+hello\n*** End Patch\n",
            )
        rest = f"echo hello > {rest}"
    name = next(
        (name for name in SHELLS if name in tools), "run_shell_command" if "read_file" in tools else "bash"
    )
    described = '"description": {' in json.dumps(tools.get(name)) and name == "bash"
    return ("tool", name, {SHELLS[name]: rest, **({"description": "mock"} if described else {})})


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self):
        self.fail(404)

    def do_POST(self):
        raw = self.rfile.read(int(self.headers.get("content-length") or 0))
        body = json.loads(
            (gzip.decompress(raw) if self.headers.get("content-encoding") == "gzip" else raw) or b"{}"
        )
        if ":countTokens" in self.path:
            self.send(200, json.dumps({"totalTokens": 100}))
        elif self.path.endswith("/responses"):
            self.respond(body)
        elif self.path.endswith("/chat/completions"):
            self.chat(body)
        elif "enerateContent" in self.path:
            self.gemini(body)
        else:
            self.fail(404)

    def reply(self, model, body, turns, tools):
        """None where it has answered with an error."""
        with self.server.lock:
            self.server.requests.append({"model": model, "path": self.path, "body": body, "billed": False})
            entry = self.server.requests[-1]
        reply = choose(turns, tools, self.server.scripts.get(model))
        entry["billed"] = reply[0] != "fail"
        return reply if entry["billed"] else self.fail(reply[1])

    def respond(self, body):
        items = (
            body["input"] if isinstance(body["input"], list) else [{"role": "user", "content": body["input"]}]
        )
        turns = [
            ("tool", "")
            if item.get("type", "").endswith("call_output")
            else (item.get("role"), text_of(item.get("content")))
            for item in items
        ]
        tools = {tool.get("name", tool["type"]): tool for tool in body.get("tools") or []}
        if not (reply := self.reply(body.get("model"), body, turns, tools)):
            return
        call = f"call_{uuid.uuid4().hex[:8]}"
        if reply[0] == "text":
            content = [{"type": "output_text", "text": reply[1], "annotations": []}]
            item = {"type": "message", "id": f"msg_{call}", "role": "assistant", "content": content}
        elif reply[0] == "custom":
            item = {"type": "custom_tool_call", "call_id": call, "name": reply[1], "input": reply[2]}
        else:
            namespace, _, name = reply[1].rpartition(".")
            item = {"type": "function_call", "call_id": call, "name": name, "arguments": json.dumps(reply[2])}
            item |= {"namespace": namespace} if namespace else {}
        usage = {
            "input_tokens": 100,
            "input_tokens_details": {"cached_tokens": 10},
            "output_tokens": 20,
            "output_tokens_details": {"reasoning_tokens": 5},
            "total_tokens": 120,
        }
        events = [
            {"type": "response.created", "response": {"id": f"r{call}"}},
            {"type": "response.output_item.done", "output_index": 0, "item": item},
            {"type": "response.completed", "response": {"id": f"r{call}", "usage": usage}},
        ]
        self.stream("".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events))

    def chat(self, body):
        turns = [(message["role"], text_of(message.get("content"))) for message in body["messages"]]
        tools = {
            tool["function"]["name"]: tool["function"]
            for tool in body.get("tools") or []
            if "function" in tool
        }
        if not (reply := self.reply(body.get("model"), body, turns, tools)):
            return
        call = f"call_{uuid.uuid4().hex[:8]}"
        message, finish = {"role": "assistant", "content": reply[1]}, "stop"
        if reply[0] != "text":
            function = {"name": reply[1], "arguments": json.dumps(reply[2])}
            calls = [{"index": 0, "id": call, "type": "function", "function": function}]
            message, finish = {"role": "assistant", "content": None, "tool_calls": calls}, "tool_calls"
        cached = {"prompt_tokens_details": {"cached_tokens": 10}}
        usage = {"prompt_tokens": 100, "completion_tokens": 20, "total_tokens": 120, **cached}
        head = {"id": f"c{call}", "created": 1, "model": body.get("model"), "object": "chat.completion.chunk"}
        if not body.get("stream"):
            choices = [{"index": 0, "message": message, "finish_reason": finish}]
            self.send(
                200, json.dumps({**head, "object": "chat.completion", "choices": choices, "usage": usage})
            )
            return
        chunks = [
            {**head, "choices": [{"index": 0, "delta": message, "finish_reason": None}]},
            {**head, "choices": [{"index": 0, "delta": {}, "finish_reason": finish}], "usage": usage},
        ]
        self.stream("".join(f"data: {json.dumps(chunk)}\n\n" for chunk in chunks) + "data: [DONE]\n\n")

    def gemini(self, body):
        turns = [
            ("tool", "")
            if any("functionResponse" in part for part in c["parts"])
            else (c.get("role"), text_of(c["parts"]))
            for c in body["contents"]
        ]
        tools = {
            f["name"]: f for tool in body.get("tools") or [] for f in tool.get("functionDeclarations", [])
        }
        if not (reply := self.reply(re.search(r"models/([^:]+)", self.path)[1], body, turns, tools)):
            return
        part = (
            {"text": reply[1]}
            if reply[0] == "text"
            else {"functionCall": {"name": reply[1], "args": reply[2]}}
        )
        usage = {
            "promptTokenCount": 100,
            "candidatesTokenCount": 20,
            "totalTokenCount": 120,
            "cachedContentTokenCount": 10,
        }
        candidate = {"content": {"role": "model", "parts": [part]}, "finishReason": "STOP", "index": 0}
        answer = json.dumps({"candidates": [candidate], "usageMetadata": usage})
        self.stream(f"data: {answer}\n\n") if "stream" in self.path else self.send(200, answer)

    def stream(self, text):
        self.send(200, text, "text/event-stream")

    def fail(self, status):
        self.send(
            status,
            json.dumps(
                {"error": {"code": status, "message": f"mock failure {status}", "type": "mock_error"}}
            ),
        )

    def send(self, status, text, content_type="application/json"):
        try:
            self.send_response(status)
            self.send_header("content-type", content_type)
            self.send_header("content-length", str(len(text.encode())))
            self.end_headers()
            self.wfile.write(text.encode())
        except ConnectionError:  # the client was ended
            self.close_connection = True

    def log_message(self, *args):
        pass


class MockServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests, self.scripts, self.lock = [], {}, threading.Lock()
