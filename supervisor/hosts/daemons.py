"""Recognises the daemons that a command starts on first use, and that then serve all of a user's programs.

An agent may happen to start one. Other programs then rely on it, so it is not ended with the agent.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import PurePath

_PROGRAMS = re.compile(
    r"SCREEN|zellij|ssh-agent|gpg-agent|dirmngr|keyboxd|scdaemon|gnome-keyring-d.*|dbus-daemon"
    r"|git-credential-cache--daemon|watchman|sccache|adb|catatonit|conmon|ollama|limactl|colima"
)
_COMMAND_LINES = re.compile(
    r"^\S*git (?:credential-cache--daemon|fsmonitor--daemon)|^ssh: .* \[mux\]|^\S*emacs\S* .*--(?:bg-)?daemon"
    r"|^bazel\(|^\S*java .*(?:GradleDaemon|KotlinCompileDaemon|mvnd)|^\S*dotnet .*(?:VBCSCompiler|/nodemode:)"
)


def is_tmux_server(name: str, *, is_detached: bool) -> bool:
    """Whether a process is a tmux server. `is_detached` says that it leads a session of its own."""
    return name == "tmux: server" or (name == "tmux" and is_detached)  # macOS does not rename it


def is_shared(name: str, command: Sequence[str], *, is_detached: bool) -> bool:
    """Whether a process with this name and command line is such a daemon."""
    names = [name, *(PurePath(word).name for word in command[:1])]
    if is_tmux_server(name, is_detached=is_detached) or any(map(_PROGRAMS.fullmatch, names)):
        return True
    return bool(_COMMAND_LINES.search(" ".join(command)))
