"""The checks and questions that come before the first agent starts: tools, billing, models and trust."""

import json
import os
import subprocess
from collections.abc import Sequence
from dataclasses import replace

from supervisor import process
from supervisor.board import validation
from supervisor.errors import SupervisorError
from supervisor.model import OWN_ACCOUNTS, Billing, Spec
from supervisor.project import initialize, models, required_programs, scaffold
from supervisor.project.billing import choose
from supervisor.project.project import Project, User
from supervisor.runtimes.claude_settings import trusted
from supervisor.text import count, one_line, some


def prepare(
    project: Project, specs: Sequence[Spec], *, gatekeeper: str | None = None, one_model: bool = False
) -> tuple[list[Spec], Billing]:
    """Check what these tasks need in order to start. Return them, each with its model, and who pays.

    `gatekeeper` takes the place of the stored setting. With `one_model`, the user is asked for one at most.
    """
    require_tools_for(project, specs)
    user, uses_claude = project.user, any(spec.uses_claude for spec in specs if spec.prompt)
    billing = choose_billing(project) if uses_claude or user.billing or user.resets_billing else OWN_ACCOUNTS
    if uses_claude:
        # The live list of models is not worth keeping the store locked for, as a batch would.
        listed = models.catalogue(None if process.IN_TRANSACTION.get() else billing)
        gatekeeper = gatekeeper or project.store.settings().gatekeeper
        specs = choose_models(user, specs, listed, gatekeeper, one_model=one_model)
    user.warn(*validation.runtime_notices(project, specs))
    _require_trust(project, specs, billing)
    return list(specs), billing


def choose_billing(project: Project) -> Billing:
    """Decide and say who pays for the agents, asking the user if needed and if they are present."""
    chosen = choose(project, is_starting=True)
    project.user.say(f"Billing: {chosen.payer}.")
    return chosen


def require_tools_for(project: Project, specs: Sequence[Spec]) -> None:
    """Make sure that the programs which these tasks need are installed, and can work with us."""
    uses_claude = any(spec.uses_claude for spec in specs if spec.prompt)
    has_windows = any(not spec.headless for spec in specs if spec.prompt)
    require_tools(project.user, ["git", *["tmux"] * has_windows, *["claude"] * uses_claude])
    validation.require_working_agents(project, specs)


def require_tools(user: User, names: Sequence[str]) -> None:
    """Make sure that these programs are installed, offering on a terminal to install the missing ones.

    Raises, with instructions, if any is still missing.
    """
    tools = required_programs.missing(names)
    if not tools:
        return
    message = f"Not installed: {', '.join(tool.name for tool in tools)}."
    advice = "\n".join(f"  {tool.name + ':':7} {tool.advice}" for tool in tools)
    if not user.is_present or not all(tool.commands for tool in tools):
        raise SupervisorError(message, f"{advice}\nThen run this again.")
    user.say(f"{message}\n{advice}")
    if not user.confirm("Install now, in this order?"):
        raise SupervisorError(message, "Run the commands above, then run this again.")
    required_programs.install(tools, lambda line: user.say(f"$ {line}", bold=True))


def choose_models(
    user: User, specs: Sequence[Spec], found: models.Catalogue, gatekeeper: str, *, one_model: bool = False
) -> list[Spec]:
    """Return the specs with a model set in each that needs one, by asking the user.

    Raises if the user is not present. Also warns about each model that the API does not list,
    including `gatekeeper`, the gatekeeper's model.
    """
    warn_if_not_fetched(user, found)
    for model, users in models.unlisted(found, specs, gatekeeper).items():
        others = ", ".join(models.replacements(found, model)) or "an alias such as sonnet"
        user.warn(f"{model} (used by {some(users, 4)}) is not in the live list of models. Try {others}.")
    unset = [spec for spec in specs if models.needs_model(spec)]
    if not user.is_present:
        validation.require_models(unset)
    picked = dict(zip((spec.name for spec in unset), _ask_models(user, unset, found, one_model), strict=True))
    return [replace(spec, model=picked.get(spec.name, spec.model)) for spec in specs]


def warn_if_not_fetched(user: User, found: models.Catalogue) -> None:
    """Warn if the live list of models could not be fetched."""
    if found.problem:
        user.warn(f"Could not get the list of models ({found.problem}). Claude's aliases still work.")


def model_lines(found: models.Catalogue) -> list[str]:
    """Return a line for each model, with its name and hint in aligned columns."""
    width = max(len(model.name) for model in found.models)
    return [f"{model.name:{width}}  {model.hint}" for model in found.models]


def _ask_models(user: User, specs: Sequence[Spec], found: models.Catalogue, only_one: bool) -> list[str]:
    """Ask which model each task should use, and return the models in the order of the tasks."""
    menu = list(zip(model_lines(found), (model.name for model in found.models), strict=True))
    first_sonnet = next((index for index, model in enumerate(found.models) if model.family == "sonnet"), 0)
    picked: list[str] = []
    for spec in specs:
        left = len(specs) - len(picked)
        if picked and only_one:
            return picked * len(specs)
        user.say(f"\nTask {len(picked) + 1} of {len(specs)}: {one_line(spec.prompt, 140)}", bold=True)
        user.say(f"Branch: {spec.branch}" + (" (plan mode)" if spec.mode == "plan" else ""))
        question = f"Which model for {spec.name}?"
        if picked:
            same_for_the_rest = (f"The same for the rest: {picked[-1]} for {count(left, 'task')}", "")
            model = user.select(question, [same_for_the_rest, *menu])
            if not model:
                return picked + [picked[-1]] * left
        else:
            model = user.select(question, menu, default=first_sonnet)
        picked.append(model)
    return picked


def describe_dead_hooks(files: Sequence[str]) -> str:
    return f"A dead hook in {' and '.join(files)} is billed or fails, but decides nothing."


def offer_hook_repair(project: Project) -> None:
    """Offer to replace the project's dead hooks with the gatekeeper's."""
    user, yes = project.user, project.user.accepts_repairs
    if not (dead := scaffold.dead_hooks(project.root)):
        return
    if not yes:
        user.warn(describe_dead_hooks(dead) + ("" if user.is_present else " Pass `-y` to replace it."))
    if yes or user.confirm("Replace it with the gatekeeper's hook?"):
        initialize.repair_hook(project)
        user.say(f"Replaced the dead hook in {' and '.join(dead)} with the gatekeeper's.")


def _require_trust(project: Project, specs: Sequence[Spec], billing: Billing) -> None:
    """On a terminal, have Claude Code ask once whether the user trusts the repository. Raises at a no.

    Without a terminal, the keeper opens one agent's window first, and the question is answered there.
    """
    user = project.user
    asks = any(spec.runtime == "claude" and not spec.headless for spec in specs)
    if not user.is_present or not asks or trusted(project.root, os.environ):
        return
    if (project.root / ".git").is_file() and not project.repository.bare:
        return  # for Claude, an answer given in a checkout with a separate git directory covers no worktree
    user.say("Claude Code will now ask whether you trust this repository. One answer covers all the agents.")
    # No request is made. The helper only spares an API user the login screen.
    helper = ["--settings", json.dumps({"apiKeyHelper": "echo unused"})] if billing.key else []
    subprocess.run(["claude", *helper, "/exit"], cwd=project.root, env=process.inheritable(), check=False)
    if trusted(project.root, os.environ) is False:
        raise SupervisorError(
            "Claude Code does not trust this repository, so nothing was started.",
            "Run this again, and choose yes at its question.",
        )
