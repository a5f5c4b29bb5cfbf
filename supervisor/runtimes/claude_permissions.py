"""Claude's permission rules: builds ours, and matches commands against the user's `Bash(...)` rules.

Our rules decide which tool calls reach the gatekeeper.
An `ask` rule overrides the user's `allow` rules, and sends the call to the gatekeeper's hook in every mode
but `dontAsk`, where it denies the call. A `deny` rule refuses the call without running the hook, so no event
is logged and the agent gets no reason.
"""

import os
import re
import shlex
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from supervisor.runtimes import claude_settings, json_fields

# Patterns for the shell commands that must always reach the gatekeeper.
_DELETIONS = ("rm:*", "rmdir:*", "unlink:*", "shred:*", "find * -delete*", "git clean:*")
_PUSHES = ("*git push*", "*git * push*", "*git send-pack*")
_LEAVING_SANDBOX = "dangerouslyDisableSandbox:true"
_USER_ONLY = tuple(
    f"*supervisor* {verb}*" for verb in ("approve", "reject", "merge", "clean", "discard", "redo")
)
# The files under `.claude/` by which an agent could change its own permissions.
_SETTINGS = ("settings.json", "settings.local.json", "hooks/**")


def permission_settings(
    worktree: Path,
    main: Path,
    others: Sequence[Path],
    read_only: bool,
    mode: str,
    *,
    allowed: Collection[str] = (),
    start: Path | None = None,
    confined: bool = False,
    prefixes: Collection[str] = (),
) -> dict[str, Any]:
    """Return the permission part of the `--settings` JSON for an agent that works in `worktree`.

    The rules catch deletions, pushes, the supervisor commands that only the user may run, edits to Claude's
    settings, and whatever touches the main checkout or the `others` worktrees. `mode` is Claude's permission
    mode, and `allowed` is `permissions.allow` from the user's own settings. `start` is the folder in which
    the agent starts, whose settings it reads. If the agent is `confined`, the sandbox makes deletions and
    other checkouts safe, and it is leaving the sandbox that must be asked for. `prefixes` are the commands
    that the gatekeeper would allow, for the mode in which it is never asked.
    """
    other_checkouts = [folder for folder in dict.fromkeys((main, *others)) if folder != worktree]
    mentions = [pattern for folder in other_checkouts for pattern in _commands_naming(folder, worktree)]
    risky = [_LEAVING_SANDBOX] if confined else [*_DELETIONS, *mentions]
    ask = [_rule("Bash", pattern) for pattern in (*risky, *_PUSHES, *_USER_ONLY)]
    edits = [_rule("Edit", pattern) for pattern in _protected_paths(worktree, other_checkouts)]
    if start and start != worktree:
        edits += [path_rule("Edit", start, f".claude/{name}") for name in _SETTINGS]
    permissions = {"ask": ask}
    if read_only and (allowed or mode != "plan"):
        # Plan mode stops the file tools itself, but lets through any command that the user's settings allow.
        ask += ["Bash"] if mode == "plan" else ["Bash", "Edit(//**)"]
    user_allows_all_commands = "Bash" in allowed or "Bash(*)" in allowed
    # In the sandbox, a `deny` rule for the main checkout would also keep commits out of its git directory.
    if (mode == "bypassPermissions" or user_allows_all_commands) and not confined:
        # Where every command is allowed, no `ask` rule sees `echo x > file`. Only a `deny` rule stops it.
        permissions["deny"] = edits
    else:
        ask += edits
    if mode == "dontAsk" and not read_only:
        permissions["allow"] = [
            _rule("Bash", f"{prefix}:*") for prefix in ("git add", "git commit", *prefixes)
        ]
    # With `useAutoModeDuringPlan` on, a planner's commands would go to auto mode's check and not to the hook.
    return {"permissions": permissions, "useAutoModeDuringPlan": False}


def _commands_naming(folder: Path, worktree: Path) -> list[str]:
    """Return patterns for commands that name `folder`, by its absolute path or relative to `worktree`.

    They match `git -C` and `cd` with that folder, but for a folder `app` they do not match `app-login`.
    """
    endings = ["", " *"] if worktree.is_relative_to(folder) else ["", " *", "/*"]
    paths = (re.sub(r"[\\*]", r"\\\g<0>", path) for path in (str(folder), os.path.relpath(folder, worktree)))
    return [f"*{path}{ending}" for path in paths for ending in endings]


def _protected_paths(worktree: Path, other_checkouts: Sequence[Path]) -> list[str]:
    """Return globs for the paths where edits are guarded: other checkouts, and Claude's settings."""
    # A rule cannot make an exception, so a checkout that has the agent's worktree inside it is left out.
    checkouts = [f"{_glob(folder)}/**" for folder in other_checkouts if not worktree.is_relative_to(folder)]
    return [*checkouts, *(f"{root}/.claude/{name}" for root in (_glob(worktree), "~") for name in _SETTINGS)]


def _glob(folder: Path) -> str:
    """Return the gitignore-style pattern by which an `Edit` rule names this absolute path."""
    escaped = re.sub(r"[\\\[\]]", r"\\\g<0>", str(folder))
    # Claude matches neither `\?` nor a space before a slash, so those and `*` become the wildcard `?`.
    return "/" + re.sub(r"[*?]|\s(?=/|$)", "?", escaped)


def path_rule(tool: str, folder: Path, pattern: str) -> str:
    """Return the rule for the files in a folder that match a pattern, which is escaped already."""
    return f"{_rule(tool, _glob(folder))[:-1]}/{pattern})"


def _rule(tool: str, pattern: str) -> str:
    """Return the permission rule `TOOL(PATTERN)`, with the pattern's backslashes and parentheses escaped."""
    return tool + "(" + re.sub(r"[\\()]", r"\\\g<0>", pattern) + ")"


@dataclass(frozen=True)
class ShellRules:
    """The user's permission rules as they are written, such as `Bash(npm test:*)`."""

    allowed: tuple[str, ...] = ()
    asked: tuple[str, ...] = ()  # `ask` and `deny` rules, which override the others

    def allow(self, words: Sequence[str]) -> bool:
        """Return whether a rule names this command, and none overrides that.

        A rule that allows every command does not count, as it says nothing about this one.
        """
        specific = [rule for rule in self.allowed if _pattern(rule) not in (None, ".*")]
        return _any_matches(specific, words) and not _any_matches(self.asked, words)


def shell_rules(root: Path) -> ShellRules:
    """Return the rules that apply in the repository whose main checkout is `root`."""
    if claude_settings.rules_are_off():
        return ShellRules()
    blocks = [
        json_fields.mapping(claude_settings.read(path), "permissions") for path in claude_settings.files(root)
    ]
    asked = [
        str(rule) for block in blocks for kind in ("ask", "deny") for rule in json_fields.items(block, kind)
    ]
    return ShellRules(claude_settings.user_settings(root).allowed, tuple(asked))


def _any_matches(rules: Sequence[str], words: Sequence[str]) -> bool:
    spellings = (" ".join(words), shlex.join(words))
    patterns = filter(None, map(_pattern, rules))
    return any(re.fullmatch(pattern, text, re.S) for pattern in patterns for text in spellings)


def _pattern(rule: str) -> str | None:
    """Return a regular expression for the commands that a rule names, or None if it is about another tool."""
    match = re.fullmatch(r"Bash(?:\((.*)\))?", rule.strip(), re.S)
    if not match:
        return None
    text = re.sub(r"\\([()\\])", r"\1", match[1] or "").strip()
    if not text.strip("*: "):
        return ".*"
    # A final `:*` or ` *` stands for any further words, or none. Any other `*` stands for any text.
    ending = "( .*)?" if text.endswith((":*", " *")) else ""
    start = text[:-2] if ending else text
    return ".*".join(map(re.escape, start.split("*"))) + ending
