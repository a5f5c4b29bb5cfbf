"""Offers the MCP server and its hooks to the user's own Claude, in this repository alone."""

from __future__ import annotations

import json
import shlex
import shutil

from supervisor import process
from supervisor.api import setup
from supervisor.api.project import Project
from supervisor.config import removal
from supervisor.config.hook_settings import with_hooks
from supervisor.errors import SupervisorError
from supervisor.files import write_atomically
from supervisor.git import gitignore
from supervisor.runtimes import claude_settings

SETTINGS = claude_settings.LOCAL
_HOOK = "supervisor.mcp.hook"


def register_server(project: Project) -> None:
    """Register our MCP server with `claude mcp add`, in place of any earlier registration."""
    project.require_human("register the MCP server")
    server = [*process.python_module("supervisor"), "mcp", "-C", str(project.root)]
    unregister_server(project)
    done = process.run(
        ["claude", "mcp", "add", "--scope", "local", "supervisor", "--", *server],
        cwd=project.root,
        timeout=60,
    )
    if not done.ok:
        raise SupervisorError(f"Claude did not register the server: {(done.err or done.out).strip()}")


def unregister_server(project: Project) -> bool:
    """Take back `register_server`, and tell whether the server was registered."""
    project.require_human("unregister the MCP server")
    argv = ["claude", "mcp", "remove", "--scope", "local", "supervisor"]
    return bool(shutil.which("claude")) and process.run(argv, cwd=project.root, timeout=60).ok


def remove_hooks(project: Project) -> bool:
    """Take back `add_hooks`, and tell whether there were any. A file that had nothing else is deleted."""
    project.require_human("change the project's hooks")
    path = project.root / SETTINGS
    if not (path.is_file() and _HOOK.encode() in (content := path.read_bytes())):
        return False
    text = with_hooks(content, SETTINGS, {}, remove=lambda event, hook: _HOOK in str(hook.get("command")))
    if text and (left := json.loads(text)).keys() == {"hooks"} and not any(left["hooks"].values()):
        path.unlink()
        removal.remove_empty_folders(project.root, SETTINGS)
    elif text:
        write_atomically(path, text)
    return text is not None


def add_hooks(project: Project) -> None:
    """Add the hooks that tell the user's own Claude about tasks and the inbox, in place of earlier ones."""
    project.require_human("change the project's hooks")
    path = project.root / SETTINGS
    # Claude applies these settings in the agents' worktrees too.
    command = f'[ -n "$SUPERVISOR_TASK" ] || {shlex.join(process.python_module(_HOOK))}'
    group = {"hooks": [{"type": "command", "command": command}]}
    text = with_hooks(
        path.read_bytes() if path.exists() else None,
        SETTINGS,
        {event: [group] for event in ("SessionStart", "UserPromptSubmit")},
        remove=lambda event, hook: _HOOK in str(hook.get("command")) and hook["command"] != command,
    )
    setup.record_added(project, ignored=gitignore.ignore(project.root, [SETTINGS]))
    if text is not None:
        write_atomically(path, text)
