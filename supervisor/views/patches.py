"""A task's changes as data for a screen: its files, and each file's hunks with their line numbers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase

from unidiff.patch import Hunk, PatchSet

from supervisor.errors import SupervisorError
from supervisor.git.changes import LONGEST_DIFF, Comparison, FileChange
from supervisor.text import visible

LARGE = 1500  # changed lines
_LOCKFILES = (
    "*.lock *.lockb *.lockfile *[-.]lock.json *-lock.yaml *.lock.hcl npm-shrinkwrap.json go.sum".split()
)


@dataclass(frozen=True)
class PatchLine:
    """One line of a patch. Its text is printable."""

    sign: str  # `+`, `-` or a space
    old: int | None  # its number in the old file
    new: int | None
    text: str
    note: str = ""  # what the text does not show about the line's end


@dataclass(frozen=True)
class PatchHunk:
    header: str
    lines: list[PatchLine]


def why_folded(file: FileChange) -> str | None:
    """Return why a screen shows a file's lines only on request, or None if it shows them at once."""
    name = file.path.rpartition("/")[2]
    if any(fnmatchcase(name, pattern) for pattern in _LOCKFILES):
        return "lockfile"
    return "large" if file.added + file.removed > LARGE else None


def notes(file: FileChange) -> list[str]:
    """Return what a screen says beside a file's name."""
    status = {"renamed": f"was {file.old_path}", "changed": ""}.get(file.status, file.status)
    return [note for note in (status, file.note, "binary" * file.is_binary, why_folded(file)) if note]


def hunks(comparison: Comparison, path: str, old_path: str) -> list[PatchHunk]:
    """Return the hunks of one file. Raises if its patch is too large to read."""
    patch = comparison.patch(*{path, old_path})
    if len(patch.encode(errors="replace")) >= LONGEST_DIFF:
        raise SupervisorError(
            f"Its changes are over {LONGEST_DIFF // 10**6} MB.", "`supervisor diff` has them."
        )
    # A file that becomes a link has two patches.
    return [hunk for part in _split(patch) for hunk in _parse(part)]


def hunks_by_file(comparison: Comparison, files: Sequence[FileChange]) -> list[list[PatchHunk]]:
    """Return the hunks of each of these files, with one call of git where that is possible."""
    paths = {path for file in files for path in (file.path, file.old_path)}
    parts = _split(comparison.patch(*paths)) if files else []
    if len(parts) == len(files) and sum(map(len, parts)) < LONGEST_DIFF // 4:
        return [_parse(part) for part in parts]
    return [hunks(comparison, file.path, file.old_path) for file in files]


def _split(patch: str) -> list[str]:
    return f"\n{patch}".removesuffix("\n").split("\ndiff --git ")[1:]


def _parse(patch: str) -> list[PatchHunk]:
    _, start, rest = patch.partition("\n@@ ")
    # Its own header is replaced, as an unusual name can confuse the parser.
    return [_hunk(hunk) for hunk in PatchSet(f"--- a\n+++ b{start}{rest}\n")[0]] if start else []


def _hunk(parsed: Hunk) -> PatchHunk:
    lines: list[PatchLine] = []
    for line in parsed:
        if line.line_type == "\\":
            lines[-1] = replace(lines[-1], note="no newline at the end")
        elif line.line_type:
            text = line.value.removesuffix("\n")
            note = "CRLF" if text.endswith("\r") and not line.is_context else ""
            shown = visible(text.removesuffix("\r"))
            lines.append(PatchLine(line.line_type, line.source_line_no, line.target_line_no, shown, note))
    old = f"{parsed.source_start},{parsed.source_length}"
    new = f"{parsed.target_start},{parsed.target_length}"
    return PatchHunk(visible(f"@@ -{old} +{new} @@ {parsed.section_header}".rstrip()), lines)
