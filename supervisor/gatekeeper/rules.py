"""Decides the permission requests that need no model.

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
from supervisor.gatekeeper.shell import Command, GitCall, Script, Write
from supervisor.model import Verdict

# The tools that only the human can answer, each with the reason to give.
_ALWAYS_ASK = {"ExitPlanMode": "a plan needs your approval", "AskUserQuestion": "the agent has a question"}
# The tools that write a file, each with the field of its input that names the file.
_FILE_TOOLS = {
    "Write": "file_path",
    "Edit": "file_path",
    "MultiEdit": "file_path",
    "NotebookEdit": "notebook_path",
}
_SHELL_TOOLS = {"Bash", "Monitor"}
# Subcommands of `supervisor`: those that only the owner may run, and those that an agent may.
_OWNER_VERBS = {"approve", "reject", "merge", "clean"}
_AGENT_VERBS = {"add", "send", "stop", "resume", "status", "show", "log", "diff", "costs", "inbox"}
# The names in a `.claude` folder that an agent may not change.
_CLAUDE_SETTINGS = ("settings.json", "settings.local.json", "hooks")

_GIT_WRITES = re.compile(
    "add|am|apply|checkout|cherry-pick|clean|commit|merge|mv|pull|rebase|reset|restore|revert|rm|stash|switch"
)
# With one of these arguments, a verb that normally writes only shows something.
_GIT_READ_ONLY_ARGUMENTS = {"stash": {"list", "show"}, "apply": {"--check"}, "clean": {"-n", "--dry-run"}}
_GIT_READS = re.compile(
    "blame|cat-file|describe|diff|grep|log|ls-files|ls-tree|merge-base|rev-list|rev-parse|shortlog|show|status"
)
_GIT_LISTS = re.compile(
    r"(branch|tag|remote)( (-[arvl]+|--all|--list|--show-current))*|(stash|worktree) list"
)
# Options that make git write a file or start a program. Only prefixes, as git accepts abbreviations.
_GIT_UNSAFE_OPTION = r"-[a-zA-Z]*O|--(ou|op|ext|textc|filt|no-in)"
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
    """A tool call that an agent asks permission for, in terms of Claude Code's tools."""

    tool: str
    input: Mapping[str, Any]
    cwd: Path


@dataclass(frozen=True)
class Scope:
    """Where the asking agent may write, and where it may not."""

    worktree: Path  # the task's own
    others: tuple[Path, ...]  # the main checkout and every other worktree
    read_only: bool  # the agent is planning, or its role may not write


def decide(request: Request, scope: Scope) -> Verdict | None:
    """Return the verdict of the fixed rules on a request, or None to leave the request to the model."""
    if request.tool in _ALWAYS_ASK:
        return Verdict("ask", _ALWAYS_ASK[request.tool])
    if request.tool not in _FILE_TOOLS and request.tool not in _SHELL_TOOLS:
        return None
    subject = request.input.get(_FILE_TOOLS.get(request.tool, "command"))
    # Neither a NUL nor half a surrogate pair can be in a path or a command.
    if not isinstance(subject, str) or not subject or re.search(r"[\0\ud800-\udfff]", subject):
        return Verdict("ask", f"this {request.tool} request could not be read")
    scope = Scope(_real_path(scope.worktree), tuple(map(_real_path, scope.others)), scope.read_only)
    if request.tool in _FILE_TOOLS:
        return _decide_edit(_real_path(request.cwd / os.path.expanduser(subject)), scope)
    return _decide_script(shell.parse(subject, _real_path(request.cwd)), scope)


def _decide_edit(path: Path, scope: Scope) -> Verdict | None:
    """Return the verdict on writing to a file, or None if no rule applies."""
    if (
        scope.read_only
        and path.parent == _real_path(_claude_user_folder() / "plans")
        and path.suffix == ".md"
    ):
        return Verdict("allow", "its own plan file")
    if reason := _reason_to_deny_write(Write(path), scope):
        return Verdict("deny", reason)
    # The last two tests refuse a CLAUDE.md that is a symlink to a script, or to a place outside the worktree.
    memory_file = _real_path(scope.worktree / ".claude/CLAUDE.md")
    if path == memory_file and path.suffix == ".md" and _in_own_worktree(path, scope):
        return Verdict("allow", "its own .claude/CLAUDE.md")
    return None


def _decide_script(script: Script, scope: Scope) -> Verdict | None:
    """Return the verdict on running a shell command line, or None if no rule applies."""
    for command in script.commands:
        for reason in _reasons_to_deny(command, scope):
            if reason:
                return Verdict("deny", reason)
    commands = _commands_in_own_worktree(script, scope)
    if commands and all(map(_is_agents_supervisor_command, commands)):
        return Verdict("allow", "supervisor itself checks what an agent may do")
    if scope.read_only:
        if commands and all(_only_reads(command, scope) for command in commands):
            return Verdict("allow", "it only reads its own worktree")
        return Verdict("ask", "the task is read-only, and this command might change something")
    changing = [command for command in commands if not _only_reads(command, scope) or command.redirected]
    if changing and all(_is_ordinary_add_or_commit(command, scope) for command in changing):
        return Verdict("allow", "git add or commit in its own worktree")
    return None


def _reasons_to_deny(command: Command, scope: Scope) -> Iterator[str | None]:
    """Yield the reason for each limit that the command breaks. A write that breaks none yields None."""
    if git := shell.parse_git(command):
        if git.verb in ("push", "send-pack") or (git.verb in ("subtree", "lfs") and "push" in git.args):
            yield "Agents do not push. Commit to your branch: the owner decides what is published."
        only_shows = any(arg in _GIT_READ_ONLY_ARGUMENTS.get(git.verb, ()) for arg in git.args)
        if _GIT_WRITES.fullmatch(git.verb) and not only_shows:
            yield _reason_to_deny_write(Write(git.folder), scope)
    if (verb := _supervisor_verb(command)) in _OWNER_VERBS:
        yield f"Only the owner may run `supervisor {verb}`. Say in your last message what you need from them."
    for write in shell.writes(command):
        yield _reason_to_deny_write(write, scope)


def _reason_to_deny_write(write: Write, scope: Scope) -> str | None:
    """Return why the agent may not make this write, or None if no rule forbids it."""
    if scope.read_only:
        return "This task is read-only. Describe the change in your plan or answer instead of making it."
    if write.path is None:
        return None
    checkout = _checkout_of(write.path, scope)
    if write.removes and checkout is None:
        # Removing a folder also removes any checkout inside it.
        removed = _casefolded(write.path)
        checkout = next((other for other in scope.others if _casefolded(other).is_relative_to(removed)), None)
    if checkout not in (None, scope.worktree):
        return f"{checkout} is not your checkout. Make your changes in your own worktree, {scope.worktree}."
    if _is_claude_setting(write.path, write.removes, scope):
        return "Agents do not change Claude's settings or hooks. Propose the change in your last message."
    return None


def _is_agents_supervisor_command(command: Command) -> bool:
    """Return whether this is a `supervisor` subcommand that agents may use, aimed at this repository."""
    if command.words[:1] != ("supervisor",) or command.outputs or not command.args:
        return False
    names_a_repository = any(arg.startswith("-C") for arg in command.args)
    return command.args[0] in _AGENT_VERBS and not names_a_repository


def _supervisor_verb(command: Command) -> str | None:
    """Return the subcommand if the command runs `supervisor`, and otherwise None."""
    if command.program not in ("supervisor", "supervisor.sh"):
        return None
    args = iter(command.args)
    for arg in args:
        if arg == "-C":
            next(args, None)
        elif not arg.startswith("-"):
            return arg
    return None


def _commands_in_own_worktree(script: Script, scope: Scope) -> tuple[Command, ...]:
    """Return a script's commands, without an opening `cd`, if all of them start in the task's worktree.

    Returns none if any starts elsewhere, or if the script could run more than the commands that it lists.
    """
    commands = script.commands if script.plain else ()
    # Only a `cd` that comes first is sure to run, and it is sure to succeed only if its folder exists.
    if commands and commands[0].program == "cd" and len(commands[0].args) == 1 and not commands[0].redirected:
        commands = commands[1:]
    in_own_worktree = all(c.cwd and _in_own_worktree(c.cwd, scope) and os.path.isdir(c.cwd) for c in commands)
    return commands if in_own_worktree else ()


def _only_reads(command: Command, scope: Scope) -> bool:
    """Return whether the command is known to do nothing but read, and only within the task's worktree."""
    folder = command.cwd
    args = command.args
    unsafe_option: str | None = None
    if git := shell.parse_git(command):
        folder = git.folder
        args = git.args
        is_reader = _is_git_reader(git)
        unsafe_option = _GIT_UNSAFE_OPTION
    elif command.program == "sed":
        is_reader = _sed_only_prints_lines(args)
    else:
        is_reader = command.program in _READERS
        unsafe_option = _READERS.get(command.program)
    if not is_reader or command.outputs:
        return False
    if unsafe_option and any(re.match(unsafe_option, arg) for arg in args):
        return False
    # An option can carry a path too: `--file=/etc/passwd`, `-f../x`.
    paths = (re.sub(r"^--[\w-]+=|^-\w+", "", arg) for arg in args)
    return all(_in_own_worktree(shell.locate(path, folder), scope) for path in (".", *paths))


def _is_git_reader(git: GitCall) -> bool:
    """Return whether git's subcommand only reads, or is a form of one, such as `branch`, that only lists."""
    only_lists = _GIT_LISTS.fullmatch(" ".join((git.verb, *git.args)))
    return git.plain and bool(_GIT_READS.fullmatch(git.verb) or only_lists)


def _sed_only_prints_lines(args: tuple[str, ...]) -> bool:
    """Return whether sed's arguments have the form `-n 10,20p FILE...`."""
    if not re.fullmatch(r"-n [\d,$]+p( [^-\s]\S*)*", " ".join(args)):
        return False
    # The pattern sees the arguments joined, so a space inside the first two could hide more script.
    return " " not in args[0] + args[1]


def _is_ordinary_add_or_commit(command: Command, scope: Scope) -> bool:
    """Return whether this is `git add` or `git commit` in the task's worktree, with everyday options."""
    git = shell.parse_git(command)
    if not git or not git.plain or git.verb not in ("add", "commit") or command.redirected:
        return False
    return _in_own_worktree(git.folder, scope) and _has_ordinary_arguments(git, scope)


def _has_ordinary_arguments(git: GitCall, scope: Scope) -> bool:
    """Return whether every option is a known harmless one, and every path is in the task's worktree."""
    ordinary_option = _COMMIT_OPTION if git.verb == "commit" else _ADD_OPTION
    args = iter(git.args)
    for arg in args:
        if git.verb == "commit" and _MESSAGE_OPTION.fullmatch(arg):
            next(args, None)  # the message
        elif arg.startswith("-"):
            if not ordinary_option.fullmatch(arg):
                return False
        elif not _in_own_worktree(shell.locate(arg, git.folder, follow=False), scope):
            return False
    return True


def _is_claude_setting(path: Path, removes: bool, scope: Scope) -> bool:
    """Return whether writing or removing the path would change Claude Code's settings or hooks."""
    path = _casefolded(path)
    for folder in (_real_path(scope.worktree / ".claude"), _claude_user_folder()):
        if removes and path == _casefolded(folder):
            return True
        for name in _CLAUDE_SETTINGS:
            if path.is_relative_to(_casefolded(_real_path(folder / name))):
                return True
            # The path's last part may be a pattern, as in `rm .claude/*`.
            if path.parent == _casefolded(folder) and fnmatch(name, path.name):
                return True
    return path == _casefolded(_real_path(Path.home() / ".claude.json"))


def _casefolded(path: Path) -> Path:
    """Return the path in lower case, because on macOS another case names the same file.

    Use it only for deciding what to deny. Elsewhere, another case is another file, which must not be allowed.
    """
    return Path(str(path).casefold())


def _checkout_of(path: Path, scope: Scope) -> Path | None:
    """Return the innermost checkout that contains the path, as worktrees may lie inside the main one."""
    containing = [scope.worktree] if path.is_relative_to(scope.worktree) else []
    containing += [root for root in scope.others if _casefolded(path).is_relative_to(_casefolded(root))]
    return max(containing, key=lambda root: len(root.parts), default=None)


def _in_own_worktree(path: Path | None, scope: Scope) -> bool:
    return path is not None and _checkout_of(path, scope) == scope.worktree


def _claude_user_folder() -> Path:
    return _real_path(Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home() / ".claude"))


def _real_path(path: Path) -> Path:
    """Return the path with its symlinks resolved. Unlike `Path.resolve`, this does not raise on a loop."""
    return Path(os.path.realpath(path))
