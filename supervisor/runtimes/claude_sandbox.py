"""Builds the settings for Claude Code's own sandbox, which confines the commands of its Bash tool."""

import re
import shlex
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from typing import Any

from supervisor.files import template
from supervisor.runtimes.claude_permissions import path_rule
from supervisor.runtimes.runtime import Confinement, Invocation

# The commands that change the store, which is read-only inside. Claude runs a command line outside the
# sandbox only if it consists of nothing but these.
STORE_VERBS = ("add", "send", "stop", "resume")
STORE_COMMANDS = tuple(f"supervisor {verb}" for verb in STORE_VERBS)

# While a command runs in the sandbox, these exist as placeholders, so that it cannot create them. From inside
# they are devices, on which `git add -A` fails. From outside they are empty files.
_PLACEHOLDERS = (
    ".bashrc", ".bash_profile", ".zshrc", ".zprofile", ".profile", ".gitconfig", ".gitmodules", ".ripgreprc",
    ".mcp.json", ".idea", ".vscode", ".claude", ".claude/*", "HEAD", "objects", "refs", "hooks", "config",
)  # fmt: skip
# The placeholder on which a formatter that walks the worktree fails, as `ruff format .` does.
MARKDOWN_PLACEHOLDER = ".claude/loop.md"


def with_sandbox(settings: Mapping[str, Any], invocation: Invocation, limits: Confinement) -> dict[str, Any]:
    """Return Claude's settings with its sandbox switched on, within these limits."""
    common = invocation.git_dirs[1]
    sandbox = {
        "enabled": True,
        "autoAllowBashIfSandboxed": True,
        "failIfUnavailable": True,
        "excludedCommands": [f"{command}:*" for command in STORE_COMMANDS],
        "filesystem": {
            "allowWrite": [str(path) for path in limits.writable],
            "denyWrite": [
                *(str(path) for path in limits.read_only),
                *(str(common / "refs/heads" / branch) for branch in limits.fixed_branches),
            ],
            "denyRead": [str(path) for path in limits.hidden],
        },
        # Without `strictAllowlist`, another host opens a dialog that our permission hook never sees.
        "network": {"allowedDomains": list(limits.hosts), "strictAllowlist": True, "allowLocalBinding": True},
    }
    permissions = dict(settings["permissions"])
    permissions["deny"] = [*permissions.get("deny", []), *read_denials(limits)]
    hooks = dict(settings["hooks"])
    if limits.fixed_branches:
        script = ["/bin/sh", "-c", template("sandbox/unpack-branch.sh"), "sh", str(common)]
        hook = {"type": "command", "command": shlex.join([*script, *limits.fixed_branches])}
        hooks["PreToolUse"] = [*hooks["PreToolUse"], {"matcher": "Bash|Monitor", "hooks": [hook]}]
    return {**settings, "sandbox": sandbox, "permissions": permissions, "hooks": hooks}


def read_denials(limits: Confinement) -> list[str]:
    """Return the rules that keep the hidden files from Claude's file tools, which run outside the sandbox."""
    return [
        path_rule("Read", path, "**")
        if path.is_dir()
        else path_rule("Read", path.parent, _literal(path.name))
        for path in limits.hidden
    ]


def for_read_only_role(settings: Mapping[str, Any], worktree: Path) -> dict[str, Any]:
    """Return settings under which the user's own sandbox, if it is on, lets no command write the worktree."""
    # By default it would allow every command, without asking the gatekeeper.
    ours = {"autoAllowBashIfSandboxed": False, "filesystem": {"denyWrite": [str(worktree)]}}
    return {**settings, "sandbox": {**settings.get("sandbox", {}), **ours}}


def placeholder_patterns(folder: str | None) -> list[str]:
    """Return the gitignore lines for the placeholders of an agent that starts in this `folder`."""
    patterns = [f"/{_literal(prefix)}{name}" for prefix in _prefixes(folder) for name in _PLACEHOLDERS]
    # A folder is never a placeholder, and neither is the file in which an agent records its lessons.
    real = [*(f"!{pattern}/" for pattern in patterns), "!**/.claude/CLAUDE.md"]
    # Claude's own folder is a mount, on which `git stash -u` and `git clean` would fail halfway.
    return [*patterns, *real, "**/.claude/.cc-writes/"]


def may_be_placeholder(name: str, folder: str | None) -> bool:
    """Whether the sandbox of an agent that starts in `folder` puts a placeholder at this worktree path."""
    rests = [name.removeprefix(prefix) for prefix in _prefixes(folder) if name.startswith(prefix)]
    return any(rest in _PLACEHOLDERS or str(PurePosixPath(rest).parent) == ".claude" for rest in rests)


def _prefixes(folder: str | None) -> list[str]:
    """Return `a/b/`, `a/` and the empty text for the folder `a/b`."""
    start = PurePosixPath(folder or "")
    return [f"{each}/".removeprefix("./") for each in (start, *start.parents)]


def _literal(name: str) -> str:
    return re.sub(r"[\\*?\[\]]", r"\\\g<0>", name)
