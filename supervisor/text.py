"""Makes users' and agents' text safe to keep and to show."""

from __future__ import annotations

import re

_ESCAPES = r"\x1b(?:\[[0-?]*[ -/]*[@-~]|[\]PX^_][^\x07\x1b\n]*(?:\x07|\x1b\\)?)"
_CONTROLS = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
_TOKENS = (
    r"\b(?:sk-ant-[\w-]{4,}|sk-[\w-]{20,}|gh[pousr]_\w{20,}|github_pat_\w{20,}|glpat-[\w-]{20,}|npm_\w{30,}"
    r"|xox[abprs]-[\w-]{10,}|(?:AKIA|ASIA)[0-9A-Z]{16}|AIza[\w-]{30,}|[sr]k_live_\w{16,}"
    r"|eyJ[\w-]{8,2000}\.[\w-]{8,}\.[\w-]{8,})"
    r"|-----BEGIN [A-Z ]*PRIVATE KEY-----[\w+/=\s\\:,]*(?:-----END [A-Z ]*PRIVATE KEY-----)?"
)
_LABELLED = (
    r"((?:API_?KEY|_KEY|TOKEN|SECRET|PASSWORD)=[\"']?|(?i:\bBearer (?=[a-z._-]{0,60}\d)|\bx-api-key: ?))"
    r"[\w.+/~=-]{8,}"
    r"|(://[^\s:/@]{1,100}:)[^\s/@]{1,200}(?=@)"
)


def redact(text: str) -> str:
    """Without anything that looks like a key, a token or a password."""
    return re.sub(_LABELLED, r"\1\2[redacted]", re.sub(_TOKENS, "[redacted]", text))


def printable(text: str) -> str:
    """Without escape sequences and control characters, other than newlines and tabs."""
    return re.sub(f"{_ESCAPES}|{_CONTROLS}", "", text)


def one_line(text: str, width: int = 200) -> str:
    # Redacting comes before the cut, which could leave half a key that no longer looks like one.
    line = " ".join(redact(printable(text[: width * 20])).split())
    return line if len(line) <= width else line[: width - 1] + "…"


def tail(text: str, lines: int = 60, characters: int = 6000) -> str:
    """The end of a program's output."""
    end = redact(printable(text[-2 * characters :])).strip()[-characters:]
    return "\n".join(end.split("\n")[-lines:])


def count(number: int, noun: str) -> str:
    return f"{number} {noun}" + ("" if number == 1 else "s")


def duration(seconds: float) -> str:
    for unit, size in (("d", 86400), ("h", 3600), ("m", 60)):
        if seconds >= 2 * size or (seconds >= size and seconds % size == 0):
            return f"{seconds // size:.0f}{unit}"
    return f"{max(seconds, 0):.0f}s"
