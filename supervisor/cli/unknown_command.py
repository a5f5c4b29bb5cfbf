"""Tells a mistyped command from the folder in `supervisor [PATH]`."""

from __future__ import annotations

import os
import re
from pathlib import Path

from supervisor.cli.commands import ALIASES, COMMANDS
from supervisor.errors import SupervisorError


def refuse(word: str, directory: Path) -> None:
    """Raise if `word` names nothing in `directory` and does not look like a path or an option."""
    if not re.fullmatch(r"\w[\w-]*", word) or os.path.exists(directory / word):
        return
    from difflib import get_close_matches

    known = [*COMMANDS, *ALIASES]
    if word in known:
        raise SupervisorError(f"The command `{word}` must come first.", "Put its options after it.")
    guess = "".join(f"Did you mean `{command}`? " for command in get_close_matches(word.lower(), known, 1))
    raise SupervisorError(
        f"Unknown command `{word}`, and no folder has that name.",
        f"{guess}`supervisor --help` lists the commands.",
    )


def refuse_first(args: list[str]) -> None:
    """Apply `refuse` to the first argument, before `start` can complain of those that follow it."""
    directory = "."
    if "-C" in args[:-1]:
        at = args.index("-C")
        directory, args = args[at + 1], [*args[:at], *args[at + 2 :]]
    if args:
        refuse(args[0], Path(directory))
