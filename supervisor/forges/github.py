"""Runs `gh`, GitHub's command line, which finds the repository and the login by itself."""

from __future__ import annotations

import json
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from supervisor import process
from supervisor.errors import SupervisorError
from supervisor.text import tail

_TIMEOUT = 60
# The user's settings could make it ask a question, or colour its JSON.
_PLAIN = {"GH_PROMPT_DISABLED": "1", "GH_FORCE_TTY": "", "CLICOLOR_FORCE": "0"}


def require(purpose: str) -> None:
    if not shutil.which("gh"):
        raise SupervisorError(
            f"{purpose} needs gh, GitHub's command line, which is not installed.",
            "Install it (https://cli.github.com), run `gh auth login`, and run this again.",
        )


def gh(where: Path, *args: str, env: Mapping[str, str], hint: str, stdin: str = "") -> str:
    """What gh prints. A failure raises, in gh's own words and with `hint`."""
    try:
        done = process.run(["gh", *args], cwd=where, env={**env, **_PLAIN}, stdin=stdin, timeout=_TIMEOUT)
    except SupervisorError as error:
        raise SupervisorError(error.message, f"{error.hint} {hint}".strip()) from None
    if not done.ok:
        raise SupervisorError(f"gh {' '.join(args[:2])} failed: {tail(done.err or done.out, 10)}", hint)
    return done.out.strip()


def query(where: Path, *args: str, fields: str, env: Mapping[str, str], hint: str) -> Any:
    answer = gh(where, *args, "--json", fields, env=env, hint=hint)
    try:
        return json.loads(answer)
    except ValueError:
        raise SupervisorError(f"gh {' '.join(args[:2])} printed no JSON: {tail(answer, 3)}", hint) from None
