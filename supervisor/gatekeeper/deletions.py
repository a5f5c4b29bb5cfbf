"""Tells whether a request looks as if it deletes something. A false alarm only costs one more verdict."""

from __future__ import annotations

import re

from supervisor.gatekeeper import effects, shell
from supervisor.gatekeeper.scope import SHELL_TOOLS, Request
from supervisor.gatekeeper.shell import Command

# The words by which programs and tools say that they delete.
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


def request_deletes(request: Request) -> bool:
    """Return whether any part of a shell request deletes, or another tool's name says that it does."""
    if request.tool not in SHELL_TOOLS:
        words = re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", request.tool)  # as in `delete_file` or `deleteFile`
        return bool(_DELETING_WORD.search(words))
    text = str(request.input.get("command"))
    # The whole text is searched too, as a here-document may hold a script.
    commands = shell.parse(text, request.cwd).commands
    return bool(_DELETING_WORD.search(text)) or any(map(command_deletes, commands))


def command_deletes(command: Command) -> bool:
    """Return whether the command removes files, discards work in git, or has a word such as `delete`."""
    git = effects.parse_git(command)
    if git and _GIT_DISCARDS.match(" ".join((git.verb, *git.args))):
        return True
    if any(write.removes for write in effects.writes(command)):
        return True
    return any(_DELETING_WORD.search(word) for word in command.words)
