"""Reads values out of the JSON that an agent reports, which may have any shape.

Each function takes a parsed JSON value and the keys that lead into it. None of them raises: a value that is
missing or of the wrong type reads as empty, so the rest of its line is still used.
"""

import hashlib
import math
from collections.abc import Mapping
from typing import Any

from supervisor.text import printable

# Larger figures are cut down to these. They still exceed any budget, and their sums still fit in the store.
MOST_TOKENS = 10**12
MOST_DOLLARS = 1e9
LONGEST_NAME = 4096


def value(source: Any, *keys: str) -> Any:
    """Return the value of whatever type, or None if there is none."""
    for key in keys:
        source = source.get(key) if isinstance(source, Mapping) else None
    return source


def mapping(source: Any, *keys: str) -> Mapping[str, Any]:
    """Return a JSON object."""
    found = value(source, *keys)
    return found if isinstance(found, Mapping) else {}


def items(source: Any, *keys: str) -> list[Any]:
    """Return a JSON array."""
    found = value(source, *keys)
    return found if isinstance(found, list) else []


def text(source: Any, *keys: str) -> str:
    """Return a string. Half of a surrogate pair, which JSON allows and the store does not, becomes `?`."""
    found = value(source, *keys)
    return found.encode(errors="replace").decode() if isinstance(found, str) else ""


def name(source: Any, *keys: str) -> str | None:
    """Return an id, a model's name or a path, or None if it is empty."""
    return printable(text(source, *keys)[:LONGEST_NAME]) or None


def number(source: Any, *keys: str) -> float | None:
    """Return a number that is not negative, even if it is written as a string, or else None."""
    found = value(source, *keys)
    try:
        result = math.nan if isinstance(found, bool) else float(found)
    except OverflowError:
        result = math.inf if found > 0 else math.nan
    except (TypeError, ValueError):
        return None
    return result if result >= 0 else None


def tokens(source: Any, *keys: str) -> int:
    """Return a count of tokens."""
    return int(min(number(source, *keys) or 0, MOST_TOKENS))


def dollars(source: Any, *keys: str) -> float | None:
    """Return a cost, or None if there is none that can be believed."""
    found = number(source, *keys)
    return None if found is None else min(found, MOST_DOLLARS)


def status(source: Any, *keys: str) -> int | None:
    """Return an HTTP status."""
    found = number(source, *keys)
    return int(found) if found and found < 600 else None


def fingerprint(source: Any) -> str:
    """Return a short hash of a value, to serve as the id of a request that came without one."""
    return hashlib.sha256(ascii(source).encode()).hexdigest()[:16]
