"""Sets a project up: writes its templates, and decides who pays. The store must be on disk.

It also offers the MCP server and its hooks to the user's own Claude, in this repository alone.

Files are changed inside a store transaction, so that commands at the same moment take turns.
"""

from __future__ import annotations

import json
import shlex
import shutil
from collections.abc import Mapping, Sequence

from supervisor import process
from supervisor.config import envfile
from supervisor.config.envfile import CHOICE, KEY
from supervisor.config.hook_settings import with_hooks
from supervisor.errors import SupervisorError
from supervisor.files import write_atomically
from supervisor.git import gitignore
from supervisor.model import Billing
from supervisor.project import billing as credentials
from supervisor.project import models
from supervisor.project import scaffold as templates
from supervisor.project.billing import Mode
from supervisor.project.project import Project
from supervisor.project.scaffold import Removed, remove_empty_folders, remove_scaffolded
from supervisor.runtimes import claude_settings
from supervisor.store import facts
from supervisor.workspace import prepare

SETTINGS = claude_settings.LOCAL
_HOOK = "supervisor.mcp.hook"
_PAYERS: list[tuple[str, Mode]] = [
    ("My Claude subscription (Pro, Max, Team or Enterprise)", "pro"),
    ("An API key, billed by the token", "api"),
]


def scaffold(project: Project, update: bool = False) -> templates.Scaffolded:
    with project.store.transaction():
        done = templates.scaffold(project.root, facts.TEMPLATE_HASHES.read(project.store), update=update)
        facts.TEMPLATE_HASHES.write(project.store, done.hashes)
        record_added(project, ignored=done.ignored)
    return done


def remove_scaffold(project: Project) -> Removed:
    """Take back the files and the lines of .gitignore that `init` added, and that nobody has changed."""
    project.require_human("change the project's files")
    store = project.store
    with store.transaction():
        written, ignored = facts.TEMPLATE_HASHES.read(store), facts.IGNORED_BY_INIT.read(store)
        done = remove_scaffolded(project.root, written, ignored)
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


def available_models(project: Project) -> models.Catalogue:
    """Return the models on offer, without deciding who pays. A subscriber's key is not used."""
    dotenv = envfile.read(project.root)
    subscriber = saved_choice(project, dotenv).lower() == "pro"
    return models.catalogue(None if subscriber else credentials.api_account(project.root, dotenv))


def billing(project: Project, *, may_ask: bool = False) -> Billing:
    """Decide who pays, and save that choice. If the user is not asked, an error says what to pass instead."""
    user = project.user
    flag, reset, asks = user.billing, user.resets_billing, may_ask and user.is_present
    dotenv = envfile.read(project.root)
    saved = saved_choice(project, dotenv)
    if saved and (reset or (flag and flag.lower() != saved.lower())):
        project.require_human("change who pays")
    if flag:
        mode = credentials.parse_mode(flag, "--billing")
    elif saved and not reset:
        mode = credentials.parse_mode(saved, f"{CHOICE} in .env")
    elif credentials.api_account(project.root, dotenv):
        mode = "api"
    else:
        mode = user.select("Who pays for the agents?", _PAYERS) if asks else _login()

    chosen = credentials.subscription(project.root) if mode == "pro" else _api_account(project, dotenv)
    if chosen is None:
        return _typed_key(project, asks)
    if mode != saved.lower():
        models.catalogue(chosen)  # a rejected key must not leave its choice behind
        _save_choice(project, mode)
    return chosen


def saved_choice(project: Project, dotenv: Mapping[str, str]) -> str:
    """Return the saved billing choice. One kept in the store counts until the choice in .env is changed."""
    in_file = dotenv.get(CHOICE, "")
    kept = facts.BILLING.read(project.store)
    return kept.mode if kept and kept.instead_of == in_file else in_file


def _login() -> Mode:
    if mode := credentials.login().mode:
        return mode
    raise SupervisorError(
        "Nobody is set to pay: there is no API key, and Claude Code is not logged in.",
        f"Log in with `claude` and pass `--billing pro`, or set {KEY} and pass `--billing api`.",
    )


def _api_account(project: Project, dotenv: Mapping[str, str]) -> Billing | None:
    if found := credentials.api_account(project.root, dotenv):
        return found
    if (login := credentials.login()).mode == "api":
        return Billing("api", login.payer)
    return None


def _typed_key(project: Project, asks: bool) -> Billing:
    if not asks:
        raise SupervisorError(
            "API billing needs a key, and there is no terminal to ask for one.",
            f"Set {KEY} in the environment or in .env, or pass `--billing pro` to use a subscription.",
        )
    root = project.root
    if obstacle := envfile.obstacle(root):
        raise _cannot_keep_key(obstacle)
    included = root / prepare.INCLUDE_FILE
    if included.is_file() and f"/{envfile.NAME}" in included.read_text(errors="replace").split():
        raise _cannot_keep_key(f"{prepare.INCLUDE_FILE} gives .env to every agent")
    key = project.user.ask_secret("Anthropic API key (hidden, saved in .env):").strip()
    chosen = credentials.with_key(key, "what you typed")
    models.catalogue(chosen)
    with project.store.transaction():
        _ignore_env(project)
        if not all(gitignore.is_ignored(root, name) for name in envfile.names(root)):
            raise _cannot_keep_key("git is told not to ignore .env")
        envfile.write(root, {CHOICE: "api", KEY: key}, secret=True)
        facts.BILLING.write(project.store, None)
    project.user.say("Saved the key in .env, which only you can read and git ignores.")
    return credentials.with_key(key, f"{KEY} in .env")


def _cannot_keep_key(reason: str) -> SupervisorError:
    untrack = ", or untrack the file with `git rm --cached`" if "tracked" in reason else ""
    return SupervisorError(
        f"An API key cannot be saved, as {reason}.", f"Set {KEY} in the environment instead{untrack}."
    )


def _save_choice(project: Project, mode: Mode) -> None:
    root, store = project.root, project.store
    with store.transaction():
        if obstacle := envfile.obstacle(root):
            facts.BILLING.write(store, facts.BillingChoice(mode, envfile.read(root).get(CHOICE, "")))
            project.user.say(
                f"{obstacle}, so it stays as it is, and the billing choice is kept in supervisor's store."
            )
        else:
            _ignore_env(project)
            envfile.write(root, {CHOICE: mode}, secret=False)
            facts.BILLING.write(store, None)
            project.user.say("Saved the billing choice in .env. `--billing pro|api` changes it.")


def _ignore_env(project: Project) -> None:
    if added := gitignore.ignore(project.root, envfile.names(project.root)):
        project.user.say(f"Added {' and '.join(added)} to .gitignore.")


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
        remove_empty_folders(project.root, SETTINGS)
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
