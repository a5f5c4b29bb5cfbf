"""A scripted stand-in for the `claude` program, for the demo and the tests.

It takes the same flags and runs the same hooks as Claude Code, but follows a script instead of a model.
The script is the file `$SCRIPTS/TASK.MODEL` or `$SCRIPTS/TASK`, with a `---` line between turns.
If neither file exists, the message that the agent receives is the script. Each line is one step:

    RUN: command      run a shell command as a tool call
    ASK: command      the same, after asking for permission
    PLAN: text        offer a plan
    SAY: text         set the turn's last message
    FAIL: kind text   end the turn with an API error
    EXIT: code        crash
    HANG:             do nothing more
"""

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
INPUT_BOX_BORDER = "─" * 60


def flag_value(name: str) -> str | None:
    """Return the command-line argument that follows a flag, or None if the flag was not given."""
    return sys.argv[sys.argv.index(name) + 1] if name in sys.argv else None


class Agent:
    """One session of the scripted agent, configured by the command line."""

    def __init__(self) -> None:
        self.hooks = json.loads(Path(flag_value("--settings") or "").read_text()).get("hooks", {})
        self.mode = flag_value("--permission-mode")
        self.headless = "-p" in sys.argv
        self.session = flag_value("--resume") or str(uuid.uuid4())
        self.folder = Path(os.environ["SCRIPTS"])
        self.denied: list[dict[str, Any]] = []

    def run_hooks(self, event: str, **fields: Any) -> dict[str, Any]:
        """Run the hooks that the settings file has for an event, and return the last one's answer."""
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
        """Append an entry to this session's transcript, and to `all.jsonl`, which all sessions share."""
        entry |= {
            "task": os.environ["SUPERVISOR_TASK"],
            "session": self.session,
            "model": str(flag_value("--model")),
        }
        for name in (self.session, "all"):
            with (self.folder / f"{name}.jsonl").open("a") as file:
                file.write(json.dumps(entry) + "\n")

    def next_script(self, message: str) -> str:
        """Take the next turn's steps out of the task's script file. With no file, return `message`."""
        task = os.environ["SUPERVISOR_TASK"].replace("/", "-")
        for path in (self.folder / f"{task}.{flag_value('--model')}", self.folder / task):
            if path.exists():
                turn, _, rest = path.read_text().partition("\n---\n")
                # The last turn repeats.
                path.write_text(rest or turn)
                return turn
        return message

    def call_tool(self, tool: str, arguments: dict[str, str], *, ask: bool) -> dict[str, Any]:
        """Make a tool call with its hooks, and return the permission decision. `ask` asks for one first."""
        call = {"tool_name": tool, "tool_input": arguments}
        call_with_id = call | {"tool_use_id": uuid.uuid4().hex}
        self.run_hooks("PreToolUse", **call_with_id)
        decision: dict[str, Any] = {"behavior": "allow"}
        if ask:
            decision = self.run_hooks("PermissionRequest", **call).get("decision", {})
        if decision.get("behavior") != "allow":
            self.denied.append(call_with_id)
            self.record(denied=decision.get("message", ""))
            return decision
        if tool == "Bash":
            print(f"$ {arguments['command']}", file=sys.stderr)
            subprocess.run(arguments["command"], shell=True, stdout=sys.stderr, stdin=subprocess.DEVNULL)
        else:
            self.mode = "acceptEdits"  # an approved plan ends plan mode
        self.run_hooks("PostToolUse", **call_with_id)
        return decision

    def take_turn(self, message: str) -> None:
        """Respond to one message by following the next turn of the script."""
        self.record(message=message)
        self.run_hooks("UserPromptSubmit", prompt=message)
        reply = "Done."
        for verb, rest in STEP.findall(self.next_script(message)):
            text = rest.replace("\\n", "\n")
            if verb in ("RUN", "ASK"):
                self.call_tool("Bash", {"command": rest}, ask=verb == "ASK")
            elif verb == "PLAN":
                decision = self.call_tool("ExitPlanMode", {"plan": text}, ask=True)
                if decision.get("interrupt"):
                    return
            elif verb == "SAY":
                reply = text
            elif verb == "EXIT":
                sys.exit(int(rest))
            elif verb == "HANG":
                signal.pause()
            elif verb == "FAIL":
                kind, _, text = rest.partition(" ")
                self.run_hooks("StopFailure", error=kind, last_assistant_message=text)
                status = {"rate_limit": 429, "authentication_failed": 401}.get(kind, 500)
                self.print_result(text, is_error=True, api_error_status=status)
                return
        self.run_hooks("Stop", last_assistant_message=reply)
        self.print_result(reply, is_error=False)

    def print_result(self, text: str, **fields: Any) -> None:
        """Print the turn's last message: as Claude Code's result JSON if headless, or else as text."""
        result = {"type": "result", "result": text, "permission_denials": self.denied, **fields}
        print(json.dumps(result) if self.headless else text, flush=True)


def typed_messages() -> Iterator[str]:
    """Yield each message that is typed or pasted into the terminal. Exits when the terminal closes."""
    with open("/dev/tty", "rb", buffering=0) as keyboard:
        tty.setcbreak(keyboard.fileno(), termios.TCSANOW)
        while True:
            # Switch on bracketed paste, and draw an input box like that of Claude Code.
            print(f"\033[?2004h{INPUT_BOX_BORDER}\n❯ \n{INPUT_BOX_BORDER}", flush=True)
            keys = b""
            # A newline inside a paste does not end the message.
            while not keys.endswith(b"\n") or keys.count(b"\033[200~") > keys.count(b"\033[201~"):
                chunk = keyboard.read(65536)
                if not chunk:
                    sys.exit()
                keys += chunk
            yield re.sub(r"\033\[20[01]~", "", keys.decode()).removesuffix("\n")


def main() -> None:
    if "--version" in sys.argv:
        print("0.0.0 (scripted)")
        return
    agent = Agent()
    print("SCRIPTED AGENT: no model is running, and nothing is billed.", file=sys.stderr)
    agent.run_hooks("SessionStart", source="resume" if flag_value("--resume") else "startup")
    if not sys.stdin.isatty() and (message := sys.stdin.buffer.read().decode()):
        agent.take_turn(message)
    if not agent.headless:
        for message in typed_messages():
            if message == "/exit":
                return
            agent.take_turn(message)


if __name__ == "__main__":
    main()
