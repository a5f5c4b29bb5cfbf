"""Calls tmux: reads, types into, labels and closes the panes of runs. `tmux_session` opens them.

A pane is addressed by its id, and counts as a run's only if its process is that run's launcher. The keeper
calls tmux through this module and not through libtmux, because each call needs a timeout and the environment
of the user's command. Only what a person does, looking at a screen or going to a pane, uses libtmux.
"""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from supervisor import process
from supervisor.errors import SupervisorError
from supervisor.model import Run

if TYPE_CHECKING:
    import libtmux


_LABELS_PER_CALL = 100  # one call of tmux takes about 16 KB of commands at most
TIMEOUT = 30.0  # seconds
_SCROLLBACK = 200  # lines


@dataclass(frozen=True)
class Pane:
    """The address of a tmux pane."""

    socket: str  # the path of its server's socket
    id: str  # such as `%3`


def call(
    *commands: Sequence[str],
    socket: str | None = None,
    env: Mapping[str, str] | None = None,
    stdin: str = "",
    timeout: float = TIMEOUT,
) -> process.Finished:
    """Run tmux commands in one call, so that nothing can happen between them, and return the result.

    Without `socket`, the call goes to the user's default server. A failure of tmux does not raise.
    """
    argv = ["tmux", "-u", *(["-S", socket] if socket else [])]
    for command in commands:
        argv += [*map(_escape_semicolon, command), ";"]
    return process.run(argv[:-1], env=env, stdin=stdin, timeout=timeout)


def _escape_semicolon(word: str) -> str:
    """Escape a semicolon at the end of an argument, which tmux would read as the end of the command."""
    return word[:-1] + r"\;" if word.endswith(";") else word


def literal(text: str) -> str:
    """Escape text so that tmux takes it as it is.

    tmux expands names and paths as formats, and would run a `#(...)` in them as a shell command.
    """
    return text.replace("#", "##")


def server(socket: str) -> int | None:
    """Return the process id of the tmux server at this socket, or None if no server answers."""
    printed = call(["display-message", "-p", "#{pid}"], socket=socket).out.strip()
    return int(printed) if printed else None


def forget_variables(socket: str, names: Sequence[str]) -> None:
    """Keep a server from passing on these variables, which it has from whoever started it, to new panes."""
    call(*(["set-environment", "-gu", name] for name in names), socket=socket)


def panes(socket: str) -> set[tuple[str, int]]:
    """Return the id of every pane on the server, each with the pid of its process, even an exited one."""
    listed = call(["list-panes", "-a", "-F", "#{pane_id} #{pane_pid}"], socket=socket).out
    return {(pane, int(pid)) for pane, pid in map(str.split, listed.splitlines())}


def pane_of(run: Run) -> Pane | None:
    """Return the pane that is recorded for a run, or None if the run is headless or has not started.

    This does not ask tmux, so the pane may be gone, or be someone else's by now. `has_pane` checks that.
    """
    if run.socket is None or run.pane is None:
        return None
    return Pane(run.socket, run.pane)


def has_pane(run: Run) -> bool:
    """Return whether the run's pane still exists, even if its process has exited."""
    return _verified_pane(run) is not None


def _verified_pane(run: Run) -> Pane | None:
    """Return the run's pane if tmux confirms that its process is, or was, the run's launcher.

    A new server numbers its panes from the start again, so a pane's id alone proves nothing.
    """
    pane = pane_of(run)
    if pane and (pane.id, run.pid) in panes(pane.socket):
        return pane
    return None


def screen(run: Run) -> str | None:
    """Return the plain text of the run's pane with its scrollback, or None if the pane is gone."""
    pane = _verified_pane(run)
    if pane is None:
        return None
    capture = ["capture-pane", "-p", "-J", "-S", f"-{_SCROLLBACK}", "-t", pane.id]
    return _tidied(call(capture, socket=pane.socket).out.split("\n"))


def _tidied(captured: Sequence[str]) -> str:
    """Join the captured lines of a pane, without its padding and tmux's own note on an exited process."""
    lines = [line.rstrip() for line in captured if not line.startswith("Pane is dead")]
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def raw_screen(run: Run) -> str:
    """Return what the run's pane shows right now, with escape sequences, or "" if the pane is gone."""
    pane = _verified_pane(run)
    if pane is None:
        return ""
    return call(["capture-pane", "-p", "-e", "-t", pane.id], socket=pane.socket).out


def press(run: Run, key: str) -> None:
    """Press a key, given by its tmux name such as `C-s`, in the run's pane. Leaves copy mode first.

    This does not check that the pane is still the run's, so call `raw_screen` or `has_pane` just before.
    """
    if pane := pane_of(run):
        call(["copy-mode", "-q", "-t", pane.id], ["send-keys", "-t", pane.id, key], socket=pane.socket)


def paste(run: Run, text: str, before_enter: Callable[[], None] | None) -> None:
    """Paste text into the run's pane, call `before_enter`, and submit the text with Enter.

    This does not check that the pane is still the run's, so call `raw_screen` or `has_pane` just before.
    """
    pane = pane_of(run)
    if pane is None:
        return
    buffer = f"supervisor-{run.pid}"
    commands = [
        ["load-buffer", "-b", buffer, "-"],
        ["copy-mode", "-q", "-t", pane.id],
        ["paste-buffer", "-p", "-d", "-b", buffer, "-t", pane.id],
    ]
    # The Enter is pasted too, because a key press would reach every pane that is synchronised with this one.
    enter = [["set-buffer", "-b", buffer, "\r"], ["paste-buffer", "-d", "-b", buffer, "-t", pane.id]]
    if before_enter is None:
        call(*commands, *enter, socket=pane.socket, stdin=text)
    else:
        call(*commands, socket=pane.socket, stdin=text)
        before_enter()
        call(*enter, socket=pane.socket)


def announce(socket: str, line: str) -> None:
    """Show a line for five seconds in the status line of every client that is attached to the server."""
    # tmux expands a message as a format, and passes it through strftime too.
    escaped = literal(line).replace("%", "%%")
    for client in call(["list-clients", "-F", "#{client_name}"], socket=socket).out.splitlines():
        call(["display-message", "-c", client, "-d", "5000", "--", escaped], socket=socket)


def close(run: Run) -> None:
    """Close the run's pane, if it still exists."""
    if pane := _verified_pane(run):
        call(["kill-pane", "-t", pane.id], socket=pane.socket)


def label(labels: Sequence[tuple[Run, str]]) -> None:
    """Show each text beside the name of its run's window in the status line. Skips panes that are gone."""
    for socket in {run.socket for run, _ in labels if run.socket}:
        existing = panes(socket)
        commands = [
            ["set", "-w", "-t", run.pane, "@supervisor_state", text]
            for run, text in labels
            if run.pane and run.socket == socket and (run.pane, run.pid) in existing
        ]
        for start in range(0, len(commands), _LABELS_PER_CALL):
            call(*commands[start : start + _LABELS_PER_CALL], socket=socket)


def _open(pane: Pane) -> libtmux.Pane:
    import libtmux

    # Not looked up in `Server.panes`, which libtmux cannot parse in a locale that is not UTF-8.
    return libtmux.Pane(server=libtmux.Server(socket_path=pane.socket), pane_id=pane.id)


def live_screen(run: Run) -> str | None:
    """Return the plain text of the run's pane with its scrollback, or None if the pane is gone."""
    # This first call has a timeout, so a server that hangs is found out before libtmux waits for it.
    pane = _verified_pane(run)
    if pane is None:
        return None
    return _tidied(_open(pane).capture_pane(start=-_SCROLLBACK, join_wrapped=True) or [])


def is_inside_tmux(pane: Pane) -> bool:
    """Whether this process runs in the pane's own tmux server, so that `show_pane` returns at once."""
    return os.environ.get("TMUX", "").rsplit(",", 2)[0] == pane.socket


def show_pane(pane: Pane) -> None:
    """Take the user to a pane's window. From outside its server, this returns when they detach."""
    target = _open(pane)
    target.cmd("select-window")
    done = target.cmd("switch-client") if is_inside_tmux(pane) else _attach(target)
    if done.returncode and done.stderr:
        raise SupervisorError(f"tmux could not show the window: {' '.join(done.stderr)}")


def _attach(pane: libtmux.Pane) -> libtmux.common.tmux_cmd:
    # The user may be inside another server, and tmux refuses to nest while `$TMUX` is set.
    outer = os.environ.pop("TMUX", None)
    try:
        # `-u` has tmux draw our symbols whatever the locale says.
        return pane.server.cmd("-u", "attach-session", "-t", pane.pane_id)
    finally:
        if outer is not None:
            os.environ["TMUX"] = outer
