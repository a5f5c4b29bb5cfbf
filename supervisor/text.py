"""Makes users' and agents' text safe to store and to show, and formats numbers and times for display.

`redact` guesses, and also hits branch names and paths. So it is only for records, such as logs and
notifications, as are `one_line`, `gist`, `tail` and `last_line`, which call it. Text that a person or an
agent will act on stays exact: show it with `visible`, and shorten it with `exact_line` or `exact_tail`.
"""

from __future__ import annotations

import re
import time
from collections.abc import Sequence

_ESCAPES = r"\x1b(?:\[[0-?]*[ -/]*[@-~]|[\]PX^_][^\x07\x1b\n]*(?:\x07|\x1b\\)?)"
_CONTROLS = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
# Characters that take no room on a screen. Emoji and some scripts need the two joiners, but ASCII never does.
_ZERO_WIDTH = (
    r"[\xad\u061c\u180e\u200b\u200e\u200f\u2028\u2029\u2060-\u2064\ufeff\U000e0000-\U000e007f]"
    r"|(?<![^\x00-\x7f])[\u200c\u200d]"
)
# An agent chooses the text that these patterns scan, so none may take quadratic time: each either consumes
# what it scans or gives up within a fixed distance.
# Besides at a word boundary, a token can start after a colour code, a `\n` in JSON or a `%3D` in a URL.
_WORD_START = r"(?:\b|(?<=[\d\[]m|\\[nrt])|(?<=%3D|%20))"
# Keys and tokens that their prefix gives away.
_TOKENS = (
    rf"(?=[AGSeghnprswxy]){_WORD_START}"
    r"(?:sk-ant-[\w-]{4,}|sk-(?=[a-z_-]{0,40}[A-Z\d])[\w-]{20,}|gh[pousr]_\w{20,}|github_pat_\w{20,}"
    r"|glpat-[\w-]{20,}|(?:npm|hf|gsk|whsec)_[A-Za-z\d]{30,}|pypi-AgE[\w-]{30,}"
    r"|x(?:ox[abeprs]|app)-[\w-]{10,}|(?:AKIA|ASIA)[0-9A-Z]{16}|AIza[\w-]{30,}|ya29\.[\w.-]{30,}"
    r"|GOCSPX-[\w-]{20,}|[sr]k_(?:live|test)_\w{16,}|SG\.[\w-]{22}\.[\w-]{30,}"
    r"|eyJ(?:(?!meyJ)[A-Za-z\d]){8,}+\.[\w-]{8,}+\.[\w-]{8,})"
)
# The API keys of Anthropic, OpenAI, OpenRouter and Google, in forms that no name or path has.
_MODEL_KEYS = (
    rf"(?=[As]){_WORD_START}"
    r"(?:sk-ant-[a-z]{3,5}\d\d-[\w-]{20,}|sk-(?:proj|svcacct|admin)-[\w-]{80,}"
    r"|sk-(?:or-v1-)?[A-Za-z\d]{32,}|AIza[\w-]{35,})"
)
# A PEM private key up to its END line or, if that line was cut off, as far as it looks like base64.
_PRIVATE_KEY = (
    r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----"
    r"(?:(?:[\w+/=\s\\:,.\"']|-(?!----END|----BEGIN))*+-----END [A-Z ]{0,40}-----"
    r"|(?:(?:\s|\\[nr]){0,20}+[A-Za-z\d+/=]{16,}+)++)"
)
_URL_PASSWORD = r"(://[^\s:/@]{0,100}+:)(?!\$)[^\s/@]{1,200}+(?=@)"
# A value after a label such as `TOKEN=`, `"password": ` or `Bearer `.
_LABELLED = (
    r"(?=[ABKPSTabpst])(?P<label>"
    r"(?P<sure>(?:API_?KEY|(?:ACCESS|SECRET|PRIVATE)_KEY|TOKEN|SECRET|PASSWORD)=|(?i:authorization: basic ))"
    r"|(?i:(?:api|access|secret|private)[_-]?key|token|secret|passw(?:or)?d)\\?[\"']? {0,20}[:=] {0,20}"
    r"|(?<=_)KEY=|(?<=--)(?:api-key|token|password) |\b(?i:bearer) )"
    r"(?P<quote>\\?[\"'])?+(?P<value>(?![$=])[^\s\"'`,;&|()\[\]{}<>\\\x1b]{8,}+)(?P<call>[(\[])?"
)
# A name in code, such as `self.token` or `sha256_digest`.
_IDENTIFIER = r"(?=.*[._])[A-Za-z_.]++\d{0,3}+[A-Za-z_.]*+"


def redact(text: str) -> str:
    """Replace anything that looks like a key, a token or a password with `[redacted]`."""
    if "-----BEGIN " in text:
        text = re.sub(_PRIVATE_KEY, "[redacted]", text)
    if "://" in text:
        text = re.sub(_URL_PASSWORD, r"\1[redacted]", text)
    return re.sub(_LABELLED, _redact_labelled_value, re.sub(_TOKENS, "[redacted]", text))


def without_model_keys(text: str) -> str:
    """Replace the API keys of model providers, and nothing else, with `[redacted]`.

    This is for text that is stored to be read again, such as a task's result.
    """
    return re.sub(_MODEL_KEYS, "[redacted]", text)


def find_tokens(text: str) -> list[str]:
    """Return the keys and tokens in a text that their prefix gives away."""
    return re.findall(_TOKENS, text)


def has_private_key(text: str) -> bool:
    """Whether a text has a PEM private key, and not merely the lines that would surround one."""
    return "-----BEGIN " in text and any(len(key) > 120 for key in re.findall(_PRIVATE_KEY, text))


def _redact_labelled_value(found: re.Match[str]) -> str:
    """Return a match of `_LABELLED` with its value redacted, or unchanged if the value looks like code.

    After a label such as `TOKEN=`, the value is taken for a secret. After one such as `token = `, code is
    far more common, so the value must also contain a digit, and must not be an unquoted identifier.
    """
    value = found["value"]
    quote = found["quote"] or ""
    is_call_or_index = found["call"] and re.fullmatch(r"[\w.]+", value) and not quote
    if is_call_or_index:
        return found[0]
    if found["sure"] or (re.search(r"\d", value) and (quote or not re.fullmatch(_IDENTIFIER, value))):
        return f"{found['label']}{quote}[redacted]{found['call'] or ''}"
    return found[0]


def printable(text: str) -> str:
    """Remove terminal escape sequences and control characters, other than newlines and tabs."""
    return re.sub(f"{_ESCAPES}|{_CONTROLS}", "", text)


def visible(text: str) -> str:
    """Replace control and zero-width characters, other than newlines and tabs, with their Python escapes.

    Use this instead of `printable` where their presence matters, as in code that is under review.
    """
    return re.sub(f"{_CONTROLS}|{_ZERO_WIDTH}", lambda found: ascii(found[0])[1:-1], text)


def one_line(text: str, width: int = 200) -> str:
    """Return the text as one printable, redacted line, cut to `width` characters with an ellipsis."""
    # Redact before cutting to `width`, because half a key may no longer look like a key.
    return _on_one_line(redact(printable(text[: width * 20])), width)


def exact_line(text: str, width: int = 200) -> str:
    """Like `one_line`, but nothing is redacted, and control characters are spelled out."""
    return _on_one_line(visible(text), width)


def _on_one_line(text: str, width: int) -> str:
    line = " ".join(text.split())
    return line if len(line) <= width else line[: width - 1] + "…"


def gist(markdown: str, width: int) -> str:
    """Return the start of a Markdown text as one line, without the `#` of headings or the `**` of bold."""
    without_headings = re.sub(r"(?m)^#{1,6} +(.*?)[.:]?$", r"\1:", markdown[: width * 20])
    without_bold = re.sub(r"(?<!\S)\*\*(\w[^*\n]*)\*\*", r"\1", without_headings)
    return one_line(without_bold, width)


def tail(text: str, lines: int = 60, characters: int = 6000) -> str:
    """Return the end of a program's output, printable and redacted, within both limits."""
    return exact_tail(redact(printable(text[-2 * characters :])), lines, characters)


def exact_tail(text: str, lines: int = 60, characters: int = 6000) -> str:
    """Like `tail`, but nothing is redacted."""
    end = printable(text[-2 * characters :]).strip()[-characters:]
    return "\n".join(end.split("\n")[-lines:])


def count(number: int, noun: str) -> str:
    """Return a number with its noun, such as `1 task` or `3 tasks`."""
    return f"{number} {noun}" + ("" if number == 1 else "s")


def some(names: Sequence[str], shown: int) -> str:
    """List the first `shown` names and count the rest, such as `a, b and 3 more`."""
    return ", ".join(names[:shown]) + (f" and {len(names) - shown} more" if names[shown:] else "")


def bullets(names: Sequence[str], shown: int = 50) -> str:
    """List the first `shown` names one to a line, and count the rest."""
    rest = [f"and {len(names) - shown} more"] if names[shown:] else []
    return "\n".join(f"- {name}" for name in [*names[:shown], *rest])


def clock(at: float) -> str:
    """Format seconds since the epoch as a local date and time."""
    return time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(at))


def duration(seconds: float) -> str:
    """Format a length of time in one unit, rounded down, such as `45s`, `90m` or `3d`.

    A unit is used from two of it upward, or for exactly one.
    """
    for unit, size in (("d", 86400), ("h", 3600), ("m", 60)):
        if seconds >= 2 * size or (seconds >= size and seconds % size == 0):
            return f"{seconds // size:.0f}{unit}"
    return f"{max(seconds, 0):.0f}s"


def last_line(text: str) -> str:
    """Return the last non-blank line of a program's output, made safe and short, or `no output`."""
    return one_line(text.strip().rpartition("\n")[2], 120) or "no output"


def dollars(amount: float | None) -> str:
    """Format an amount such as `$1.25`, with three decimals below ten cents. An unknown amount is `?`."""
    if amount is None:
        return "?"
    decimals = 3 if 0 < amount < 0.1 else 2
    return f"${amount:,.{decimals}f}"
