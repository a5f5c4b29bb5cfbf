"""Checks the user's Claude account: who pays, whether Claude Code trusts the repository, and the models."""

from __future__ import annotations

import os
import shlex
import shutil
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from supervisor.api import setup
from supervisor.api.doctor import project_files
from supervisor.api.doctor.findings import Finding, ok, problem, warning
from supervisor.api.project import Project
from supervisor.config import billing as credentials
from supervisor.config import envfile, models
from supervisor.config.billing import CHOICE, KEY
from supervisor.errors import SupervisorError
from supervisor.model import Spec
from supervisor.runtimes import claude_settings
from supervisor.text import one_line

_LOG_IN = "Run `claude auth login`"


def billing(project: Project) -> Iterator[Finding]:
    """Report who pays for this repository's agents, or why nobody can."""
    dotenv = envfile.read(project.root)
    saved = setup.saved_choice(project, dotenv)
    mode = credentials.parse_mode(saved, f"{CHOICE} in .env") if saved else None
    yield _check_payer(project.root, dotenv, mode)


def default_billing(folder: Path) -> Iterator[Finding]:
    """Report who would pay in a repository that has no billing choice saved."""
    yield _check_payer(folder, {}, None)


def _check_payer(root: Path, dotenv: Mapping[str, str], saved: credentials.Mode | None) -> Finding:
    """Compare the saved billing mode, if there is one, with the API key and the login that exist."""
    if saved != "pro" and (account := credentials.api_account(root, dotenv)):
        models.catalogue(account)  # free of charge, and raises if the key is rejected
        return ok(f"Paid by {account.payer}.")
    if not shutil.which("claude"):
        return warning("No API key is in use, and there is no Claude Code to log in to.", "Install it first.")
    login = credentials.login()
    match saved, login.mode:
        case "api", "pro" | None:
            return problem(
                "API billing is chosen, but there is no key.",
                f"Set {KEY} in the environment or in .env, or start with `--billing pro`.",
            )
        case "pro", None:
            return problem("A subscription is chosen, but Claude Code is not logged in.", f"{_LOG_IN}.")
        case None, None:
            return problem(
                "Nobody is set to pay: there is no API key, and Claude Code is not logged in.",
                f"{_LOG_IN}, or set {KEY}.",
            )
        case "pro", "api" if not credentials.provider(root):
            return warning(
                "A subscription is chosen, but Claude Code is logged in to an API account, which will pay: "
                f"{login.payer}.",
                f"{_LOG_IN} with the subscription's account, or start with `--billing api`.",
            )
        case "api" | None, "api":
            return ok(f"Paid by {login.payer}.")
    return ok(f"Paid by {credentials.subscription(root, login).payer}.")


def trust(project: Project) -> Iterator[Finding]:
    """Report whether the user has accepted Claude Code's trust dialog for this repository."""
    if claude_settings.trusted(project.root, os.environ):
        yield ok("Claude Code trusts this repository.")
    else:
        yield warning(
            "Claude Code does not trust this repository yet, so the first agent will wait for your answer.",
            f"Run `claude` once in {shlex.quote(str(project.root))}, and choose yes.",
        )


def stale_models(project: Project) -> Iterator[Finding]:
    """Report the models in tasks.conf that the API has deprecated or no longer lists."""
    try:
        offered = setup.available_models(project)
        specs, gatekeeper = _model_users(project)
    except SupervisorError:
        yield warning("Not examined.", "Fix the billing or tasks.conf first.")
        return
    if offered.problem:
        yield warning(
            f"Could not get the live list ({offered.problem}), so the key and the models are not verified.",
            "Check the network and ANTHROPIC_BASE_URL. Claude's aliases still work.",
        )
    elif offered.live:
        stale = list(_stale_model_findings(offered, specs, gatekeeper))
        yield from stale or [ok("All are in the live list.")]
    elif pinned := models.unlisted(replace(offered, live=True), specs, gatekeeper):
        yield ok(f"Not verified, as only an API key gets the live list: {', '.join(pinned)}.")
    else:
        yield ok("Only aliases are used, and they do not go stale.")


def _model_users(project: Project) -> tuple[list[Spec], str]:
    """Return the specs whose models need checking, and the gatekeeper's model."""
    file = project_files.read_tasks(project)
    if file is None:
        return [], project.store.settings().gatekeeper
    # `[defaults]` is checked like a task, because tasks that are added later get its model.
    defaults = Spec("[defaults]", "", model=file.defaults.get("model"))
    defaults = replace(defaults, runtime=file.defaults.get("runtime", defaults.runtime))
    return [defaults, *file.specs], file.settings.gatekeeper


def _stale_model_findings(offered: models.Catalogue, specs: list[Spec], gatekeeper: str) -> Iterator[Finding]:
    """Yield a problem for each used model that is not offered, and a warning for each deprecated one."""
    gone = models.unlisted(offered, specs, gatekeeper)
    current = replace(offered, models=tuple(model for model in offered.models if not model.deprecated))
    for model, users in models.unlisted(current, specs, gatekeeper).items():
        level = problem if model in gone else warning
        state = "not in the live list" if model in gone else "deprecated"
        others = ", ".join(models.replacements(offered, model)) or "an alias such as sonnet"
        yield level(
            f"{model} is {state}. Used by: {one_line(', '.join(users), 100)}.",
            f"Replace it in tasks.conf, or in the settings file that names it. Try {others}.",
        )
