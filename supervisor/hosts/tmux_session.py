"""Finds or creates the repository's tmux session, and opens windows in it. `tmux` has the rest.

A pane that the user opens in a task's window starts in that task's worktree, with its environment.
tmux keeps a directory and an environment for each session, but none for a window. So the session's
`default-command` looks up a script in an option of the pane's window, and runs that.
"""

import re
import shlex
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from supervisor import process
from supervisor.errors import SupervisorError
from supervisor.hosts import launcher
from supervisor.hosts.tmux import TIMEOUT, Pane, call, literal

_BYTES_PER_CALL = 10_000  # one call of tmux takes about 16 KB of commands at most
_NEW_SESSION_TIMEOUT = 10.0  # seconds
_LIGHT_COLOURS = (208, 220)  # backgrounds that need black text

_SHELL_FILE = "shell"  # in a run's folder: the script that starts the new panes of its window
_WINDOW_OPTION = "@supervisor_shell"

# In a window that belongs to no task, this does what tmux would have done. The user's own shell parses it,
# which may be fish or csh, so it is one line with no single quote inside.
_DEFAULT_COMMAND = (
    "exec /bin/sh -c '"
    f'script=$(tmux -u show -wqv -t "$TMUX_PANE" {_WINDOW_OPTION}); '
    "own=$(tmux -u show -gv default-command); "
    '[ -f "$script" ] && exec /bin/sh "$script" "$own"; '
    '[ "$own" ] && exec "$SHELL" -c "$own"; '
    'exec "$SHELL" -l'
    "'"
)

# $1 is the user's own `default-command`, if there is one. Step by step:
#  1. If the saved environment is still kept, start again with no variables but the terminal's, and load it.
#  2. Bring back the terminal's variables, and add the task's.
#  3. Go to the worktree, unless the pane was opened somewhere inside it.
#  4. Start the shell. It is not a login shell, whose profile may replace the task's PATH.
_SHELL_SCRIPT = """\
if [ "$2" != clean ] && [ -f {environment} ]; then
  exec /usr/bin/env -i TERM="$TERM" TMUX="$TMUX" TMUX_PANE="$TMUX_PANE" SHELL="$SHELL" /bin/sh "$0" "$1" clean
fi
set -- "$1" "$TERM" "$TMUX" "$TMUX_PANE" "$SHELL"
[ -f {environment} ] && . {environment}
export TERM="$2" TMUX="$3" TMUX_PANE="$4" SHELL="$5" {variables}
case $(pwd -P)/ in
  {directory}/*) ;;
  *) cd {directory} || echo "This task's worktree is gone, so this shell is in $PWD." ;;
esac
[ "$1" ] && exec "$SHELL" -c "$1"
exec "$SHELL"
"""


@dataclass(frozen=True)
class Window:
    """A window that is to be opened for a run."""

    name: str
    colour: int  # of its tab in the status line, from the 256-colour palette
    directory: Path
    script: Path  # the run's launcher


def find_session(root: Path, env: Mapping[str, str] | None = None) -> tuple[str, str | None]:
    """Return the name and the id of this repository's tmux session. The id is None if there is none yet.

    The name is `FOLDER-agents`, with a suffix if another repository's session has that name already.
    """
    fields = "#{session_id}\t#{session_name}\t#{@supervisor_repository}\t#{session_path}"
    listed = call(["list-sessions", "-F", fields], env=env).out
    sessions = [line.split("\t", 3) for line in listed.split("\n") if line.count("\t") >= 3]
    mark = _repository_mark(root)
    name = re.sub(r"[^\w +-]", "_", root.name) + "-agents"
    for session_id, found, its_mark, _ in sessions:
        if its_mark == mark:
            return found, session_id
    for session_id, found, its_mark, path in sessions:
        if found == name:
            # A session made by supervisor's predecessor, a bash script, has no mark. It is this repository's
            # if it started in the main checkout or in a worktree beside that.
            ours = not its_mark and (path == str(root) or path.startswith(f"{root}-"))
            return (name, session_id) if ours else (f"{name}-{mark[:6]}", None)
    return name, None


def open_windows(root: Path, windows: Sequence[Window], env: Mapping[str, str]) -> None:
    """Start each launcher in a new window at the end of this repository's session.

    The session is created if it does not exist. Raises if tmux keeps failing to open a window.
    """
    left = list(windows)
    failures = 0
    while left:
        name, session_id = find_session(root, env)
        target = _session_target(name, session_id)
        commands: list[list[str]] = []
        size = 0
        for window in left:
            before = len(commands)
            if commands or session_id:
                commands += _new_window(target, _new_window_arguments(window, window.directory))
            else:
                # The first window's directory becomes the session's, where the user's own windows open.
                # Its launcher goes to the worktree by itself.
                arguments = _new_window_arguments(window, root)
                commands.append(["new-session", "-s", name, "-x", "160", "-y", "48", *arguments])
            if window is left[0]:
                commands += _session_options(target, root)
            commands += _window_options(f"{target}{{end}}", window)
            size += sum(len(" ".join(command).encode()) + 1 for command in commands[before:])
            if size > _BYTES_PER_CALL:
                break
        try:
            done = call(*commands, env=env, timeout=TIMEOUT if session_id else _NEW_SESSION_TIMEOUT)
            opened = done.out.split("\n").count("opened")
        except process.TimedOut as error:
            # The user's `after-new-session` hook is waiting for an answer, or the machine is very slow.
            done = process.Finished(1, "", str(error))
            opened = len(list(takewhile(lambda window: launcher.process_of(window.script.parent), left)))
            if opened == 1:
                call(*_session_options(target, root), *_window_options(f"{target}{{end}}", left[0]), env=env)
        # Between `find_session` and the call, another repository may take the session's name, or the
        # session's last window may close. So a call that opens nothing is repeated a few times.
        if not opened:
            failures += 1
        if failures > 3:
            raise SupervisorError(f"tmux could not open a window: {done.err.strip()}")
        del left[:opened]


def side_window(root: Path, name: str, script: Callable[[], Path]) -> Pane:
    """Return the pane of the window `name`, which belongs to no task, such as the dashboard.

    If the repository's session has no such window, one is opened. Only then is `script` called, for the path
    of the shell script that the window runs.
    """
    session, session_id = find_session(root)
    target = _session_target(session, session_id)
    fields = "#{socket_path}\t#{pane_id}"
    listed = call(["list-windows", "-t", target, "-F", f"#{{?@supervisor_{name},{fields},}}"]).out.strip()
    if not listed:
        arguments = ["-d", "-P", "-F", fields, "-n", name, "/bin/sh", str(script())]
        done = call(
            *(_new_window(target, arguments) if session_id else [["new-session", "-s", session, *arguments]]),
            ["set", "-w", "-t", f"{target}{{end}}", f"@supervisor_{name}", "1"],
            ["set", "-w", "-t", f"{target}{{end}}", "remain-on-exit", "off"],
            ["set", "-t", target, "@supervisor_repository", _repository_mark(root)],
        )
        listed = done.out.strip()
        if not listed:
            raise SupervisorError(f"tmux could not open a window: {done.err.strip()}")
    socket, _, pane = listed.partition("\n")[0].rpartition("\t")
    return Pane(socket, pane)


def _session_target(name: str, session_id: str | None) -> str:
    """Return the `-t` value for a session: its id, or its exact name if it is yet to be created."""
    return f"{session_id}:" if session_id else f"={name}:"


def _new_window(target: str, arguments: Sequence[str]) -> list[list[str]]:
    """Return the commands that add a window to a session, without the user's hook, which may prompt."""
    return [
        ["set-hook", "-t", target, "after-new-window", ""],
        ["new-window", "-a", "-t", f"{target}{{end}}", *arguments],
        ["set-hook", "-u", "-t", target, "after-new-window"],
    ]


def _new_window_arguments(window: Window, directory: Path) -> list[str]:
    """Return the arguments that make `new-window` or `new-session` run a launcher and print `opened`."""
    where = ["-n", literal(window.name), "-c", literal(str(directory))]
    return ["-d", "-P", "-F", "opened", *where, "/bin/sh", str(window.script)]


def _session_options(target: str, root: Path) -> list[list[str]]:
    """Return the commands that mark a session as this repository's, and keep it alive when detached."""
    options = {
        "destroy-unattached": "off",
        "@supervisor_repository": _repository_mark(root),
        "default-command": _DEFAULT_COMMAND,
        "set-titles": "on",
        "set-titles-string": "#W · #S",
    }
    return [
        ["set", "-s", "exit-unattached", "off"],
        # Keep the server running when its last window is closed, which would otherwise look like a crash.
        # The user option records that we changed the setting, for `restore_exit_empty`.
        ["if-shell", "-F", "#{exit-empty}", "set -s exit-empty off ; set -s @supervisor_held 1"],
        *(["set", "-t", target, *pair] for pair in options.items()),
    ]


def _window_options(target: str, window: Window) -> list[list[str]]:
    """Return the commands that colour and label a window, and keep it open after its process exits."""
    text_colour = 16 if window.colour in _LIGHT_COLOURS else 231  # black or white
    colours = f"bg=colour{window.colour},fg=colour{text_colour}"
    label = " #I #{=/24/…:window_name} #{?@supervisor_state,#{@supervisor_state},◔ starting} "
    options = {
        "remain-on-exit": "on",
        "allow-rename": "off",
        _WINDOW_OPTION: str(window.script.with_name(_SHELL_FILE)),
        "window-status-style": colours,
        "window-status-current-style": f"{colours},bold,underscore",
        "window-status-format": label,
        "window-status-current-format": label,
    }
    return [["set", "-w", "-t", target, *pair] for pair in options.items()]


def _repository_mark(root: Path) -> str:
    """Return a short hash of the repository's path, which its session stores in `@supervisor_repository`."""
    return f"{zlib.crc32(bytes(root)):08x}"


def restore_exit_empty(socket: str) -> None:
    """Turn the server's `exit-empty` option back on, if `open_windows` turned it off.

    The server then exits again when its last session closes.
    """
    call(
        ["if-shell", "-F", "#{@supervisor_held}", "set -su @supervisor_held ; set -s exit-empty on"],
        socket=socket,
    )


def write_pane_shell(folder: Path, directory: Path, environment: Path, variables: Mapping[str, str]) -> None:
    """Write the script that starts a shell in `directory`, with a saved `environment` plus `variables`.

    Pass none of the variables that mark an agent. With them, the user's commands would have only an agent's
    rights, and the shell would be ended with the run.
    """
    (folder / _SHELL_FILE).write_text(
        _SHELL_SCRIPT.format(
            directory=shlex.quote(str(directory)),
            environment=shlex.quote(str(environment)),
            variables=shlex.join(f"{name}={value}" for name, value in variables.items()),
        )
    )
