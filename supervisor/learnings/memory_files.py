"""Finds the memory files, which Claude Code loads as the project's instructions, and reads their versions.

Claude starts from a few fixed names, and follows symlinks and `@path` imports from there. Every name here is
relative to the checkout, and a file that is reached through a symlink is listed under both of its names.
"""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from supervisor.errors import SupervisorError
from supervisor.files import decode, real_path
from supervisor.git.trees import file_at, file_versions
from supervisor.learnings import CLAUDE_FILES

# Claude loads these only while the project has no CLAUDE.md of any kind.
AGENTS_FILES = ("AGENTS.md", ".claude/AGENTS.md")
PERSONAL_FILE = "CLAUDE.local.md"
_RULES_FOLDER = ".claude/rules"
_MAX_IMPORT_DEPTH = 4  # Claude follows no longer chain of imports
# A file in one of these belongs to git or to an installed package, even if the project imports it.
_FOREIGN_FOLDERS = {".git", "node_modules", ".venv"}

_CODE_OR_COMMENT = re.compile(
    r"^[ \t]*(?P<fence>```+|~~~+)[^`\n]*$.*?(?:^[ \t]*(?P=fence)|\Z)"  # a code block
    r"|(?P<ticks>`+)[^`\n]+(?P=ticks)"  # inline code
    r"|<!--.*?-->",
    re.MULTILINE | re.DOTALL,
)
_IMPORT = re.compile(r"(?<!\S)[*_]*@((?:\\ |[^\s\0])+)")


def memory_files(checkout: Path) -> list[str]:
    """Return the files that can hold lessons. The two CLAUDE.md files come first, even if they are missing.

    An imported file that is not Markdown, such as package.json, is left out: it cannot take a bullet.
    """
    loaded = loaded_files(checkout)
    markdown = [name for name in loaded if name.lower().endswith((".md", ".markdown"))]
    return _with_link_targets(checkout, [*CLAUDE_FILES, *markdown])


def task_memory_files(root: Path, seeds: Path | None) -> list[str]:
    """Return the memory files of the main checkout, and those in a task's `seeds`, which it started with.

    Its worktree is not asked, because its agent could turn any document into one by importing it.
    """
    return list(dict.fromkeys([*memory_files(root), *(saved_names(seeds) if seeds else [])]))


def saved_names(seeds: Path) -> list[str]:
    """Return the names of the memory files that are copied in a task's `seeds` folder."""
    return sorted(str(path.relative_to(seeds)) for path in seeds.rglob("*") if path.is_file())


def dedicated_files(checkout: Path) -> list[str]:
    """Return the memory files that are nothing else. An imported README.md, say, is a document too."""
    named = _with_link_targets(checkout, [*CLAUDE_FILES, *AGENTS_FILES, PERSONAL_FILE])
    return [name for name in memory_files(checkout) if name in named]


def loaded_files(checkout: Path) -> list[str]:
    """Return every file of the checkout that Claude loads, each followed by those that it imports."""
    found: dict[str, int] = {}  # the fewest imports that lead to each

    def visit(name: str, depth: int) -> None:
        if depth >= found.get(name, _MAX_IMPORT_DEPTH + 1):
            return
        found[name] = depth
        for imported in _imported_by(checkout, name):
            visit(imported, depth + 1)

    for name in _starting_files(checkout):
        visit(name, 0)
    return _with_link_targets(checkout, list(found))


def importing_files(checkout: Path) -> list[str]:
    """Return the loaded files that import another file of the checkout."""
    return [name for name in loaded_files(checkout) if any(_imported_by(checkout, name))]


def with_imports(checkout: Path, names: Sequence[str]) -> list[str]:
    """Return these files, and the files that they import."""
    return list(dict.fromkeys([*names, *(each for name in names for each in _imported_by(checkout, name))]))


def unloaded_agents_files(checkout: Path) -> list[str]:
    """Return the AGENTS.md files that exist, and that Claude does not load."""
    loaded = {real_path(checkout / name) for name in loaded_files(checkout)}
    present = _existing(checkout, AGENTS_FILES)
    return [name for name in present if real_path(checkout / name) not in loaded]


def imports(text: str) -> list[str]:
    """Return the paths that a text imports. An `@path` in code or in a comment is not an import."""
    words = _IMPORT.findall(_without_code(text))
    return [word.partition("#")[0].rstrip(".,;:!?)*").replace("\\ ", " ") for word in words]


def only_imports(text: str) -> bool:
    """Return whether a file merely points at others: it has imports, and at most headings beside them."""
    prose = re.sub(r"(?m)^#.*", "", _IMPORT.sub("", _without_code(text)))
    return bool(imports(text)) and not re.search(r"\w", prose)


def _without_code(text: str) -> str:
    """Return a file's text without its code and its comments, in which Claude follows no import."""
    return _CODE_OR_COMMENT.sub(" ", text.removeprefix("\ufeff"))


def link_target(checkout: Path, name: str) -> str | None:
    """Return a file's name with its symlinks resolved, or None if they lead out of the project."""
    return _name_in(checkout, real_path(checkout / name))


def _starting_files(checkout: Path) -> list[str]:
    shared, personal = _existing(checkout, CLAUDE_FILES), _existing(checkout, [PERSONAL_FILE])
    if not shared and not personal:
        shared = _existing(checkout, AGENTS_FILES)
    rules = sorted(str(path.relative_to(checkout)) for path in (checkout / _RULES_FOLDER).rglob("*.md"))
    return [*shared, *_existing(checkout, rules), *personal]


def _imported_by(checkout: Path, name: str) -> Iterator[str]:
    # An import is relative to the file that has the text, not to a link to that file.
    path = real_path(checkout / name)
    try:
        text = path.read_text("utf-8", "replace")
    except OSError:
        return  # Claude passes over it too
    for written in imports(text):
        target = path.parent / os.path.expanduser(written)
        # Only the folder is resolved, so that a file that is itself a link keeps its name.
        imported = _name_in(checkout, real_path(target.parent) / target.name)
        if imported and os.path.isfile(checkout / imported):
            yield imported


def _with_link_targets(checkout: Path, names: Sequence[str]) -> list[str]:
    targets = (link_target(checkout, name) for name in _existing(checkout, names))
    return list(dict.fromkeys([*names, *filter(None, targets)]))


def _name_in(checkout: Path, path: Path) -> str | None:
    top = real_path(checkout).parts
    inside = path.parts[len(top) :]
    return "/".join(inside) if path.parts[: len(top)] == top and _FOREIGN_FOLDERS.isdisjoint(inside) else None


def _existing(checkout: Path, names: Sequence[str]) -> list[str]:
    return [name for name in names if os.path.isfile(f"{checkout}/{name}")]


def read(path: Path) -> str | None:
    """Return a file's text, or None if nothing is at that path. Raises if it is not a UTF-8 text file."""
    if not path.exists():
        return None
    if not path.is_file():
        raise SupervisorError(f"{path} is not a file.", "Move it away and run this again.")
    return decode(path.read_bytes(), path)


def read_committed(checkout: Path, commit: str, name: str) -> str | None:
    """Return a memory file's text in a commit, or None if the commit lacks the file."""
    # If the file is a symlink to AGENTS.md, git keeps its text under that name.
    return file_at(checkout, commit, link_target(checkout, name) or name)


def past_versions(checkout: Path) -> list[str]:
    """Return every version of the memory files in HEAD's history, including those on merged branches."""
    return file_versions(checkout, memory_files(checkout))
