"""Prices tokens with genai-prices, for as long as the agent has given no figure of its own."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

# A Claude model's family and version, also inside a cloud's id such as `us.anthropic.claude-opus-4-6-v1`.
_CLAUDE = re.compile(r"claude-([a-z]+)-(\d\d?)(?:[-.](\d))?(?!\d)")


def price(model: str | None, tokens: tuple[int, ...], cache_write_1h: int = 0) -> float | None:
    """Return the dollars that these tokens cost, or None if the model's price is unknown.

    `tokens` are the input, the output, the cache reads and the cache writes. `cache_write_1h` is how many of
    those writes went to the one-hour cache.
    """
    import genai_prices

    listed = _listed_name(model or "")
    if listed is None:
        return None
    plain, output, cache_read, cache_write = tokens
    usage = genai_prices.Usage(
        input_tokens=plain + cache_read + cache_write, output_tokens=output, cache_read_tokens=cache_read,
        cache_write_tokens=cache_write, cache_write_1h_tokens=min(cache_write_1h, cache_write),
    )  # fmt: skip
    try:
        return float(genai_prices.calc_price(usage, listed).total_price)
    except (LookupError, ValueError):
        return None


@lru_cache(maxsize=64)
def _listed_name(model: str) -> str | None:
    """Return the name in the price list by which a model is priced, or None if there is none."""
    import genai_prices

    for name in (model.rpartition("/")[2], *_same_or_earlier(model)):
        with suppress(LookupError, ValueError):
            genai_prices.calc_price(genai_prices.Usage(input_tokens=1), name)
            return name
    return None


def _same_or_earlier(model: str) -> Iterator[str]:
    """Yield the plain name of a Claude model, and then those of the earlier versions of its family.

    Claude Code moves to a new model before the price list has it, and a budget needs a figure meanwhile.
    """
    if found := _CLAUDE.search(model):
        for version in range(10 * int(found[2]) + int(found[3] or 0), 39, -1):
            major, minor = divmod(version, 10)
            yield f"claude-{found[1]}-{major}" + (f"-{minor}" if minor else "")
