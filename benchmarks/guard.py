"""How often the guard stops ordinary work: `python -m benchmarks.guard REPOSITORY CHECK`.

It replays the newest commits of a repository as tasks, and prints those that the guard would stop.
"""

from __future__ import annotations

import sys
from pathlib import Path

from supervisor.git.invoke import git
from supervisor.guard import inspection, protected_paths

COMMITS = 200
# A plain commit counts as a task that began this many commits earlier, and has taken those in.
TAKEN_IN = 3


def objections(root: Path, commit: str, check: str) -> list[str]:
    """Return what the guard finds in one commit. A merge counts as the task of its second parent."""
    base, *merged = git(root, "rev-parse", f"{commit}^@").split()
    start = git(root, "merge-base", base, *merged) if merged else f"{base}~{TAKEN_IN}"
    files = inspection.changed_files(root, base, commit)
    found = inspection.in_files(root, base, commit, files)
    found += protected_paths.findings(files, protected_paths.ALWAYS, [check])
    undone = inspection.undone_paths(root, start, base, files, merged)
    texts = [f"{finding.what}: {', '.join(finding.paths[:5])}" for finding in found]
    return [*texts, f"undoes work: {', '.join(undone[:5])}"] if undone else texts


def main(root: Path, check: str) -> None:
    commits = git(root, "rev-list", f"--max-count={COMMITS}", "HEAD").split()
    stopped = 0
    for commit in commits:
        if found := objections(root, commit, check):
            stopped += 1
            print(git(root, "log", "-1", "--format=%h %s", commit), *found, sep="\n    ")
    print(f"{stopped} of {len(commits)} commits up to {commits[0][:9]} would be stopped.")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
