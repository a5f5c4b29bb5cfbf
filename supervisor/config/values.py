"""Parsers that turn the text of one key into its value. Their ValueError says what to write instead."""

import re
import shlex
from collections.abc import Callable, Mapping
from ipaddress import ip_address
from typing import TypeVar

T = TypeVar("T")

MAX_ATTEMPTS = 100
YES = frozenset({"yes", "y", "true", "on", "1"})
NO = frozenset({"no", "n", "false", "off", "0", "none"})
MODEL_ALIASES = frozenset({"haiku", "sonnet", "opus", "fable", "opusplan"})
# Each opening quote with those that may close it, as word processors write them in several languages.
QUOTES = {'"': '"', "'": "'", "“": "”“", "‘": "’", "„": "“”", "”": "”", "«": "»"}

_NUMBER = r"(?:[0-9]{1,9}(?:\.[0-9]{1,9})?|\.[0-9]{1,9})"
_PERMISSIONS = ("acceptEdits", "auto", "bypassPermissions", "default", "dontAsk", "manual")
_SECONDS_PER_UNIT = {
    unit: size
    for units, size in (
        ("ms", 0.001),
        ("s sec secs second seconds", 1),
        ("m min mins minute minutes", 60),
        ("h hr hrs hour hours", 3600),
        ("d day days", 86400),
    )
    for unit in units.split()
}


def unquote(text: str) -> str:
    """Remove one pair of surrounding quotes, if there is one. `"a", "b"` has no such pair."""
    closing = QUOTES.get(text[:1], "")
    if len(text) > 1 and text[-1] in closing and text[-1] not in text[1:-1]:
        return text[1:-1].strip()
    return text


def optional(parse: Callable[[str], T]) -> Callable[[str], T | None]:
    """Return a parser like `parse` that also reads `none` as None, so that a task can undo a default."""
    return lambda text: None if text.strip().lower() == "none" else parse(text)


def list_of(parse: Callable[[str], str]) -> Callable[[str], tuple[str, ...]]:
    """Return a parser of a comma-separated list, which drops repeats and reads `none` as empty."""
    return lambda text: () if text.lower() == "none" else tuple(dict.fromkeys(map(parse, items(text))))


def items(text: str) -> tuple[str, ...]:
    """Split a comma-separated list into its unquoted items, leaving out empty ones."""
    if text.startswith("[") and text.endswith("]") and any(mark in text for mark in ",\"'"):
        raise ValueError("Write the list without brackets: `a, b`.")
    return tuple(filter(None, (unquote(item.strip()) for item in text.split(","))))


def choice(*allowed: str) -> Callable[[str], str]:
    """Return a parser that accepts one of the `allowed` words, ignoring case, spaces, `-` and `_`."""
    spellings = {_without_separators(word): word for word in allowed}

    def parse(text: str) -> str:
        if _without_separators(text) not in spellings:
            raise ValueError(f"Use {', '.join(allowed[:-1])} or {allowed[-1]}.")
        return spellings[_without_separators(text)]

    return parse


def _without_separators(text: str) -> str:
    return "".join(text.lower().replace("-", " ").replace("_", " ").split())


def switch(text: str) -> bool:
    """Parse yes or no, in any of the usual spellings."""
    if text.lower() not in YES | NO:
        raise ValueError("Use yes or no.")
    return text.lower() in YES


def whole(least: int, most: int | None = None) -> Callable[[str], int]:
    """Return a parser of a whole number from `least` to `most`, both included."""

    def parse(text: str) -> int:
        if re.fullmatch("[0-9]{1,9}", text) and least <= int(text) and (most is None or int(text) <= most):
            return int(text)
        span = f" from {least} to {most}" if most else f", {least} or more"
        raise ValueError(
            "That is too large." if text.isdecimal() and len(text) > 9 else f"Use a whole number{span}."
        )

    return parse


def dollars(text: str) -> float:
    """Parse an amount above 0, such as `5`, `$2.50` or `3 USD`."""
    amount = text.lower().removeprefix("$").removesuffix("$").removesuffix("usd").strip()
    return _above_zero(
        amount, "Use an amount of dollars above 0, such as 5 or $2.50, or `none` for no limit."
    )


def factor(text: str) -> float:
    """Parse a multiplier above 0, such as `4` or `4x`."""
    return _above_zero(text.lower().removesuffix("x").strip(), "Use a factor such as 4, or `none`.")


def _above_zero(text: str, advice: str) -> float:
    if not re.fullmatch(_NUMBER, text) or not float(text):
        raise ValueError(advice)
    return float(text)


def seconds(text: str) -> float:
    """Parse a duration such as `90`, `30m` or `1h 30m` into seconds. It may be 0."""
    text = text.strip().lower()
    if re.fullmatch(_NUMBER, text):
        return float(text)
    part = rf"({_NUMBER})\s*+([a-z]++)\s*+"
    parts = re.findall(part, text) if re.fullmatch(f"(?:{part}){{1,5}}", text) else []
    if not parts or any(unit not in _SECONDS_PER_UNIT for _, unit in parts):
        raise ValueError("Use a duration such as 90s, 30m or 2h.")
    return float(sum(float(number) * _SECONDS_PER_UNIT[unit] for number, unit in parts))


def period(text: str) -> float:
    """Parse a duration above 0 into seconds."""
    if not (length := seconds(text)):
        raise ValueError("Use a duration above 0, such as 90s, 30m or 2h.")
    return length


def model(text: str) -> str:
    """Parse a model's id or alias. An alias is put in lower case, and an id stays as it is."""
    if len(text) > 2048 or not re.fullmatch(r"\w[\w.:/@+-]*+(?<![.:])(?:\[\w++\])?", text, re.ASCII):
        raise ValueError("Use a model's alias or id, such as sonnet, without spaces or shell syntax.")
    return text.lower() if text.lower().partition("[")[0] in MODEL_ALIASES else text


def gatekeeper(text: str) -> str:
    """Parse the gatekeeper's model. Any spelling of "no" gives "off"."""
    if text.lower() in YES:
        raise ValueError("Name the model that decides, such as opus, or use `off`.")
    return "off" if text.lower() in NO else model(text)


def word(text: str) -> str:
    """Parse a single word that is safe both as a file's name and as a program's argument."""
    if not re.fullmatch(r"\w[\w.-]{0,99}", text):
        raise ValueError("Use one word of letters, digits, `-`, `_` and `.`.")
    return text


def lower_word(text: str) -> str:
    return word(text).lower()


def runtime(text: str) -> str:
    """Parse a runtime's name, or `acp:COMMAND` for an agent that speaks the Agent Client Protocol."""
    kind, _, command = text.partition(":")
    return f"acp:{command.strip()}" if kind.lower() == "acp" and command.strip() else lower_word(text)


def permissions(text: str) -> str:
    """Parse one of Claude Code's permission modes. `plan` is refused, as the `mode` key sets that."""
    if text.lower() == "plan":
        raise ValueError("For a task that only plans, use `mode = plan`.")
    return choice(*_PERMISSIONS)(text)


def reviewers(text: str) -> tuple[str, ...]:
    """Parse the roles that review a task. `yes` means the role `reviewer`, and `no` means none."""
    if text.lower() in YES | NO:
        return ("reviewer",) if switch(text) else ()
    if text.isdigit():
        raise ValueError("Name the roles that review, with commas, or use yes or no.")
    return list_of(word)(text)


def roles(text: str) -> tuple[str, ...]:
    """Parse a list of roles. `no` means none."""
    if text.lower() in YES:
        raise ValueError("Name the roles, such as `builder, tester`.")
    return () if text.lower() in NO else list_of(word)(text)


def attempts(text: str) -> int | tuple[str, ...]:
    """Parse a number of competing attempts, or a list with the model of each attempt."""
    if text.lower() == "none":
        return 1
    models = items(text)
    if not models or not all(any(c.isalpha() for c in item) for item in models):
        return whole(1, MAX_ATTEMPTS)(text)
    if len(models) > MAX_ATTEMPTS:
        raise ValueError(f"Name at most {MAX_ATTEMPTS} models.")
    if text.lower() in YES | NO | {"nan", "inf"}:
        raise ValueError("Use a count, or a list of models such as `sonnet, opus`.")
    return tuple(map(model, models))


def glob(text: str) -> str:
    """Parse one path pattern inside the repository."""
    if text.count("{") != text.count("}"):
        raise ValueError("Braces are not expanded: write each pattern out, with commas between them.")
    if ".." in text.split("/"):
        raise ValueError("Use paths inside the repository, without `..`.")
    return text


def command_prefixes(text: str) -> tuple[str, ...]:
    """Parse a list of the commands that need no judge. `no` means none."""
    if text.lower() in YES | {"all"}:
        raise ValueError("Name the commands, such as `pytest, npm run lint`.")
    return () if text.lower() in NO else list_of(_command_prefix)(text)


def _command_prefix(text: str) -> str:
    """Parse the first words of one shell command."""
    claude_rule = re.fullmatch(r"Bash(?:\((.*)\))?", text)
    if claude_rule or text.endswith("*"):
        words = ((claude_rule[1] or "") if claude_rule else text).rstrip("*: ") or "npm test"
        raise ValueError(f"Write just the command's first words, such as `{words}`. More may follow them.")
    try:
        first_words = shlex.split(text)[:2]
    except ValueError:
        raise ValueError("A quote is left open. Commas separate the commands, even inside quotes.") from None
    # Between double quotes, only `$` and a backtick keep their meaning.
    unquoted = re.sub(r"""\\.|'[^']*'|"[^"$`]*\"""", "", text)
    if not text.isprintable() or set(unquoted) & set(";&|<>()$`"):
        raise ValueError(
            "List single commands with commas, without `&&`, `|`, `>` or `$`. "
            "A chain is allowed if each of its parts is."
        )
    if first_words == ["git", "push"]:
        raise ValueError("Agents never push, whatever is allowed. Take `git push` out of the list.")
    return text


def absolute_path(text: str) -> str:
    """Parse the path of one file or folder outside the repository."""
    if not text.startswith(("/", "~/")) or not text.isprintable() or set(text) & set("*?[$"):
        raise ValueError("Write each path from / or ~/, without wildcards or variables, such as ~/.gradle.")
    return text


def host(text: str) -> str:
    """Parse a host's name or address. A name may start with `*.`, for all its subdomains."""
    if not re.fullmatch(r"(\*\.(?=.+\.))?[a-z0-9_-]+(\.[a-z0-9_-]+)*", text.lower()):
        raise ValueError("Write only each host's name, such as api.example.com or *.example.com.")
    return text.lower()


def as_texts(keys: Mapping[str, object], *, none: str | None = None) -> dict[str, str]:
    """Return Python values as a task file would have them. None is left out, or becomes the text `none`."""
    texts = {}
    for key, value in keys.items():
        if isinstance(value, bool):
            texts[key] = "yes" if value else "no"
        elif isinstance(value, list | tuple):
            texts[key] = ",".join(map(str, value))
        elif value is not None or none is not None:
            texts[key] = str(none if value is None else value)
    return texts


def cluster(text: str) -> str:
    """Parse a Dask scheduler's address, such as `tls://example.com:8786`. Beyond loopback, it needs TLS."""
    found = re.fullmatch(r"(?:(tcp|tls)://)?([\w.-]+|\[[0-9a-f:]+\]):([0-9]{1,5})/?", text.lower())
    if not found or not 0 < int(found[3]) < 65536:
        raise ValueError("Use the address that `dask scheduler` prints, such as tcp://127.0.0.1:8786.")
    scheme, host, port = found[1] or "tcp", found[2], found[3]
    try:
        is_loopback = ip_address(host.strip("[]")).is_loopback
    except ValueError:
        is_loopback = host == "localhost"
    if scheme != "tls" and not is_loopback:
        raise ValueError(
            f"An address beyond this machine needs TLS: use tls://{host}:{port}, or an SSH tunnel."
        )
    return f"{scheme}://{host}:{port}"
