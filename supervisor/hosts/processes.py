"""Finds and ends a run's processes. Only a process that is proven to belong to the run gets a signal.

A shared daemon, such as ssh-agent, is one that a command starts on first use, and that then serves all of a
user's programs. An agent may happen to start one. Other programs then rely on it, so it is not ended with
the agent.

psutil is slow to import, so it is imported only when a function needs it.
"""

from __future__ import annotations

import os
import re
import time
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path, PurePath
from typing import TYPE_CHECKING

from supervisor.hosts import launcher

if TYPE_CHECKING:
    import psutil


GRACE = 3.0  # the seconds that processes get to exit after a signal
_MAX_KILL_PASSES = 10

# Processor time below this many seconds is no progress, as an idle program uses a little too.
_PROGRESS = 0.05

# The shared daemons, by their programs' names and by their command lines.
_DAEMON_PROGRAMS = re.compile(
    r"SCREEN|zellij|ssh-agent|gpg-agent|dirmngr|keyboxd|scdaemon|gnome-keyring-d.*|dbus-daemon"
    r"|git-credential-cache--daemon|watchman|sccache|adb|catatonit|conmon|ollama|limactl|colima"
)
_DAEMON_COMMANDS = re.compile(
    r"^\S*git (?:credential-cache--daemon|fsmonitor--daemon)|^ssh: .* \[mux\]|^\S*emacs\S* .*--(?:bg-)?daemon"
    r"|^bazel\(|^\S*java .*(?:GradleDaemon|KotlinCompileDaemon|mvnd)|^\S*dotnet .*(?:VBCSCompiler|/nodemode:)"
)


def _skip_if_gone(*other_errors: type[Exception]) -> suppress:
    """Return a context that is left quietly if a process has exited meanwhile, or is not ours to inspect."""
    import psutil

    return suppress(psutil.Error, *other_errors)


def boot_time() -> float:
    """Return when the machine was last started, in seconds since the epoch."""
    import psutil

    return psutil.boot_time()


def has_argument(pid: int, argument: str) -> bool:
    """Return whether this process is alive and has `argument` as one whole word of its command line."""
    # The keeper asks this of every run twice a second, and psutil takes several times as long as one read.
    with suppress(OSError), open(f"/proc/{pid}/cmdline", "rb", buffering=0) as file:
        if os.fsencode(argument) in file.read().split(b"\0"):
            return True
    import psutil

    with _skip_if_gone():
        return argument in psutil.Process(pid).cmdline()
    return False


def launcher_runs(pid: int, folder: Path) -> bool:
    """Return whether this process is alive and is the launcher of the run with this folder.

    The launcher's path is unique to its run, so reused pids, reboots and clock changes cannot fool this.
    """
    return has_argument(pid, str(launcher.script(folder)))


def launcher_in(directory: Path) -> int | None:
    """Return the process id of a run's launcher, of whichever store, that is working in this directory."""
    import psutil

    for process in psutil.process_iter(["cmdline"], ad_value=[]):
        command = process.info["cmdline"] or []
        if len(command) == 3 and command[1].endswith("/launch") and command[2] == "clean":
            with _skip_if_gone():
                if Path(process.cwd()) == directory:
                    return int(process.pid)
    return None


def of_runs(folders: Collection[Path]) -> list[psutil.Process]:
    """Return the live processes of the runs with these folders.

    Those are the launchers, every process that has inherited a run's `SUPERVISOR_RUN` variable however it
    has detached since, and all descendants of either. A shared daemon and what runs under it are left out.
    """
    own, _ = _survey(folders)
    return own


def has_services(folders: Collection[Path]) -> bool:
    """Whether these ended runs have left a process running, apart from ours, which are about to exit."""
    launchers = (str(launcher.script(folder)) for folder in folders)
    ours = {*launchers, launcher.CAPPING_OUTPUT[-1], "supervisor.keeper.control"}
    for process in of_runs(folders):
        with _skip_if_gone():
            if (words := process.cmdline()) and ours.isdisjoint(words):
                return True
    return False


def _survey(folders: Collection[Path]) -> tuple[list[psutil.Process], list[psutil.Process]]:
    """Return the runs' own processes, as `of_runs` does, and the shared daemons that they have started."""
    import psutil

    run_folders = {str(folder) for folder in folders}
    launcher_commands = {("/bin/sh", str(launcher.script(folder)), "clean") for folder in folders}
    launchers: list[psutil.Process] = []
    marked: list[psutil.Process] = []
    children: dict[int, list[psutil.Process]] = {}  # by their parent's pid
    for pid in psutil.pids():
        with _skip_if_gone(OSError):
            process = psutil.Process(pid)
            # Leave out this process: an agent's command may have started the keeper that is asking.
            if pid == os.getpid() or process.status() == psutil.STATUS_ZOMBIE:
                continue
            if os.getuid() not in (0, process.uids().real):
                continue
            # The environment of ssh-agent, or on macOS of a system program, cannot be read.
            details = process.as_dict(["environ", "cmdline"], ad_value=None)
            children.setdefault(process.ppid(), []).append(process)
            if tuple(details["cmdline"] or ()) in launcher_commands:
                launchers.append(process)
            elif (details["environ"] or {}).get("SUPERVISOR_RUN") in run_folders:
                marked.append(process)

    def family(
        roots: Collection[psutil.Process], without: Collection[psutil.Process] = ()
    ) -> set[psutil.Process]:
        found = [process for process in roots if process not in without]
        for process in found:  # the list grows, so this reaches descendants at every depth
            found += [child for child in children.get(process.pid, []) if child not in without]
        return set(found)

    candidates = family([*launchers, *marked])
    shared = [process for process in candidates if _is_shared(process)]
    # A run's window may itself be in a tmux server that an earlier run has started.
    others = family(shared, without=launchers)
    return [process for process in candidates if process not in others], shared


def _is_shared(process: psutil.Process) -> bool:
    with _skip_if_gone(OSError):
        return is_shared_daemon(process.name(), process.cmdline(), is_detached=_is_detached(process))
    return False


def _is_detached(process: psutil.Process) -> bool:
    return os.getsid(process.pid) == process.pid


def _tmux_sockets(daemons: Collection[psutil.Process]) -> list[str]:
    """Return the sockets of those of these daemons that are tmux servers."""
    found = set()
    for daemon in daemons:
        with _skip_if_gone(OSError):
            if _is_tmux_server(daemon.name(), is_detached=_is_detached(daemon)):
                found |= {str(each.laddr) for each in daemon.net_connections("unix") if each.laddr}
    return sorted(found)


def has_started_since(folder: Path, moment: float, *, variable: str | None = None) -> bool:
    """Whether a run has a live process that began after this moment, apart from its agent and our hooks.

    With `variable`, only a process that has it in its environment counts.
    """
    started = launcher.process_of(folder)
    for process in of_runs([folder]):
        with _skip_if_gone():
            command = " ".join(process.cmdline())
            is_agent = started and started.pid in (process.pid, process.ppid())
            is_ours = str(folder) in command or "-m supervisor." in command
            if variable and variable not in process.environ():
                continue
            # The system gives start times only to about a second.
            if process.create_time() > moment - 1 and command and not (is_agent or is_ours):
                return True
    return False


def end(folders: Collection[Path]) -> list[str]:
    """End all processes of the runs with these folders, and wait for them to exit.

    They get SIGTERM first. Any that are left after `GRACE` seconds, or were started meanwhile, get SIGKILL.
    Return the sockets of the tmux servers that the runs have started, which stay.
    """
    left, daemons = _survey(folders)
    if not left:
        return _tmux_sockets(daemons)
    # The oldest goes first. A shell that saw its child end would go on to its next command, or exit with 0.
    for process in sorted(left, key=lambda each: (each.create_time(), each.pid)):
        with _skip_if_gone():
            process.terminate()
    _wait_for_exit(left)
    for _ in range(_MAX_KILL_PASSES):
        left = [*filter(_is_alive, left), *of_runs(folders)]
        if not left:
            break
        for process in left:
            with _skip_if_gone():
                process.kill()
        _wait_for_exit(left)
    return _tmux_sockets(daemons)


def end_command(start: Sequence[str]) -> None:
    """Kill the processes whose command line starts with these words, and their descendants."""
    import psutil

    for process in psutil.process_iter(["cmdline"], ad_value=[]):
        if (process.info["cmdline"] or [])[: len(start)] == list(start):
            with _skip_if_gone():
                for member in [process, *process.children(recursive=True)]:
                    member.kill()


def _wait_for_exit(processes: list[psutil.Process]) -> None:
    deadline = time.monotonic() + GRACE
    while any(map(_is_alive, processes)) and time.monotonic() < deadline:
        time.sleep(0.02)


def _is_alive(process: psutil.Process) -> bool:
    import psutil

    with _skip_if_gone():
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def idle_for(folder: Path, launcher_pid: int) -> float:
    """Return the seconds since a call of this function last saw the run's processes make progress.

    Their use of the processor tells a slow run from one that is waiting.
    The file `cpu` in the run's folder keeps their processor time as of that call. The first call returns 0.
    """
    record, used = folder / "cpu", _processor_time(launcher_pid)
    with suppress(OSError, ValueError):
        if abs(used - float(record.read_text())) < _PROGRESS:
            return abs(time.time() - record.stat().st_mtime)
    with suppress(OSError):
        record.write_text(str(used))
    return 0.0


def _processor_time(pid: int) -> float:
    """Return the seconds that a process and its descendants have used, the ended ones included."""
    import psutil

    used = 0.0
    with _skip_if_gone():
        launcher = psutil.Process(pid)
        for process in (launcher, *launcher.children(recursive=True)):
            with _skip_if_gone():
                times = process.cpu_times()
                used += times.user + times.system + times.children_user + times.children_system
    return used


def _is_tmux_server(name: str, *, is_detached: bool) -> bool:
    """Whether a process is a tmux server. `is_detached` says that it leads a session of its own."""
    return name == "tmux: server" or (name == "tmux" and is_detached)  # macOS does not rename it


def is_shared_daemon(name: str, command: Sequence[str], *, is_detached: bool) -> bool:
    """Whether a process with this name and command line is a shared daemon."""
    names = [name, *(PurePath(word).name for word in command[:1])]
    if _is_tmux_server(name, is_detached=is_detached) or any(map(_DAEMON_PROGRAMS.fullmatch, names)):
        return True
    return bool(_DAEMON_COMMANDS.search(" ".join(command)))
