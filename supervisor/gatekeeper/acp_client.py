"""Runs one turn of an agent that speaks the Agent Client Protocol (ACP), with the gatekeeper in charge.

Run it with `python -m`, followed by the command that starts the agent.
"""

import asyncio
import json
import os
import shlex
import sys
from dataclasses import asdict
from itertools import takewhile
from pathlib import Path
from typing import Any, cast

import acp
from acp.schema import AllowedOutcome, DeniedOutcome, PermissionOption, TextContentBlock, ToolCallUpdate

from supervisor import process
from supervisor.hosts import plain
from supervisor.runtimes import agent_output, json_fields
from supervisor.runtimes.runtime import Signal

_DETAILS = ("kind", "title", "locations", "raw_input", "content")
_LOGIN_REQUIRED = -32000  # the protocol's error code


class Client:
    """Our end of the protocol. The `acp` library calls these methods."""

    def __init__(self) -> None:
        self.reply = ""  # what the agent has said since its last tool call
        self.denied = 0  # how many of its requests were denied
        self._calls: dict[str, dict[str, Any]] = {}  # what it has said so far about each tool call

    def _complete(self, update: Any) -> ToolCallUpdate:
        """Return all that is known about a tool call. An update or a request carries only what is new."""
        known = self._calls.setdefault(update.tool_call_id, {})
        known |= {name: value for name in _DETAILS if (value := getattr(update, name)) is not None}
        return ToolCallUpdate(tool_call_id=update.tool_call_id, **known)

    async def session_update(self, session_id: str, update: Any, **_: Any) -> None:
        """Collect the agent's reply, and report the start and end of each tool call to the keeper."""
        if update.session_update in ("tool_call", "tool_call_update"):
            self._complete(update)
        if update.session_update == "agent_message_chunk":
            self.reply += getattr(update.content, "text", "")
        elif update.session_update == "tool_call":
            self.reply = ""
            plain.report(kind="call", text=update.title, call=update.tool_call_id)
        elif update.session_update == "tool_call_update" and update.status in ("completed", "failed"):
            plain.report(kind="called", call=update.tool_call_id)

    async def request_permission(
        self, session_id: str, tool_call: ToolCallUpdate, options: list[PermissionOption], **_: Any
    ) -> acp.RequestPermissionResponse:
        """Ask the gatekeeper about a tool call, and pick the agent's option that matches its answer."""
        allowed = await asyncio.to_thread(_is_allowed, self._complete(tool_call))
        if not allowed:
            self.denied += 1
        # Never an "always" option, because the next request must come to us too.
        wanted = "allow_once" if allowed else "reject_once"
        for option in options:
            if option.kind == wanted:
                chosen = AllowedOutcome(outcome="selected", option_id=option.option_id)
                return acp.RequestPermissionResponse(outcome=chosen)
        return acp.RequestPermissionResponse(outcome=DeniedOutcome(outcome="cancelled"))


def _is_allowed(call: ToolCallUpdate) -> bool:
    """Return whether the gatekeeper allows an ACP tool call.

    Its rules know only Claude Code's tools, so commands and edits are first translated to those.
    """
    raw_input = _arguments(call)
    paths = [location.path for location in call.locations or []]
    requests: list[tuple[str, dict[str, Any]]]
    command = raw_input.get("command")
    if call.kind == "execute" and isinstance(command, str):
        requests = [("Bash", raw_input)]
    elif call.kind == "execute" and isinstance(command, list):
        requests = [("Bash", {**raw_input, "command": shlex.join(map(str, command))})]
    elif call.kind == "edit" and paths:
        requests = [("Edit", {**raw_input, "file_path": path}) for path in paths]
    else:
        requests = [(str(call.kind or "other"), {"title": call.title, "paths": paths, **raw_input})]
    return all(_gatekeeper_allows(tool, arguments) for tool, arguments in requests)


def _arguments(call: ToolCallUpdate) -> dict[str, Any]:
    """Return a tool call's input, with the changes to files that the protocol reports apart from that."""
    given = call.raw_input or {}
    arguments = given if isinstance(given, dict) else {"input": given}
    diffs = [
        {"path": part.path, **_changed_part(part.old_text or "", part.new_text)}
        for part in call.content or []
        if part.type == "diff"
    ]
    return {**arguments, "edits": [*json_fields.items(arguments, "edits"), *diffs]} if diffs else arguments


def _changed_part(old: str, new: str) -> dict[str, str]:
    """Return both versions of a file from its first changed line to its last, with three lines around."""
    before, after = old.split("\n"), new.split("\n")
    start = _lines_to_skip(before, after)
    before, after = before[start:], after[start:]
    if end := _lines_to_skip(before[::-1], after[::-1]):
        before, after = before[:-end], after[:-end]
    return {"old_string": "\n".join(before), "new_string": "\n".join(after)}


def _lines_to_skip(before: list[str], after: list[str]) -> int:
    """Return how many lines both versions begin with, less the three that are shown."""
    same = (one == other for one, other in zip(before, after, strict=False))
    return max(0, sum(takewhile(bool, same)) - 3)


def _gatekeeper_allows(tool: str, arguments: dict[str, Any]) -> bool:
    """Run the gatekeeper's hook as Claude Code would, and return whether it answered `allow`."""
    payload = json.dumps({"tool_name": tool, "tool_input": arguments, "cwd": os.getcwd()})
    answer = process.run(["/bin/sh", os.environ["SUPERVISOR_GATE"]], env=os.environ, stdin=payload).out
    return any(
        said["hookSpecificOutput"]["decision"]["behavior"] == "allow"
        for said in agent_output.json_lines(answer)
    )


async def main() -> None:
    """Start the agent, send it the run's prompt, and record its reply or its error for the keeper."""
    client = Client()
    prompt = Path(os.environ["SUPERVISOR_RUN"], "prompt").read_text(errors="replace")
    transport = {"stderr": None, "limit": 1 << 26}
    spawned = acp.spawn_agent_process(
        cast(acp.Client, client), *sys.argv[1:], env=os.environ, transport_kwargs=transport
    )
    async with spawned as (agent, _):
        try:
            await agent.initialize(protocol_version=acp.PROTOCOL_VERSION)
            session = (await agent.new_session(cwd=os.getcwd(), mcp_servers=[])).session_id
            plain.report(kind="prompted", session=session)
            message = TextContentBlock(type="text", text=prompt)
            answer = await agent.prompt(session_id=session, prompt=[message])
            ending = _ending(answer.stop_reason, client)
        except acp.RequestError as error:
            status = 401 if error.code == _LOGIN_REQUIRED else None
            ending = agent_output.failure(f"{error} {error.data or ''}", status)
        plain.conclude(**asdict(ending))


def _ending(stop_reason: str, client: Client) -> Signal:
    """Return the signal for a turn that the agent has ended for this reason."""
    if stop_reason == "cancelled":
        return Signal("interrupted")
    if stop_reason == "refusal":
        return Signal("error", f"the model declined to go on. {client.reply}", topic="request")
    return Signal("replied", client.reply, denied=client.denied)


if __name__ == "__main__":
    try:
        asyncio.run(main())
    except OSError as error:
        sys.exit(f"The agent did not speak ACP to the end: {error}")
