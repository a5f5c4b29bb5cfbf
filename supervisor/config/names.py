"""Validates and derives the names of tasks, their branches and their worktrees, and picks their colours."""

import os
import re
import unicodedata
import zlib
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from pathlib import Path

from supervisor.config.problems import quoted
from supervisor.errors import SupervisorError
from supervisor.model import Spec

_COLOURS = (33, 70, 166, 126, 31, 208)
_PLAN_COLOUR = 220
# A folder's name may have 255 bytes, and a worktree's name is the repository's plus the branch's.
_MAX_NAME_BYTES = 200


def slug(prompt: str) -> str:
    """Return up to 50 characters of a prompt as lower-case words with hyphens, fit for a branch's name.

    The result is empty if the prompt has no Latin letter or digit.
    """
    kept = re.sub(r"[^a-z0-9\s-]+", "", unicodedata.normalize("NFKD", prompt).lower())
    return re.sub(r"[\s-]+", "-", kept)[:50].strip("-")


def worktree_path(root: Path, branch: str, folder: str | None) -> Path:
    """Return the path of a branch's worktree: REPOSITORY-BRANCH in `folder`, or else beside the repository.

    `folder` is the `worktrees` setting, and is relative to the main checkout, `root`.
    """
    parent = root / os.path.expanduser(folder) if folder else root.parent
    return Path(os.path.normpath(parent)) / f"{root.name}-{branch.replace('/', '-')}"


def colour(position: int, mode: str) -> int:
    """Return the colour of a task's window, as an index into the terminal's 256 colours.

    Plans share one colour. Other tasks rotate through six by `position`, which is 0 for the first task.
    """
    return _PLAN_COLOUR if mode == "plan" else _COLOURS[position % len(_COLOURS)]


def valid_name(text: str) -> str:
    """Return `text` if it can be a task's name. Otherwise raise a ValueError that says what to change."""
    if not text.isprintable():
        raise ValueError("Remove its control or invisible characters.")
    if text.startswith("-"):
        raise ValueError("It cannot start with `-`.")
    if len(text.encode()) > _MAX_NAME_BYTES:
        raise ValueError(f"Shorten it to {_MAX_NAME_BYTES} bytes.")
    return text


def valid_branch(text: str) -> str:
    """Return `text` if it can be a branch's name. Otherwise raise a ValueError that says what to change.

    The rules are those of `valid_name` and of git-check-ref-format(1).
    """
    if text in ("HEAD", "@"):
        raise ValueError("Git reserves that name: choose another.")
    if found := re.search(r"[ ~^:?*\[\\]|\.\.|@\{", valid_name(text)):
        raise ValueError(f"Git allows no {'space' if found[0] == ' ' else quoted(found[0])} in a branch.")
    if text.endswith(".") or any(not p or p.startswith(".") or p.endswith(".lock") for p in text.split("/")):
        raise ValueError(
            "Git allows no `.` at the end of a branch, and no part between slashes that is empty, "
            "starts with `.` or ends with `.lock`."
        )
    if "-.merge-" in text:  # its worktree would be taken for a merge's scratch worktree, and be removed
        raise ValueError("Supervisor reserves `-.merge-` for its own folders: choose another name.")
    return text


def valid_base(text: str) -> str:
    """Return `text` if it can name a branch, tag or commit, perhaps with `~2` or `^`.

    Otherwise raise a ValueError that says what to change.
    """
    start = re.sub(r"[~^][~^0-9]*$", "", valid_name(text))
    if start != "HEAD":
        valid_branch(start)
    return text


def folded(name: str) -> str:
    """Return a form of `name` that is equal for all the names that macOS's file system treats as the same."""
    return unicodedata.normalize("NFC", name).casefold()


class TakenNames:
    """The names, branches and worktree folders that tasks already use, for checking a new task against."""

    def __init__(self, specs: Iterable[Spec] = (), branches: Iterable[str] = ()) -> None:
        """Start with the names and branches of `specs` taken.

        `branches` are those that exist in git. Only `first_free` avoids them, as a user may ask for one.
        """
        # All the keys are case-folded.
        self._names: dict[str, str] = {}
        self._folders: dict[str, tuple[str, str]] = {}  # the name and branch of each folder's task
        self._branches: dict[str, str] = {}
        self._prefixes: dict[str, str] = {}  # `a` and `a/b` both map to the branch `a/b/c`
        self._git_branches = {folded(branch) for branch in branches}
        for spec in specs:
            self.add(spec.name, spec.branch)

    def add(self, name: str, branch: str) -> None:
        """Record a task's name and branch as taken, without checking them."""
        self._names[folded(name)] = name
        self._folders[_folder(branch)] = (name, branch)
        self._branches[folded(branch)] = branch
        self._prefixes.update(dict.fromkeys(_prefixes(branch), branch))

    def clash(self, name: str, branch: str) -> str | None:
        """Return a message that says why a new task cannot have this name and branch, or None if it can."""
        if existing := self._names.get(folded(name)):
            case = "" if existing == name else f", which differs from {quoted(name)} only in case"
            return f"There is already a task named {quoted(existing)}{case}. Choose another name."
        owner, other = self._folders.get(_folder(branch), ("", ""))
        if other == branch:
            return f"Task {quoted(owner)} already has the branch {quoted(branch)}. Choose another branch."
        if other:
            return f"Branches {quoted(other)} and {quoted(branch)} would share a worktree folder. Rename one."
        above = (self._branches[prefix] for prefix in _prefixes(branch) if prefix in self._branches)
        if nested := self._prefixes.get(folded(branch)) or next(above, None):
            return f"Git cannot keep a branch {quoted(branch)} beside {quoted(nested)}. Rename one."
        return None

    def first_free(self, candidates: Iterable[tuple[str, str]]) -> tuple[str, str]:
        """Return the first (name, branch) that clashes with no task or git branch, and record it as taken."""
        for name, branch in candidates:
            if not self.clash(name, branch) and folded(branch) not in self._git_branches:
                self.add(name, branch)
                return name, branch
        raise SupervisorError("There is no free name for the task.", "Give it another name or branch.")


def _folder(branch: str) -> str:
    return folded(branch).replace("/", "-")


def _prefixes(branch: str) -> list[str]:
    """Return the case-folded folders of a branch: `a` and `a/b` for `a/b/c`."""
    path = folded(branch)
    return [path[: slash.start()] for slash in re.finditer("/", path)]


def derive_names(prompts: Sequence[str], taken: TakenNames, stored: Sequence[Spec] = ()) -> list[str]:
    """Return a free name, which is also the branch, for each prompt, and add those names to `taken`.

    A prompt that is `stored` under a derived name keeps that name. Any other prompt may get the very name of
    a stored task, which is how an edited block finds its task, but never the branch of a task with another
    name.
    """
    kept = _kept_names(prompts, taken, stored)
    stored_names = {spec.name for spec in stored}
    taken_by_stored = TakenNames(stored)

    def usable(prompt: str) -> Iterator[tuple[str, str]]:
        for name in _candidates(prompt):
            if name in stored_names or not taken_by_stored.clash(name, name):
                yield name, name

    # Equal prompts share one iterator, so that each continues where the last one stopped.
    candidates = {prompt: usable(prompt) for prompt in prompts}
    return [name or taken.first_free(candidates[each])[0] for each, name in zip(prompts, kept, strict=True)]


def _kept_names(prompts: Sequence[str], taken: TakenNames, stored: Sequence[Spec]) -> list[str | None]:
    """Return for each prompt the derived name under which it is stored, if any, and add those to `taken`."""
    earlier: dict[str, deque[str]] = defaultdict(deque)
    wanted = set(prompts)
    # Shorter first is the order in which `_candidates` gave them out.
    for spec in sorted(stored, key=lambda spec: (len(spec.name), spec.name)):
        if spec.prompt in wanted and _is_derived(spec) and not taken.clash(spec.name, spec.name):
            earlier[spec.prompt].append(spec.name)
    kept = [earlier[prompt].popleft() if earlier[prompt] else None for prompt in prompts]
    for name in filter(None, kept):
        taken.add(name, name)
    return kept


def _is_derived(spec: Spec) -> bool:
    """Return whether a task's name is one that `_candidates` gives for its prompt."""
    stem = slug(spec.prompt)
    return spec.name == stem or bool(re.fullmatch(rf"{hashed(stem, spec.prompt)}(-\d+)?", spec.name))


def _candidates(prompt: str) -> Iterator[str]:
    """Yield names for a prompt without end: its slug, the slug with a hash, and then that with a number."""
    if stem := slug(prompt):
        yield stem
    with_hash = hashed(stem, prompt)
    yield with_hash
    yield from (f"{with_hash}-{number}" for number in count(2))


def hashed(stem: str, prompt: str) -> str:
    """Return `stem`, or "task" if it is empty, followed by six hex digits of the prompt's checksum."""
    return f"{stem or 'task'}-{zlib.crc32(prompt.encode(errors='replace')) >> 8:06x}"
