"""Offers the MCP server and its hooks to the user's own Claude, in this repository alone."""

from __future__ import annotations

import json
import shlex

from supervisor import process
from supervisor.api.project import Project
from supervisor.config import gitignore
from supervisor.errors import SupervisorError
from supervisor.files import write_atomically

SETTINGS = ".claude/settings.local.json"
_HOOK = "supervisor.mcp.hook"


def register_server(project: Project) -> None:
    """Through Claude's own command, as its files are not ours to write. Running it again renews the path."""
    project.require_human("register the MCP server")
    server = [*process.python_module("supervisor"), "mcp", "-C", str(project.root)]
    process.run(["claude", "mcp", "remove", "--scope", "local", "supervisor"], cwd=project.root, timeout=60)
    done = process.run(
        ["claude", "mcp", "add", "--scope", "local", "supervisor", "--", *server],
        cwd=project.root,
        timeout=60,
    )
    if not done.ok:
        raise SupervisorError(f"Claude did not register the server: {(done.err or done.out).strip()}")


def add_hooks(project: Project) -> None:
    project.require_human("change the project's hooks")
    path = project.root / SETTINGS
    # Claude applies these settings in the agents' worktrees too.
    command = f'[ -n "$SUPERVISOR_TASK" ] || {shlex.join(process.python_module(_HOOK))}'
    try:
        settings = json.loads(path.read_bytes()) if path.exists() else {}
        for event in ("SessionStart", "UserPromptSubmit"):
            groups = settings.setdefault("hooks", {}).setdefault(event, [])
            groups[:] = [group for group in groups if _HOOK not in json.dumps(group)]
            groups.append({"hooks": [{"type": "command", "command": command}]})
    except (ValueError, AttributeError, TypeError) as error:
        raise SupervisorError(f"{SETTINGS} cannot be read: {error}", "Mend it, and run this again.") from None
    gitignore.ignore(project.root, [SETTINGS])
    write_atomically(path, json.dumps(settings, indent=2) + "\n")
