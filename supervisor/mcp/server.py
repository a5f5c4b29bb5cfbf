"""The MCP server, through which the user's own agent can see and steer tasks. It only calls the API.

There are no tools for approving, merging or raising limits, because only the human may do those.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, Literal

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError

from supervisor.api import Supervisor, SupervisorError
from supervisor.config.keys import TASK_KEYS
from supervisor.errors import explained
from supervisor.files import template
from supervisor.text import visible

MAX_DIFF = 60_000  # characters
LONGEST_WAIT = 600  # seconds


def build(path: Path) -> MCPServer:
    """Return an MCP server whose tools act on the repository that contains `path`."""
    server = MCPServer("supervisor", instructions=template("briefs/mcp.md"))
    api = Supervisor(path, assistant=True)
    key_help = "\n".join(f"- {key.name}: {key.help}" for key in TASK_KEYS.values() if key.name != "prompt")

    def tool(function: Callable[..., Any]) -> None:
        """Register a function as a tool, described by its docstring with `KEYS` replaced by the task keys."""

        @wraps(function)
        def guarded(**arguments: Any) -> Any:
            try:
                return function(**arguments)
            except SupervisorError as error:
                # The MCP library shows the client the text of a ToolError only.
                raise ToolError(explained(error)) from None

        server.add_tool(guarded, description=(function.__doc__ or "").replace("KEYS", key_help))

    @tool
    def status(search: str = "") -> dict[str, Any]:
        """The tasks with state and reason, what needs the user, and the spend. `search` filters tasks."""
        tasks = api.search(search) if search else api.tasks()
        return {"tasks": tasks, "inbox": api.inbox(), "spend": api.costs()["total"]}

    @tool
    def show(name: str, diff: bool = False) -> dict[str, Any]:
        """One task in depth: prompt, plan, result, checks, reviews and screen; with `diff`, its changes."""
        task = api.show(name)
        if diff:
            patch = api.diff(name)
            notice = f"\n… `supervisor diff {name}` has the rest." if len(patch) > MAX_DIFF else ""
            return task | {"diff": visible(patch[:MAX_DIFF]) + notice}
        return task

    @tool
    def add(prompt: str, keys: dict[str, Any] | None = None, draft: bool = False) -> dict[str, Any]:
        """Start an agent on one task, in a worktree of its own. A draft only goes on the board.

        The agent sees nothing of this conversation, so the prompt must stand alone. A task that sets check,
        setup, merge or permissions waits until the user approves it. `keys` may hold:
        KEYS"""
        operation = {**(keys or {}), "op": "add", "prompt": prompt, "draft": draft}
        return dict(api.batch([operation])[0] or {})

    @tool
    def batch(operations: list[dict[str, Any]]) -> dict[str, Any]:
        """Build or change a graph of tasks, all or nothing. Each operation is one of:

        {"op": "add", "prompt": ..., "draft": false, ...the add tool's keys}; a name alone is a milestone
        {"op": "edit", "task": NAME, ...prompt, priority, after, parent, context, model, effort or role}
        {"op": "block" or "unblock", "task": NAME, "by": [NAME, ...]}
        {"op": "start" (a draft), "reopen" or "delete", "task": NAME}

        In task, parent, after and by, "$0" is the first operation's task, "$1" the second's, and so on."""
        return {"results": api.batch(operations)}

    @tool
    def send(to: str, text: str, priority: Literal["low", "normal", "high"] = "normal") -> dict[str, Any]:
        """Write to a task's agent, @all or @ROLE. It wakes a finished task, unless the priority is low."""
        return {"messages": api.send(to, text, priority=priority)}

    @tool
    def steer(action: Literal["stop", "resume"], names: list[str], reason: str) -> dict[str, Any]:
        """Stop tasks, keeping their work, or resume stopped and failed ones. The reason goes in the log."""
        stop_or_resume = api.stop if action == "stop" else api.resume
        return {"tasks": stop_or_resume(*names, reason=reason)}

    @tool
    def wait(names: list[str] | None = None, seconds: int = 60) -> dict[str, Any]:
        """Wait until these tasks, or all, have finished or need the user; at most 600 seconds."""
        finished = api.wait(*(names or []), timeout=min(seconds, LONGEST_WAIT))
        return {"finished": finished, "tasks": api.tasks(), "inbox": api.inbox()}

    return server
