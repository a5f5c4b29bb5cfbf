"""Sets a project up: writes its templates, and decides who pays. The store must be on disk.

Files are changed inside a store transaction, so that commands at the same moment take turns.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from supervisor.api.project import Project
from supervisor.config import billing as credentials
from supervisor.config import envfile, models, removal
from supervisor.config import scaffold as templates
from supervisor.config.billing import CHOICE, KEY, Mode
from supervisor.errors import SupervisorError
from supervisor.git import gitignore
from supervisor.model import Billing
from supervisor.store import facts


class Questions(NamedTuple):
    """How to ask the user, where there is one."""

    mode: Callable[[], Mode]
    key: Callable[[], str]


def scaffold(project: Project, update: bool = False) -> templates.Scaffolded:
    with project.store.transaction():
        done = templates.scaffold(project.root, facts.TEMPLATE_HASHES.read(project.store), update=update)
        facts.TEMPLATE_HASHES.write(project.store, done.hashes)
        record_added(project, ignored=done.ignored)
    return done


def remove_scaffold(project: Project) -> removal.Removed:
    """Take back the files and the lines of .gitignore that `init` added, and that nobody has changed."""
    project.require_human("change the project's files")
    store = project.store
    with store.transaction():
        written, ignored = facts.TEMPLATE_HASHES.read(store), facts.IGNORED_BY_INIT.read(store)
        done = removal.remove(project.root, written, ignored)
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


def billing(
    project: Project,
    flag: str | None = None,
    reset: bool = False,
    *,
    ask: Questions | None = None,
    tell: Callable[[str], None] = lambda note: None,
) -> Billing:
    """Decide who pays, and save that choice. Without `ask`, an error says what to pass instead."""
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
        mode = ask.mode() if ask else _login()

    chosen = credentials.subscription(project.root) if mode == "pro" else _api_account(project, dotenv)
    if chosen is None:
        return _typed_key(project, ask, tell)
    if mode != saved.lower():
        models.catalogue(chosen)  # a rejected key must not leave its choice behind
        _save_choice(project, mode, tell)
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


def _typed_key(project: Project, ask: Questions | None, tell: Callable[[str], None]) -> Billing:
    if ask is None:
        raise SupervisorError(
            "API billing needs a key, and there is no terminal to ask for one.",
            f"Set {KEY} in the environment or in .env, or pass `--billing pro` to use a subscription.",
        )
    root = project.root
    if obstacle := envfile.obstacle(root):
        raise _cannot_keep_key(obstacle)
    from supervisor.worktrees import includes  # slow to import, and every start imports this module

    included = root / includes.FILE
    if included.is_file() and f"/{envfile.NAME}" in included.read_text(errors="replace").split():
        raise _cannot_keep_key(f"{includes.FILE} gives .env to every agent")
    key = ask.key().strip()
    chosen = credentials.with_key(key, "what you typed")
    models.catalogue(chosen)
    with project.store.transaction():
        _ignore_env(project, tell)
        if not all(gitignore.is_ignored(root, name) for name in envfile.names(root)):
            raise _cannot_keep_key("git is told not to ignore .env")
        envfile.write(root, {CHOICE: "api", KEY: key}, secret=True)
        facts.BILLING.write(project.store, None)
    tell("Saved the key in .env, which only you can read and git ignores.")
    return credentials.with_key(key, f"{KEY} in .env")


def _cannot_keep_key(reason: str) -> SupervisorError:
    untrack = ", or untrack the file with `git rm --cached`" if "tracked" in reason else ""
    return SupervisorError(
        f"An API key cannot be saved, as {reason}.", f"Set {KEY} in the environment instead{untrack}."
    )


def _save_choice(project: Project, mode: Mode, tell: Callable[[str], None]) -> None:
    root, store = project.root, project.store
    with store.transaction():
        if obstacle := envfile.obstacle(root):
            facts.BILLING.write(store, facts.BillingChoice(mode, envfile.read(root).get(CHOICE, "")))
            tell(f"{obstacle}, so it stays as it is, and the billing choice is kept in supervisor's store.")
        else:
            _ignore_env(project, tell)
            envfile.write(root, {CHOICE: mode}, secret=False)
            facts.BILLING.write(store, None)
            tell("Saved the billing choice in .env. `--billing pro|api` changes it.")


def _ignore_env(project: Project, tell: Callable[[str], None]) -> None:
    if added := gitignore.ignore(project.root, envfile.names(project.root)):
        tell(f"Added {' and '.join(added)} to .gitignore.")
