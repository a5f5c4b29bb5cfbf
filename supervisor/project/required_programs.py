"""Checks that the programs which we need are there, new enough and usable, and installs missing ones."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from supervisor import process
from supervisor.errors import SupervisorError
from supervisor.runtimes.registry import local_state, runtime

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

# The oldest versions that work. An older Claude Code never runs our permission hook when it is headless.
OLDEST = {"git": "2.38", "tmux": "3.2", "claude": "2.1.241"}
# Only the real programs' wording counts, so that a wrapper or a stand-in is not refused for its own version.
_WORDING = {"git": r"git version (\d+(?:\.\d+)+)", "claude": r"(\d+(?:\.\d+)+)\S* \(Claude Code\)"}
_TIMEOUT = 5.0

Command = tuple[str, ...]


@dataclass(frozen=True)
class Missing:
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


def install(tools: Sequence[Missing], announce: Callable[[str], None]) -> None:
    """Run the commands that install `tools`, each once. Raises if one fails, or a tool is still missing.

    They use the terminal, as sudo may ask for a password. `announce` is given each command line first.
    """
    for command in dict.fromkeys(command for tool in tools for command in tool.commands):
        announce(shlex.join(command))
        if code := subprocess.run(command, env=process.inheritable()).returncode:
            raise SupervisorError(
                f"`{shlex.join(command)}` failed with exit code {code}.",
                "Fix what it reported, and run this again.",
            )
    if absent := [tool.name for tool in tools if not shutil.which(tool.name)]:
        raise SupervisorError(
            f"Installed, but still not on the PATH: {', '.join(absent)}.",
            "Add its folder (often ~/.local/bin) to PATH or open a new terminal, and run this again.",
        )


def version_numbers(version: str) -> tuple[int, ...]:
    """Return a version in a form that compares rightly: `3.10a` becomes (3, 10)."""
    return tuple(int(number) for number in re.findall(r"\d+", version))


def installed_version(name: str, env: Mapping[str, str] = os.environ) -> str | None:
    """Return the version of `git` or `claude` on the PATH of `env`, or None if it does not say.

    It may run the program, so call it outside a transaction.
    """
    path = shutil.which(name, path=env.get("PATH")) if name in _WORDING else None
    if path is None:
        return None
    return _ask(name, path, os.stat(path).st_ctime_ns, tuple(process.inheritable(env).items()))


@lru_cache(maxsize=8)
def _ask(name: str, path: str, changed: int, env: tuple[tuple[str, str], ...]) -> str | None:
    """Run the program. `changed` is only part of the cache's key, so that an upgrade is noticed."""
    try:
        printed = process.run([path, "--version"], env=dict(env), timeout=_TIMEOUT).out
    except SupervisorError:
        return None
    found = re.search(_WORDING[name], printed)
    return found[1] if found else None


def too_old(name: str, env: Mapping[str, str] = os.environ) -> str | None:
    """Return what to tell the user if the installed program is too old, and otherwise None."""
    version = installed_version(name, env)
    if version and version_numbers(version) < version_numbers(OLDEST[name]):
        return f"{name} {version} is too old. Upgrade it to {OLDEST[name]} or newer."
    return None


def unmet_requirement(name: str, root: Path, env: Mapping[str, str]) -> str | None:
    """Return what keeps the runtime `name` from being used, with the next step, or None if nothing does.

    It may run the program, so call it outside a transaction.
    """
    if setting := local_state(name).hooks_are_off(root, env):
        return f"{setting} switches off the hooks by which {name} reports to us. Have it removed."
    return too_old(runtime(name).PROFILE.program, env)


def off_path() -> tuple[str, str] | None:
    """Return a sentence on those of our commands that are not on PATH and the cure, or None if all are."""
    absent = [name for name in ("supervisor", "spawn-agent", "collect-learnings") if not shutil.which(name)]
    # Symlinks are not resolved. pipx and uv link our commands into a folder of their own, whereas the real
    # folder also has a `python`, which should not get on the user's PATH.
    folder = shlex.quote(str(Path(sys.argv[0]).absolute().parent))
    cure = f'Add this line to your shell\'s start-up file: export PATH={folder}:"$PATH"'
    return (f"Not on PATH: {', '.join(absent)}.", cure) if absent else None
