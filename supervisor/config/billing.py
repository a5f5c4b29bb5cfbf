"""Works out who pays for Claude Code: which credentials exist, and which of them it will use."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Literal

from supervisor import process
from supervisor.errors import SupervisorError
from supervisor.model import Billing
from supervisor.runtimes import claude_settings

KEY = "ANTHROPIC_API_KEY"
# The variable that holds the user's choice between a subscription and API billing.
CHOICE = "CLAUDE_SUPERVISOR_ANTHROPIC_BILLING_MODE"

Mode = Literal["pro", "api"]
_MODES: dict[str, Mode] = {"pro": "pro", "api": "api"}

_TOKEN = "ANTHROPIC_AUTH_TOKEN"
_CLOUDS = {
    "CLAUDE_CODE_USE_BEDROCK": "Amazon Bedrock",
    "CLAUDE_CODE_USE_VERTEX": "Google Vertex AI",
    "CLAUDE_CODE_USE_FOUNDRY": "Microsoft Foundry",
}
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
    for name, cloud in _CLOUDS.items():
        value, source = variables.get(name, ("", ""))
        if value.strip().lower() in ("1", "true", "yes", "on"):
            return f"your {cloud} account ({name} is set in {source})"
    for name in credentials:
        if name in variables:
            return f"the account behind {name} in {variables[name][1]}"
    for path in reversed(claude_settings.files(root)):
        if claude_settings.read(path).get("apiKeyHelper"):
            return f"the account behind apiKeyHelper in {path}"
    return None


def subscription(root: Path) -> Billing:
    """Return the billing for subscription mode, with a description of the account that will really pay."""
    # An API key in Claude's settings does not count here: a subscriber's agents start with it switched off.
    if other := provider(root, (_TOKEN,)):
        return Billing("pro", f"{other}, which Claude uses in place of your subscription")
    if token := claude_settings.variables(root).get("CLAUDE_CODE_OAUTH_TOKEN"):
        return Billing("pro", f"the Claude subscription behind CLAUDE_CODE_OAUTH_TOKEN in {token[1]}")
    return Billing("pro", "your Claude subscription")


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


def login() -> Mode | None:
    """Ask Claude Code how it pays when we give it no key, and return that mode.

    Returns None if it is logged out, or gives no answer that we understand.
    """
    try:
        status = json.loads(process.run(["claude", "auth", "status"], timeout=20).out)
        return _LOGINS.get(status["authMethod"])
    except (SupervisorError, ValueError, LookupError, TypeError):
        return None
