"""The programs that we need, and how this system installs them."""

from __future__ import annotations

import os
import shlex
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from supervisor.errors import SupervisorError
from supervisor.process import inheritable

# The first of these on the PATH is the system's package manager.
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


@dataclass(frozen=True)
class Missing:
    name: str
    commands: tuple[Command, ...]  # empty where we know of no package manager

    @property
    def advice(self) -> str:
        return " && ".join(map(shlex.join, self.commands)) or "install it with your package manager"


def missing(names: Sequence[str]) -> list[Missing]:
    """Those that are not on the PATH, in the order in which to install them."""
    absent = [name for name in names if not shutil.which(name)]
    if not absent:
        return []
    if "claude" in absent and not shutil.which("npm"):
        absent.append("npm")
    manager = next((name for name in _MANAGERS if shutil.which(name)), None)
    return [
        Missing(name, (_claude(manager),) if name == "claude" else _package(manager, name))
        for name in sorted(dict.fromkeys(absent), key=lambda name: name == "claude")
    ]


def _package(manager: str | None, name: str) -> tuple[Command, ...]:
    if manager is None:
        return ()
    sudo = ("sudo",) if manager != "brew" and os.geteuid() != 0 and shutil.which("sudo") else ()
    package = "node" if (manager, name) == ("brew", "npm") else name
    command = (*sudo, manager, *_MANAGERS[manager].split(), package)
    # A fresh Debian system has no package lists yet.
    return ((*sudo, manager, "update"), command) if manager == "apt-get" else (command,)


def _claude(manager: str | None) -> Command:
    npm = shutil.which("npm")
    writable = os.access(Path(npm).parent, os.W_OK) if npm else manager == "brew" or os.geteuid() == 0
    # Not sudo: a Claude Code that root owns cannot update itself.
    prefix = () if writable else ("--prefix", str(Path.home() / ".local"))
    return ("npm", "install", "-g", _CLAUDE, *prefix)


def commands(tools: Sequence[Missing]) -> list[Command]:
    return list(dict.fromkeys(command for tool in tools for command in tool.commands))


def run(command: Command) -> None:
    """On the user's terminal, as sudo may ask for a password."""
    if code := subprocess.run(command, env=inheritable()).returncode:
        raise SupervisorError(
            f"`{shlex.join(command)}` failed with exit code {code}.",
            "Fix what it reported, and run this again.",
        )


def check_installed(tools: Sequence[Missing]) -> None:
    if absent := [tool.name for tool in tools if not shutil.which(tool.name)]:
        raise SupervisorError(
            f"Installed, but still not on the PATH: {', '.join(absent)}.",
            "Add its folder (often ~/.local/bin) to PATH or open a new terminal, and run this again.",
        )
