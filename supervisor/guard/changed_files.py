"""The changed files that the guard's rules take, and the findings that they return."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from supervisor.git import diffs
from supervisor.model import checksum

MAX_FILE = 2_000_000  # bytes; the text of a larger file is not examined
MAX_TOTAL = 40_000_000  # bytes of text that are examined in all, the smallest files first


@dataclass(frozen=True)
class ChangedFile:
    """A changed file with its content. A text is empty if the file is absent, binary or too large."""

    change: diffs.Change
    old_text: str = ""
    text: str = ""
    old_size: int = 0
    size: int = 0

    @property
    def path(self) -> str:
        return self.change.path

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def is_new(self) -> bool:
        return self.change.old_blob is None

    @cached_property
    def added_lines(self) -> list[str]:
        """The lines that the old text has nowhere."""
        old = set(self.old_text.splitlines())
        return [line for line in self.text.splitlines() if line not in old]


@dataclass(frozen=True)
class GuardFinding:
    """One reason to stop a result."""

    what: str  # follows "it", as in "adds a key"
    paths: tuple[str, ...]
    fix: str | None  # what the agent can do about it; None if only the user may decide
    version: str = ""  # changes when the user should be asked again about the same paths

    @property
    def id(self) -> str:
        return checksum(ascii((self.what, self.paths, self.version)))


def about(
    files: Sequence[ChangedFile], what: str, fix: str | None, *, exact: bool = False
) -> list[GuardFinding]:
    """Return one finding about these files, or none if there are none.

    With `exact`, an approval of it covers only their present content.
    """
    version = " ".join(f"{file.change.mode} {file.change.blob}" for file in files) if exact else ""
    paths = tuple(dict.fromkeys(file.path for file in files))
    return [GuardFinding(what, paths, fix, version)] if files else []


def with_content(root: Path, changes: Sequence[diffs.Change]) -> list[ChangedFile]:
    """Load the content of changed files."""
    sizes = diffs.sizes(root, {blob for each in changes for blob in (each.old_blob, each.blob) if blob})

    def size(blob: str | None) -> int:
        return sizes.get(blob or "", 0)

    wanted: set[str] = set()
    room = MAX_TOTAL
    for each in sorted(changes, key=lambda each: size(each.old_blob) + size(each.blob)):
        room -= size(each.old_blob) + size(each.blob)
        if room > 0 and max(size(each.old_blob), size(each.blob)) <= MAX_FILE:
            wanted.update(blob for blob in (each.old_blob, each.blob) if blob and blob in sizes)
    texts = diffs.texts(root, wanted)
    return [
        ChangedFile(
            c, texts.get(c.old_blob or "", ""), texts.get(c.blob or "", ""), size(c.old_blob), size(c.blob)
        )
        for c in changes
    ]
