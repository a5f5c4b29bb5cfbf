"""A scripted stand-in for the `claude` program: the same flags and hooks, and no model.

Its script is `$SCRIPTS/TASK.MODEL` or `$SCRIPTS/TASK`, with `---` between turns; without one, the message.

    RUN: command    a tool call                 ASK: command    one that needs permission
    PLAN: text      offer a plan                SAY: text       the turn's last message
    FAIL: kind text an API error                EXIT: code      crash
    HANG:           do nothing more
"""

from __future__ import annotations

import json
import os
import re
import signal
import subprocess
import sys
import termios
import tty
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import Any

STEP = re.compile(r"^\s*(RUN|ASK|PLAN|SAY|FAIL|EXIT|HANG): *(.*)$", re.MULTILINE)
RULE = "─" * 60


def flag(name: str) -> str | None:
    return sys.argv[sys.argv.index(name) + 1] if name in sys.argv else None


class Agent:
    def __init__(self) -> None:
        self.hooks = json.loads(Path(flag("--settings") or "").read_text()).get("hooks", {})
        self.mode, self.headless = flag("--permission-mode"), "-p" in sys.argv
        self.session = flag("--resume") or str(uuid.uuid4())
        self.folder = Path(os.environ["SCRIPTS"])
        self.denied: list[dict[str, Any]] = []

    def hook(self, event: str, **fields: Any) -> dict[str, Any]:
        payload = {
            "hook_event_name": event, "session_id": self.session, "cwd": os.getcwd(),
            "transcript_path": str(self.folder / f"{self.session}.jsonl"), "permission_mode": self.mode,
        }  # fmt: skip
        answer: dict[str, Any] = {}
        for group in self.hooks.get(event, []):
            done = subprocess.run(
                group["hooks"][0]["command"], shell=True, input=json.dumps(payload | fields), text=True,
                capture_output=True,
            )  # fmt: skip
            answer = json.loads(done.stdout or "{}").get("hookSpecificOutput", {})
        if note := answer.get("additionalContext"):
            self.record(note=note)
        return answer

    def record(self, **entry: str) -> None:
        entry |= {
            "task": os.environ["SUPERVISOR_TASK"],
            "session": self.session,
            "model": str(flag("--model")),
        }
        for name in (self.session, "all"):
            with (self.folder / f"{name}.jsonl").open("a") as file:
                file.write(json.dumps(entry) + "\n")

    def script(self, message: str) -> str:
        task = os.environ["SUPERVISOR_TASK"].replace("/", "-")
        for path in (self.folder / f"{task}.{flag('--model')}", self.folder / task):
            if path.exists():
                turn, _, rest = path.read_text().partition("\n---\n")
                # The last turn repeats.
                path.write_text(rest or turn)
                return turn
        return message

    def call(self, tool: str, arguments: dict[str, str], *, ask: bool) -> dict[str, Any]:
        call = {"tool_name": tool, "tool_input": arguments}
        numbered = call | {"tool_use_id": uuid.uuid4().hex}
        self.hook("PreToolUse", **numbered)
        decision: dict[str, Any] = {"behavior": "allow"}
        if ask:
            decision = self.hook("PermissionRequest", **call).get("decision", {})
        if decision.get("behavior") != "allow":
            self.denied.append(numbered)
            self.record(denied=decision.get("message", ""))
            return decision
        if tool == "Bash":
            print(f"$ {arguments['command']}", file=sys.stderr)
            subprocess.run(arguments["command"], shell=True, stdout=sys.stderr, stdin=subprocess.DEVNULL)
        else:
            self.mode = "acceptEdits"
        self.hook("PostToolUse", **numbered)
        return decision

    def turn(self, message: str) -> None:
        self.record(message=message)
        self.hook("UserPromptSubmit", prompt=message)
        reply = "Done."
        for verb, rest in STEP.findall(self.script(message)):
            text = rest.replace("\\n", "\n")
            if verb in ("RUN", "ASK"):
                self.call("Bash", {"command": rest}, ask=verb == "ASK")
            elif verb == "PLAN" and self.call("ExitPlanMode", {"plan": text}, ask=True).get("interrupt"):
                return
            elif verb == "SAY":
                reply = text
            elif verb == "EXIT":
                sys.exit(int(rest))
            elif verb == "HANG":
                signal.pause()
            elif verb == "FAIL":
                kind, _, text = rest.partition(" ")
                self.hook("StopFailure", error=kind, last_assistant_message=text)
                status = {"rate_limit": 429, "authentication_failed": 401}.get(kind, 500)
                self.finish(text, is_error=True, api_error_status=status)
                return
        self.hook("Stop", last_assistant_message=reply)
        self.finish(reply, is_error=False)

    def finish(self, text: str, **fields: Any) -> None:
        result = {"type": "result", "result": text, "permission_denials": self.denied, **fields}
        print(json.dumps(result) if self.headless else text, flush=True)


def typed() -> Iterator[str]:
    """The messages that are typed or pasted into the window."""
    with open("/dev/tty", "rb", buffering=0) as keyboard:
        tty.setcbreak(keyboard.fileno(), termios.TCSANOW)
        while True:
            print(f"\033[?2004h{RULE}\n❯ \n{RULE}", flush=True)
            keys = b""
            while not keys.endswith(b"\n") or keys.count(b"\033[200~") > keys.count(b"\033[201~"):
                keys += keyboard.read(65536) or sys.exit()
            yield re.sub(r"\033\[20[01]~", "", keys.decode()).removesuffix("\n")


def main() -> None:
    if "--version" in sys.argv:
        print("0.0.0 (scripted)")
        return
    agent = Agent()
    print("SCRIPTED AGENT: no model is running, and nothing is billed.", file=sys.stderr)
    agent.hook("SessionStart", source="resume" if flag("--resume") else "startup")
    if not sys.stdin.isatty() and (message := sys.stdin.buffer.read().decode()):
        agent.turn(message)
    if not agent.headless:
        for message in typed():
            if message == "/exit":
                return
            agent.turn(message)


if __name__ == "__main__":
    main()
