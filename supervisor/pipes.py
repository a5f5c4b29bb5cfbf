"""Feeds a child process and reads its output, in bounded memory and without ever blocking for long."""

from __future__ import annotations

import os
import selectors
import subprocess
import time
from collections.abc import Iterator
from contextlib import suppress

_STEP = 0.25  # seconds


class Capture:
    """The bytes of one stream. Of more than `keep`, only the first and the last half of that are kept."""

    def __init__(self, keep: int | None) -> None:
        self._keep, self._bytes, self._left_out = keep, bytearray(), 0

    def add(self, chunk: bytes) -> None:
        self._bytes += chunk
        if self._keep and len(self._bytes) > 2 * self._keep:
            self._trim(self._keep)

    def _trim(self, keep: int) -> None:
        excess = len(self._bytes) - keep
        del self._bytes[keep // 2 : keep // 2 + excess]
        self._left_out += excess

    def text(self) -> str:
        if self._keep and (self._left_out or len(self._bytes) > self._keep):
            self._trim(self._keep)
            head, tail = (
                bytes(part) for part in (self._bytes[: self._keep // 2], self._bytes[self._keep // 2 :])
            )
            return f"{os.fsdecode(head)}\n[{self._left_out:,} bytes are left out here]\n{os.fsdecode(tail)}"
        return os.fsdecode(bytes(self._bytes))


def exchange(child: subprocess.Popen[bytes], stdin: bytes, out: Capture, err: Capture) -> Iterator[float]:
    """Write to a child and read from it until it has exited. After each step, yield the seconds that it took.

    A process that the child has left running may keep the pipes open. It is not waited for.
    """
    assert child.stdout and child.stderr
    unwritten, last, exited = memoryview(stdin), time.monotonic(), None
    with selectors.PollSelector() as selector:
        selector.register(child.stdout, selectors.EVENT_READ, out)
        selector.register(child.stderr, selectors.EVENT_READ, err)
        if child.stdin:
            os.set_blocking(child.stdin.fileno(), False)
            selector.register(child.stdin, selectors.EVENT_WRITE)
        while selector.get_map() and not (exited and last - exited > _STEP):
            for key, _ in selector.select(_STEP):
                if child.stdin and key.fileobj is child.stdin:
                    unwritten = _write_some(key.fd, unwritten)
                    if not unwritten:
                        selector.unregister(child.stdin)
                        child.stdin.close()
                elif chunk := os.read(key.fd, 1 << 16):
                    key.data.add(chunk)  # `data` is the stream's `Capture`
                else:
                    selector.unregister(key.fileobj)
            began, last = last, time.monotonic()
            if exited is None and child.poll() is not None:
                exited = last
            elif exited is None:
                yield min(last - began, 1.0)  # more than that means that the machine slept
    # The child may have closed its pipes, and still be running.
    while True:
        with suppress(subprocess.TimeoutExpired):
            child.wait(_STEP)
            return
        yield _STEP


def _write_some(descriptor: int, data: memoryview) -> memoryview:
    """Write as much as the pipe takes, and return the rest. Nothing is left if the reader has gone."""
    try:
        return data[os.write(descriptor, data) :]
    except BlockingIOError:
        return data
    except BrokenPipeError:
        return data[:0]
