"""Decides who pays for Claude Code: which credentials exist, which it will use, and the saved choice."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from supervisor import process
from supervisor.config import envfile
from supervisor.config.envfile import CHOICE, KEY
from supervisor.errors import SupervisorError
from supervisor.git import gitignore
from supervisor.model import Billing
from supervisor.project import models
from supervisor.project.project import Project, User
from supervisor.runtimes import claude_settings, json_fields
from supervisor.store import facts
from supervisor.workspace import prepare

Mode = Literal["pro", "api"]
_PAYERS: list[tuple[str, Mode]] = [
    ("My Claude subscription (Pro, Max, Team or Enterprise)", "pro"),
    ("An API key, billed by the token", "api"),
]
_MODES: dict[str, Mode] = {"pro": "pro", "api": "api"}

_TOKEN = "ANTHROPIC_AUTH_TOKEN"
# The providers, by the `apiProvider` that `claude auth status` reports.
_PROVIDERS = {
    "bedrock": "Amazon Bedrock",
    "vertex": "Google Vertex AI",
    "foundry": "Microsoft Foundry",
    "mantle": "Amazon Bedrock (Mantle)",
    "anthropicAws": "Claude Platform on AWS",
}
# Claude picks a provider by a variable that starts like this. For these, we need not ask it which.
_SWITCH = "CLAUDE_CODE_USE_"
_KNOWN_SWITCHES = {f"{_SWITCH}{name.upper()}": name for name in ("bedrock", "vertex", "foundry")}
# The billing mode for each `authMethod` that `claude auth status` reports.
_LOGINS: dict[str, Mode] = {
    "claude.ai": "pro",
    "oauth_token": "pro",
    "api_key": "api",
    "api_key_helper": "api",
    "third_party": "api",
}


def parse_mode(value: str, source: str) -> Mode:
    """Return the billing mode that `value` names. The error for a bad value names its `source`."""
    if mode := _MODES.get(value.lower()):
        return mode
    raise SupervisorError(f"{source} must be pro or api.", "Pass `--billing pro` or `--billing api`.")


def provider(root: Path, credentials: tuple[str, ...] = (_TOKEN, KEY)) -> str | None:
    """Describe the account that Claude Code's own configuration bills, or return None if there is none.

    That is a cloud provider, one of the `credentials` variables, or an `apiKeyHelper`. Each takes precedence
    over both the user's login and an API key that we pass.
    """
    variables = claude_settings.variables(root)
    if cloud := _cloud(variables):
        return cloud
    for name in credentials:
        if name in variables:
            return f"the account behind {name} in {variables[name][1]}"
    for path in reversed(claude_settings.files(root)):
        if claude_settings.read(path).get("apiKeyHelper"):
            return f"the account behind apiKeyHelper in {path}"
    return None


def _cloud(variables: Mapping[str, tuple[str, str]]) -> str | None:
    """Describe the provider's account that these variables switch Claude Code to, if they do."""
    switches = {
        name: source
        for name, (value, source) in variables.items()
        if name.startswith(_SWITCH) and claude_settings.is_on(value)
    }
    for name, cloud in _KNOWN_SWITCHES.items():
        if name in switches:
            return f"your {_PROVIDERS[cloud]} account ({name} is set in {switches[name]})"
    for name, source in switches.items():
        if (found := login({name: "1"})).provider:
            return f"{found.payer} ({name} is set in {source})"
    return None


def subscription(root: Path, logged_in: Login | None = None) -> Billing:
    """Return the billing for subscription mode, with a description of the account that will really pay.

    `logged_in` is what `login` gave, if the caller has asked.
    """
    # An API key in Claude's settings does not count here: a subscriber's agents start with it switched off.
    if other := provider(root, (_TOKEN,)):
        return Billing("pro", f"{other}, which Claude uses in place of your subscription")
    if token := claude_settings.variables(root).get("CLAUDE_CODE_OAUTH_TOKEN"):
        return Billing("pro", f"the Claude subscription behind CLAUDE_CODE_OAUTH_TOKEN in {token[1]}")
    if logged_in and logged_in.mode == "api":
        return Billing("pro", f"{logged_in.payer}, which Claude uses in place of your subscription")
    return Billing("pro", logged_in.payer if logged_in and logged_in.mode else "your Claude subscription")


def api_account(root: Path, dotenv: Mapping[str, str]) -> Billing | None:
    """Return the billing for API mode, or None if there is no credential to pay with.

    Claude Code's own configuration comes first, then a key in the environment, then one in `dotenv`.
    """
    if other := provider(root):
        return Billing("api", other)
    for source, variables in (("the environment", os.environ), (".env", dotenv)):
        if key := variables.get(KEY, "").strip():
            return _with_key(key, f"{KEY} in {source}")
    return None


def _with_key(key: str, source: str) -> Billing:
    """Return API billing with this key, which came from `source`. Raises if the text cannot be a key."""
    if not re.fullmatch(r"[!-~]+", key):
        raise SupervisorError(
            f"Not an API key: {source} is empty, or holds spaces or unusual characters.",
            "Copy the key again, or pass `--billing pro` to use a subscription.",
        )
    return Billing("api", f"your API account ({source})", key)


@dataclass(frozen=True)
class Login:
    """How Claude Code says that it pays when we give it no key."""

    mode: Mode | None = None  # None if it is logged out, or gave no answer that we understand
    provider: str | None = None  # None for Anthropic itself
    details: str = ""  # the plan, the user and the organisation, as far as it names them

    @property
    def payer(self) -> str:
        """The account, in words for the user."""
        if self.provider:
            return f"your {_PROVIDERS.get(self.provider, self.provider)} account"
        details = f" ({self.details})" if self.details else ""
        if self.mode == "pro":
            return f"your Claude subscription{details}"
        return f"the API account that Claude Code is logged in to{details}"


def login(switch: Mapping[str, str] | None = None) -> Login:
    """Ask Claude Code who pays. `switch` replaces the environment's `CLAUDE_CODE_USE_` variables."""
    env = process.inheritable()
    if switch:
        env = {name: value for name, value in env.items() if not name.startswith(_SWITCH)} | dict(switch)
    try:
        status = json.loads(process.run(["claude", "auth", "status"], env=env, timeout=20).out)
    except (SupervisorError, ValueError):
        return Login()
    if (provider := json_fields.name(status, "apiProvider")) not in (None, "firstParty"):
        return Login("api", provider)
    details = (json_fields.name(status, key) for key in ("subscriptionType", "email", "orgName"))
    return Login(_LOGINS.get(json_fields.text(status, "authMethod")), None, ", ".join(filter(None, details)))


def choose(project: Project, *, is_starting: bool = False) -> Billing:
    """Decide who pays, and save that choice. If the user is not asked, an error says what to pass instead.

    Only an action that `is_starting` tasks asks them, or takes the answers that they gave in advance.
    """
    user = project.user if is_starting else User()
    flag, reset, asks = user.billing, user.resets_billing, user.is_present
    dotenv = envfile.read(project.root)
    saved = saved_choice(project, dotenv)
    if saved and (reset or (flag and flag.lower() != saved.lower())):
        project.require_human("change who pays")
    if flag:
        mode = parse_mode(flag, "--billing")
    elif saved and not reset:
        mode = parse_mode(saved, f"{CHOICE} in .env")
    elif api_account(project.root, dotenv):
        mode = "api"
    else:
        mode = user.select("Who pays for the agents?", _PAYERS) if asks else _mode_of_login()

    chosen = subscription(project.root) if mode == "pro" else api_account(project.root, dotenv)
    if chosen is None:
        if (logged_in := login()).mode != "api":
            return _typed_key(project, asks)
        chosen = Billing("api", logged_in.payer)
    if mode != saved.lower():
        models.catalogue(chosen)  # a rejected key must not leave its choice behind
        _save_choice(project, mode)
    return chosen


def saved_choice(project: Project, dotenv: Mapping[str, str]) -> str:
    """Return the saved billing choice. One kept in the store counts until the choice in .env is changed."""
    in_file = dotenv.get(CHOICE, "")
    kept = facts.BILLING.read(project.store)
    return kept.mode if kept and kept.instead_of == in_file else in_file


def _mode_of_login() -> Mode:
    if mode := login().mode:
        return mode
    raise SupervisorError(
        "Nobody is set to pay: there is no API key, and Claude Code is not logged in.",
        f"Log in with `claude` and pass `--billing pro`, or set {KEY} and pass `--billing api`.",
    )


def _typed_key(project: Project, asks: bool) -> Billing:
    if not asks:
        raise SupervisorError(
            "API billing needs a key, and there is no terminal to ask for one.",
            f"Set {KEY} in the environment or in .env, or pass `--billing pro` to use a subscription.",
        )
    root = project.root
    if obstacle := envfile.obstacle(root):
        raise _cannot_keep_key(root, obstacle)
    included = root / prepare.INCLUDE_FILE
    if included.is_file() and f"/{envfile.NAME}" in included.read_text(errors="replace").split():
        raise _cannot_keep_key(root, f"{prepare.INCLUDE_FILE} gives .env to every agent")
    key = project.user.ask_secret("Anthropic API key (hidden, saved in .env):").strip()
    chosen = _with_key(key, "what you typed")
    models.catalogue(chosen)
    with project.store.transaction():
        _ignore_env(project)
        if not all(gitignore.is_ignored(root, name) for name in envfile.names(root)):
            raise _cannot_keep_key(root, "git is told not to ignore .env")
        envfile.write(root, {CHOICE: "api", KEY: key}, secret=True)
        facts.BILLING.write(project.store, None)
    project.user.say("Saved the key in .env, which only you can read and git ignores.")
    return _with_key(key, f"{KEY} in .env")


def _cannot_keep_key(root: Path, reason: str) -> SupervisorError:
    is_tracked = any(gitignore.is_tracked(root / name) for name in envfile.names(root))
    untrack = ", or untrack the file with `git rm --cached`" if is_tracked else ""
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


def available_models(project: Project) -> models.Catalogue:
    """Return the models on offer, without deciding who pays. A subscriber's key is not used."""
    dotenv = envfile.read(project.root)
    subscriber = saved_choice(project, dotenv).lower() == "pro"
    return models.catalogue(None if subscriber else api_account(project.root, dotenv))
