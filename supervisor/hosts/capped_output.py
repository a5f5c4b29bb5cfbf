"""Runs a command so that its output file keeps only the start and the end of what it prints.

Usage: `python -I -S capped_output.py COMMAND...`, with stdout at the file. This process becomes the command.
A second one copies the output, for as long as anything that the command has started may print.
It runs outside our package, so it imports only from the standard library.
"""

import contextlib
import os
import select
import signal
import sys

HEAD = TAIL = 1_000_000  # bytes


def _save(text: bytes, position: int) -> None:
    with contextlib.suppress(OSError):  # a full disk must not fail the command
        os.pwrite(1, text, position)


def _copy(source: int) -> None:
    ending: list[int] = []
    signal.signal(signal.SIGTERM, lambda number, _: ending.append(number))
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGTERM])
    total, tail, unsaved = 0, bytearray(), False
    while True:
        # Once we are told to end, one more read takes what is in the pipe.
        is_last = bool(ending)
        has_data = select.select([source], [], [], 0.02 if is_last or unsaved else 0.1)[0]
        chunk = os.read(source, 1 << 20) if has_data else b""
        room = max(HEAD - total, 0)
        if start := chunk[:room]:
            _save(start, total)
        if rest := chunk[room:]:
            tail += rest
            del tail[:-TAIL]
            unsaved = True
        total += len(chunk)
        if unsaved and (is_last or not chunk):
            left_out = total - HEAD - len(tail)
            notice = f"\n[{left_out:,} bytes are left out here]\n" if left_out else ""
            _save(notice.encode() + tail, HEAD)
            unsaved = False
        if is_last or (has_data and not chunk):
            return


def main() -> None:
    reading, writing = os.pipe()
    # Blocked until the copier has its handler, so that a quick command's output is not lost.
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM])
    if (middle := os.fork()) == 0:
        # It forks again, so that the command has no child that it did not start.
        if os.fork() == 0:
            os.setsid()
            os.close(writing)
            _copy(reading)
        os._exit(0)
    os.waitpid(middle, 0)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGTERM])
    for number in (signal.SIGPIPE, signal.SIGXFSZ):  # Python ignores these, and the command must not
        signal.signal(number, signal.SIG_DFL)
    os.dup2(writing, 1)
    os.dup2(writing, 2)
    os.execv(sys.argv[1], sys.argv[1:])


if __name__ == "__main__":
    main()
