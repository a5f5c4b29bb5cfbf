"""Finds the credentials that are at hand, and which of them Claude Code will use."""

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
CHOICE = "CLAUDE_SUPERVISOR_ANTHROPIC_BILLING_MODE"

Mode = Literal["pro", "api"]
_MODES: dict[str, Mode] = {"pro": "pro", "api": "api"}

_TOKEN = "ANTHROPIC_AUTH_TOKEN"
_CLOUDS = {
    "CLAUDE_CODE_USE_BEDROCK": "Amazon Bedrock",
    "CLAUDE_CODE_USE_VERTEX": "Google Vertex AI",
    "CLAUDE_CODE_USE_FOUNDRY": "Microsoft Foundry",
}
_LOGINS: dict[str, Mode] = {
    "claude.ai": "pro",
    "oauth_token": "pro",
    "api_key": "api",
    "api_key_helper": "api",
    "third_party": "api",
}


def parse_mode(value: str, source: str) -> Mode:
    if mode := _MODES.get(value.lower()):
        return mode
    raise SupervisorError(f"{source} must be pro or api.", "Pass `--billing pro` or `--billing api`.")


def provider(root: Path, credentials: tuple[str, ...] = (_TOKEN, KEY)) -> str | None:
    """Who pays where Claude has credentials of its own that beat both a login and our key."""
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
    # A subscriber's agents are started with any key in Claude's settings switched off.
    if other := provider(root, (_TOKEN,)):
        return Billing("pro", f"{other}, which Claude uses in place of your subscription")
    if token := claude_settings.variables(root).get("CLAUDE_CODE_OAUTH_TOKEN"):
        return Billing("pro", f"the Claude subscription behind CLAUDE_CODE_OAUTH_TOKEN in {token[1]}")
    return Billing("pro", "your Claude subscription")


def api_account(root: Path, dotenv: Mapping[str, str]) -> Billing | None:
    """API billing, if there is something to pay with."""
    if other := provider(root):
        return Billing("api", other)
    for source, variables in (("the environment", os.environ), (".env", dotenv)):
        if key := variables.get(KEY, "").strip():
            return with_key(key, f"{KEY} in {source}")
    return None


def with_key(key: str, source: str) -> Billing:
    if not re.fullmatch(r"[!-~]+", key):
        raise SupervisorError(
            f"Not an API key: {source} is empty, or holds spaces or unusual characters.",
            "Copy the key again, or pass `--billing pro` to use a subscription.",
        )
    return Billing("api", f"your API account ({source})", key)


def login() -> Mode | None:
    """How Claude Code pays when we give it no key. None if it is logged out, or will not say."""
    try:
        status = json.loads(process.run(["claude", "auth", "status"], timeout=20).out)
        return _LOGINS.get(status["authMethod"])
    except (SupervisorError, ValueError, LookupError, TypeError):
        return None
