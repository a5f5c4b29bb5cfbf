"""Sets a project up: writes its templates, and records what it has added. The store must be on disk.

It also offers the MCP server and its hooks to the user's own Claude, in this repository alone.

Files are changed inside a store transaction, so that commands at the same moment take turns.
"""

import json
import shlex
import shutil
from collections.abc import Sequence

from supervisor import process
from supervisor.config.hook_settings import with_hooks
from supervisor.errors import SupervisorError
from supervisor.files import write_atomically
from supervisor.git import gitignore
from supervisor.project import scaffold as templates
from supervisor.project.project import Project
from supervisor.runtimes import claude_settings
from supervisor.store import facts

SETTINGS = claude_settings.LOCAL
_HOOK = "supervisor.mcp.hook"


def scaffold(project: Project, update: bool = False) -> templates.Scaffolded:
    with project.store.transaction():
        done = templates.scaffold(project.root, facts.TEMPLATE_HASHES.read(project.store), update=update)
        facts.TEMPLATE_HASHES.write(project.store, done.hashes)
        record_added(project, ignored=done.ignored)
    return done


def remove_scaffold(project: Project) -> templates.Removed:
    """Take back the files and the lines of .gitignore that `init` added, and that nobody has changed."""
    project.require_human("change the project's files")
    store = project.store
    with store.transaction():
        written, ignored = facts.TEMPLATE_HASHES.read(store), facts.IGNORED_BY_INIT.read(store)
        done = templates.remove_scaffolded(project.root, written, ignored)
        facts.TEMPLATE_HASHES.write(store, {name: written[name] for name in done.edited})
        facts.IGNORED_BY_INIT.write(store, [name for name in ignored if name not in done.ignored])
    return done


def record_added(project: Project, files: Sequence[str] = (), ignored: Sequence[str] = ()) -> None:
    """Record further files and lines of .gitignore that `init` has just added, for `remove_scaffold`."""
    store = project.store
    hashes = {name: templates.hash_of((project.root / name).read_bytes()) for name in files}
    with store.transaction():
        facts.TEMPLATE_HASHES.write(store, facts.TEMPLATE_HASHES.read(store) | hashes)
        facts.IGNORED_BY_INIT.write(store, [*facts.IGNORED_BY_INIT.read(store), *ignored])


def repair_hook(project: Project) -> None:
    project.require_human("change the project's hooks")
    with project.store.transaction():
        templates.repair_hooks(project.root)


def register_server(project: Project) -> None:
    """Register our MCP server with `claude mcp add`, in place of any earlier registration."""
    project.require_human("register the MCP server")
    server = [*process.python_module("supervisor"), "mcp", "-C", str(project.root)]
    unregister_server(project)
    argv = ["claude", "mcp", "add", "--scope", "local", "supervisor", "--", *server]
    done = process.run(argv, cwd=project.root, timeout=60)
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
        templates.remove_empty_folders(project.root, SETTINGS)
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
    record_added(project, ignored=gitignore.ignore(project.root, [SETTINGS]))
    if text is not None:
        write_atomically(path, text)
