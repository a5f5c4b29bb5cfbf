"""Matches commands against what the user has allowed: the task's `check` and `allow`, and Claude's rules.

A request that was allowed once is known again by its `request_key`, so that nobody is asked about it twice.
Only that hash is stored, and a denial is never remembered.
"""

import hashlib
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from supervisor.files import real_path
from supervisor.gatekeeper import effects, shell
from supervisor.gatekeeper.scope import SHELL_TOOLS, PermissionRequest, Scope, arguments_stay_inside
from supervisor.runtimes.claude_permissions import ShellRules

# To these programs a further word is a further job: `make test deploy` is not a way to run `make test`.
_TASK_RUNNERS = {"ant", "gradle", "gradlew", "just", "make", "mvn", "mvnw", "nox", "rake", "task", "tox"}
_DURATION = re.compile(r"[\d.]+[smh]?")

# The fields of a shell request that do not change what runs. In another tool's input they may matter.
_COSMETIC = ("description", "timeout", "timeout_ms")


@dataclass(frozen=True)
class Allowed:
    """The commands that the user has said need no judge in one task."""

    prefixes: tuple[str, ...] = ()  # the task's `allow`
    check: str | None = None
    folder: str | None = None  # where in the worktree the check starts
    claude_rules: ShellRules | None = None  # given only where Claude does not apply them itself


def is_whole_check(text: str, cwd: Path, allowed: Allowed, scope: Scope) -> bool:
    """Return whether a command line is the task's check to the letter, in the check's own folder."""
    check = (allowed.check or "").strip()
    return bool(check) and text.strip() == check and cwd == _check_folder(allowed, scope)


def reason_to_allow(command: shell.Command, allowed: Allowed, scope: Scope) -> str | None:
    """Return which of the user's settings allows one command of a plain script, or None if none does."""
    if not arguments_stay_inside(command.outputs, command.cwd, scope):
        return None
    if any(_runs_part_of_check(command, part, scope) for part in _parts_of_check(allowed, scope)):
        return "the task's check"
    for prefix in allowed.prefixes:
        listed = _only_command(prefix, command.cwd)
        if listed and _begins_with(command, listed, scope):
            return f"`{prefix}` is in the task's `allow`"
    if allowed.claude_rules and _claude_rules_allow(command, allowed.claude_rules, scope):
        return "your Claude settings allow it"
    return None


def as_prefix(request: PermissionRequest) -> str | None:
    """Return a request's command as an entry for `allow`, if it is one plain command that deletes nothing.

    An entry allows more arguments too, and after `rm build` those would be more things to delete.
    """
    text = request.input.get("command")
    if request.tool != "Bash" or not isinstance(text, str) or request.input.get("dangerouslyDisableSandbox"):
        return None
    command = _only_command(text, request.cwd)
    return text.strip() if command and not effects.command_deletes(command) else None


def _only_command(text: str, cwd: Path | None) -> shell.Command | None:
    """Return the command that a text consists of, or None if it has several, or a redirection."""
    script = shell.parse(text, cwd)
    if script.plain and len(script.commands) == 1 and not script.commands[0].redirected:
        return script.commands[0]
    return None


def _check_folder(allowed: Allowed, scope: Scope) -> Path:
    return real_path(scope.worktree / (allowed.folder or ""))


def _parts_of_check(allowed: Allowed, scope: Scope) -> Iterable[shell.Command]:
    """Return the commands of the task's check, or none if it is more than a plain chain."""
    script = shell.parse(allowed.check or "", _check_folder(allowed, scope))
    return [part for part in script.commands if part.written] if script.plain else []


def _runs_part_of_check(command: shell.Command, part: shell.Command, scope: Scope) -> bool:
    """Return whether the command is one part of the check, perhaps with more arguments."""
    if part.operator in shell.PIPES or part.has_input:
        return False  # what `sh` or `xargs` does there depends on its input
    same_words = _untimed(command) == _untimed(part)
    if effects.writes_itself(part) or effects.command_deletes(part):
        return same_words and command.cwd == part.cwd
    if _TASK_RUNNERS.intersection(Path(word).name for word in part.written):
        return same_words
    return _begins_with(command, part, scope)


def _begins_with(command: shell.Command, prefix: shell.Command, scope: Scope) -> bool:
    """Return whether the command has the prefix's words, and after them no path outside the worktree."""
    words, start = _untimed(command), _untimed(prefix)
    return words[: len(start)] == start and arguments_stay_inside(words[len(start) :], command.cwd, scope)


def _untimed(command: shell.Command) -> tuple[str, ...]:
    """Return the command's words as written, without an opening `time` or `timeout 60`."""
    match command.written:
        case ("time", program, *rest):
            return (program, *rest)
        case ("timeout", duration, program, *rest) if _DURATION.fullmatch(duration):
            return (program, *rest)
    return command.written


def _claude_rules_allow(command: shell.Command, rules: ShellRules, scope: Scope) -> bool:
    """Return whether the user's rules allow the command, and it stays in the worktree and deletes nothing.

    Those rules were written for ordinary work, so `Bash(git:*)` must not let a planner delete a branch.
    """
    words = _untimed(command)
    if effects.command_deletes(command) or not arguments_stay_inside(words[1:], command.cwd, scope):
        return False
    return rules.allow(words)


def request_key(request: PermissionRequest, read_only: bool = False) -> str:
    """Return the text that identical requests share: those with the same tool, folder and input.

    `read_only` is part of it, because a verdict for an agent that may write is none for one that may not.
    """
    arguments = dict(request.input)
    if request.tool in SHELL_TOOLS:
        arguments = {
            name: value for name, value in arguments.items() if name not in _COSMETIC and value is not False
        }
    identity = json.dumps([request.tool, str(request.cwd), arguments, read_only], sort_keys=True)
    return hashlib.sha256(identity.encode()).hexdigest()[:32]
