"""Works out which paths a confined command may write, and which it cannot even read."""

import os
import shutil
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from supervisor.errors import SupervisorError
from supervisor.git import worktrees
from supervisor.git.repository import Repository
from supervisor.runtimes.runtime import Confinement
from supervisor.store.layout import Layout

# Where package managers keep their downloads, by the program that needs each.
_CACHES = {
    "sh": ["$XDG_CACHE_HOME"],  # pip, uv, yarn, pre-commit, Go's build cache and many more
    "npm": ["~/.npm"],
    "pnpm": ["$XDG_DATA_HOME/pnpm/store"],
    "yarn": ["~/.yarn/berry"],
    "bun": ["~/.bun/install/cache"],
    "cargo": ["$CARGO_HOME/registry", "$CARGO_HOME/git"],
    "go": ["$GOPATH/pkg"],
    "mvn": ["~/.m2/repository"],
    "gem": ["~/.gem/specs", "~/.bundle/cache"],
}
# These count only if they exist, or if the variable is set.
_OTHER_CACHES = [
    "~/Library/Caches", "~/Library/pnpm/store", "$CARGO_HOME/.package-cache", "$PIP_CACHE_DIR",
    "$UV_CACHE_DIR", "$npm_config_cache", "$NPM_CONFIG_CACHE", "$GOMODCACHE", "$GOCACHE", "$CARGO_TARGET_DIR",
    "~/.m2/repository", "~/.m2/wrapper", "~/.gradle/caches", "~/.gradle/wrapper", "~/.gradle/daemon",
]  # fmt: skip
_CREDENTIALS = [
    "~/.ssh", "~/.gnupg", "~/.aws", "~/.azure", "~/.kube", "~/.docker/config.json", "~/.netrc", "~/.pypirc",
    "~/.git-credentials", "~/.gem/credentials", "~/.vault-token", "~/.password-store", "~/Library/Keychains",
    "~/.claude.json", "~/.codex", "~/.gemini", "~/.copilot", "~/.pi", "$CLAUDE_CONFIG_DIR/.credentials.json",
    "$CLAUDE_CONFIG_DIR/settings.json", "$CARGO_HOME/credentials.toml", "$XDG_CONFIG_HOME/gh",
    "$XDG_CONFIG_HOME/glab-cli", "$XDG_CONFIG_HOME/gcloud", "$XDG_CONFIG_HOME/git/credentials",
    "$XDG_DATA_HOME/keyrings", "$XDG_DATA_HOME/opencode", "$XDG_CACHE_HOME/huggingface/token",
    "$SSH_AUTH_SOCK",
]  # fmt: skip
_DEFAULTS = {
    "XDG_CACHE_HOME": "~/.cache",
    "XDG_CONFIG_HOME": "~/.config",
    "XDG_DATA_HOME": "~/.local/share",
    "CLAUDE_CONFIG_DIR": "~/.claude",
    "CARGO_HOME": "~/.cargo",
    "GOPATH": "~/go",
    "TMUX_TMPDIR": "/tmp",
}
# What a commit writes in the git directory that all worktrees share, besides refs.
_OBJECT_FOLDERS = ("objects", "lfs", "rr-cache")


def for_command(
    repository: Repository, worktree: Path, extra: Sequence[str], env: Mapping[str, str]
) -> Confinement:
    """Return the limits of a `setup`, a check or a git hook. `extra` is the task's `sandbox_write`.

    Such a command can move no branch or tag. It can use the stash, as lint-staged does.
    """
    common = repository.common
    shared = _shared_folders(repository, extra, env)
    own = [worktree, worktrees.git_dir(worktree), *(common / name for name in _OBJECT_FOLDERS)]
    refs = [common / "refs", common / "logs/refs"]
    ref_folders = [folder for top in refs for folder in _folders_in(top)]
    return Confinement(
        writable=_existing([*shared, *own, *refs]),
        read_only=_existing([*_kept_read_only(repository, shared, env), *ref_folders, worktree / ".git"]),
        hidden=secrets(repository, worktree, extra, env),
    )


def for_agent(
    repository: Repository,
    worktree: Path,
    extra: Sequence[str],
    env: Mapping[str, str],
    *,
    targets: Sequence[str],
    read_only: bool,
) -> Confinement:
    """Return the limits of an agent's commands, which may commit but must not move the `targets` branches.

    In Claude's sandbox, nothing inside a read-only folder can be made writable. So no folder around the
    worktree is listed as read-only, and a shared folder that has a checkout in it is not listed as writable.
    """
    common, protected = repository.common, _protected(repository, env)
    shared = [each for each in _shared_folders(repository, extra, env) if not _contains_any(each, protected)]
    hidden = secrets(repository, worktree, extra, env)
    if read_only:
        return Confinement(_existing(shared), _existing([worktree, common]), hidden)
    for_commits = [common / name for name in (*_OBJECT_FOLDERS, "refs/heads", "logs")]
    # Claude makes most of the shared git directory writable by itself.
    kept = [common / name for name in ("supervisor", "HEAD", "index", "info", "modules", "logs/HEAD")]
    kept += [folder for folder in _folders_in(common / "refs") if folder.name != "heads"]
    # Git replaces a ref's file when the branch moves, and a command that is running then loses its read-only
    # mount. A reflog stays the same file, and git moves no branch whose reflog it cannot write.
    kept += [_reflog(common, branch) for branch in {*targets, *_other_branches(repository, worktree)}]
    return Confinement(
        writable=_existing([*shared, worktree, worktrees.git_dir(worktree), *for_commits]),
        read_only=_existing(kept),
        hidden=hidden,
        fixed_branches=tuple(targets),
    )


def named_by_user(
    repository: Repository, extra: Sequence[str], env: Mapping[str, str] = os.environ
) -> list[Path]:
    """Return the paths in a `sandbox_write`. Raises if one of them has the repository inside it."""
    paths = _expand(extra, env)
    for path in paths:
        if _contains_any(path, [repository.root, repository.common]):
            raise SupervisorError(
                f"`sandbox_write` has {path}, which would make the main checkout writable.",
                "Name only the folders that commands must write to.",
            )
    return paths


def _shared_folders(repository: Repository, extra: Sequence[str], env: Mapping[str, str]) -> list[Path]:
    """Return the writable paths outside the repository. A missing one is made, as no command could do so."""
    installed = [program for program in _CACHES if shutil.which(program, path=env.get("PATH"))]
    caches = _expand([name for program in installed for name in _CACHES[program]], env)
    named = named_by_user(repository, extra, env)
    for path in (*caches, *named):
        try:
            if not path.exists():
                path.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            if path in named:
                raise SupervisorError(
                    f"`sandbox_write` has {path}: {error.strerror}.", "Correct it."
                ) from None
    return [*_expand(["/tmp", "/var/tmp", "$TMPDIR", *_OTHER_CACHES], env), *caches, *named]


def _protected(repository: Repository, env: Mapping[str, str]) -> list[Path]:
    """Return the folders that stay read-only even if they are inside a writable one, such as /tmp."""
    return [*_expand(["~"], env), repository.root, repository.common, *worktrees.linked_worktrees(repository)]


def _kept_read_only(repository: Repository, shared: Sequence[Path], env: Mapping[str, str]) -> set[Path]:
    """Return the protected folders that are inside a shared one, with the folders between the two.

    Otherwise a command could rename such a folder, and put another in its place.
    """
    return {
        folder / place.relative_to(folder).parts[0]
        for folder in shared
        for place in _protected(repository, env)
        if folder in place.parents
    }


def secrets(
    repository: Repository, worktree: Path, extra: Sequence[str], env: Mapping[str, str]
) -> tuple[Path, ...]:
    """Return the files and folders with keys in them, apart from those that `sandbox_write` names."""
    dotenvs = [path for path in repository.root.glob(".env*") if path.is_file()]
    # `.worktreeinclude` may have copied the API key into the worktree of a task that is not confined.
    copies = (
        other / ".env" for other in worktrees.linked_worktrees(repository) if other != worktree.resolve()
    )
    dotenvs += filter(_has_api_key, copies)
    # Through its socket, the user's tmux would run any command outside the sandbox.
    usual = _expand([*_CREDENTIALS, f"$TMUX_TMPDIR/tmux-{os.getuid()}"], env)
    found = _existing([Layout.of(repository.common).secrets, *dotenvs, *usual])
    named = _expand(extra, env)
    return tuple(path for path in found if not _contains_any(path, named))


def _has_api_key(path: Path) -> bool:
    try:
        return path.is_file() and b"sk-ant-" in path.read_bytes()
    except OSError:
        return False


def _other_branches(repository: Repository, worktree: Path) -> list[str]:
    """Return the branches that the main checkout and the other worktrees have checked out."""
    linked = worktrees.linked_worktrees(repository)
    folders = [repository.common, *(folder for path, folder in linked.items() if path != worktree.resolve())]
    heads = [os.fsdecode(head.read_bytes()).strip() for each in folders for head in each.glob("HEAD")]
    branches = [
        head.removeprefix("ref: refs/heads/") for head in heads if head.startswith("ref: refs/heads/")
    ]
    return [branch for branch in branches if (repository.common / "logs/refs/heads" / branch).is_file()]


def _reflog(common: Path, branch: str) -> Path:
    """Return the file of a branch's reflog. A missing one is made, and git then writes to it."""
    path = common / "logs/refs/heads" / branch
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    return path


def _expand(names: Iterable[str], env: Mapping[str, str]) -> list[Path]:
    """Return the real paths for names that may start with `~` or `$VARIABLE`. An unset one gives none."""
    found = []
    for name in names:
        if name.startswith("$"):
            variable, slash, rest = name[1:].partition("/")
            if not (value := env.get(variable) or _DEFAULTS.get(variable)):
                continue
            name = value + slash + rest
        if name.startswith("~"):
            name = (env.get("HOME") or str(Path.home())) + name[1:]
        if name.startswith("/"):
            found.append(Path(os.path.realpath(name)))
    return found


def _existing(paths: Iterable[Path]) -> tuple[Path, ...]:
    return tuple(dict.fromkeys(path.resolve() for path in paths if os.path.exists(path)))


def _folders_in(folder: Path) -> list[Path]:
    return [path for path in folder.glob("*") if path.is_dir()]


def _contains_any(folder: Path, paths: Iterable[Path]) -> bool:
    return any(path.is_relative_to(folder) for path in paths)
