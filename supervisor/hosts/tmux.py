"""Windows in tmux. Targets are always ids, and a pane is ours only if its process is our launcher.

We call tmux ourselves, as each call needs the environment of the user's command.
"""

from __future__ import annotations

import re
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from supervisor import process
from supervisor.errors import SupervisorError
from supervisor.model import Run


@dataclass(frozen=True)
class Window:
    name: str
    colour: int
    directory: Path
    script: Path


def call(
    *commands: Sequence[str], socket: str | None = None, env: Mapping[str, str] | None = None, stdin: str = ""
) -> process.Finished:
    """Run commands as one chain, so that nothing can happen between them."""
    argv = ["tmux", "-u", *(["-S", socket] if socket else [])]
    for command in commands:
        # tmux reads a semicolon at the end of any argument as the end of the command.
        argv += [*(word[:-1] + r"\;" if word.endswith(";") else word for word in command), ";"]
    return process.run(argv[:-1], env=env, stdin=stdin, timeout=30)


def literal(text: str) -> str:
    """tmux expands names and paths, and would run a `#(...)` in them."""
    return text.replace("#", "##")


def find_session(root: Path, env: Mapping[str, str] | None = None) -> tuple[str, str | None]:
    """The name of this repository's session, and its id if it exists."""
    fields = "#{session_id}\t#{session_name}\t#{@supervisor_repository}\t#{session_path}"
    listed = call(["list-sessions", "-F", fields], env=env).out
    sessions = [line.split("\t", 3) for line in listed.split("\n") if line.count("\t") >= 3]
    mark = _mark(root)
    name = re.sub(r"[^\w +-]", "_", root.name) + "-agents"
    for session_id, found, owner, _ in sessions:
        if owner == mark:
            return found, session_id
    for session_id, found, owner, path in sessions:
        if found == name:
            # The bash tool's sessions have no mark, and start in the checkout or a worktree beside it.
            ours = not owner and (path == str(root) or path.startswith(f"{root}-"))
            return (name, session_id) if ours else (f"{name}-{mark[:6]}", None)
    return name, None


def open_windows(root: Path, windows: Sequence[Window], env: Mapping[str, str]) -> None:
    """Start launchers in new windows at the end of this repository's session."""
    left, failures = list(windows), 0
    while left:
        name, session_id = find_session(root, env)
        target = f"{session_id or f'={name}'}:"
        commands: list[list[str]] = []
        size = 0
        for window in left:
            before = len(commands)
            if commands or session_id:
                commands.append(["new-window", "-a", "-t", f"{target}{{end}}", *_program(window)])
            else:
                commands.append(["new-session", "-s", name, "-x", "160", "-y", "48", *_program(window)])
            if window is left[0]:
                commands += _session_options(target, root)
            commands += _window_options(f"{target}{{end}}", window)
            # One call may hold about 16 KB.
            size += sum(len(" ".join(command).encode()) + 1 for command in commands[before:])
            if size > 10_000:
                break
        done = call(*commands, env=env)
        opened = done.out.split("\n").count("opened")
        # Another repository may take the name, or the last window close, between the look and the call.
        if (failures := failures + (not opened)) > 3:
            raise SupervisorError(f"tmux could not open a window: {done.err.strip()}")
        del left[:opened]


def side_window(root: Path, name: str, script: Callable[[], Path]) -> tuple[str, str]:
    """The socket and pane of a window that is no task's, which is opened if need be."""
    session, session_id = find_session(root)
    target, fields = f"{session_id or f'={session}'}:", "#{socket_path}\t#{pane_id}"
    listed = call(["list-windows", "-t", target, "-F", f"#{{?@supervisor_{name},{fields},}}"]).out.strip()
    if not listed:
        opening = (
            ["new-window", "-a", "-t", f"{target}{{end}}"] if session_id else ["new-session", "-s", session]
        )
        done = call(
            [*opening, "-d", "-P", "-F", fields, "-n", name, "/bin/sh", str(script())],
            ["set", "-w", "-t", f"{target}{{end}}", f"@supervisor_{name}", "1"],
            ["set", "-w", "-t", f"{target}{{end}}", "remain-on-exit", "off"],
            ["set", "-t", target, "@supervisor_repository", _mark(root)],
        )
        if not (listed := done.out.strip()):
            raise SupervisorError(f"tmux could not open a window: {done.err.strip()}")
    socket, _, pane = listed.partition("\n")[0].rpartition("\t")
    return socket, pane


def _program(window: Window) -> list[str]:
    where = ["-n", literal(window.name), "-c", literal(str(window.directory))]
    return ["-d", "-P", "-F", "opened", *where, "/bin/sh", str(window.script)]


def _session_options(target: str, root: Path) -> list[list[str]]:
    options = {
        "destroy-unattached": "off",
        "@supervisor_repository": _mark(root),
        "set-titles": "on",
        "set-titles-string": "#W · #S",
    }
    return [
        ["set", "-s", "exit-unattached", "off"],
        # Or closing the last window would look like a crash of the server.
        ["if-shell", "-F", "#{exit-empty}", "set -s exit-empty off ; set -s @supervisor_held 1"],
        *(["set", "-t", target, *pair] for pair in options.items()),
    ]


def _window_options(target: str, window: Window) -> list[list[str]]:
    colours = f"bg=colour{window.colour},fg=colour{16 if window.colour in (208, 220) else 231}"
    label = " #I #{=/24/…:window_name} #{?@supervisor_state,#{@supervisor_state},◔ starting} "
    options = {
        "remain-on-exit": "on",
        "allow-rename": "off",
        "window-status-style": colours,
        "window-status-current-style": f"{colours},bold,underscore",
        "window-status-format": label,
        "window-status-current-format": label,
    }
    return [["set", "-w", "-t", target, *pair] for pair in options.items()]


def _mark(root: Path) -> str:
    return f"{zlib.crc32(bytes(root)):08x}"


def server(socket: str) -> int | None:
    said = call(["display-message", "-p", "#{pid}"], socket=socket).out.strip()
    return int(said) if said else None


def let_go(socket: str) -> None:
    """Give back the server's `exit-empty`, if it was we who turned it off."""
    call(
        ["if-shell", "-F", "#{@supervisor_held}", "set -su @supervisor_held ; set -s exit-empty on"],
        socket=socket,
    )


def panes(socket: str) -> set[tuple[str, int]]:
    """Each pane's id with the pid of its process, dead or alive."""
    listed = call(["list-panes", "-a", "-F", "#{pane_id} #{pane_pid}"], socket=socket).out
    return {(pane, int(pid)) for pane, pid in map(str.split, listed.splitlines())}


def has_pane(run: Run) -> bool:
    """Pane ids start again on a new server, so an id alone proves nothing."""
    return run.socket is not None and (run.pane, run.pid) in panes(run.socket)


def screen(run: Run) -> str | None:
    if not has_pane(run):
        return None
    text = call(["capture-pane", "-p", "-J", "-S", "-200", "-t", str(run.pane)], socket=run.socket).out
    lines = [line.rstrip() for line in text.split("\n") if not line.startswith("Pane is dead")]
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def look(run: Run) -> str:
    """What the window shows now, with its escape sequences."""
    return (
        call(["capture-pane", "-p", "-e", "-t", str(run.pane)], socket=run.socket).out
        if has_pane(run)
        else ""
    )


def press(run: Run, key: str) -> None:
    call(["copy-mode", "-q", "-t", str(run.pane)], ["send-keys", "-t", str(run.pane), key], socket=run.socket)


def paste(run: Run, text: str, delay: float) -> None:
    """Paste and submit. The Enter is pasted too, as a key would reach every synchronised pane."""
    into = ["-d", "-b", f"supervisor-{run.pid}", "-t", str(run.pane)]
    call(
        ["load-buffer", *into[1:3], "-"], ["copy-mode", "-q", *into[3:]], ["paste-buffer", "-p", *into],
        *([["run-shell", "-d", str(delay)]] if delay else []),
        ["set-buffer", *into[1:3], "\r"], ["paste-buffer", *into],
        socket=run.socket, stdin=text,
    )  # fmt: skip


def announce(socket: str, line: str) -> None:
    """Show a line to everyone who is attached. A message is a format, and goes through strftime too."""
    for client in call(["list-clients", "-F", "#{client_name}"], socket=socket).out.splitlines():
        call(
            ["display-message", "-c", client, "-d", "5000", "--", literal(line).replace("%", "%%")],
            socket=socket,
        )


def close(run: Run) -> None:
    if has_pane(run):
        call(["kill-pane", "-t", str(run.pane)], socket=run.socket)


def label(labels: Sequence[tuple[Run, str]]) -> None:
    """Show each run's label in the status line."""
    for socket in {run.socket for run, _ in labels if run.socket}:
        ours = panes(socket)
        commands = [
            ["set", "-w", "-t", str(run.pane), "@supervisor_state", text]
            for run, text in labels
            if run.socket == socket and (run.pane, run.pid) in ours
        ]
        # One call may hold about 16 KB.
        for start in range(0, len(commands), 100):
            call(*commands[start : start + 100], socket=socket)


def attach_command(socket: str, pane: str, env: Mapping[str, str]) -> list[str]:
    """The command that brings the user to a window, from inside tmux or outside."""
    inside = env.get("TMUX", "").rsplit(",", 2)[0] == socket
    going = ["switch-client" if inside else "attach-session", "-t", pane]
    nested = [] if inside else ["env", "-u", "TMUX"]
    return [*nested, "tmux", "-u", "-S", socket, "select-window", "-t", pane, ";", *going]
