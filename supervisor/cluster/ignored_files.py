"""Reads the ignored files that `cluster_files` names. No other untracked file ever reaches a worker."""

from __future__ import annotations

import os
import re
import stat
from collections.abc import Collection, Sequence
from pathlib import Path

from supervisor.cluster.connection import Unavailable
from supervisor.cluster.job import File
from supervisor.config.billing import KEY
from supervisor.git import index
from supervisor.redaction import without_model_keys

LIMIT = 50_000_000  # bytes in all; they are sent with every check


def read(root: Path, globs: Sequence[str], secret_variables: Collection[str]) -> dict[str, File]:
    """Return the main checkout's ignored files that match these globs, without any model's key."""
    named = index.ignored_among(root, index.untracked_matching_globs(root, globs)) if globs else set()
    paths = {name: root / name for name in sorted(named) if (root / name).is_file()}
    if sum(path.stat().st_size for path in paths.values()) > LIMIT:
        raise Unavailable(
            f"`cluster_files` names over {LIMIT // 10**6} MB.",
            "Name fewer files, and have `setup` make the rest.",
        )
    return {
        name: File(_without_keys(path.read_bytes(), secret_variables), stat.S_IMODE(path.stat().st_mode))
        for name, path in paths.items()
    }


def _without_keys(content: bytes, variables: Collection[str]) -> bytes:
    if b"\0" in content:
        return content  # a change would break a binary file
    names = "|".join(map(re.escape, {KEY, *variables}))
    text = re.sub(
        rf"(?m)^(\ufeff?[ \t]*(?:export )?'?(?:{names})'?[ \t]*=)[^\r\n]*", r"\1", os.fsdecode(content)
    )
    return os.fsencode(without_model_keys(text))
