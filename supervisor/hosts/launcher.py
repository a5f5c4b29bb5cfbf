"""The few lines of `sh` that start a run, and the files that they leave in its folder.

The launcher claims its run by creating `pid`. The keeper can make the same claim, so a run starts
at most once, and never after the keeper has given up on it.
"""

from __future__ import annotations

import contextlib
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from supervisor.text import redact

_CLEAN = """\
[ "$1" = clean ] || exec /usr/bin/env -i TERM="$TERM" TMUX="$TMUX" TMUX_PANE="$TMUX_PANE" /bin/sh "$0" clean
"""
_LAUNCHER = """\
set -C; echo "$$ ${{TMUX_PANE:--}} $TMUX" > {folder}/pid || exit; set +C
echo 1<> {bell}
set -- "$TERM" "$TMUX" "$TMUX_PANE"
. {environment}
export TERM="$1" TMUX="$2" TMUX_PANE="$3" {variables}
{prelude}
trap : INT QUIT
cd {directory} && {command}
echo $? > {folder}/exit
{revive}
"""

# It runs on every tool call, so it starts Python only at a turn's end or if the keeper has died.
# $1 is the moment: prompt, call, called or end. $2 names the event, if that can hand notes to the model.
_REPORTER = """\
drop={spool}/{run}.$$
cat > "$drop" && mv "$drop" "$drop.json"
ticket={folder}/$$.ticket
[ "$1" = call ] && [ -e {folder}/metered ] && : > "$ticket"
echo 1<> {bell}
read -r keeper _ < {lock}
if [ "$1" = end ] || ! kill -0 "$keeper" 2> /dev/null; then {revive} & fi
cd {folder} || exit 0
if [ "$1" = called ] && [ -e hold ]; then mv hold held; echo 1<> {bell}; fi
n=0
case $1 in call*)
  while {{ [ -e held ] || [ -e "$ticket" ]; }} && [ $((n += 1)) -lt 100 ]; do sleep 0.05; done
esac
[ $n -lt 100 ] || rm -f held "$ticket"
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
    """How a run reaches the keeper."""

    spool: Path
    bell: Path
    lock: Path
    revive: Sequence[str]


@dataclass(frozen=True)
class LauncherProcess:
    pid: int
    pane: str | None = None
    socket: str | None = None
    server: int | None = None


def script(folder: Path) -> Path:
    return folder / "launch"


def write(
    folder: Path,
    wiring: KeeperAddress,
    argv: Sequence[str | None],
    *,
    directory: Path,
    environment: Path,
    variables: Mapping[str, str],
    prompt: str,
    banner: str | None,
) -> None:
    """Ready a run's folder. With a banner it is for a window; without, the output goes to files.

    The prompt takes the place of a None in `argv`, or else goes to stdin. Without one, a window's stdin
    is its terminal.
    """
    where = _quote(folder)
    shown = f"printf %s {shlex.quote(banner or '')}"
    words = [f'"$(cat {where}/prompt)"' if word is None else shlex.quote(word) for word in argv]
    launcher = _LAUNCHER.format(
        folder=where,
        bell=_quote(wiring.bell),
        environment=_quote(environment),
        variables=shlex.join(f"{name}={value}" for name, value in variables.items()),
        prelude=shown if banner else f"unset TMUX TMUX_PANE; exec > {where}/output 2>&1",
        directory=_quote(directory),
        command=" ".join(words) + ("" if None in argv or (banner and not prompt) else f" < {where}/prompt"),
        revive=_revive(wiring),
    )
    reporter = _REPORTER.format(
        spool=_quote(wiring.spool),
        run=folder.name,
        folder=where,
        bell=_quote(wiring.bell),
        lock=_quote(wiring.lock),
        revive=_revive(wiring),
    )
    (folder / "prompt").write_bytes(prompt.encode(errors="surrogateescape"))
    (folder / "report").write_text(reporter)
    script(folder).write_text(_CLEAN + launcher)


def one_time(exports: str, argv: Sequence[str]) -> str:
    """A script for a window that is no run. It holds secrets, so it deletes itself."""
    panes = 'export TERM="$1" TMUX="$2" TMUX_PANE="$3"'
    start = f'/bin/rm "$0"; exec {shlex.join(argv)}'
    return f'{_CLEAN}set -- "$TERM" "$TMUX" "$TMUX_PANE"\n{exports}{panes}\n{start}\n'


def report_command(folder: Path) -> list[str]:
    return ["/bin/sh", str(folder / "report")]


def redact_files(folder: Path) -> None:
    """Redact what an ended run leaves behind."""
    for name in ("prompt", "message.md"):
        (folder / name).unlink(missing_ok=True)
    for note in folder.glob("*.note*"):
        note.write_text("")
    if (folder / "output").exists():
        with (folder / "output").open(errors="replace") as raw, (folder / "scrubbed").open("w") as clean:
            while lines := raw.readlines(1 << 20):
                clean.write(redact("".join(lines)))
        (folder / "scrubbed").replace(folder / "output")


def process_of(folder: Path) -> LauncherProcess | None:
    """Who runs it, once it has started."""
    try:
        pid, pane, tmux = (folder / "pid").read_text().removesuffix("\n").split(" ", 2)
    except (FileNotFoundError, ValueError):
        return None
    if pane == "-":
        return LauncherProcess(int(pid))
    socket, server, _ = tmux.rsplit(",", 2)
    return LauncherProcess(int(pid), pane, socket, int(server))


def prevent_start(folder: Path) -> None:
    """Make sure that a run which has not started never will."""
    folder.mkdir(parents=True, exist_ok=True)
    with contextlib.suppress(FileExistsError):
        (folder / "pid").touch(exist_ok=False)


def exit_code(folder: Path) -> int | None:
    try:
        return int((folder / "exit").read_text())
    except (FileNotFoundError, ValueError):
        return None


def output(folder: Path, limit: int = 64_000) -> str:
    """The end of what a run printed."""
    try:
        with (folder / "output").open("rb") as file:
            file.seek(max(0, file.seek(0, 2) - limit))
            return file.read().decode(errors="replace")
    except FileNotFoundError:
        return ""


def _revive(wiring: KeeperAddress) -> str:
    return f"{shlex.join(wiring.revive)} < /dev/null > /dev/null 2>&1"


def _quote(path: Path) -> str:
    return shlex.quote(str(path))
