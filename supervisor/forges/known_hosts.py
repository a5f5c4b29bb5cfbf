"""Finds the hosts that gh and glab are set up for, in their variables and their configuration files.

The files are read directly, because `gh auth status` and `glab auth status` use the network.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

_SETTING = re.compile(r"""( *)["']?([\w.:-]+?)["']?:(?:\s+["']?([^\s"'#]*).*)?""")


def of_gh(env: Mapping[str, str]) -> dict[str, str]:
    """Return gh's hosts. Each key is a name that a remote may use, and its value is for `--hostname`."""
    folder = env.get("GH_CONFIG_DIR") or _config_home(env) / "gh"
    listed = [path[0] for path in _settings(Path(folder, "hosts.yml")) if len(path) == 1]
    return _by_name([*listed, env.get("GH_HOST", "")])


def of_glab(env: Mapping[str, str]) -> dict[str, str]:
    """Return glab's hosts, in the same form as `of_gh`."""
    settings = _glab_settings(env)
    listed = [path[1] for path in settings if len(path) == 2 and path[0] == "hosts"]
    variables = [env.get(name, "") for name in ("GITLAB_HOST", "GITLAB_URI", "GL_HOST")]
    for_ssh = {_name(settings.get(("hosts", host, "ssh_host"), "")): host for host in listed}
    for_ssh.pop("", None)
    return for_ssh | _by_name([*listed, settings.get(("host",), ""), *variables])


def glab_subfolder(host: str, env: Mapping[str, str]) -> str:
    """Return the path at which GitLab is installed on a host, such as `gitlab`. It is usually empty."""
    return _glab_settings(env).get(("hosts", host, "subfolder"), "").strip("/")


def _config_home(env: Mapping[str, str]) -> Path:
    return Path(env.get("XDG_CONFIG_HOME") or Path(env.get("HOME", "/"), ".config"))


def _glab_settings(env: Mapping[str, str]) -> dict[tuple[str, ...], str]:
    home = Path(env.get("HOME", "/"))
    usual = (home / ".config", _config_home(env), home / "Library/Application Support")
    chosen = env.get("GLAB_CONFIG_DIR")
    folders = [Path(chosen)] if chosen else [folder / "glab-cli" for folder in usual]
    return next(filter(None, (_settings(folder / "config.yml") for folder in folders)), {})


def _settings(file: Path) -> dict[tuple[str, ...], str]:
    """Return the one-word values in a YAML file of nested `key: value` lines, by their path of keys."""
    settings: dict[tuple[str, ...], str] = {}
    parents: dict[int, str] = {}  # by indentation
    with suppress(OSError):
        for line in file.read_text(encoding="utf-8", errors="replace").splitlines():
            if match := _SETTING.fullmatch(line):
                depth = len(match[1])
                parents = {outer: key for outer, key in parents.items() if outer < depth} | {depth: match[2]}
                settings[tuple(parents.values())] = match[3] or ""
    return settings


def _by_name(hosts: Iterable[str]) -> dict[str, str]:
    return {_name(host): _address(host) for host in hosts if host}


def _address(host: str) -> str:
    """Return the name and port of a host that may be given as a URL."""
    return host.rpartition("://")[2].partition("/")[0].lower()


def _name(host: str) -> str:
    return _address(host).partition(":")[0]
