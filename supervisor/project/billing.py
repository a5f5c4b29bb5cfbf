"""Works out who pays for Claude Code: which credentials exist, and which of them it will use."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from supervisor import process
from supervisor.config.envfile import KEY
from supervisor.errors import SupervisorError
from supervisor.model import Billing
from supervisor.runtimes import claude_settings, json_fields

Mode = Literal["pro", "api"]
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
            return with_key(key, f"{KEY} in {source}")
    return None


def with_key(key: str, source: str) -> Billing:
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
