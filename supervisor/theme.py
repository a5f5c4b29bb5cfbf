"""The symbols and colours that the CLI, the dashboard and the web UI share.

Each task state has a symbol as well as a colour, so that nothing is told by colour alone.
"""

from __future__ import annotations

from supervisor.model import State

_LOOKS = {
    State.DRAFT: ("·", "bright_black"),
    State.BLOCKED: ("⊘", "bright_black"),
    State.QUEUED: ("○", "bright_black"),
    State.STARTING: ("◔", "cyan"),
    State.WORKING: ("●", "blue"),
    State.CHECKING: ("◐", "cyan"),
    State.WAITING: ("?", "yellow"),
    State.DONE: ("✓", "green"),
    State.MERGED: ("⇒", "green"),
    State.FAILED: ("✗", "red"),
    State.STOPPED: ("■", "magenta"),
}
SYMBOLS = {state: symbol for state, (symbol, _) in _LOOKS.items()}
COLOURS = {state: colour for state, (_, colour) in _LOOKS.items()}
_DIFF_HEADERS = (
    "diff ",
    "index ",
    "--- a/",
    "+++ b/",
    "--- /dev/null",
    "+++ /dev/null",
    "new file",
    "deleted file",
)


def diff_colour(line: str) -> str:
    """Return the name of the colour for one line of a unified diff, which is `default` for context."""
    if line.startswith(_DIFF_HEADERS):
        return "bright_black"
    return {"+": "green", "-": "red", "@": "cyan"}.get(line[:1], "default")
