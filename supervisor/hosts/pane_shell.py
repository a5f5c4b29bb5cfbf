"""Makes a pane that the user opens in a task's window start in that task's worktree, with its environment.

tmux keeps a directory and an environment for each session, but none for a window. So the session's
`default-command` looks up a script in an option of the pane's window, and runs that.
"""

from __future__ import annotations

import shlex
from collections.abc import Mapping
from pathlib import Path

WINDOW_OPTION = "@supervisor_shell"

# In a window that belongs to no task, this does what tmux would have done. The user's own shell parses it,
# which may be fish or csh, so it is one line with no single quote inside.
DEFAULT_COMMAND = (
    "exec /bin/sh -c '"
    f'script=$(tmux -u show -wqv -t "$TMUX_PANE" {WINDOW_OPTION}); '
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
_SCRIPT = """\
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


def script(folder: Path) -> Path:
    """Return the path of the script, in a run's folder, that starts the new panes of its window."""
    return folder / "shell"


def write(folder: Path, directory: Path, environment: Path, variables: Mapping[str, str]) -> None:
    """Write the script that starts a shell in `directory`, with a saved `environment` plus `variables`.

    Pass none of the variables that mark an agent. With them, the user's commands would have only an agent's
    rights, and the shell would be ended with the run.
    """
    script(folder).write_text(
        _SCRIPT.format(
            directory=shlex.quote(str(directory)),
            environment=shlex.quote(str(environment)),
            variables=shlex.join(f"{name}={value}" for name, value in variables.items()),
        )
    )
