"""Finds which of the programs that we need are missing, and installs them with the system's tools."""

from __future__ import annotations

import os
import shlex
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from supervisor.errors import SupervisorError
from supervisor.process import inheritable

# Package managers, with their arguments for an install. The first one on the PATH is used.
_MANAGERS = {
    "apt-get": "install -y",
    "dnf": "install -y",
    "yum": "install -y",
    "pacman": "-S --needed --noconfirm",
    "zypper": "install -y",
    "apk": "add",
    "brew": "install",
}
_CLAUDE = "@anthropic-ai/claude-code"

Command = tuple[str, ...]


class Missing(NamedTuple):
    """A program that is not on the PATH, with the commands that install it."""

    name: str
    commands: tuple[Command, ...]  # empty where we know of no package manager

    @property
    def advice(self) -> str:
        """How to install it, as a command line where we know one."""
        return " && ".join(map(shlex.join, self.commands)) or "install it with your package manager"


def missing(names: Sequence[str]) -> list[Missing]:
    """Return those of the named programs that are not on the PATH, in the order in which to install them.

    npm is added if Claude Code is missing and needs it.
    """
    absent = [name for name in names if not shutil.which(name)]
    if not absent:
        return []
    if "claude" in absent and not shutil.which("npm"):
        absent.append("npm")
    manager = next((name for name in _MANAGERS if shutil.which(name)), None)
    tools = [
        Missing(name, _package_commands(manager, name)) for name in dict.fromkeys(absent) if name != "claude"
    ]
    if "claude" in absent:  # last, as it needs npm
        tools.append(Missing("claude", (_claude_command(manager),)))
    return tools


def _package_commands(manager: str | None, name: str) -> tuple[Command, ...]:
    if manager is None:
        return ()
    sudo = ("sudo",) if manager != "brew" and os.geteuid() != 0 and shutil.which("sudo") else ()
    package = "node" if (manager, name) == ("brew", "npm") else name
    command = (*sudo, manager, *_MANAGERS[manager].split(), package)
    # A fresh Debian system has no package lists yet.
    return ((*sudo, manager, "update"), command) if manager == "apt-get" else (command,)


def _claude_command(manager: str | None) -> Command:
    npm = shutil.which("npm")
    system_is_writable = manager == "brew" or os.geteuid() == 0
    writable = os.access(Path(npm).parent, os.W_OK) if npm else system_is_writable
    # It goes under ~/.local instead of using sudo, as a Claude Code that root owns cannot update itself.
    prefix = () if writable else ("--prefix", str(Path.home() / ".local"))
    return ("npm", "install", "-g", _CLAUDE, *prefix)


def commands(tools: Sequence[Missing]) -> list[Command]:
    """Return the commands that install all of `tools`, in order and without repeats."""
    return list(dict.fromkeys(command for tool in tools for command in tool.commands))


def run(command: Command) -> None:
    """Run an install command, and raise if it fails. It uses the terminal, as sudo may ask for a password."""
    if code := subprocess.run(command, env=inheritable()).returncode:
        raise SupervisorError(
            f"`{shlex.join(command)}` failed with exit code {code}.",
            "Fix what it reported, and run this again.",
        )


def check_installed(tools: Sequence[Missing]) -> None:
    """Raise if any of `tools` is still not on the PATH after its installation."""
    if absent := [tool.name for tool in tools if not shutil.which(tool.name)]:
        raise SupervisorError(
            f"Installed, but still not on the PATH: {', '.join(absent)}.",
            "Add its folder (often ~/.local/bin) to PATH or open a new terminal, and run this again.",
        )
