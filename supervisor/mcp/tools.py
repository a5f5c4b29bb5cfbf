"""The MCP server, through which the user's own agent can see and steer tasks. It only calls the API.

There are no tools for approving, merging or raising limits, because only the user may do those.
"""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, Literal

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from pydantic import Field

from supervisor.api import Supervisor, SupervisorError
from supervisor.config.keys import TASK_KEYS
from supervisor.errors import explained
from supervisor.files import template
from supervisor.project import lookup
from supervisor.text import visible
from supervisor.views.listing import parse_states

MAX_DIFF = 60_000  # characters
LONGEST_WAIT = 600  # seconds
Repository = Annotated[str, Field(description="Another repository's path, or the name of one in `status`.")]
_KEY_HELP = "\n".join(f"{key.name}: {key.help}" for key in TASK_KEYS.values() if key.name != "prompt")
# Claude Code cuts a tool's description at 2 KB, but not that of an argument.
Keys = Annotated[dict[str, Any] | None, Field(description=f"Any of these task keys:\n{_KEY_HELP}")]


def build(path: Path) -> MCPServer:
    """Return an MCP server whose tools act on the repository at `path`, unless they name another."""
    server = MCPServer("supervisor", instructions=template("briefs/mcp.md"))
    own = Supervisor(path, assistant=True)

    def api(repository: str) -> Supervisor:
        return Supervisor(lookup.repository(repository, path), assistant=True) if repository else own

    def tool(function: Callable[..., Any]) -> None:
        """Register a function as a tool, described by its docstring."""

        @wraps(function)
        def guarded(**arguments: Any) -> Any:
            try:
                return function(**arguments)
            except SupervisorError as error:
                # The MCP library shows the client the text of a ToolError only.
                raise ToolError(explained(error)) from None

        server.add_tool(guarded, description=inspect.getdoc(function))

    @tool
    def status(
        search: str = "", parent: str = "", state: str = "", repository: Repository = ""
    ) -> dict[str, Any]:
        """The tasks with state and reason, what needs the user, the spend, and all repositories with tasks.

        `search` takes words, `parent` a task such as a milestone, and `state` states with commas."""
        team = api(repository)
        tasks = team.tasks(cleaned=bool(search), parent=parent or None, states=parse_states(state))
        if search:
            found = {task["name"] for task in team.search(search)}
            tasks = [task for task in tasks if task["name"] in found]
        known = [str(root) for root in lookup.repositories()]
        return {"tasks": tasks, "inbox": team.inbox(), "spend": team.costs()["total"], "repositories": known}

    @tool
    def show(name: str, diff: bool = False, repository: Repository = "") -> dict[str, Any]:
        """One task in depth: prompt, context, lessons, children, plan, result, checks and screen.

        With `diff`, also its changes."""
        team = api(repository)
        task = team.show(name)
        if diff:
            patch = team.diff(name)
            notice = f"\n… `supervisor diff {name}` has the rest." if len(patch) > MAX_DIFF else ""
            return task | {"diff": visible(patch[:MAX_DIFF]) + notice}
        return task

    @tool
    def add(
        prompt: str, keys: Keys = None, draft: bool = False, repository: Repository = ""
    ) -> dict[str, Any]:
        """Start an agent on one task, in a worktree of its own. A draft only goes on the board.

        The agent sees nothing of this conversation, so the prompt must stand alone. A task that sets check,
        setup, merge or permissions waits until the user approves it."""
        return _told(api(repository).perform("add", **{**(keys or {}), "prompt": prompt, "draft": draft}))

    @tool
    def next(milestone: str = "", limit: int = 1, repository: Repository = "") -> dict[str, Any]:
        """The most urgent tasks that are ready to be claimed or started, of all or of a milestone."""
        return {"tasks": api(repository).next(max(limit, 1), milestone=milestone or None)}

    @tool
    def claim(name: str = "", repository: Repository = "") -> dict[str, Any]:
        """Take a ready task to do it yourself. With a milestone's name, or none, it is the next one.

        It gives the task's prompt, context, lessons and children, and its `worktree`. Work only there, on the
        branch that it has, and then call `done`."""
        return _told(api(repository).perform("claim", name or None, by="your assistant"))

    @tool
    def done(
        name: str, result: str = "", learnings: list[str] | None = None, repository: Repository = ""
    ) -> dict[str, Any]:
        """Hand in a task that you have claimed. Its work is committed, checked and reviewed.

        `result` says what you did, and `learnings` are lessons for later tasks. If the state is then
        `working`, fix what `feedback` says, and call this again. If it is `waiting` or `failed`, the user
        must act."""
        return _told(api(repository).perform("done", name, result=result or None, learnings=learnings or ()))

    @tool
    def batch(operations: list[dict[str, Any]], repository: Repository = "") -> dict[str, Any]:
        """Build or change a graph of tasks, all or nothing. Each operation is one of:

        {"op": "add", "prompt": ..., "draft": false, ...the add tool's keys}; a name alone is a milestone
        {"op": "edit", "task": NAME, ...prompt, priority, after, parent, context, model, effort or role}
        {"op": "block" or "unblock", "task": NAME, "by": [NAME, ...]}
        {"op": "start" (a draft, or those of a milestone), "reopen" or "delete", "task": NAME}

        In task, parent, after and by, "$0" is the first operation's task, "$1" the second's, and so on."""
        return _told(api(repository).perform("batch", operations), "results")

    @tool
    def send(
        to: str, text: str, priority: Literal["low", "normal", "high"] = "normal", repository: Repository = ""
    ) -> dict[str, Any]:
        """Write to a task's agent, @all or @ROLE. It wakes a finished task, unless the priority is low."""
        return _told(api(repository).perform("send", to, text, priority=priority), "messages")

    @tool
    def steer(
        action: Literal["stop", "resume"], names: list[str], reason: str, repository: Repository = ""
    ) -> dict[str, Any]:
        """Stop tasks, keeping their work, or resume stopped and failed ones. The reason goes in the log."""
        return _told(api(repository).perform(action, *names, reason=reason), "tasks")

    @tool
    def wait(
        names: list[str] | None = None, seconds: int = 60, repository: Repository = ""
    ) -> dict[str, Any]:
        """Wait until these tasks, or all, have finished or need the user; at most 600 seconds."""
        team = api(repository)
        finished = team.wait(*(names or []), timeout=min(seconds, LONGEST_WAIT))
        return {"finished": finished, "tasks": team.tasks(), "inbox": team.inbox()}

    return server


def _told(done: dict[str, Any], key: str = "") -> dict[str, Any]:
    """Return an action's result, under `key` if it is a list, together with its `notices`."""
    return {**({key: done["result"]} if key else done["result"]), "notices": done["notices"]}
