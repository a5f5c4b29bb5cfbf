"""Checks this machine: the programs that we need, how supervisor is installed, and the Claude account.

The account decides who pays, whether Claude Code trusts the repository, and which models there are. The
other agent CLIs are optional, so a missing one is not a problem.
"""

import os
import re
import shlex
import shutil
from collections.abc import Iterator, Mapping
from dataclasses import replace
from importlib import metadata
from pathlib import Path

from supervisor import process
from supervisor.config import envfile
from supervisor.doctor import project_files
from supervisor.doctor.findings import Diagnosis, ok, problem, warning
from supervisor.errors import SupervisorError
from supervisor.model import Spec
from supervisor.project import billing, models, required_programs
from supervisor.project.project import Project
from supervisor.runtimes import claude, claude_settings, command
from supervisor.runtimes.registry import NAMES, runtime
from supervisor.text import one_line

TESTED_CLAUDE = claude.PROFILE.tested
_LOG_IN = "Run `claude auth login`"


def version_of(name: str, flag: str) -> Iterator[Diagnosis]:
    """Report whether git or tmux is installed and new enough."""
    yield _check_version(name, flag, required_programs.OLDEST[name])


def claude_version() -> Iterator[Diagnosis]:
    """Report whether Claude Code is installed and new enough, and warn if it is not the tested version."""
    # The version of a wrapper or a stand-in says nothing about Claude Code's.
    real = required_programs.installed_version("claude")
    found = _check_version("claude", "--version", required_programs.OLDEST["claude"] if real else "0")
    if found.level == "ok" and real and required_programs.version_numbers(real) < claude.INTERRUPT_HOOK_SINCE:
        found = warning(
            f"{found.text} does not tell us when you interrupt an agent, so its task stays `working`.",
            f"Run `claude install {TESTED_CLAUDE}`.",
        )
    elif found.level == "ok" and found.text != TESTED_CLAUDE:
        found = warning(
            f"{found.text}, and supervisor is tested with {TESTED_CLAUDE}.",
            f"Nothing, unless agents misbehave. Then try `claude install {TESTED_CLAUDE}`.",
        )
    yield found


def _check_version(name: str, flag: str, oldest: str) -> Diagnosis:
    """Run a program with its version flag, and report whether it is new enough."""
    if missing := required_programs.missing([name]):
        return problem("Not installed.", f"To get it: {', then '.join(tool.advice for tool in missing)}")
    done = process.run([name, flag], timeout=20)
    if not done.ok:
        return problem(f"`{name} {flag}` failed: {one_line(done.err or done.out)}", f"Install {name} again.")
    version = re.search(r"\d+(?:\.\d+)+[a-z]?", done.out)
    if version is None:
        return warning(
            f"`{name} {flag}` names no version: {one_line(done.out)}",
            f"Check that {shutil.which(name)} is a current {name}.",
        )
    if required_programs.version_numbers(version[0]) < required_programs.version_numbers(oldest):
        return problem(f"{version[0]} is too old.", f"Upgrade {name} to {oldest} or newer.")
    return ok(version[0])


def commands_on_path() -> Iterator[Diagnosis]:
    """Report whether all of supervisor's commands are on PATH."""
    yield warning(*found) if (found := required_programs.off_path()) else ok("Our commands are on PATH.")


def supervisord_clash() -> Iterator[Diagnosis]:
    """Report whether supervisord, an unrelated program with our package name, shares our environment."""
    if other := next(iter(metadata.distributions(name="supervisor")), None):
        yield problem(
            f"supervisord {other.version} is installed in {other.locate_file('')}. Its package is also named "
            "`supervisor`, so each overwrites or hides the other's files.",
            "Uninstall both there, install supervisord again if you use it, and give supervisor-agents an "
            "environment of its own with `pipx install` or `uv tool install`.",
        )
    else:
        yield ok("Not in our Python environment, where it would clash.")


def payer(project: Project) -> Iterator[Diagnosis]:
    """Report who pays for this repository's agents, or why nobody can."""
    dotenv = envfile.read(project.root)
    saved = billing.saved_choice(project, dotenv)
    mode = billing.parse_mode(saved, f"{envfile.CHOICE} in .env") if saved else None
    yield _check_payer(project.root, dotenv, mode)


def default_payer(folder: Path) -> Iterator[Diagnosis]:
    """Report who would pay in a repository that has no billing choice saved."""
    yield _check_payer(folder, {}, None)


def _check_payer(root: Path, dotenv: Mapping[str, str], saved: billing.Mode | None) -> Diagnosis:
    """Compare the saved billing mode, if there is one, with the API key and the login that exist."""
    if saved != "pro" and (account := billing.api_account(root, dotenv)):
        models.catalogue(account)  # free of charge, and raises if the key is rejected
        return ok(f"Paid by {account.payer}.")
    if not shutil.which("claude"):
        return warning("No API key is in use, and there is no Claude Code to log in to.", "Install it first.")
    login = billing.login()
    match saved, login.mode:
        case "api", "pro" | None:
            return problem(
                "API billing is chosen, but there is no key.",
                f"Set {envfile.KEY} in the environment or in .env, or start with `--billing pro`.",
            )
        case "pro", None:
            return problem("A subscription is chosen, but Claude Code is not logged in.", f"{_LOG_IN}.")
        case None, None:
            return problem(
                "Nobody is set to pay: there is no API key, and Claude Code is not logged in.",
                f"{_LOG_IN}, or set {envfile.KEY}.",
            )
        case "pro", "api" if not billing.provider(root):
            return warning(
                "A subscription is chosen, but Claude Code is logged in to an API account, which will pay: "
                f"{login.payer}.",
                f"{_LOG_IN} with the subscription's account, or start with `--billing api`.",
            )
        case "api" | None, "api":
            return ok(f"Paid by {login.payer}.")
    return ok(f"Paid by {billing.subscription(root, login).payer}.")


def trust(project: Project) -> Iterator[Diagnosis]:
    """Report whether the user has accepted Claude Code's trust dialog for this repository."""
    if claude_settings.trusted(project.root, os.environ):
        yield ok("Claude Code trusts this repository.")
    else:
        yield warning(
            "Claude Code does not trust this repository yet, so the first agent will wait for your answer.",
            f"Run `claude` once in {shlex.quote(str(project.root))}, and choose yes.",
        )


def stale_models(project: Project) -> Iterator[Diagnosis]:
    """Report the models in tasks.conf that the API has deprecated or no longer lists."""
    try:
        offered = billing.available_models(project)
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


def _stale_model_findings(
    offered: models.Catalogue, specs: list[Spec], gatekeeper: str
) -> Iterator[Diagnosis]:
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


def other_agents() -> Iterator[Diagnosis]:
    """List the installed agent CLIs, and warn about each that is not the version that we test with."""
    found = [name for name in NAMES if name != "claude" and shutil.which(runtime(name).PROFILE.program)]
    for name in found:
        profile = runtime(name).PROFILE
        done = process.run([profile.program, "--version"], timeout=60)
        number = re.search(r"\d+(?:\.\d+)+", done.out + done.err)
        version = number[0] if number else "of an unknown version"
        if version == profile.tested:
            yield ok(f"{name} {version}")
        else:
            advice = f"Nothing, unless it misbehaves. Then install {profile.tested}."
            yield warning(f"{name} {version}, and supervisor is tested with {profile.tested}.", advice)
    presets = [name for name in command.PRESETS if shutil.which(command.program(name, None))]
    for name in presets:
        yield ok(f"{name}, as a plain command")
    if not (found or presets):
        yield ok("No other agent CLI is installed.")
