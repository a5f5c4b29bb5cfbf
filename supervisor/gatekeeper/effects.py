"""Tells what a parsed command evidently does: which paths it changes or deletes, and what it asks of git."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from supervisor.gatekeeper import shell
from supervisor.gatekeeper.scope import SHELL_TOOLS, PermissionRequest

# The words by which programs and tools say that they delete. A false alarm only costs one more verdict.
_DELETING_WORD = re.compile(
    r"\b(rm|rmi|rmdir|rmtree|rmsync|rimraf|unlink|shred|del|delete|remove|uninstall|drop|dropdb|truncate"
    r"|clean|clear|prune|purge|destroy)\b",
    re.I,
)
# The git commands that throw away work without any such word.
_GIT_DISCARDS = re.compile(
    r"restore\b|checkout\b(?! -b )|reset .*--hard|switch (.* )?(-f|--force|--discard)"
    r"|(branch|tag|update-ref) (.* )?-\w*[dD]"
)


@dataclass(frozen=True)
class Write:
    """A path that a command creates, changes or removes."""

    path: Path | None  # resolved; None where it is unknown
    removes: bool = False  # the path is deleted or moved away


@dataclass(frozen=True)
class GitCall:
    """A command that runs git, split at its subcommand."""

    verb: str  # the subcommand, such as `commit`
    args: tuple[str, ...]
    folder: Path | None  # where it acts, after options such as `-C`; None where that is unknown
    plain: bool  # no option before the verb changes what git runs


def parse_git(command: shell.Command) -> GitCall | None:
    """Return the command as a call to git, or None if it runs another program or has no subcommand."""
    if command.program != "git":
        return None
    folder = command.cwd
    plain = True
    args = iter(command.args)
    for arg in args:
        if not arg.startswith("-"):
            return GitCall(arg, tuple(args), folder, plain)
        option, joined, value = arg.partition("=")
        if not joined and option in ("-C", "-c", "--git-dir", "--work-tree", "--namespace", "--config-env"):
            value = next(args, "")
        if option in ("-C", "--git-dir", "--work-tree"):
            folder = shell.locate(value, folder)
        plain = plain and option in ("-C", "--no-pager")
    return None


def writes(command: shell.Command) -> list[Write]:
    """Return the paths that a command evidently changes, by redirection or as a well-known file tool.

    What git or any other program changes is not included.
    """
    program = command.program
    args = command.args
    names = shell.operands(args)
    changed = list(command.outputs)
    removed = []
    if program in ("rm", "rmdir", "unlink", "shred"):
        removed = names or [shell.UNKNOWN]
    elif program in ("touch", "mkdir", "tee", "truncate"):
        changed += [name for name in names if name != os.devnull]
    elif program in ("chmod", "chown"):
        changed += names[1:]  # the first is the mode or the owner
    elif program in ("cp", "mv", "ln", "install", "rsync") and len(names) > 1:
        target = args[args.index("-t") + 1] if "-t" in args[:-1] else names[-1]
        sources = [name for name in names if name != target]
        folder = shell.locate(target, command.cwd)
        inside = [os.path.join(target, os.path.basename(source.rstrip("/"))) for source in sources]
        changed += inside if folder and os.path.isdir(folder) else [target]
        removed = sources if program == "mv" else []
    elif program in ("sed", "perl") and any(re.match(r"-[Enprsz0]*i|--in-place", arg) for arg in args):
        changed += [name for name in names if name][1:]  # the first is the script
    elif program == "dd":
        changed += [arg[3:] for arg in args if arg.startswith("of=") and arg[3:] != os.devnull]
    elif program == "find" and "-delete" in args:
        first_option = next(index for index, arg in enumerate(args) if arg.startswith("-"))
        changed += args[:first_option] or ["."]
    return [
        *(Write(shell.locate(name, command.cwd)) for name in changed),
        *(Write(shell.locate(name, command.cwd, follow=False), removes=True) for name in removed),
    ]


def writes_itself(command: shell.Command) -> bool:
    """Return whether a command evidently changes a path, apart from its redirections."""
    return len(writes(command)) > len(command.outputs)


def request_deletes(request: PermissionRequest) -> bool:
    """Return whether any part of a shell request deletes, or another tool's name says that it does."""
    if request.tool not in SHELL_TOOLS:
        words = re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", request.tool)  # as in `delete_file` or `deleteFile`
        return bool(_DELETING_WORD.search(words))
    text = str(request.input.get("command"))
    # The whole text is searched too, as a here-document may hold a script.
    commands = shell.parse(text, request.cwd).commands
    return bool(_DELETING_WORD.search(text)) or any(map(command_deletes, commands))


def command_deletes(command: shell.Command) -> bool:
    """Return whether the command removes files, discards work in git, or has a word such as `delete`."""
    git = parse_git(command)
    if git and _GIT_DISCARDS.match(" ".join((git.verb, *git.args))):
        return True
    if any(write.removes for write in writes(command)):
        return True
    return any(_DELETING_WORD.search(word) for word in command.words)
