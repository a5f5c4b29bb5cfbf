"""Decides the permission requests that need no model.

A request is denied if any part of it evidently breaks a limit. It is allowed only if all of it is understood,
as reads, commits, agents' own subcommands and what the user has allowed are.
"""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from fnmatch import fnmatch
from pathlib import Path

from supervisor.files import real_path
from supervisor.gatekeeper import effects, shell
from supervisor.gatekeeper.allowed import Allowed, is_whole_check, reason_to_allow
from supervisor.gatekeeper.effects import GitCall, Write
from supervisor.gatekeeper.scope import (
    FILE_TOOLS,
    SHELL_TOOLS,
    PermissionRequest,
    Scope,
    arguments_stay_inside,
    casefolded,
    checkout_of,
    in_own_worktree,
    leaves_sandbox,
)
from supervisor.gatekeeper.shell import Command, Script
from supervisor.model import Verdict
from supervisor.runtimes.claude_sandbox import STORE_VERBS

# The tools that only the user can answer, each with the reason to give.
_ALWAYS_ASK = {"ExitPlanMode": "a plan needs your approval", "AskUserQuestion": "the agent has a question"}
# The subcommands of `supervisor` that only the user may run.
_USER_VERBS = {"approve", "reject", "merge", "clean", "discard", "redo", "run"}
# Those that an agent may run: the ones that only read, and a few that change tasks.
_READING_VERBS = {"status", "show", "log", "diff", "costs", "inbox", "ls", "list"}
_AGENT_VERBS = _READING_VERBS | {"add", "send", "stop", "resume"}
# The names in a `.claude` folder that an agent may not change.
_CLAUDE_SETTINGS = ("settings.json", "settings.local.json", "hooks")

_API_CHECKS_IT = "supervisor itself checks what an agent may do"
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


def decide(request: PermissionRequest, scope: Scope, allowed: Allowed | None = None) -> Verdict | None:
    """Return the verdict of the fixed rules on a request, or None to leave the request to the model."""
    if request.tool in _ALWAYS_ASK:
        return Verdict("ask", _ALWAYS_ASK[request.tool])
    if request.tool not in FILE_TOOLS and request.tool not in SHELL_TOOLS:
        return None
    subject = request.input.get(FILE_TOOLS.get(request.tool, "command"))
    # Neither a NUL nor half a surrogate pair can be in a path or a command.
    if not isinstance(subject, str) or not subject or re.search(r"[\0\ud800-\udfff]", subject):
        return Verdict("ask", f"this {request.tool} request could not be read")
    scope = replace(scope, worktree=real_path(scope.worktree), others=tuple(map(real_path, scope.others)))
    if request.tool in FILE_TOOLS:
        return _decide_edit(real_path(request.cwd / os.path.expanduser(subject)), scope)
    if scope.confined:
        script = shell.parse(subject, real_path(request.cwd))
        return _decide_confined_script(script, scope, leaves=leaves_sandbox(request, scope))
    return _decide_script(subject, real_path(request.cwd), scope, allowed or Allowed())


def _decide_edit(path: Path, scope: Scope) -> Verdict | None:
    """Return the verdict on writing to a file, or None if no rule applies."""
    if scope.read_only and path.parent == real_path(_claude_user_folder() / "plans") and path.suffix == ".md":
        return Verdict("allow", "its own plan file")
    if reason := _reason_to_deny_write(Write(path), scope):
        return Verdict("deny", reason)
    # The last two tests refuse a CLAUDE.md that is a symlink to a script, or to a place outside the worktree.
    memory_file = real_path(scope.worktree / ".claude/CLAUDE.md")
    if path == memory_file and path.suffix == ".md" and in_own_worktree(path, scope):
        return Verdict("allow", "its own .claude/CLAUDE.md")
    return None


def _decide_script(text: str, cwd: Path, scope: Scope, allowed: Allowed) -> Verdict | None:
    """Return the verdict on running a shell command line, or None if no rule applies."""
    script = shell.parse(text, cwd)
    if denial := _denial(script, scope):
        return denial
    if is_whole_check(text, cwd, allowed, scope):
        return Verdict("allow", "the task's check")
    commands = _commands_in_own_worktree(script, scope)
    reasons = []
    for command in commands:
        if reason := _why_no_judge_is_needed(command, scope, allowed):
            reasons.append(reason)
        elif not _only_reads(command, scope):
            return None
    if reasons:
        return Verdict("allow", "; ".join(dict.fromkeys(reasons)))
    # Where the agent may write, Claude asks about a mere read only if a rule of the user's tells it to.
    return Verdict("allow", "it only reads its own worktree") if commands and scope.read_only else None


def _decide_confined_script(script: Script, scope: Scope, *, leaves: bool) -> Verdict | None:
    """Return the verdict on a confined agent's command line, or None if it would run outside the sandbox.

    Neither the task's check nor a commit may leave the sandbox unjudged, as both run the agent's code.
    """
    # Inside, a read-only agent may write temporary files, and the sandbox protects the rest.
    if denial := _denial(script, scope if leaves else replace(scope, read_only=False)):
        return denial
    if script.plain and script.commands and all(map(_is_agents_supervisor_command, script.commands)):
        return Verdict("allow", _API_CHECKS_IT)
    # Claude runs a line of nothing but `supervisor` commands outside the sandbox.
    if not (leaves or (script.commands and all(map(_supervisor_verb, script.commands)))):
        return Verdict("allow", "it runs in the sandbox")
    # That includes `env -u SUPERVISOR_TASK supervisor ...`, which would pass the agent off as the user.
    if any(_is_wrapped_store_command(command) for command in script.commands):
        return Verdict("deny", "run this `supervisor` command with no variable or other program before it")
    return None


def _is_wrapped_store_command(command: Command) -> bool:
    """Return whether a `supervisor` command that changes tasks comes after an assignment or a wrapper."""
    return _supervisor_verb(command) in STORE_VERBS and command.words != command.written


def _denial(script: Script, scope: Scope) -> Verdict | None:
    """Return a denial if any of the script's commands evidently breaks a limit."""
    reasons = (reason for command in script.commands for reason in _reasons_to_deny(command, scope))
    return next((Verdict("deny", reason) for reason in reasons if reason), None)


def _why_no_judge_is_needed(command: Command, scope: Scope, allowed: Allowed) -> str | None:
    """Return why one command of a plain script needs no judge, or None if it does or it merely reads."""
    if _is_agents_supervisor_command(command):
        return _API_CHECKS_IT
    if _is_ordinary_add_or_commit(command, scope):
        return "git add or commit in its own worktree"
    return reason_to_allow(command, allowed, scope)


def _reasons_to_deny(command: Command, scope: Scope) -> Iterator[str | None]:
    """Yield the reason for each limit that the command breaks. A write that breaks none yields None."""
    if git := effects.parse_git(command):
        if git.verb in ("push", "send-pack") or (git.verb in ("subtree", "lfs") and "push" in git.args):
            yield "Agents do not push. Commit to your branch: the owner decides what is published."
        only_shows = any(arg in _GIT_READ_ONLY_ARGUMENTS.get(git.verb, ()) for arg in git.args)
        if _GIT_WRITES.fullmatch(git.verb) and not only_shows:
            yield _reason_to_deny_write(Write(git.folder), scope)
    if (verb := _supervisor_verb(command)) in _USER_VERBS:
        yield f"Only the owner may run `supervisor {verb}`. Say in your last message what you need from them."
    for write in effects.writes(command):
        yield _reason_to_deny_write(write, scope)


def _reason_to_deny_write(write: Write, scope: Scope) -> str | None:
    """Return why the agent may not make this write, or None if no rule forbids it."""
    if scope.read_only:
        return "This task is read-only. Describe the change in your plan or answer instead of making it."
    if write.path is None:
        return None
    checkout = checkout_of(write.path, scope)
    if write.removes and checkout is None:
        # Removing a folder also removes any checkout inside it.
        removed = casefolded(write.path)
        checkout = next((other for other in scope.others if casefolded(other).is_relative_to(removed)), None)
    if checkout not in (None, scope.worktree):
        return f"{checkout} is not your checkout. Make your changes in your own worktree, {scope.worktree}."
    if _is_claude_setting(write.path, write.removes, scope):
        return "Agents do not change Claude's settings or hooks. Propose the change in your last message."
    return None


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
    """Return a script's commands, without any `cd`, if all of them start in the task's worktree.

    Returns none if any starts elsewhere, or if the script could run more than the commands that it lists.
    """
    if not script.plain:
        return ()
    # A `cd` is sure to have run before what follows it if it comes first, or if any failure ends the script.
    stops_at_failure = all(command.operator in ("", "&&", *shell.PIPES) for command in script.commands)
    commands = []
    for index, command in enumerate(script.commands):
        if command.program not in ("cd", "pushd", "popd"):
            commands.append(command)
        elif not _is_simple_cd(command) or not (index == 0 or stops_at_failure):
            return ()
    # And it is sure to succeed only if its folder exists.
    stays_inside = all(c.cwd and in_own_worktree(c.cwd, scope) and os.path.isdir(c.cwd) for c in commands)
    return tuple(commands) if stays_inside else ()


def _is_simple_cd(command: Command) -> bool:
    """Return whether this is `cd FOLDER` and nothing more, outside a pipe."""
    is_cd = command.is_bare and command.program == "cd" and len(command.args) == 1
    return is_cd and not command.redirected and command.operator not in shell.PIPES


def _is_claude_setting(path: Path, removes: bool, scope: Scope) -> bool:
    """Return whether writing or removing the path would change Claude Code's settings or hooks."""
    path = casefolded(path)
    for folder in (real_path(scope.worktree / ".claude"), _claude_user_folder()):
        if removes and path == casefolded(folder):
            return True
        for name in _CLAUDE_SETTINGS:
            if path.is_relative_to(casefolded(real_path(folder / name))):
                return True
            # The path's last part may be a pattern, as in `rm .claude/*`.
            if path.parent == casefolded(folder) and fnmatch(name, path.name):
                return True
    return path == casefolded(real_path(Path.home() / ".claude.json"))


def _claude_user_folder() -> Path:
    return real_path(Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home() / ".claude"))


def _is_agents_supervisor_command(command: Command) -> bool:
    """Return whether this is a `supervisor` subcommand that agents may use, aimed at this repository."""
    if not command.is_bare or command.program != "supervisor" or command.outputs or not command.args:
        return False
    names_a_repository = any(arg.startswith("-C") for arg in command.args)
    return command.args[0] in _AGENT_VERBS and not names_a_repository


def _only_reads(command: Command, scope: Scope) -> bool:
    """Return whether the command is known to do nothing but read, and only within the task's worktree."""
    folder, args = command.cwd, command.args
    unsafe_option: str | None = None
    if git := effects.parse_git(command):
        folder, args = git.folder, git.args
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


def _is_ordinary_add_or_commit(command: Command, scope: Scope) -> bool:
    """Return whether this is `git add` or `git commit` in the task's worktree, with everyday options."""
    git = effects.parse_git(command)
    if not (git and git.plain and git.verb in ("add", "commit")) or not command.is_bare or command.outputs:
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
