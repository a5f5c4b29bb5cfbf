"""Checks the keys of one block, and parses their values."""

import os
import re
import stat
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from supervisor.config.blocks import Entry
from supervisor.config.keys import BLOCK_KEYS, similar_key
from supervisor.config.problems import Problems, quoted
from supervisor.errors import SupervisorError, explained
from supervisor.files import decode

MAX_PROMPT_BYTES = 500 * 1024
_TOO_LONG = "The prompt is over 500 KB. Keep the material in the repository, and name it in the prompt."


@dataclass(frozen=True)
class Parsed:
    """The keys that one block sets, with their parsed values. A `prompt_file` has become its `prompt`."""

    line: int  # of the block's header
    values: dict[str, Any]
    lines: dict[str, int]  # the line number of each key
    faulty: bool = False  # the block has an error, which may be why a key is missing


def parse_entries(line: int, kind: str, entries: Iterable[Entry], folder: Path, problems: Problems) -> Parsed:
    """Parse the entries of the block of this `kind` that starts on `line`.

    Unknown keys and bad values are reported to `problems` and left out. A `prompt_file` is relative to
    `folder`.
    """
    errors_before = problems.error_count
    given = _last_entries(kind, entries, problems)
    if "prompt" in given and "prompt_file" in given:
        problems.error(
            given.pop("prompt_file").line, "There is both a `prompt` and a `prompt_file`. Keep one."
        )
    values, lines = {}, {}
    for entry in given.values():
        key = "prompt" if entry.key == "prompt_file" else entry.key
        try:
            values[key], lines[key] = _parse(entry, kind, folder), entry.line
            if BLOCK_KEYS[kind][key].command and (warning := _paste_warning(entry.value)):
                problems.warn(entry.line, f"`{key}` is run as it is written, {warning}")
        except ValueError as error:
            problems.error(entry.line, f"`{entry.key}` cannot be {quoted(entry.value)}. {error}")
    return Parsed(line, values, lines, faulty=problems.error_count > errors_before)


def _paste_warning(command: str) -> str | None:
    """Return the end of a warning if a shell command seems to have been damaged in copying, else None.

    That is quotes around the whole command, as other file formats have them, or the typographic quotes,
    dashes and spaces of a web page or a word processor.
    """
    if re.fullmatch(r"""(["'])[^"'/]+\s[^"']+\1""", command):
        return "so with its quotes it is one program's name. Remove them."
    if found := re.search(
        "[\u00a0\u202f\u200b“”‘’]|(?<= )[–—](?=\\w)", re.sub(r"'[^']*'|\"[^\"]*\"", "", command)
    ):
        return f"and a shell takes {quoted(found[0])} for a letter. Type it again."
    return None


def _last_entries(kind: str, entries: Iterable[Entry], problems: Problems) -> dict[str, Entry]:
    """Return the last entry for each known key, unless it is blank. Reports unknown and repeated keys."""
    latest: dict[str, Entry] = {}
    for entry in entries:
        if entry.key not in BLOCK_KEYS[kind]:
            _report_unknown(entry, kind, problems)
        elif kind == "defaults" and BLOCK_KEYS[kind][entry.key].names_task and entry.value:
            problems.error(entry.line, f"Tasks cannot share a `{entry.key}`. Move it to a `[task]` block.")
        else:
            if (earlier := latest.get(entry.key)) and earlier.value:
                advice = "Is a `[task]` missing above it?" if entry.key == "prompt" else "Remove one."
                problems.warn(entry.line, f"`{entry.key}` replaces the one on line {earlier.line}. {advice}")
            latest[entry.key] = entry
    return {key: entry for key, entry in latest.items() if entry.value.strip()}


def _report_unknown(entry: Entry, kind: str, problems: Problems) -> None:
    """Report a key that this block lacks: an error if it is misplaced or misspelled, else a warning."""
    homes = [f"`[{home}]`" for home, keys in BLOCK_KEYS.items() if entry.key in keys]
    if homes:
        advice = f"Move it to {' or '.join(homes)}.".replace("[runtime]", "[runtime NAME]")
        problems.error(entry.line, f"`{entry.key}` does not belong in `[{kind}]`. {advice}")
    elif similar := similar_key(entry.key, kind):
        problems.error(entry.line, f"Unknown key {quoted(entry.key)}. Did you mean `{similar}`?")
    else:
        advice = "If this line continues a text, indent it."
        problems.warn(entry.line, f"Unknown key {quoted(entry.key)} is ignored. {advice}")


def _parse(entry: Entry, kind: str, folder: Path) -> Any:
    if "\0" in entry.value:
        raise ValueError("Remove its NUL characters.")
    if entry.key == "prompt_file":
        return _read_prompt(folder / os.path.expanduser(entry.value))
    if entry.key == "prompt" and len(entry.value.encode(errors="replace")) > MAX_PROMPT_BYTES:
        raise ValueError(_TOO_LONG)
    return BLOCK_KEYS[kind][entry.key].parse(entry.value)


def _read_prompt(path: Path) -> str:
    """Return the text of a `prompt_file`. Raises a ValueError that says what is wrong with the file."""
    try:
        # Opening a named pipe would wait for ever.
        if not stat.S_ISREG(path.stat().st_mode):
            raise ValueError("Name an ordinary file.")
        with path.open("rb") as file:
            content = file.read(MAX_PROMPT_BYTES + 1)
        if len(content) > MAX_PROMPT_BYTES:
            raise ValueError(_TOO_LONG)
        prompt = decode(content, "It").removeprefix("\ufeff")
    except OSError as error:
        raise ValueError(f"{error.strerror}: check the path {quoted(str(path))}.") from None
    except SupervisorError as error:
        raise ValueError(explained(error)) from None
    if not prompt.strip():
        raise ValueError("The file is empty: write the prompt in it.")
    return prompt
