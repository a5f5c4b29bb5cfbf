"""The decisions that need no model.

A request is denied if any part of it evidently breaks a limit, and allowed only if all of it is understood.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from supervisor.gatekeeper import shell
from supervisor.gatekeeper.shell import Command, Git, Script, Write
from supervisor.model import Verdict

_FOR_THE_HUMAN = {"ExitPlanMode": "a plan needs your approval", "AskUserQuestion": "the agent has a question"}
_FILE_TOOLS = dict.fromkeys(("Write", "Edit", "MultiEdit"), "file_path") | {"NotebookEdit": "notebook_path"}
_SHELL_TOOLS = {"Bash", "Monitor"}
_OWNER_VERBS = {"approve", "reject", "merge", "clean"}
_TEAM_VERBS = {"add", "send", "stop", "resume", "status", "show", "log", "diff", "costs", "inbox"}
_SETTINGS = ("settings.json", "settings.local.json", "hooks")

_GIT_WRITES = re.compile(
    "add|am|apply|checkout|cherry-pick|clean|commit|merge|mv|pull|rebase|reset|restore|revert|rm|stash|switch"
)
_GIT_PREVIEWS = {"stash": {"list", "show"}, "apply": {"--check"}, "clean": {"-n", "--dry-run"}}
_GIT_READS = re.compile(
    "blame|cat-file|describe|diff|grep|log|ls-files|ls-tree|merge-base|rev-list|rev-parse|shortlog|show|status"
)
_GIT_LISTS = re.compile(
    r"(branch|tag|remote)( (-[arvl]+|--all|--list|--show-current))*|(stash|worktree) list"
)
# Options that make git write a file or start a program. It accepts them abbreviated.
_GIT_ACTIVE = r"-[a-zA-Z]*O|--(ou|op|ext|textc|filt|no-in)"
_ADD_OPTION = re.compile(r"-[ANuv]+|--(all|update|verbose|intent-to-add)?")
_COMMIT_OPTION = re.compile(
    r"-[aqsv]+|(-[aqsv]*m|--message=).+|--(all|quiet|signoff|verbose|amend|no-edit|allow-empty)?", re.S
)
_MESSAGE_OPTION = re.compile(r"-[aqsv]*m|--message")
# Programs that only read, each with a pattern for the options that would make it do more.
_READERS: dict[str, str | None] = {
    **dict.fromkeys(("basename", "cat", "cut", "diff", "dirname", "du", "echo", "grep", "head", "ls")),
    **dict.fromkeys(("nl", "pwd", "realpath", "stat", "tail", "tr", "true", "wc", "which")),
    "find": r"-(delete|exec|ok|fls|fprint)",
    "rg": r"--(pre|hostname-bin)",
    "sort": r"-[a-zA-Z]*o|--(o|co)",
    "tree": r"-[a-zA-Z]*[oR]",
}


@dataclass(frozen=True)
class Request:
    tool: str
    input: Mapping[str, Any]
    cwd: Path


@dataclass(frozen=True)
class Scope:
    worktree: Path
    others: tuple[Path, ...]  # the main checkout and every other worktree
    read_only: bool


def decide(request: Request, scope: Scope) -> Verdict | None:
    """None leaves the request to the model."""
    if request.tool in _FOR_THE_HUMAN:
        return Verdict("ask", _FOR_THE_HUMAN[request.tool])
    if request.tool not in _FILE_TOOLS and request.tool not in _SHELL_TOOLS:
        return None
    subject = request.input.get(_FILE_TOOLS.get(request.tool, "command"))
    # Neither a NUL nor half a surrogate pair can be in a path or a command.
    if not isinstance(subject, str) or not subject or re.search(r"[\0\ud800-\udfff]", subject):
        return Verdict("ask", f"this {request.tool} request could not be read")
    scope = Scope(_real(scope.worktree), tuple(map(_real, scope.others)), scope.read_only)
    if request.tool in _FILE_TOOLS:
        return _decide_edit(_real(request.cwd / os.path.expanduser(subject)), scope)
    return _decide_script(shell.parse(subject, _real(request.cwd)), scope)


def _decide_edit(path: Path, scope: Scope) -> Verdict | None:
    if scope.read_only and path.parent == _real(_user_folder() / "plans") and path.suffix == ".md":
        return Verdict("allow", "its own plan file")
    if objection := _objection(Write(path), scope):
        return Verdict("deny", objection)
    if path == _real(scope.worktree / ".claude/CLAUDE.md") and path.suffix == ".md" and _is_own(path, scope):
        return Verdict("allow", "its own .claude/CLAUDE.md")
    return None


def _decide_script(script: Script, scope: Scope) -> Verdict | None:
    for command in script.commands:
        if objection := next(filter(None, _objections(command, scope)), None):
            return Verdict("deny", objection)
    commands = _commands_at_home(script, scope)
    if commands and all(map(_is_teamwork, commands)):
        return Verdict("allow", "supervisor itself checks what an agent may do")
    if scope.read_only:
        if commands and all(_only_reads(command, scope) for command in commands):
            return Verdict("allow", "it only reads its own worktree")
        return Verdict("ask", "the task is read-only, and this command might change something")
    rest = [command for command in commands if not _only_reads(command, scope) or command.redirected]
    if rest and all(_commits(command, scope) for command in rest):
        return Verdict("allow", "git add or commit in its own worktree")
    return None


def _objections(command: Command, scope: Scope) -> Iterator[str | None]:
    if git := shell.git(command):
        if git.verb in ("push", "send-pack") or (git.verb in ("subtree", "lfs") and "push" in git.args):
            yield "Agents do not push. Commit to your branch: the owner decides what is published."
        if _GIT_WRITES.fullmatch(git.verb) and _GIT_PREVIEWS.get(git.verb, set()).isdisjoint(git.args):
            yield _objection(Write(git.folder), scope)
    if (verb := _supervisor_verb(command)) in _OWNER_VERBS:
        yield f"Only the owner may run `supervisor {verb}`. Say in your last message what you need from them."
    for write in shell.writes(command):
        yield _objection(write, scope)


def _objection(write: Write, scope: Scope) -> str | None:
    if scope.read_only:
        return "This task is read-only. Describe the change in your plan or answer instead of making it."
    if write.path is None:
        return None
    checkout = _checkout(write.path, scope)
    if write.removes and checkout is None:
        checkout = next(
            (other for other in scope.others if _blind(other).is_relative_to(_blind(write.path))), None
        )
    if checkout not in (None, scope.worktree):
        return f"{checkout} is not your checkout. Make your changes in your own worktree, {scope.worktree}."
    if _is_setting(write.path, write.removes, scope):
        return "Agents do not change Claude's settings or hooks. Propose the change in your last message."
    return None


def _is_teamwork(command: Command) -> bool:
    ours = command.words[:1] == ("supervisor",) and not command.outputs
    return (
        ours
        and command.args[:1] != ()
        and command.args[0] in _TEAM_VERBS
        and not any(a.startswith("-C") for a in command.args)
    )


def _supervisor_verb(command: Command) -> str | None:
    if command.program not in ("supervisor", "supervisor.sh"):
        return None
    args = iter(command.args)
    for arg in args:
        if arg == "-C":
            next(args, None)
        elif not arg.startswith("-"):
            return arg
    return None


def _commands_at_home(script: Script, scope: Scope) -> tuple[Command, ...]:
    """The commands after an opening `cd`, if they are all that can run and start in the task's worktree."""
    commands = script.commands if script.plain else ()
    # Only there is a `cd` sure to be run, and only into a folder that exists is it sure to work.
    if commands and commands[0].program == "cd" and len(commands[0].args) == 1 and not commands[0].redirected:
        commands = commands[1:]
    at_home = all(c.cwd and _is_own(c.cwd, scope) and os.path.isdir(c.cwd) for c in commands)
    return commands if at_home else ()


def _only_reads(command: Command, scope: Scope) -> bool:
    folder, args = command.cwd, command.args
    active: str | None
    if git := shell.git(command):
        folder, args, active = git.folder, git.args, _GIT_ACTIVE
        known = git.plain and bool(
            _GIT_READS.fullmatch(git.verb) or _GIT_LISTS.fullmatch(" ".join((git.verb, *args)))
        )
    elif command.program == "sed":
        known, active = bool(re.fullmatch(r"-n [\d,$]+p( [^-\s]\S*)*", " ".join(args))), None
        known = known and " " not in args[0] + args[1]
    else:
        known, active = command.program in _READERS, _READERS.get(command.program)
    if not known or command.outputs or (active and any(re.match(active, arg) for arg in args)):
        return False
    # An option can carry a path too: `--file=/etc/passwd`, `-f../x`.
    paths = (re.sub(r"^--[\w-]+=|^-\w+", "", arg) for arg in args)
    return all(_is_own(shell.locate(path, folder), scope) for path in (".", *paths))


def _commits(command: Command, scope: Scope) -> bool:
    git = shell.git(command)
    if not git or not git.plain or git.verb not in ("add", "commit") or command.redirected:
        return False
    return _is_own(git.folder, scope) and _has_ordinary_arguments(git, scope)


def _has_ordinary_arguments(git: Git, scope: Scope) -> bool:
    args = iter(git.args)
    for arg in args:
        if git.verb == "commit" and _MESSAGE_OPTION.fullmatch(arg):
            next(args, None)
        elif arg.startswith("-"):
            if not (_COMMIT_OPTION if git.verb == "commit" else _ADD_OPTION).fullmatch(arg):
                return False
        elif not _is_own(shell.locate(arg, git.folder, follow=False), scope):
            return False
    return True


def _is_setting(path: Path, removes: bool, scope: Scope) -> bool:
    path = _blind(path)
    for folder in (_real(scope.worktree / ".claude"), _user_folder()):
        if removes and path == _blind(folder):
            return True
        for name in _SETTINGS:
            # The last part may be a pattern, as in `rm .claude/*`.
            if path.is_relative_to(_blind(_real(folder / name))) or (
                path.parent == _blind(folder) and fnmatch(name, path.name)
            ):
                return True
    return path == _blind(_real(Path.home() / ".claude.json"))


def _blind(path: Path) -> Path:
    """For what is denied: on macOS, another case names the same file."""
    return Path(str(path).casefold())


def _checkout(path: Path, scope: Scope) -> Path | None:
    """The checkout that a path belongs to: the innermost, as worktrees may lie inside the main one."""
    around = [scope.worktree] if path.is_relative_to(scope.worktree) else []
    around += [root for root in scope.others if _blind(path).is_relative_to(_blind(root))]
    return max(around, key=lambda root: len(root.parts), default=None)


def _is_own(path: Path | None, scope: Scope) -> bool:
    return path is not None and _checkout(path, scope) == scope.worktree


def _user_folder() -> Path:
    return _real(Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home() / ".claude"))


def _real(path: Path) -> Path:
    # Path.resolve raises on a loop of symlinks.
    return Path(os.path.realpath(path))
