"""The adapter for Claude Code.

Our hooks and permission rules are passed with `--settings`, so none of the user's files is changed.
Claude finds CLAUDE.md in the folders above it, but reads `.claude/settings.json` only where it starts. So
for an agent that starts in a `folder`, the project's settings are passed along with ours.
"""

import json
import re
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from supervisor import process
from supervisor.files import template
from supervisor.runtimes import agent_output, claude_sandbox, claude_usage, json_fields
from supervisor.runtimes.claude_permissions import path_rule, permission_settings
from supervisor.runtimes.claude_requests import describe, digest
from supervisor.runtimes.runtime import Invocation, Launch, Profile, Runtime, Signal
from supervisor.text import one_line, printable

PROFILE = Profile(
    "claude", "npm install -g @anthropic-ai/claude-code", tested="2.1.358",
    efforts=("low", "medium", "high", "xhigh", "max"), reads_memory=True, totals=True,
    stash_key="C-s", asks_for_trust=True, uses_billing_choice=True, has_permission_modes=True, confines=True,
    missing_conversation="No conversation found",
    plugin_variable="CLAUDE_PLUGIN_ROOT",
)  # fmt: skip
# The usual HTTP status behind each error name that the StopFailure hook reports.
_STATUSES = {
    "authentication_failed": 401,
    "billing_error": 402,
    "rate_limit": 429,
    "invalid_request": 400,
    "model_not_found": 404,
    "overloaded": 529,
}
# The types of notification that tell of an open dialog, with their `Signal.topic`.
_DIALOGS = {
    "permission_prompt": "permission",
    "worker_permission_prompt": "permission",
    "elicitation_dialog": "",
    "elicitation_url_dialog": "",
}
# The hook events that we listen to, each with the arguments for the `report` script (see hosts/launcher.py).
_HOOKS = {
    "SessionStart": "",
    "UserPromptSubmit": "prompt UserPromptSubmit",
    "PreToolUse": "call",
    "PostToolUse": "called PostToolUse",
    "PostToolUseFailure": "called PostToolUseFailure",
    "Stop": "end",
    "StopFailure": "end",
    "Interrupt": "end",
    "Notification": "",
}
# An older Claude stops at a warning about a hook for this event, which it does not know.
INTERRUPT_HOOK_SINCE = (2, 1, 340)
_NO_WORKTREES = "You have a worktree of your own. Work there, and start subagents without isolation."
_WAIT_CEILING = "CLAUDE_CODE_PRINT_BG_WAIT_CEILING_MS"

# A rule about files, whose pattern is relative to the top. Without a slash it would match at any depth.
_RELATIVE_RULE = re.compile(r"(Read|Edit|Write)\((?!//|~)(?:\.?/|(?=.*/))(.*)\)")


def launch(invocation: Invocation) -> Launch:
    """Return how to start Claude, with its settings and brief as files in the run's folder."""
    spec = invocation.spec
    mode = _permission_mode(invocation)
    argv = ["claude", "--permission-mode", mode, "--settings", str(invocation.folder / "settings.json")]
    argv += ["--disallowedTools", "EnterWorktree,ExitWorktree"]
    argv += ["--append-system-prompt-file", str(invocation.folder / "brief.md")]
    argv += agent_output.flags(
        ("--model", spec.model), ("--effort", spec.effort), ("--resume", invocation.session)
    )
    settings = _reviewer_settings(invocation) if invocation.duty == "review" else _settings(invocation, mode)
    files = {"settings.json": json.dumps(settings), "brief.md": invocation.brief}
    env = {"CLAUDE_CODE_DISABLE_TERMINAL_TITLE": "1"}
    if invocation.ignored is not None:
        # Only the agent's git ignores these names, so a real file with one of them is still committed by us.
        files["git-ignore"] = "\n".join(
            [invocation.ignored, *claude_sandbox.placeholder_patterns(spec.folder), ""]
        )
        env |= process.git_setting(invocation.env, "core.excludesFile", str(invocation.folder / "git-ignore"))
    files["billing.json"] = json.dumps(billing(invocation))
    if invocation.duty == "review":
        # A reviewer gets no shell and no editing tool, so no rule of the user's can let it write.
        argv += ["--tools", "Read,Grep,Glob", "--strict-mcp-config", "--add-dir", str(invocation.folder)]
        env["CLAUDE_CODE_DISABLE_ATTACHMENTS"] = "1"
    stdin = invocation.message
    if invocation.headless:
        argv += ["-p", "--output-format", "stream-json", "--verbose"]
        argv += ["--max-budget-usd", f"{invocation.allowance:.6f}"] if invocation.allowance else []
        # Otherwise Claude ends background work that takes long. The keeper has its own limit for that.
        env[_WAIT_CEILING] = invocation.env.get(_WAIT_CEILING, "0")
        # Only when headless does Claude read a leading slash on stdin as a slash command.
        stdin = f" {stdin}" if stdin.startswith("/") else stdin
    return Launch(argv, stdin, files, env)


def _permission_mode(invocation: Invocation) -> str:
    """Return the value for Claude's `--permission-mode`."""
    if invocation.duty == "review":
        return "dontAsk"
    if invocation.duty == "plan":
        # An agent that is read-only by its role is not to present a plan. The gatekeeper stops its writes.
        return "plan" if invocation.spec.mode == "plan" else "default"
    return invocation.spec.permissions


def billing(invocation: Invocation) -> dict[str, Any]:
    """Return the Claude settings that make it pay as the user chose: by subscription, or with the API key."""
    if invocation.subscriber:
        # Blank the key, because one in the user's own settings would take precedence over the login.
        return {"env": {"ANTHROPIC_API_KEY": ""}}
    # Unlike a variable, a key from `apiKeyHelper` is hidden from the agent's shell and opens no dialog.
    return {"apiKeyHelper": f"cat {shlex.quote(str(invocation.key_file))}"} if invocation.key_file else {}


def _reviewer_settings(invocation: Invocation) -> dict[str, Any]:
    """Return the contents of a reviewer's `--settings` file: billing, and the files that it may not read."""
    if not invocation.sandbox:
        return billing(invocation)
    return billing(invocation) | {"permissions": {"deny": claude_sandbox.read_denials(invocation.sandbox)}}


def _settings(invocation: Invocation, mode: str) -> dict[str, Any]:
    """Return the contents of the `--settings` file for an agent that works or plans."""
    settings = _own_settings(invocation, mode)
    if invocation.start_folder != invocation.worktree:
        settings = _with_project_settings(settings, invocation.project_settings, invocation.worktree)
        settings = _without_memory_files(settings, invocation.memory_in_brief)
    if invocation.sandbox:
        return claude_sandbox.with_sandbox(settings, invocation, invocation.sandbox)
    if invocation.duty == "plan" and mode != "plan":
        return claude_sandbox.for_read_only_role(settings, invocation.worktree)
    return settings


def _own_settings(invocation: Invocation, mode: str) -> dict[str, Any]:
    """Return our hooks, status line, permission rules and billing."""
    hooks = {
        event: [{"hooks": [{"type": "command", "command": f"{invocation.report} {moment}"}]}]
        for event, moment in _HOOKS.items()
    }
    if invocation.version and invocation.version < INTERRUPT_HOOK_SINCE:
        del hooks["Interrupt"]
    # Claude makes its worktrees under the main checkout, where the agent may not write and nothing lands.
    # This hook takes the place of that, whether a subagent, its definition or a workflow has asked for one.
    refusal = f"echo {shlex.quote(_NO_WORKTREES)} >&2; exit 2"
    hooks["WorktreeCreate"] = [{"hooks": [{"type": "command", "command": refusal}]}]
    # Claude runs identical hooks once, so it does not matter whether the project has this one too.
    hooks["PermissionRequest"] = json.loads(template(".claude/settings.json"))["hooks"]["PermissionRequest"]
    spec = invocation.spec
    prefixes = [*spec.allow, *filter(None, [spec.check]), *claude_sandbox.STORE_COMMANDS]
    return {
        "hooks": hooks,
        "disableAllHooks": False,
        # Our MCP server is registered for the user's own sessions, but worktrees share that registration.
        "deniedMcpServers": [{"serverName": "supervisor"}],
        "statusLine": claude_usage.status_line(invocation),
        # Claude's screen covers the banner that the launcher printed, so Claude shows it again.
        "companyAnnouncements": [invocation.banner],
        **permission_settings(
            invocation.worktree,
            invocation.main,
            invocation.others,
            invocation.duty == "plan",
            mode,
            allowed=invocation.allowed,
            start=invocation.start_folder,
            confined=bool(invocation.sandbox),
            prefixes=prefixes,
        ),
        **billing(invocation),
    }


def signal(payload: Mapping[str, Any]) -> Signal | None:
    """Translate the input of one of Claude's hooks into a signal, or return None if it is of no interest."""
    conversation: dict[str, Any] = {
        "session": json_fields.name(payload, "session_id"),
        "transcript": json_fields.name(payload, "transcript_path"),
    }
    tool, arguments = json_fields.text(payload, "tool_name"), json_fields.mapping(payload, "tool_input")
    call: dict[str, Any] = {
        "tool": tool,
        "call": json_fields.text(payload, "tool_use_id"),
        "digest": digest(tool, arguments),
    }
    said = json_fields.text(payload, "last_assistant_message")
    match payload.get("hook_event_name"):
        case "SessionStart":
            return Signal("started", topic=json_fields.text(payload, "source"), **conversation)
        case "UserPromptSubmit":
            return Signal("prompted", json_fields.text(payload, "prompt"), **conversation)
        case "PreToolUse":
            return Signal("call", one_line(describe(tool, arguments)), more=tool in ("Agent", "Task"), **call)
        case "PostToolUse" if tool == "ExitPlanMode":
            return Signal("called", json_fields.text(arguments, "plan"), topic="approved", **call)
        case "PostToolUse" | "PostToolUseFailure":
            return Signal("called", **call)
        case "Notification" if (kind := json_fields.text(payload, "notification_type")) in _DIALOGS:
            return Signal("dialog", json_fields.text(payload, "message"), topic=_DIALOGS[kind])
        case "Stop":
            return _with_background_work(Signal("replied", said, **conversation), payload)
        case "StopFailure":
            return agent_output.failure(said, likely_status=_STATUSES.get(json_fields.text(payload, "error")))
        case "Interrupt":
            return Signal("interrupted")
    return None


def _with_background_work(reply: Signal, stop: Mapping[str, Any]) -> Signal:
    """Add to a reply what the Stop hook's input says will wake the agent again."""
    tasks = json_fields.items(stop, "background_tasks")
    running = [task for task in tasks if json_fields.text(task, "status") == "running"]
    # A timer that repeats does not count, as it would keep a task that never finishes from the user.
    timers = [
        each for each in json_fields.items(stop, "session_crons") if not json_fields.value(each, "recurring")
    ]
    return replace(
        reply,
        more=any("command" not in task for task in running),
        may_wake=bool(timers) or any("command" in task for task in running),
    )


def ending(output: str) -> Signal | None:
    """Return the reply or error in the last `result` event of a headless run, or None if there is none.

    Success is read from `is_error`, because the event's `subtype` and the exit code say "success" for
    failures too.
    """
    ended = None
    limit: Mapping[str, Any] = {}
    for entry in agent_output.json_lines(output):
        if entry.get("type") == "rate_limit_event":
            limit = json_fields.mapping(entry, "rate_limit_info")
        elif entry.get("type") == "result":
            ended, limit = _result(entry, limit), {}
    return ended


def _result(entry: Mapping[str, Any], limit: Mapping[str, Any]) -> Signal:
    """Return the signal for a `result` event. `limit` is from the last `rate_limit_event` of its turn."""
    text = json_fields.text(entry, "result") or json_fields.text(
        "; ".join(map(str, json_fields.items(entry, "errors")))
    )
    if entry.get("subtype") == "error_max_budget_usd":
        return Signal("error", text, topic="allowance")
    if entry.get("is_error") is False:
        return Signal("replied", text, denied=len(json_fields.items(entry, "permission_denials")))
    status = json_fields.status(entry, "api_error_status")
    error = agent_output.failure(text, status)
    # A short throttle is `rejected` too, but names no limit.
    kind = json_fields.text(limit, "rateLimitType")
    if status == 429 and limit.get("status") == "rejected" and kind:
        model, resets = agent_output.claude_family(kind) or error.model, json_fields.number(limit, "resetsAt")
        return replace(error, topic="usage_limit", model=model, resets=resets)
    return error


def _read_output(output: str, truncated: bool) -> str:
    """Return what Claude said in its stream-json output, together with any lines that are not part of it."""
    lines = output.split("\n")
    if truncated:
        del lines[0]  # the rest of a JSON object whose start was cut off
    shown: list[str] = []
    for line in lines:
        previous = shown[-1] if shown else None
        for text in _texts_in(line):
            # The result event repeats the last reply. A line that is shown as it is may well come twice.
            if text != previous or text == line:
                shown.append(text)
    return "\n".join(shown)


def _texts_in(line: str) -> list[str]:
    """Return the replies and errors in one line of stream-json.

    Any other kind of line, such as one from stderr, is returned as it is.
    """
    if not line.startswith("{"):
        return [line]
    try:
        entry = json.loads(line)
        if entry["type"] == "assistant":
            return [str(block["text"]) for block in entry["message"]["content"] if block["type"] == "text"]
        if entry["type"] == "result":
            texts = [entry.get("result"), *(entry.get("errors") or ())]
            return [str(text) for text in texts if text]
        is_other_event = entry["type"] in ("system", "user") or "session_id" in entry
        return [] if is_other_event else [line]
    except (ValueError, LookupError, TypeError, RecursionError):
        return [line]


def draft(screen: str) -> str | None:
    """Return what is typed in Claude's input box, or None if the box is not on screen.

    `screen` must have its escape sequences, because only they tell a suggestion from typed text.
    """
    # Drop dim text, and the cursor on its first character: that is Claude's suggestion, and was not typed.
    plain = printable(re.sub(r"(?:\x1b\[7m.\x1b\[0;2m|\x1b\[2m)(?:\x1b\[[34]9m)*[^\x1b\n]*", "", screen))
    # The box is the prompt sign and the lines after it, between the last two horizontal rules.
    box = re.search(r"^─{8,}.*\n❯(.*(?:\n[^─\n].*)*)\n─{8,}.*(?:\n(?!─+$).*)*\Z", plain, re.MULTILINE)
    return box[1].strip() if box else None


def _with_project_settings(ours: Mapping[str, Any], project: Mapping[str, Any], top: Path) -> dict[str, Any]:
    """Return our settings on top of the project's, whose hooks and rules still refer to the worktree's `top`.

    The project's `allow` rules are left out, as Claude takes those only from a folder that the user trusts.
    """
    permissions = {**ours["permissions"], "additionalDirectories": [str(top)]}
    for kind in ("ask", "deny"):
        theirs = [_anchored(str(rule), top) for rule in json_fields.items(project, "permissions", kind)]
        permissions[kind] = [*permissions.get(kind, []), *theirs]
    hooks, their_hooks = dict(ours["hooks"]), json_fields.mapping(project, "hooks")
    for event in their_hooks:
        # Our own hook is in the project's settings too, and must not answer twice.
        groups = [
            group for group in json_fields.items(their_hooks, event) if group not in hooks.get(event, [])
        ]
        hooks[event] = [*hooks.get(event, []), *(_run_at(group, top) for group in groups)]
    env = {**json_fields.mapping(project, "env"), **ours.get("env", {})}
    return {**project, **ours, "permissions": permissions, "hooks": hooks, "env": env}


def _without_memory_files(settings: Mapping[str, Any], paths: Sequence[Path]) -> dict[str, Any]:
    """Return settings under which Claude does not load these memory files."""
    globs = [re.sub(r"[\\*?\[\](){}!]", r"\\\g<0>", str(path)) for path in paths]
    return {**settings, "claudeMdExcludes": [*json_fields.items(settings, "claudeMdExcludes"), *globs]}


def _anchored(rule: str, top: Path) -> str:
    relative = _RELATIVE_RULE.fullmatch(rule)
    return path_rule(relative[1], top, relative[2]) if relative else rule


def _run_at(group: Any, top: Path) -> Any:
    """Return a group of hooks whose commands run as if Claude had started at the top."""
    if not isinstance(group, dict):
        return group
    start = f'export CLAUDE_PROJECT_DIR={shlex.quote(str(top))}; cd "$CLAUDE_PROJECT_DIR" || exit 2\n'

    def moved(hook: Any) -> Any:
        command = json_fields.value(hook, "command")
        # Ours stays as it is, because Claude runs identical commands once.
        if not isinstance(command, str) or "SUPERVISOR_GATE" in command:
            return hook
        return hook | {"command": start + command}

    return group | {"hooks": [moved(hook) for hook in json_fields.items(group, "hooks")]}


RUNTIME = Runtime(
    PROFILE, launch, ending, signal, draft, claude_usage.usage, claude_usage.usage_files, _read_output
)
