"""The models on offer: an API key's live list, or else Claude's aliases, which do not go stale."""

from __future__ import annotations

import re
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from supervisor.errors import SupervisorError
from supervisor.model import Billing, Spec
from supervisor.runtimes import claude_settings

# Relative, as prices change more often than this file.
_COSTS = {
    "sonnet": "$$    everyday work",
    "opus": "$$$   hard problems and plans",
    "haiku": "$     small, clear jobs",
    "fable": "$$$$  the hardest, longest jobs",
}
_ALIASES = frozenset({*_COSTS, "best", "default", "opusplan"})
_SECONDS = 5.0


@dataclass(frozen=True)
class Model:
    name: str
    deprecated: bool = False

    @property
    def family(self) -> str | None:
        return next((family for family in _COSTS if family in self.name.lower()), None)

    @property
    def hint(self) -> str:
        return _COSTS.get(self.family or "", "cost unknown") + (" (deprecated)" if self.deprecated else "")


@dataclass(frozen=True)
class Catalogue:
    models: tuple[Model, ...] = tuple(map(Model, _COSTS))
    live: bool = False
    problem: str | None = None  # why a key got no live list
    rejected: bool = False


def catalogue(billing: Billing | None) -> Catalogue:
    """The models for whoever pays. A rejected key raises."""
    if billing is None or billing.key is None:
        return Catalogue()
    # Not the project's settings: a repository that is not trusted yet must not say where the key goes.
    variables = {name: value for name, (value, _) in claude_settings.variables(None).items()}
    base = variables.get("ANTHROPIC_BASE_URL", "https://api.anthropic.com")
    found = _fetch(base.rstrip("/"), billing.key, variables.get("ANTHROPIC_CUSTOM_HEADERS", ""))
    if found.rejected:
        raise SupervisorError(
            f"The key for {billing.payer} was rejected as invalid (HTTP 401).",
            "Replace the key, or pass `--billing pro` to use a subscription. "
            "A gateway's key needs ANTHROPIC_BASE_URL in the environment.",
        )
    return found


@cache
def _fetch(base: str, key: str, custom_headers: str) -> Catalogue:
    import httpx

    headers = {name.strip(): value.strip() for name, value in re.findall(r"(?m)^(.+?):(.*)", custom_headers)}
    headers |= {"x-api-key": key, "anthropic-version": "2023-06-01"}
    deadline = time.monotonic() + _SECONDS
    listed: dict[str, str | None] = {}
    query = {"limit": "1000"}
    try:
        with httpx.Client(headers=headers) as client:
            while (left := deadline - time.monotonic()) > 0:
                response = client.get(f"{base}/v1/models", params=query, timeout=left)
                if not response.is_success:
                    return Catalogue(
                        problem=f"HTTP {response.status_code}", rejected=response.status_code == 401
                    )
                page = response.json()
                listed |= {str(item["id"]): item.get("lifecycle") for item in page["data"]}
                if not page.get("has_more") or page["last_id"] == query.get("after_id"):
                    return _live(listed)
                query["after_id"] = page["last_id"]
    except (httpx.HTTPError, httpx.InvalidURL, OSError, ImportError) as error:
        # ImportError is a SOCKS proxy. Only the type is told, as the text can quote a header.
        return Catalogue(problem=type(error).__name__)
    except (ValueError, LookupError, TypeError):
        return Catalogue(problem="the answer was not a list of models")
    return Catalogue(problem="it took too long")


def _live(lifecycles: dict[str, str | None]) -> Catalogue:
    models = [Model(name, stage == "deprecated") for name, stage in lifecycles.items() if stage != "retired"]
    return Catalogue(tuple(models), live=True) if models else Catalogue(problem="it was empty")


def needs_model(spec: Spec) -> bool:
    return (
        spec.runtime == "claude" and bool(spec.prompt) and not spec.model and isinstance(spec.attempts, int)
    )


def unlisted(found: Catalogue, specs: Sequence[Spec], gatekeeper: str) -> dict[str, list[str]]:
    """Each model that the live list lacks, with who uses it."""
    if not found.live:
        return {}
    uses = [(model, spec.name) for spec in specs for model in _claude_models(spec)]
    if gatekeeper != "off":
        uses.append((gatekeeper, "the gatekeeper"))
    # The API also takes an id without its date.
    known = _ALIASES | {re.sub(date, "", m.name.lower()) for m in found.models for date in ("", r"-\d{8}$")}
    users: dict[str, list[str]] = {}
    for model, user in dict.fromkeys(uses):
        if model.lower().removesuffix("[1m]").removesuffix("-latest") not in known:
            users.setdefault(model, []).append(user)
    return users


def _claude_models(spec: Spec) -> list[str]:
    attempts = spec.attempts if isinstance(spec.attempts, tuple) else ()
    workers = (spec.model, *attempts) if spec.runtime == "claude" else ()
    reviewer = spec.review_model if (spec.review_runtime or spec.runtime) == "claude" else None
    return [model for model in (*workers, reviewer) if model]


def replacements(found: Catalogue, name: str) -> list[str]:
    """The alias and newest models of its family; for a name of no family, what it looks like."""
    from difflib import get_close_matches

    current = [model for model in found.models if not model.deprecated]
    family = Model(name).family or next(iter(get_close_matches(name.lower(), _COSTS, 1)), None)
    if relatives := [model.name for model in current if model.family == family]:
        return [family, *relatives[:2]] if family else relatives[:3]
    return [model.name for model in current[:3]]
