"""Recognises the commands that need no judge in any task: reads, commits, and agents' subcommands."""

from __future__ import annotations

import re

from supervisor.gatekeeper import effects, shell
from supervisor.gatekeeper.effects import GitCall
from supervisor.gatekeeper.scope import Scope, arguments_stay_inside, in_own_worktree
from supervisor.gatekeeper.shell import Command

# The subcommands of `supervisor` that an agent may run.
_AGENT_VERBS = {
    "add",
    "send",
    "stop",
    "resume",
    "status",
    "show",
    "log",
    "diff",
    "costs",
    "inbox",
    "ls",
    "list",
}
_GIT_READS = re.compile(
    "blame|cat-file|describe|diff|grep|log|ls-files|ls-tree|merge-base|rev-list|rev-parse|shortlog|show|status"
)
_GIT_LISTS = re.compile(
    r"(branch|tag|remote)( (-[arvl]+|--all|--list|--show-current))*|(stash|worktree) list"
)
# Options that make git write a file or start a program. Only prefixes, as git accepts abbreviations.
_GIT_UNSAFE_OPTION = r"-[a-zA-Z]*O|--(ou|op|ext|textc|filt|no-in)"
_ADD_OPTION = re.compile(r"-[ANuv]+|--(all|update|verbose|intent-to-add)?")
# `-F -` takes the message from the input. A file named after `-F` is checked like any other path.
_COMMIT_OPTION = re.compile(
    r"-[aqsv]*(F-?)?|--file(=-)?|(-[aqsv]*m|--message=).+"
    r"|--(all|quiet|signoff|verbose|amend|no-edit|allow-empty)?",
    re.S,
)
_MESSAGE_OPTION = re.compile(r"-[aqsv]*m|--message")
# Programs that only read, each with a pattern for the options that would make it do more.
_READERS: dict[str, str | None] = {
    **dict.fromkeys(("basename", "cat", "cut", "diff", "dirname", "du", "echo", "grep", "head", "ls")),
    **dict.fromkeys(("nl", "pwd", "realpath", "stat", "tail", "tr", "true", "wc", "which")),
    **dict.fromkeys(("column", "false", "jq")),
    "printf": r"-v",
    "find": r"-(delete|exec|ok|fls|fprint)",
    "rg": r"--(pre|hostname-bin)",
    "sort": r"-[a-zA-Z]*o|--(o|co)",
    "tree": r"-[a-zA-Z]*[oR]",
}


def is_agents_supervisor_command(command: Command) -> bool:
    """Return whether this is a `supervisor` subcommand that agents may use, aimed at this repository."""
    if not command.is_bare or command.program != "supervisor" or command.outputs or not command.args:
        return False
    names_a_repository = any(arg.startswith("-C") for arg in command.args)
    return command.args[0] in _AGENT_VERBS and not names_a_repository


def only_reads(command: Command, scope: Scope) -> bool:
    """Return whether the command is known to do nothing but read, and only within the task's worktree."""
    folder = command.cwd
    args = command.args
    unsafe_option: str | None = None
    if git := effects.parse_git(command):
        folder = git.folder
        args = git.args
        is_reader = _is_git_reader(git)
        unsafe_option = _GIT_UNSAFE_OPTION
    elif command.program == "uniq":
        is_reader = all(re.fullmatch("-[cdiu]+", arg) for arg in args)  # it writes to a second file name
    elif command.program == "sed":
        is_reader = _sed_only_prints_lines(args)
    else:
        is_reader = command.program in _READERS
        unsafe_option = _READERS.get(command.program)
    if not is_reader or not command.is_bare or command.outputs:
        return False
    if unsafe_option and any(re.match(unsafe_option, arg) for arg in args):
        return False
    return arguments_stay_inside((".", *args), folder, scope)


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


def is_ordinary_add_or_commit(command: Command, scope: Scope) -> bool:
    """Return whether this is `git add` or `git commit` in the task's worktree, with everyday options."""
    git = effects.parse_git(command)
    if (
        not git
        or not git.plain
        or git.verb not in ("add", "commit")
        or not command.is_bare
        or command.outputs
    ):
        return False
    return in_own_worktree(git.folder, scope) and _has_ordinary_arguments(git, scope)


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
        elif not in_own_worktree(shell.locate(arg, git.folder, follow=git.verb == "commit"), scope):
            return False
    return True
