"""Lists the Claude models on offer: an API key's live list, or else Claude's aliases, which never expire."""

import re
import time
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache

from supervisor.config.values import MODEL_ALIASES
from supervisor.errors import SupervisorError
from supervisor.model import Billing, Kind, Spec
from supervisor.runtimes import claude_settings

# The costs are only relative, as prices change more often than this file.
_FAMILY_HINTS = {
    "sonnet": "$$    everyday work",
    "opus": "$$$   hard problems and plans",
    "haiku": "$     small, clear jobs",
    "fable": "$$$$  the hardest, longest jobs",
}
_ALIASES = MODEL_ALIASES | {"best", "default"}
_TIMEOUT_SECONDS = 5.0


@dataclass(frozen=True)
class Model:
    """A model's id or alias."""

    name: str
    deprecated: bool = False

    @property
    def family(self) -> str | None:
        """The family that the name contains, such as "sonnet", or None."""
        return next((family for family in _FAMILY_HINTS if family in self.name.lower()), None)

    @property
    def hint(self) -> str:
        """The model's relative cost and what it is good for, to show beside it in a menu."""
        return _FAMILY_HINTS.get(self.family or "", "cost unknown") + (
            " (deprecated)" if self.deprecated else ""
        )


@dataclass(frozen=True)
class Catalogue:
    """The models that a user can choose from. By default these are Claude's aliases."""

    models: tuple[Model, ...] = tuple(map(Model, _FAMILY_HINTS))
    live: bool = False  # the list came from the API
    problem: str | None = None  # why a key got no live list
    rejected: bool = False  # the API said that the key is invalid


def catalogue(billing: Billing | None) -> Catalogue:
    """Return the models available under this billing: the API's list if there is a key, else the aliases.

    Raises if the API rejects the key. After any other failure it returns the aliases, with a `problem`.
    """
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
    """Fetch every page of the API's model list, at most once per process. A failure is put in `problem`."""
    import httpx

    headers = {name.strip(): value.strip() for name, value in re.findall(r"(?m)^(.+?):(.*)", custom_headers)}
    headers |= {"x-api-key": key, "anthropic-version": "2023-06-01"}
    deadline = time.monotonic() + _TIMEOUT_SECONDS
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
                    return _live_catalogue(listed)
                query["after_id"] = page["last_id"]
    except (httpx.HTTPError, httpx.InvalidURL, OSError, ImportError) as error:
        # httpx raises ImportError for a SOCKS proxy.
        # Only the error's type is reported, as its text can quote a header.
        return Catalogue(problem=type(error).__name__)
    except (ValueError, LookupError, TypeError):
        return Catalogue(problem="the answer was not a list of models")
    return Catalogue(problem="it took too long")


def _live_catalogue(lifecycles: dict[str, str | None]) -> Catalogue:
    """Return the catalogue of the models that are not retired, given each id's lifecycle stage."""
    models = [Model(name, stage == "deprecated") for name, stage in lifecycles.items() if stage != "retired"]
    return Catalogue(tuple(models), live=True) if models else Catalogue(problem="it was empty")


def needs_model(spec: Spec) -> bool:
    """Return whether a task will run Claude but names no model, either in `model` or in `attempts`."""
    if spec.kind is Kind.EXISTING_BRANCH and spec.rounds == 1 and (spec.review_model or not spec.review):
        return False
    names_one = bool(spec.model) or not isinstance(spec.attempts, int)
    return spec.runtime == "claude" and bool(spec.prompt) and not names_one


def unlisted(found: Catalogue, specs: Sequence[Spec], gatekeeper: str) -> dict[str, list[str]]:
    """Map each model that is in use but not in the live list to its users: task names, or "the gatekeeper".

    The result is empty if the catalogue is not live.
    """
    if not found.live:
        return {}
    uses = [(model, spec.name) for spec in specs for model in _claude_models(spec)]
    if gatekeeper != "off":
        uses.append((gatekeeper, "the gatekeeper"))
    ids = {model.name.lower() for model in found.models}
    # The API also takes an id without its date.
    known = _ALIASES | ids | {re.sub(r"-\d{8}$", "", model_id) for model_id in ids}
    users: dict[str, list[str]] = {}
    for model, user in dict.fromkeys(uses):
        if model.lower().removesuffix("[1m]").removesuffix("-latest") not in known:
            users.setdefault(model, []).append(user)
    return users


def _claude_models(spec: Spec) -> list[str]:
    """Return the models that a task names for Claude, for its agent, its attempts and its reviewers."""
    attempts = spec.attempts if isinstance(spec.attempts, tuple) else ()
    workers = (spec.model, *attempts) if spec.runtime == "claude" else ()
    reviewer = spec.review_model if (spec.review_runtime or spec.runtime) == "claude" else None
    return [model for model in (*workers, reviewer) if model]


def replacements(found: Catalogue, name: str) -> list[str]:
    """Suggest up to three models to use in place of `name`: its family's alias and newest models.

    A name that contains no family is given the family that it resembles, if there is one.
    """
    current = [model for model in found.models if not model.deprecated]
    family = Model(name).family
    if not family and (similar := get_close_matches(name.lower(), _FAMILY_HINTS, 1)):
        family = similar[0]
    if relatives := [model.name for model in current if model.family == family]:
        return [family, *relatives[:2]] if family else relatives[:3]
    return [model.name for model in current[:3]]
