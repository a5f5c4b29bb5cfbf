"""The adapter for Pi. Our extension, `templates/runtimes/pi.js`, reports what the agent does and spends."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from supervisor.files import template
from supervisor.runtimes import agent_output, json_fields
from supervisor.runtimes.runtime import MESSAGE, Invocation, Launch, Profile, Runtime, Signal, Usage
from supervisor.text import printable

PROFILE = Profile(
    "pi", "npm install -g @earendil-works/pi-coding-agent", tested="0.73.1",
    unasked="run any command and change any file that you can. It has no sandbox.",
    efforts=("off", "minimal", "low", "medium", "high", "xhigh"), takes_notes=False, enter_delay=0.5,
)  # fmt: skip


def launch(invocation: Invocation) -> Launch:
    """Return how to start Pi, with only its reading tools unless the duty is `work`."""
    spec, folder = invocation.spec, invocation.folder
    argv = ["pi", "-e", str(folder / "pi.js"), "--append-system-prompt", str(folder / "brief.md")]
    argv += agent_output.flags(
        ("--model", spec.model), ("--thinking", spec.effort), ("--session", invocation.session)
    )
    if invocation.duty != "work":
        argv += ["--tools", "read,grep,find,ls"]
    if invocation.headless:
        argv += ["-p", "--mode", "json"]
    elif invocation.message:
        argv.append(MESSAGE)
    files = {name: template(f"runtimes/{name}") for name in ("pi.js", "report.mjs")}
    return Launch(argv, agent_output.as_message(invocation.message), files | {"brief.md": invocation.brief})


def signal(payload: Mapping[str, Any]) -> Signal | None:
    """Translate a report of our extension into a signal, or return None if it is of no interest."""
    match event := payload.get("event"):
        case "started" | "prompted":
            session = json_fields.name(payload, "session")
            return Signal(event, session=session, transcript=session)
        case "call" | "called":
            return agent_output.tool_call(
                event, payload.get("tool"), payload.get("arguments"), payload.get("id")
            )
        case "ended":
            message = json_fields.mapping(payload, "message")
            return _end_of_turn(message) if message else Signal("interrupted")
    return None


def _end_of_turn(message: Mapping[str, Any]) -> Signal:
    """Return the reply, error or interruption that the last message of a turn stands for."""
    if message.get("stopReason") == "error":
        return agent_output.failure(json_fields.text(message, "errorMessage"))
    if message.get("stopReason") == "aborted":
        return Signal("interrupted")
    parts = [
        part for part in json_fields.items(message, "content") if json_fields.text(part, "type") == "text"
    ]
    return Signal("replied", "".join(json_fields.text(part, "text") for part in parts))


def ending(output: str) -> Signal | None:
    """Return how a headless run's turn ended, going by its last message, or None if the turn did not end.

    The exit code does not tell, because Pi exits with 0 after a failed request too.
    """
    ends = [entry for entry in agent_output.json_lines(output) if entry.get("type") == "message_end"]
    messages = [json_fields.mapping(entry, "message") for entry in ends]
    turn_is_over = messages and messages[-1].get("stopReason") not in (None, "toolUse")
    return _end_of_turn(messages[-1]) if turn_is_over else None


def draft(screen: str) -> str | None:
    """Return what is typed in Pi's input box, or None if the box is not on screen."""
    box = re.search(r"^─{8,}\n((?:[^─\n].*\n|\n)+)─{8,}(?:\n(?!─).*)*\Z", printable(screen), re.MULTILINE)
    return box[1].strip() if box else None


def usage(entry: Mapping[str, Any]) -> Iterator[Usage]:
    """Yield the tokens and cost of one request, if this report of our extension is about usage."""
    if entry.get("event") == "usage":
        message = json_fields.mapping(entry, "message")
        used = json_fields.mapping(message, "usage")
        yield Usage(
            meter=json_fields.fingerprint(message),
            model=json_fields.name(message, "model"),
            input=json_fields.tokens(used, "input"),
            output=json_fields.tokens(used, "output"),
            cache_read=json_fields.tokens(used, "cacheRead"),
            cache_write=json_fields.tokens(used, "cacheWrite"),
            # Pi says 0 for a model whose price it does not know.
            cost_usd=json_fields.dollars(used, "cost", "total") or None,
        )


RUNTIME = Runtime(PROFILE, launch, ending, signal, draft, usage)
