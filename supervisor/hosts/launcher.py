"""Writes the shell scripts that start a run and report for it, and reads the files that they leave.

A run is in a tmux window, or is a detached process. Each run has a folder of its own, with these files:

`launch`
    The launcher: the script that tmux or `start_headless` runs. Its path identifies the run's process.
`report`
    The script that the agent's hooks run, to hand their JSON to the keeper.
`gate`
    A one-line script, written by the keeper, that starts the gatekeeper. The agent's permission hook finds
    it through `$SUPERVISOR_GATE`. Despite its name, it has nothing to do with a task's gates.
`shell`
    For a run in a window, the script that starts the panes that the user adds to it. See `tmux_session.py`.
`prompt`
    The message that the run starts with. It is deleted when the run ends, as is `message.md`, where the
    keeper puts a message that is too long for a command line.
`pid`
    One line from the launcher: its process id, its tmux pane or `-`, and `$TMUX`. The launcher goes on only
    if it was the one to create this file, and the keeper creates it empty to give up on a run. So a run
    starts at most once, and never after the keeper has given up on it.
`exit`
    The command's exit code, written by the launcher. It is missing if the launcher was killed.
`output`
    Without a window, the command's stdout and stderr. With a window, the last screen, which the keeper saves
    when the run ends, unless `plain.conclude` has written the file. It is redacted when the run ends.

`hook_files.py` describes the files through which the keeper signals to hooks, and a runtime's adapter adds
files of its own. Agents that are running during an upgrade keep their old scripts, so the files' names and
formats must not change.
"""

import contextlib
import os
import shlex
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from supervisor import process
from supervisor.files import write_atomically
from supervisor.redaction import redact

# Put before a command, this keeps only the start and the end of its output.
CAPPING_OUTPUT = [sys.executable, "-I", "-S", str(Path(__file__).with_name("capped_output.py"))]

# The first line of a window's or a run's script. It starts the script again, with the argument `clean` and
# with no variables but the terminal's, so that nothing is inherited from the tmux server.
_CLEAN = """\
[ "$1" = clean ] || exec /usr/bin/env -i TERM="$TERM" TMUX="$TMUX" TMUX_PANE="$TMUX_PANE" /bin/sh "$0" clean
"""

# The rest of `launch`, line by line:
#  1. Create `pid`. With `set -C` that fails if the file exists, and the launcher then exits.
#  2. Wake the keeper by writing to its bell, a named pipe. `1<>` opens the pipe for reading too, so that
#     this does not block when no keeper is listening.
#  3. Put this terminal's variables aside, as $1 to $3.
#  4. Load the saved environment of the user's command.
#  5. Bring back this terminal's variables, and add the run's own.
#  6. In a window, print the banner. Otherwise, send all further output to `output`.
#  7. Survive Ctrl-C and Ctrl-\, so that the exit is still recorded. The command does receive them.
#  8. Run the command in its directory.
#  9. Write its exit code to `exit`.
# 10. Wake the keeper, or start one if none is running.
_LAUNCHER = """\
set -C; echo "$$ ${{TMUX_PANE:--}} $TMUX" > {folder}/pid || exit; set +C
echo 1<> {bell}
set -- "$TERM" "$TMUX" "$TMUX_PANE"
. {environment}
export TERM="$1" TMUX="$2" TMUX_PANE="$3" SUPERVISOR_LAUNCHER=$$ {variables}
{prelude}
trap : INT QUIT
cd {directory} && {command}
echo $? > {folder}/exit
{revive}
"""

# The `report` script, which gets a hook's JSON on stdin. It runs on every tool call, so it starts Python only
# at the end of a turn or if the keeper has died. `hook_files.py` describes the files that it looks for.
#
# $1 says when the hook fired: `prompt` (the agent got a message), `call` (before a tool call), `called`
# (after one) or `end` (of a turn). Other reports have no $1. $2 is the name of the hook's event, and is given
# only if that event's output can pass text to the model.
#
# Step by step:
#  1. Write stdin to the spool. The name gets its `.json` last, so that the keeper never reads half a report.
#  2. Before a tool call of a `metered` run, create a ticket. If that or step 1 fails, as on a full disk, the
#     keeper cannot know what the agent spends. `stop` then kills the launcher's process group, agent and all.
#  3. Wake the keeper through its bell.
#  4. Read the keeper's process id from its lock file. If that process is gone, or if the turn has ended,
#     run the command that starts a keeper, in the background.
#  5. After a tool call, accept a request to hold: rename `hold` to `held`, and wake the keeper again.
#  6. Before or after a tool call, wait while `held` exists, for about five seconds at most. Then wait for the
#     ticket to go, and `stop` the agent if it is still there after about fifteen more.
#  7. If $2 is given, rename each note to mark it as taken, and print the notes as context for the model.
#  8. Exit with 0 whatever else happened, because an agent may read another code as an error or a refusal.
_REPORTER = """\
drop={spool}/{run}.$$
cat > "$drop" && mv "$drop" "$drop.json" || drop=
stop() {{
  echo "supervisor cannot record what this agent spends, and is ending it." >&2
  mv {folder}/metered {folder}/unmetered
  read -r launcher _ < {folder}/pid && kill -s KILL -- "-$launcher"
  exit 2
}}
ticket={folder}/$$.ticket
if [ "$1" = call ] && {{ [ -e {folder}/metered ] || [ -e {folder}/unmetered ]; }}; then
  [ "$drop" ] && [ ! -e {folder}/unmetered ] && true > "$ticket" || stop
fi
echo 1<> {bell}
read -r keeper _ < {lock}
if [ "$1" = end ] || ! kill -0 "$keeper" 2> /dev/null; then {revive} & fi
cd {folder} || exit 0
if [ "$1" = called ] && [ -e hold ]; then mv hold held; echo 1<> {bell}; fi
n=0
case $1 in call*)
  while [ -e held ] && [ $((n += 1)) -lt 100 ]; do sleep 0.05; done
esac
[ $n -lt 100 ] || rm -f held
n=0
while [ -e "$ticket" ]; do [ $((n += 1)) -lt 300 ] || stop; sleep 0.05; done
notes=
for note in *.note; do
  [ "$2" ] && [ -e "$note" ] && mv "$note" "$note.taken" && notes=$notes$(cat "$note.taken")
done
form='{{"hookSpecificOutput":{{"hookEventName":"%s","additionalContext":"%s"}}}}'
[ "$notes" ] && printf "$form" "$2" "$notes"
exit 0
"""


@dataclass(frozen=True)
class KeeperAddress:
    """The paths and the command through which a run's scripts reach the keeper."""

    spool: Path  # the folder into which reports are dropped
    bell: Path  # the named pipe that wakes the keeper
    lock: Path  # the keeper's lock file, which starts with its process id
    revive: Sequence[str]  # the command that starts a keeper if none is running


@dataclass(frozen=True)
class LauncherProcess:
    """A launcher that has started, as its `pid` file describes it. A headless one has only a `pid`."""

    pid: int
    pane: str | None = None  # the id of its tmux pane
    socket: str | None = None  # the path of the tmux server's socket
    server: int | None = None  # the process id of the tmux server


def script(folder: Path) -> Path:
    """Return the path of the launcher script in a run's folder."""
    return folder / "launch"


def write(
    folder: Path,
    keeper: KeeperAddress,
    argv: Sequence[str | None],
    *,
    directory: Path,
    environment: Path,
    variables: Mapping[str, str],
    prompt: str,
    banner: str | None,
    cap_output: bool = False,
) -> None:
    """Write a run's `launch`, `report`, `gate` and `prompt` files into its folder.

    The launcher runs `argv` in `directory`, with the variables that the shell file `environment` exports,
    plus `variables`. With a `banner`, the run is for a window, which shows the banner first. Without one, the
    run's output goes to the file `output`. With `cap_output`, that keeps only the start and the end.

    The prompt takes the place of a None in `argv`, or else goes to stdin. In a window with an empty prompt,
    stdin stays the terminal.
    """
    where = _quote(folder)
    if banner:
        prelude = f"printf %s {shlex.quote(banner)}"
    else:
        prelude = f"unset TMUX TMUX_PANE; exec > {where}/output 2>&1"
    words = [f'"$(cat {where}/prompt)"' if word is None else shlex.quote(word) for word in argv]
    command = " ".join(words)
    if cap_output:
        command = f"{shlex.join(CAPPING_OUTPUT)} {command}"
    prompt_is_argument = None in argv
    reads_terminal = bool(banner) and not prompt
    if not prompt_is_argument and not reads_terminal:
        command += f" < {where}/prompt"
    if cap_output:
        # The shell's own report of a killed command would overwrite the start of the capped output.
        command = f"{{ {command}; }} 2> /dev/null"
    launcher = _LAUNCHER.format(
        folder=where,
        bell=_quote(keeper.bell),
        environment=_quote(environment),
        variables=shlex.join(f"{name}={value}" for name, value in variables.items()),
        prelude=prelude,
        directory=_quote(directory),
        command=command,
        revive=_revive_command(keeper),
    )
    (folder / "prompt").write_bytes(prompt.encode(errors="surrogateescape"))
    write_hook_scripts(folder, keeper)
    script(folder).write_text(_CLEAN + launcher)


def write_hook_scripts(folder: Path, keeper: KeeperAddress) -> None:
    """Write a run's `report` and `gate` scripts for this installation. Its agent may be running."""
    reporter = _REPORTER.format(
        spool=_quote(keeper.spool),
        run=folder.name,
        folder=_quote(folder),
        bell=_quote(keeper.bell),
        lock=_quote(keeper.lock),
        revive=_revive_command(keeper),
    )
    gate = f"exec {shlex.join(process.python_module('supervisor.gatekeeper.hook'))}\n"
    for path, text in ((folder / "report", reporter), (folder / "gate", gate)):
        if not path.exists():
            path.write_text(text)
        elif path.read_text() != text:
            write_atomically(path, text)


def self_deleting_script(exports: str, argv: Sequence[str]) -> str:
    """Return the text of a script that runs `argv` in a window that belongs to no run, such as the dashboard.

    `exports` is shell code that sets the environment. It may contain secrets, so the script deletes itself.
    """
    restore_terminal = 'export TERM="$1" TMUX="$2" TMUX_PANE="$3"'
    start = f'/bin/rm "$0"; exec {shlex.join(argv)}'
    return f'{_CLEAN}set -- "$TERM" "$TMUX" "$TMUX_PANE"\n{exports}{restore_terminal}\n{start}\n'


def report_command(folder: Path) -> list[str]:
    """Return the command that hands the JSON on its stdin to the keeper, as a report from this run."""
    # The script is gone if the repository was moved or our folder deleted. Nobody can then count what the
    # agent spends, and it would keep paying for tool calls that its failing hooks refuse.
    run_or_kill = '[ -e "$0" ] || kill -s KILL -- "-$SUPERVISOR_LAUNCHER"; . "$0"'
    return ["/bin/sh", "-c", run_or_kill, str(folder / "report")]


def redact_files(folder: Path) -> None:
    """Remove secrets from an ended run's folder: delete its prompt, empty its notes and redact its output."""
    for name in ("prompt", "message.md"):
        (folder / name).unlink(missing_ok=True)
    for note in folder.glob("*.note*"):
        note.write_text("")
    if (folder / "output").exists():
        with (folder / "output").open(errors="replace") as raw, (folder / "scrubbed").open("w") as clean:
            # In pieces that end with a line, so that no secret is cut in two.
            while piece := raw.read(1 << 20) + raw.readline(1 << 20):
                clean.write(redact(piece))
        (folder / "scrubbed").replace(folder / "output")


def process_of(folder: Path) -> LauncherProcess | None:
    """Return the launcher that wrote this run's `pid` file, or None if no launcher has started the run.

    The process may have ended since.
    """
    try:
        pid, pane, tmux = (folder / "pid").read_text().removesuffix("\n").split(" ", 2)
    except (FileNotFoundError, ValueError):
        return None
    if pane == "-":
        return LauncherProcess(int(pid))
    # `$TMUX` is `SOCKET,SERVER_PID,SESSION`, and the socket's path may contain commas.
    socket, server, _ = tmux.rsplit(",", 2)
    return LauncherProcess(int(pid), pane, socket, int(server))


def prevent_start(folder: Path) -> None:
    """Make sure that a run which has not started never will, by creating its `pid` file first.

    This does nothing to a run that has started.
    """
    folder.mkdir(parents=True, exist_ok=True)
    with contextlib.suppress(FileExistsError):
        (folder / "pid").touch(exist_ok=False)


def lifetime(folder: Path) -> tuple[float, float]:
    """Return when an ended run began and ended, by the clock that dates files."""
    end = folder / "exit"
    return script(folder).stat().st_mtime, end.stat().st_mtime if end.exists() else time.time()


def exit_code(folder: Path) -> int | None:
    """Return the exit code of a run's command, or None if the launcher has recorded none."""
    try:
        return int((folder / "exit").read_text())
    except (FileNotFoundError, ValueError):
        return None


def output_size(folder: Path) -> int:
    """Return the size in bytes of a run's `output` file, or 0 if there is none."""
    try:
        return (folder / "output").stat().st_size
    except FileNotFoundError:
        return 0


def output(folder: Path, limit: int = 64_000) -> str:
    """Return the last `limit` bytes of a run's `output` file as text, or "" if there is no such file."""
    try:
        with (folder / "output").open("rb") as file:
            size = file.seek(0, os.SEEK_END)
            file.seek(max(0, size - limit))
            return file.read().decode(errors="replace")
    except FileNotFoundError:
        return ""


def _revive_command(keeper: KeeperAddress) -> str:
    return f"{shlex.join(keeper.revive)} < /dev/null > /dev/null 2>&1"


def _quote(path: Path) -> str:
    return shlex.quote(str(path))


def start_headless(script: Path) -> None:
    """Start a launcher script in a session of its own, so that it outlives the keeper, and return at once."""
    nothing = subprocess.DEVNULL
    child = subprocess.Popen(
        ["/bin/sh", script], env={"TERM": "dumb"}, stdin=nothing, stdout=nothing, stderr=nothing,
        start_new_session=True,
    )  # fmt: skip
    # Waiting for the child keeps it from staying behind as a zombie.
    threading.Thread(target=child.wait, daemon=True).start()
