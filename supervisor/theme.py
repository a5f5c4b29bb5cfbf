"""The symbols and colours that the CLI, the dashboard and the web UI share.

Each task state has a symbol as well as a colour, so that nothing is told by colour alone.
"""

from collections.abc import Iterable

from supervisor.model import Overlap, State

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
DIFF_COLOURS = {"+": "green", "-": "red", "@": "cyan"}  # by the first character of a line in a patch


def overlap_looks(overlaps: Iterable[Overlap]) -> list[tuple[Overlap, str, str]]:
    """Return each overlap with its verb and its colour. Conflicts come first, as few overlaps are shown."""
    return [
        (overlap, "CONFLICTS with", "red") if overlap["conflict"] else (overlap, "overlaps", "yellow")
        for overlap in sorted(overlaps, key=lambda overlap: not overlap["conflict"])
    ]
