"""Drives one turn of an Agent Client Protocol agent, and takes its permission requests to the gatekeeper."""

from __future__ import annotations

import asyncio
import json
import os
import sys
from pathlib import Path
from typing import Any, cast

import acp
from acp.schema import AllowedOutcome, DeniedOutcome, PermissionOption, TextContentBlock, ToolCallUpdate

from supervisor import process
from supervisor.hosts import plain
from supervisor.runtimes import reading


class Client:
    def __init__(self) -> None:
        self.said = ""
        self.denied = 0

    async def session_update(self, session_id: str, update: Any, **_: Any) -> None:
        if update.session_update == "agent_message_chunk":
            self.said += getattr(update.content, "text", "")
        elif update.session_update == "tool_call":
            self.said = ""
            plain.report(kind="call", text=update.title, call=update.tool_call_id)
        elif update.session_update == "tool_call_update" and update.status in ("completed", "failed"):
            plain.report(kind="called", call=update.tool_call_id)

    async def request_permission(
        self, session_id: str, tool_call: ToolCallUpdate, options: list[PermissionOption], **_: Any
    ) -> acp.RequestPermissionResponse:
        allowed = await asyncio.to_thread(_is_allowed, tool_call)
        self.denied += not allowed
        # Never "always": the next request must come to us too.
        for option in options:
            if option.kind == ("allow_once" if allowed else "reject_once"):
                chosen = AllowedOutcome(outcome="selected", option_id=option.option_id)
                return acp.RequestPermissionResponse(outcome=chosen)
        return acp.RequestPermissionResponse(outcome=DeniedOutcome(outcome="cancelled"))


def _is_allowed(call: ToolCallUpdate) -> bool:
    """The gatekeeper's rules know Claude's tools, so a request is put in their terms where it can be."""
    given = call.raw_input if isinstance(call.raw_input, dict) else {}
    paths = [location.path for location in call.locations or []]
    requests: list[tuple[str, dict[str, Any]]]
    if call.kind == "execute" and isinstance(given.get("command"), str):
        requests = [("Bash", given)]
    elif call.kind == "edit" and paths:
        requests = [("Edit", {**given, "file_path": path}) for path in paths]
    else:
        requests = [(str(call.kind or "other"), {"title": call.title, "paths": paths, **given})]
    return all(_ask(tool, arguments) for tool, arguments in requests)


def _ask(tool: str, arguments: dict[str, Any]) -> bool:
    payload = json.dumps({"tool_name": tool, "tool_input": arguments, "cwd": os.getcwd()})
    answer = process.run(["/bin/sh", os.environ["SUPERVISOR_GATE"]], env=os.environ, stdin=payload).out
    return any(
        said["hookSpecificOutput"]["decision"]["behavior"] == "allow" for said in reading.json_lines(answer)
    )


async def main() -> None:
    client, prompt = Client(), Path(os.environ["SUPERVISOR_RUN"], "prompt").read_text(errors="replace")
    transport = {"stderr": None, "limit": 1 << 26}
    spawned = acp.spawn_agent_process(
        cast(acp.Client, client), *sys.argv[1:], env=os.environ, transport_kwargs=transport
    )
    async with spawned as (agent, _):
        try:
            await agent.initialize(protocol_version=acp.PROTOCOL_VERSION)
            session = (await agent.new_session(cwd=os.getcwd(), mcp_servers=[])).session_id
            plain.report(kind="prompted", session=session)
            await agent.prompt(session_id=session, prompt=[TextContentBlock(type="text", text=prompt)])
            plain.conclude(kind="replied", text=client.said, denied=client.denied)
        except acp.RequestError as error:
            plain.conclude(**vars(reading.failure(f"{error} {error.data or ''}", error.code)))


if __name__ == "__main__":
    try:
        asyncio.run(main())
    except OSError as error:
        sys.exit(f"The agent did not speak ACP to the end: {error}")
