"""Reads the lines that were added to a usage file, without ever holding much of the file in memory."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, BinaryIO

from supervisor.runtimes.shared import json_object

PIECE = 1 << 20  # the most bytes that are read at once


def read(path: str, offset: int) -> Iterator[tuple[dict[str, Any] | None, int]]:
    """Yield the JSON object in each line from `offset` on, or None, with the offset to go on from.

    A last line that is unfinished does not move the offset, so it is read again next time.
    """
    with suppress(OSError):
        # Opening a named pipe would wait for ever.
        size = os.path.getsize(path) if os.path.isfile(path) else offset
        if size == offset:
            return
        if size < offset:  # the file was written anew
            offset = 0
        with open(path, "rb") as file:
            file.seek(offset)
            # What is written while we read is left for next time, so that a fast writer cannot keep us here.
            while file.tell() < size:
                entry, is_whole = _next_line(file, size)
                offset = file.tell() if is_whole else offset
                yield entry, offset
                if not is_whole:
                    return


def _next_line(file: BinaryIO, size: int) -> tuple[dict[str, Any] | None, bool]:
    """Return the JSON object in the next line, if it has one, and whether that line is finished."""
    start = last = file.readline(PIECE)
    end, was_cut = b"", False
    while last and not last.endswith(b"\n") and file.tell() < size:
        last = file.readline(PIECE)
        was_cut = was_cut or len(end) + len(last) > PIECE
        end = (end + last)[-PIECE:]
    return _without_middle(start, end) if was_cut else _parse(start + end), last.endswith(b"\n")


def _without_middle(start: bytes, end: bytes) -> dict[str, Any] | None:
    """Parse a huge line, of which only the start and the end were kept.

    What makes a line huge is one long string, such as an image. Cutting out its middle leaves valid JSON,
    which still has the line's token counts.
    """
    # Either cut may have split an escape.
    start = (start[:-6] + start[-6:].partition(b"\\")[0]).rstrip(b"\\")
    return _parse(start + end) or _parse(start + end[1:])


def _parse(line: bytes) -> dict[str, Any] | None:
    return json_object(line.decode(errors="replace"))
