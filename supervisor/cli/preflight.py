"""The checks and questions that come before the first agent starts: tools, billing, models and trust."""

from __future__ import annotations

import json
import os
import shlex
import subprocess
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from supervisor import process
from supervisor.board import validation
from supervisor.cli import terminal
from supervisor.cli.terminal import on_terminal, say, warn
from supervisor.config.settings_files import TASK_FILE
from supervisor.errors import SupervisorError
from supervisor.model import OWN_ACCOUNTS, Billing, Spec
from supervisor.project import initialize, models, required_programs, scaffold
from supervisor.project.billing import Mode
from supervisor.project.project import Project
from supervisor.runtimes.claude_settings import trusted
from supervisor.text import count, one_line, some


def prepare(
    project: Project, spec: Spec, billing_flag: str | None = None, notify: Callable[[str], None] = say
) -> tuple[Spec, Billing]:
    """Check the tools that one new task needs, ask for its model and who pays, and return both."""
    require_tools_for(project, [spec])
    billing = choose_billing_for(project, [spec], billing_flag, reset=False)
    if spec.uses_claude:
        [spec] = choose_models([spec], billing, project.store.settings().gatekeeper)
    for notice in validation.runtime_notices(project, [spec]):
        notify(notice)
    require_trust(project, [spec], billing)
    return spec, billing


def require_tools_for(project: Project, specs: Sequence[Spec]) -> None:
    """Make sure that the programs which these tasks need are installed, and can work with us."""
    tools = ["git"]
    if any(not spec.headless for spec in specs):
        tools.append("tmux")
    if any(spec.uses_claude for spec in specs):
        tools.append("claude")
    require_tools(tools)
    validation.require_working_agents(project, specs)


def require_tools(names: Sequence[str]) -> None:
    """Make sure that these programs are installed, offering on a terminal to install the missing ones.

    Raises, with instructions, if any is still missing.
    """
    tools = required_programs.missing(names)
    if not tools:
        return
    message = f"Not installed: {', '.join(tool.name for tool in tools)}."
    advice = "\n".join(f"  {tool.name + ':':7} {tool.advice}" for tool in tools)
    if not on_terminal() or not all(tool.commands for tool in tools):
        raise SupervisorError(message, f"{advice}\nThen run this again.")
    say(f"{message}\n{advice}")
    if not terminal.confirm("Install now, in this order?"):
        raise SupervisorError(message, "Run the commands above, then run this again.")
    for command in required_programs.install_commands(tools):
        say(f"$ {shlex.join(command)}", bold=True)
        required_programs.install(command)
    required_programs.check_installed(tools)


def choose_billing_for(project: Project, specs: Sequence[Spec], flag: str | None, reset: bool) -> Billing:
    """Like `choose_billing`, but nothing is asked if none of these tasks runs Claude Code."""
    if flag or reset or any(spec.uses_claude for spec in specs):
        return choose_billing(project, flag, reset)
    return OWN_ACCOUNTS


def choose_billing(project: Project, flag: str | None, reset: bool) -> Billing:
    """Decide and print who pays for the agents, asking the user if needed and if there is a terminal.

    `flag` is the value of `--billing`. `reset` disregards the saved choice.
    """
    ask = initialize.Questions(_ask_mode, _ask_key) if on_terminal() else None
    billing = initialize.billing(project, flag, reset, ask=ask, tell=say)
    say(f"Billing: {billing.payer}.")
    return billing


def _ask_mode() -> Mode:
    choices: list[tuple[str, Mode]] = [
        ("My Claude subscription (Pro, Max, Team or Enterprise)", "pro"),
        ("An API key, billed by the token", "api"),
    ]
    return terminal.select("Who pays for the agents?", choices)


def _ask_key() -> str:
    return terminal.ask_secret("Anthropic API key (hidden, saved in .env):")


def choose_models(specs: Sequence[Spec], billing: Billing, gatekeeper: str) -> list[Spec]:
    """Return the specs with a model set in each that needs one, by asking the user.

    Raises if there is no terminal to ask on. Also warns about each model that the API does not list,
    including `gatekeeper`, the gatekeeper's model.
    """
    found = models.catalogue(billing)
    warn_if_not_fetched(found)
    for model, users in models.unlisted(found, specs, gatekeeper).items():
        others = ", ".join(models.replacements(found, model)) or "an alias such as sonnet"
        warn(f"{model} (used by {some(users, 4)}) is not in the live list of models. Try {others}.")
    unset = [spec for spec in specs if models.needs_model(spec)]
    if unset and not on_terminal():
        raise SupervisorError(
            f"No model is set for {some([s.name for s in unset], 4)}, and there is no terminal to ask.",
            "Pass `--model sonnet`, or set `[defaults] model` in the task file.",
        )
    picked = dict(zip((spec.name for spec in unset), _ask_models(unset, found), strict=True))
    return [replace(spec, model=picked[spec.name]) if spec.name in picked else spec for spec in specs]


def warn_if_not_fetched(found: models.Catalogue) -> None:
    """Print a warning if the live list of models could not be fetched."""
    if found.problem:
        warn(f"Could not get the list of models ({found.problem}). Claude's aliases still work.")


def model_lines(found: models.Catalogue) -> list[str]:
    """Return a line for each model, with its name and hint in aligned columns."""
    width = max(len(model.name) for model in found.models)
    return [f"{model.name:{width}}  {model.hint}" for model in found.models]


def _ask_models(specs: Sequence[Spec], found: models.Catalogue) -> list[str]:
    """Ask which model each task should use, and return the models in the order of the tasks."""
    menu = list(zip(model_lines(found), (model.name for model in found.models), strict=True))
    first_sonnet = next((index for index, model in enumerate(found.models) if model.family == "sonnet"), 0)
    picked: list[str] = []
    for spec in specs:
        left = len(specs) - len(picked)
        say(f"\nTask {len(picked) + 1} of {len(specs)}: {one_line(spec.prompt, 140)}", bold=True)
        say(f"Branch: {spec.branch}" + (" (plan mode)" if spec.mode == "plan" else ""))
        question = f"Which model for {spec.name}?"
        if picked:
            same_for_the_rest = (f"The same for the rest: {picked[-1]} for {count(left, 'task')}", "")
            model = terminal.select(question, [same_for_the_rest, *menu])
            if not model:
                return picked + [picked[-1]] * left
        else:
            model = terminal.select(question, menu, default=first_sonnet)
        picked.append(model)
    return picked


def describe_dead_hooks(files: Sequence[str]) -> str:
    return f"A dead hook in {' and '.join(files)} is billed or fails, but decides nothing."


def offer_hook_repair(project: Project, yes: bool) -> None:
    """Offer to replace the project's dead hooks with the gatekeeper's. With `yes`, do so without asking."""
    if not (dead := scaffold.dead_hooks(project.root)):
        return
    if not yes:
        warn(describe_dead_hooks(dead) + ("" if on_terminal() else " Pass `-y` to replace it."))
    if yes or terminal.confirm("Replace it with the gatekeeper's hook?"):
        initialize.repair_hook(project)
        say(f"Replaced the dead hook in {' and '.join(dead)} with the gatekeeper's.")


def require_trust(project: Project, specs: Sequence[Spec], billing: Billing) -> None:
    """On a terminal, have Claude Code ask once whether the user trusts the repository. Raises at a no.

    Without a terminal, the keeper opens one agent's window first, and the question is answered there.
    """
    asks = any(spec.runtime == "claude" and not spec.headless for spec in specs)
    if not on_terminal() or not asks or trusted(project.root, os.environ):
        return
    if (project.root / ".git").is_file() and not project.repository.bare:
        return  # for Claude, an answer given in a checkout with a separate git directory covers no worktree
    say("Claude Code will now ask whether you trust this repository. One answer covers all the agents.")
    # No request is made. The helper only spares an API user the login screen.
    helper = ["--settings", json.dumps({"apiKeyHelper": "echo unused"})] if billing.key else []
    subprocess.run(["claude", *helper, "/exit"], cwd=project.root, env=process.inheritable(), check=False)
    if trusted(project.root, os.environ) is False:
        raise SupervisorError(
            "Claude Code does not trust this repository, so nothing was started.",
            "Run this again, and choose yes at its question.",
        )


def warn_of_unread_task_file(project: Project, folder: Path) -> None:
    """Warn if the command runs below a tasks.conf that is not the one at the top of the main checkout."""
    folder, top = folder.resolve(), project.repository.opened_in or project.root
    for place in (folder, *folder.parents):
        if place.is_relative_to(top) and place != project.root and (place / TASK_FILE).is_file():
            below = place.relative_to(top)
            start = f" Its tasks start there if you set `folder = {below}`." if place != top else ""
            warn(
                f"{place / TASK_FILE} is not read: the task file is {project.root / TASK_FILE}. "
                f"To use it, run `supervisor -f {shlex.quote(os.path.relpath(place / TASK_FILE))}`.{start}"
            )
            return
