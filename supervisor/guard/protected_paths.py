"""The rule about paths whose change needs the user's approval."""

import json
import posixpath
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from supervisor.guard.changed_files import ChangedFile, GuardFinding, about

# gitignore-style globs for our settings and the usual folders of git hooks.
ALWAYS = (
    "/tasks.conf", "/.supervisor.conf", "/.worktreeinclude", "/.claude/settings.json",
    "/.claude/settings.local.json", "/.claude/hooks/", "/.husky/", "/.githooks/",
)  # fmt: skip

_SCRIPT_RUNNERS = "npm|pnpm|yarn|bun|run-s|run-p|npm-run-all"
_RUNS_NEXT_WORD = re.compile(
    r"(?:ba|z|da)?sh|python[\d.]*|node|ruby|perl|php|tsx|deno|source|\.|env|exec|time|timeout|uv|poetry|run"
    r"|if|then|else|do|!|-[^cm].*|\d+\w?|\w+=.*"
)


def scripts(check: str, folder: str = "") -> list[str]:
    """Return the paths that a shell command runs as programs, such as `test.sh` in `sh test.sh -v`.

    The command starts in `folder`, and the paths are relative to the top.
    """
    found = []
    for command in re.split(r"[;&|\n(){}]+", check):
        words = [word.strip("'\"") for word in command.split()]
        program = next((word for word in words if not _RUNS_NEXT_WORD.fullmatch(word.rpartition("/")[2])), "")
        if program == "cd":
            folder = posixpath.join(folder, words[-1])
        elif re.search(r"[./]", program) or (program and re.fullmatch(r"(?:ba|z|da)?sh", words[0])):
            found.append(posixpath.normpath(posixpath.join(folder, program)))
    return found


def findings(
    files: Sequence[ChangedFile], globs: Sequence[str], checks: Sequence[tuple[str, str]]
) -> list[GuardFinding]:
    """Return a finding if a file matches one of the globs, or defines what one of the checks does.

    Each check is a command and the folder in which it starts.
    """
    from pathspec import GitIgnoreSpec

    protected, run = GitIgnoreSpec.from_lines(globs), {path for check in checks for path in scripts(*check)}

    def is_protected(file: ChangedFile) -> bool:
        if protected.match_file(file.path) or protected.match_file(file.change.old_path):
            return True
        return not file.is_new and (
            file.change.old_path in run or any(_redefines(file, c) for c, _ in checks)
        )

    return about(list(filter(is_protected, files)), "changes a protected path", None, exact=True)


def _redefines(file: ChangedFile, check: str) -> bool:
    """Whether a Makefile or a package.json now gives another meaning to a target or script of the check."""
    before = dict(_definitions(file.name, file.old_text, check))
    return bool(before) and not before.items() <= dict(_definitions(file.name, file.text, check)).items()


def _definitions(name: str, text: str, check: str) -> Iterator[tuple[str, str]]:
    """Yield each target or script in a file that the check runs, directly or through another of them."""
    if name in ("Makefile", "makefile", "GNUmakefile", "justfile"):
        targets = _arguments("make|just", check)
        for target in targets:  # the list grows
            if recipe := re.search(rf"(?m)^{re.escape(target)} *:(.*)(?:\n[\t ].*)*", text):
                yield target, recipe[0]
                called = [*recipe[1].split(), *_arguments("make|MAKE\\)|just", recipe[0])]
                targets += [each for each in called if each not in targets]
    elif name == "package.json":
        with suppress(ValueError, KeyError, TypeError):
            defined = json.loads(text.removeprefix("\ufeff"))["scripts"]
            names = _arguments(_SCRIPT_RUNNERS, check)
            for script in names:  # the list grows
                if script in defined:
                    command = str(defined[script])
                    yield script, command
                    called = [f"pre{script}", f"post{script}", *_arguments(_SCRIPT_RUNNERS, command)]
                    names += [each for each in called if each not in names]


def _arguments(programs: str, check: str) -> list[str]:
    return " ".join(re.findall(rf"\b(?:{programs}) ([^;&|\n]*)", check)).split()
