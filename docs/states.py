"""Writes the table of states in ARCHITECTURE.md from the table of legal moves."""

import re
from pathlib import Path

from supervisor.model import State
from supervisor.store.moves import MOVES

PAGE = Path(__file__).parent.parent / "ARCHITECTURE.md"


def _listed(states):
    return ", ".join(f"`{state}`" for state in State if state in states)


def table():
    rows = ["| From | To | When |", "|---|---|---|"]
    for sources, target, when in MOVES:
        others = set(State) - sources - {target}
        if not others:
            start = "Any"
        elif len(others) <= 2:
            start = f"Any but {_listed(others)}"
        else:
            start = _listed(sources)
        rows.append(f"| {start} | `{target}` | {when} |")
    return "\n".join(rows) + "\n"


if __name__ == "__main__":
    PAGE.write_text(re.sub(r"(?m)^\| From \| To \| When \|\n(\|.*\n)*", lambda _: table(), PAGE.read_text()))
