"""Claude Code. Our hooks and rules travel in `--settings`, so no file of the user's is changed."""

from __future__ import annotations

import hashlib
import json
import re
import shlex
from collections.abc import Mapping
from typing import Any

from supervisor.files import template
from supervisor.model import Message
from supervisor.runtimes import claude_usage, reading
from supervisor.runtimes.base import Job, Launch, Profile, Signal
from supervisor.runtimes.claude_permissions import permission_settings
from supervisor.text import one_line, printable

TOPICS = {"ExitPlanMode": "plan", "AskUserQuestion": "question"}
PROFILE = Profile(
    "claude", "npm install -g @anthropic-ai/claude-code", tested="2.1.358",
    efforts=("low", "medium", "high", "xhigh", "max"), reads_memory=True, totals=True,
    stash_key="C-s",
)  # fmt: skip
_STATUSES = {
    "authentication_failed": 401,
    "billing_error": 402,
    "rate_limit": 429,
    "invalid_request": 400,
    "model_not_found": 404,
}
# Each hook, with the arguments that the report command gets.
_HOOKS = {
    "SessionStart": "",
    "UserPromptSubmit": "prompt UserPromptSubmit",
    "PreToolUse": "call",
    "PostToolUse": "called PostToolUse",
    "PostToolUseFailure": "called PostToolUseFailure",
    "Stop": "end",
    "StopFailure": "end",
    "Interrupt": "end",
}
usage_files, usage = claude_usage.usage_files, claude_usage.usage


def launch(job: Job) -> Launch:
    spec = job.spec
    mode = {"plan": "plan", "review": "dontAsk"}.get(job.duty, spec.permissions)
    if job.duty == "plan" and spec.mode != "plan":
        mode = "default"  # read-only by its role: the gatekeeper sees to that, and no plan is wanted
    argv = ["claude", "--permission-mode", mode, "--settings", str(job.folder / "settings.json")]
    argv += ["--append-system-prompt-file", str(job.folder / "brief.md")]
    argv += reading.flags(("--model", spec.model), ("--effort", spec.effort), ("--resume", job.session))
    files = {"settings.json": json.dumps(_settings(job, mode)), "brief.md": job.brief}
    env = {"CLAUDE_CODE_DISABLE_TERMINAL_TITLE": "1"}
    files["billing.json"] = json.dumps(billing(job))
    if job.duty == "review":
        # Without a shell or an editor, no rule of the user's can let a write through.
        argv += ["--tools", "Read,Grep,Glob", "--strict-mcp-config", "--add-dir", str(job.folder)]
        files["settings.json"] = files["billing.json"]
        env["CLAUDE_CODE_DISABLE_ATTACHMENTS"] = "1"
    stdin = job.message
    if job.headless:
        argv += ["-p", "--output-format", "stream-json", "--verbose"]
        argv += ["--max-budget-usd", f"{job.allowance:.6f}"] if job.allowance else []
        # Only here does Claude take a leading slash for a command.
        stdin = f" {stdin}" if stdin.startswith("/") else stdin
    return Launch(argv, stdin, files, env)


def billing(job: Job) -> dict[str, Any]:
    if job.subscriber:
        # A key in the user's own settings would beat the login.
        return {"env": {"ANTHROPIC_API_KEY": ""}}
    # Unlike a variable, a helper's key is hidden from the agent's shell and raises no dialog.
    return {"apiKeyHelper": f"cat {shlex.quote(str(job.key_file))}"} if job.key_file else {}


def _settings(job: Job, mode: str) -> dict[str, Any]:
    hooks = {
        event: [{"hooks": [{"type": "command", "command": f"{job.report} {moment}"}]}]
        for event, moment in _HOOKS.items()
    }
    # Claude runs identical hooks once, so it does not matter whether the project has this one too.
    hooks["PermissionRequest"] = json.loads(template(".claude/settings.json"))["hooks"]["PermissionRequest"]
    return {
        "hooks": hooks,
        "disableAllHooks": False,
        # It is registered for the user's own sessions, and worktrees share the registration.
        "deniedMcpServers": [{"serverName": "supervisor"}],
        "statusLine": claude_usage.status_line(job),
        # Claude's screen covers whatever the launcher printed.
        "companyAnnouncements": [job.banner],
        **permission_settings(
            job.worktree, job.main, job.others, job.duty == "plan", mode, allowed=job.allowed
        ),
        **billing(job),
    }


def signal(payload: Mapping[str, Any]) -> Signal | None:
    where: dict[str, Any] = {
        "session": payload.get("session_id"),
        "transcript": payload.get("transcript_path"),
    }
    tool, arguments = payload.get("tool_name", ""), payload.get("tool_input") or {}
    call: dict[str, Any] = {
        "tool": tool,
        "call": payload.get("tool_use_id", ""),
        "digest": digest(tool, arguments),
    }
    match payload.get("hook_event_name"):
        case "SessionStart":
            return Signal("started", topic=payload.get("source", ""), **where)
        case "UserPromptSubmit":
            return Signal("prompted", payload.get("prompt", ""), **where)
        case "PreToolUse":
            return Signal("call", one_line(describe(tool, arguments)), more=tool in ("Agent", "Task"), **call)
        case "PostToolUse" if tool == "ExitPlanMode":
            return Signal("called", arguments.get("plan", ""), topic="approved", **call)
        case "PostToolUse" | "PostToolUseFailure":
            return Signal("called", **call)
        case "Stop":
            more = any(
                # A shell job may be a server, which never reports back.
                job.get("status") == "running" and "command" not in job
                for job in payload.get("background_tasks") or []
            )
            return Signal("replied", payload.get("last_assistant_message") or "", more=more, **where)
        case "StopFailure":
            return reading.failure(
                payload.get("last_assistant_message") or "", _STATUSES.get(payload["error"])
            )
        case "Interrupt":
            return Signal("interrupted")
    return None


def ending(output: str) -> Signal | None:
    """The last result line counts. Its `subtype` and the exit code say "success" for failures too."""
    for entry in reversed(reading.json_lines(output)):
        if entry.get("type") == "result":
            text = entry.get("result") or "; ".join(map(str, entry.get("errors") or []))
            if entry.get("subtype") == "error_max_budget_usd":
                return Signal("error", text, topic="allowance")
            if entry.get("is_error") is not False:
                return reading.failure(text, entry.get("api_error_status"))
            return Signal("replied", text, denied=len(entry.get("permission_denials") or []))
    return None


def draft(screen: str) -> str | None:
    """`screen` has its escape sequences, by which a suggestion, set dim, differs from what was typed."""
    plain = printable(re.sub(r"(?:\x1b\[7m.\x1b\[0;2m|\x1b\[2m)(?:\x1b\[[34]9m)*[^\x1b\n]*", "", screen))
    box = re.search(r"^─{8,}.*\n❯(.*(?:\n[^─\n].*)*)\n─{8,}.*(?:\n(?!─+$).*)*\Z", plain, re.MULTILINE)
    return box[1].strip() if box else None


def decision(tool: str, arguments: Mapping[str, Any], item: Message, permissions: str) -> dict[str, Any]:
    """The human's answer from the inbox, as the PermissionRequest hook gives it."""
    if not item.approved:
        return {"behavior": "deny", "message": item.answer or "The user said no."}
    if tool == "AskUserQuestion":
        answers = {question.get("question"): item.answer for question in arguments.get("questions", [])}
        return {"behavior": "allow", "updatedInput": {**arguments, "answers": answers}}
    # A plan is approved only by an allow that has `updatedInput`.
    if tool != "ExitPlanMode":
        return {"behavior": "allow"}
    mode = {"type": "setMode", "mode": permissions, "destination": "session"}
    return {"behavior": "allow", "updatedInput": dict(arguments), "updatedPermissions": [mode]}


def digest(tool: str, arguments: Mapping[str, Any]) -> str:
    # The arguments of a plan or a question change once it is answered.
    subject = [tool] if tool in TOPICS else [tool, arguments]
    return hashlib.sha256(json.dumps(subject, sort_keys=True).encode()).hexdigest()[:16]


def describe(tool: str, arguments: Mapping[str, Any]) -> str:
    """A tool call as a person would want to read it."""
    if tool == "ExitPlanMode":
        return str(arguments.get("plan", ""))
    if tool == "AskUserQuestion":
        return "\n".join(map(_question, arguments.get("questions", [])))
    if tool == "Bash":
        return str(arguments.get("command", ""))
    subject = arguments.get("file_path") or arguments.get("url") or json.dumps(arguments, ensure_ascii=False)
    return f"{tool} {subject}"


def _question(question: Mapping[str, Any]) -> str:
    options = " / ".join(str(option.get("label")) for option in question.get("options", []))
    return f"{question.get('question')} ({options})"
