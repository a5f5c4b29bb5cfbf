"""The rules about files that no reviewer would let in: keys, huge files, caches and the like."""

import re
from collections.abc import Collection, Sequence

from supervisor.git import diffs
from supervisor.guard.changed_files import ChangedFile, GuardFinding, about
from supervisor.redaction import find_tokens, has_private_key

LARGEST_FILE = 10_000_000  # bytes
MOST_NEW_FILES = 1000

_REMOVE = "Take them out with `git rm -r --cached`, and delete them or have git ignore them."
# Tests have sample keys, logs and conflicts on purpose.
_SAMPLES = re.compile(r"(?:^|/)(?:tests?|__tests__|spec|testdata|fixtures?|__fixtures__|examples?)/")
_GENERATED = [
    re.compile(rf"(?:^|/){pattern}")
    for pattern in (
        r"node_modules(?:/|$)", r"(?:\.?venv|\.tox|\.nox)/(?:bin|lib|pyvenv\.cfg)", r"__pycache__/",
        r"\.(?:pytest|mypy|ruff|parcel)[_-]cache/", r"[^/]+\.egg-info/", r"target/(?:debug|release)/",
        r"(?:\.next|\.nuxt|\.turbo|\.gradle|\.terraform|\.nyc_output|htmlcov)/", r"\.coverage$",
        r"(?:\.DS_Store|Thumbs\.db|nohup\.out|core\.\d+)$", r"[^/]+\.(?:pyc|orig|rej|bak|swp|swo|pid)$",
        r"[^/]+\.log$", r"[^/]+~$", r"(?:junit|coverage|test-results)\.xml$|lcov\.info$",
    )
]  # fmt: skip
_LOCAL_ENV_FILE = re.compile(r"\.env(?:\..+)?\.local|\.env")
_SAMPLE_NAME = re.compile(r"example|sample|template|dist|default|test")
_SECRET_SETTING = re.compile(r"(?i)(?:key|token|secret|password)\w{0,20}\s*=\s*['\"]?(?![$<])(\S{6,})")
_PLACEHOLDER = re.compile(r"(?i)example|xxxx|your|dummy|fake|placeholder|changeme|made-up")


def findings(
    files: Sequence[ChangedFile], existing: Collection[str], submodules: Collection[str]
) -> list[GuardFinding]:
    """Return what is wrong with these changes.

    `existing` are the paths that the project had before, and `submodules` those that `.gitmodules` lists now.
    """
    present = [file for file in files if file.change.blob]
    new = [file for file in present if file.is_new]
    generated = _generated(new, existing)
    reported = {file.path for file in generated}
    others = [file for file in present if file.path not in reported]
    nested = [file for file in new if file.change.mode == diffs.SUBMODULE and file.path not in submodules]
    return [
        *unfit_for_history(others),
        *about(generated, "adds generated or temporary files", _REMOVE),
        *about(new if len(new) - len(generated) > MOST_NEW_FILES else [], "adds over 1,000 files", _REMOVE),
        *about(
            nested,
            "adds a nested repository, of which a clone would get nothing",
            "Run `git rm --cached` on it. Then delete it, add it as a submodule, or add its files.",
        ),
        *about(
            [file for file in present if _links_to_this_machine(file)],
            "adds a link that works only on this machine",
            "Make the link relative, or take it out.",
        ),
        *about(list(filter(_adds_conflict_markers, others)), "has conflict markers", "Resolve the conflict."),
    ]


def unfit_for_history(files: Sequence[ChangedFile]) -> list[GuardFinding]:
    """Return the findings that still do harm when a later commit deletes the file."""
    large = [file for file in files if file.size > LARGEST_FILE >= file.old_size]
    return [
        *about(list(filter(_adds_key, files)), "adds a key or a private .env file", _REMOVE, exact=True),
        *about(large, "adds a file over 10 MB", _REMOVE),
    ]


def _generated(new: Sequence[ChangedFile], existing: Collection[str]) -> list[ChangedFile]:
    """Return the new files of a generated kind, unless the project commits that kind already."""
    candidates = [file for file in new if not _is_sample_data(file.path)]
    found: dict[str, ChangedFile] = {}
    for kind in _GENERATED:
        matching = {file.path: file for file in candidates if kind.search(file.path)}
        if matching and not any(kind.search(path) and not _is_sample_data(path) for path in existing):
            found |= matching
    return [found[path] for path in sorted(found)]


def _is_sample_data(path: str) -> bool:
    return bool(_SAMPLES.search(path)) and not re.search(r"__pycache__/|\.DS_Store$", path)


def _adds_key(file: ChangedFile) -> bool:
    added = "\n".join(file.added_lines)
    if _SAMPLES.search(file.path) or re.search(r"(?:^|[._])(?:test|spec)[._]", file.name):
        return False
    if file.is_new and _LOCAL_ENV_FILE.fullmatch(file.name) and re.search(r"(?m)^[^#\n=]+=\S", added):
        return True
    values = [token for token in find_tokens(added) if len(token) >= 20 and token not in file.old_text]
    if file.name.startswith(".env") and not _SAMPLE_NAME.search(file.name):
        values += _SECRET_SETTING.findall(added)
    return has_private_key(added) or any(not _PLACEHOLDER.search(value) for value in values)


def _links_to_this_machine(file: ChangedFile) -> bool:
    is_system_path = file.text.startswith(("/dev/", "/etc/", "/usr/", "/lib/", "/run/"))
    return file.change.mode == diffs.LINK and file.text.startswith("/") and not is_system_path


def _adds_conflict_markers(file: ChangedFile) -> bool:
    markers = {line[:8] for line in file.added_lines} >= {"<<<<<<< ", ">>>>>>> "}
    return markers and not _SAMPLES.search(file.path) and "```" not in file.text
