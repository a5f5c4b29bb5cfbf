"""Asks a model about a permission request that no rule decides."""

import json
import secrets
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from supervisor import process
from supervisor.errors import SupervisorError
from supervisor.files import template
from supervisor.gatekeeper.scope import PermissionRequest, Scope
from supervisor.model import Verdict
from supervisor.runtimes import claude_usage, json_fields
from supervisor.text import exact_line, one_line, printable

TIMEOUT = 60.0  # seconds
MAX_REQUEST = 40_000  # characters
MAX_PROMPT = 8_000  # characters of the task's prompt

_SCHEMA = {
    "type": "object",
    "properties": {
        "reason": {"type": "string", "description": "One or two sentences."},
        "ok": {"type": "boolean", "description": "True allows the request. False denies it."},
        "ask": {"type": "boolean", "description": "True leaves the decision to the owner."},
    },
    "required": ["ok"],
}


def judge(
    request: PermissionRequest,
    scope: Scope,
    task_prompt: str,
    model: str,
    *,
    settings: Path | None,
    env: Mapping[str, str],
) -> Verdict:
    """Return a model's verdict on a request, with what the call cost. On any failure the verdict is `ask`.

    `settings` is a Claude Code settings file with the `apiKeyHelper` for API billing. A subscriber has none.
    """
    try:
        call = {"tool": request.tool, "input": dict(request.input), "cwd": str(request.cwd)}
        # As ASCII on one line, the request can neither hide characters nor imitate the lines around it.
        request_json = json.dumps(call)
        if len(request_json) > MAX_REQUEST:
            return Verdict("ask", "the request is too large to show the gatekeeper whole")
        done = process.run(
            _command_line(model, settings),
            cwd=scope.worktree,
            # Otherwise Claude would attach any file that the request names as `@path`.
            env=process.inheritable(env) | {"CLAUDE_CODE_DISABLE_ATTACHMENTS": "1"},
            stdin=_prompt(request_json, scope, task_prompt),
            timeout=TIMEOUT,
        )
    except (SupervisorError, OSError, ValueError, TypeError, RecursionError) as error:
        return _undecided(str(error))
    return _read_result(done)


def _command_line(model: str, settings: Path | None) -> list[str]:
    """Return the `claude` command that gives one structured answer, with no tools."""
    # Safe mode keeps the login but loads no hooks, so this call cannot set off the gatekeeper again.
    return [
        "claude", "-p", "--safe-mode", "--tools", "", "--no-session-persistence", f"--model={model}",
        "--output-format", "json", "--json-schema", json.dumps(_SCHEMA),
        "--system-prompt", template("briefs/gatekeeper.md"),
        "--settings", json.dumps(_at_low_effort(settings)),
    ]  # fmt: skip


def _at_low_effort(billing: Path | None) -> dict[str, Any]:
    """Return the billing settings with the effort added, as Claude reads only one `--settings`."""
    settings = json.loads(billing.read_text()) if billing else {}
    # `--effort` would lose to this variable, wherever the user has set it.
    return {**settings, "env": {**settings.get("env", {}), "CLAUDE_CODE_EFFORT_LEVEL": "low"}}


def _prompt(request_json: str, scope: Scope, task_prompt: str) -> str:
    """Return the message for the model: the scope, the task's prompt and the request, each in a tag."""
    if len(task_prompt) > MAX_PROMPT:
        # Keep both ends, as limits such as "do not touch ..." tend to come last.
        task_prompt = f"{task_prompt[: MAX_PROMPT // 2]}\n[...]\n{task_prompt[-MAX_PROMPT // 2 :]}"
    facts = {
        "worktree": str(scope.worktree),
        "other_checkouts": [str(other) for other in scope.others],
        "read_only": scope.read_only,
        "leaves_sandbox": scope.confined,  # what stays inside it never comes to the model
    }
    suffix = secrets.token_hex(8)  # the agent cannot close a tag whose name it does not know
    parts = {"scope": json.dumps(facts), "task": printable(task_prompt), "untrusted-request": request_json}
    return "\n".join(f"<{name}-{suffix}>\n{text}\n</{name}-{suffix}>\n" for name, text in parts.items())


def _read_result(done: process.Finished) -> Verdict:
    """Return the verdict in the JSON that `claude` printed, with the tokens and dollars that it used."""
    try:
        result = json.loads(done.out)
    except ValueError:
        result = None
    if isinstance(result, list) and result:  # with the user's `verbose` setting, every message is printed
        result = result[-1]
    if not isinstance(result, dict):
        return _undecided(done.err.strip() or done.out.strip() or f"claude exited with code {done.code}")
    if done.ok and result.get("is_error") is False:
        verdict = _verdict_from_answer(result.get("structured_output"))
    else:
        verdict = _undecided(str(result.get("result") or result.get("errors") or f"exit code {done.code}"))
    used = claude_usage.total(result, json_fields.dollars(result, "total_cost_usd"))
    tokens = (used.input, used.output, used.cache_read, used.cache_write)
    return replace(verdict, cost_usd=used.cost_usd, model=used.model, tokens=tokens)


def _verdict_from_answer(answer: Any) -> Verdict:
    """Convert the model's answer, which should follow `_SCHEMA`, to a verdict."""
    if not isinstance(answer, dict) or not isinstance(answer.get("ok"), bool):
        return _undecided("its model gave no verdict")
    reason = exact_line(str(answer.get("reason") or ""), 600)
    if answer.get("ask", False) is not False:
        return Verdict("ask", reason or "the gatekeeper leaves this to you")
    if answer["ok"]:
        return Verdict("allow", reason or "the gatekeeper allowed it")
    return Verdict(
        "deny", reason or "The gatekeeper denied this request. Find another way, or ask the owner."
    )


def _undecided(cause: str) -> Verdict:
    """Return the verdict that leaves a request to the user because the model could not be used."""
    return Verdict("ask", f"the gatekeeper could not decide: {one_line(cause)}")
