"""The interface between the keeper and the agent CLIs: what an adapter provides, and the values it uses."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, Protocol

from supervisor.model import Spec

# A placeholder in `Launch.argv` for the message, for a program that cannot take its message on stdin.
MESSAGE = "\0message"


@dataclass(frozen=True)
class Profile:
    """What a runtime can and cannot do. The keeper and the API ask this, and not the runtime's name."""

    # The executable. Empty if the user supplies the command.
    program: str
    # The shell command that installs the program.
    install: str = ""
    # The version of the program that our tests run.
    tested: str | None = None
    # What the agent may do without the gatekeeper being asked. The user is shown this before a start.
    unasked: str = ""
    # The values that it accepts for the `effort` key.
    efforts: tuple[str, ...] = ()
    # It reports its token usage after each request to the model.
    metered: bool = True
    # It reports its own running total in dollars, and when headless it stops at `Invocation.allowance`.
    totals: bool = False
    # It can run in a tmux window.
    windows: bool = True
    # In a window, one process takes message after message. Otherwise each turn is a process of its own.
    interactive: bool = True
    # A new process can continue an earlier conversation, given as `Invocation.session`.
    resumes: bool = True
    # A window that resumes a conversation accepts a message at launch. Otherwise the message is pasted later.
    reopens_with_message: bool = True
    # It can be kept from writing files, and so can plan and review.
    read_only: bool = True
    # It loads CLAUDE.md by itself. Otherwise the project's memory files are added to its brief.
    reads_memory: bool = False
    # Its hooks pass what the `report` script prints to the model, which is how notes arrive during a turn.
    takes_notes: bool = True
    # The key, by its tmux name, that puts aside what the user has half typed in the input box.
    stash_key: str | None = None
    # The seconds to wait between a paste and its Enter. An earlier Enter would count as part of the paste.
    enter_delay: float = 0.0
    # A new window asks whether to trust the repository, until the user has said yes once.
    asks_for_trust: bool = False
    # The user's choice between `pro` and `api` billing pays for it. Otherwise it bills an account of its own.
    uses_billing_choice: bool = False
    # It honours the `permissions` key.
    has_permission_modes: bool = False
    # It honours `Invocation.sandbox`.
    confines: bool = False
    # What it prints when it is asked to resume a conversation that it never saved.
    missing_conversation: str | None = None
    plugin_variable: str | None = None  # an environment variable that the hooks of its plugins have


@dataclass(frozen=True)
class Confinement:
    """The limits of a command in the sandbox. A path that is not listed can be read, but not written."""

    writable: tuple[Path, ...] = ()
    read_only: tuple[Path, ...] = ()  # exceptions inside the writable folders
    hidden: tuple[Path, ...] = ()  # these cannot be read
    fixed_branches: tuple[str, ...] = ()  # branches that must not move, though others may
    hosts: tuple[str, ...] = ()  # all that an agent's commands may reach


@dataclass(frozen=True)
class Invocation:
    """Everything that an adapter needs to know to start one run of an agent."""

    spec: Spec  # the keys that apply to this run, such as `model` and `effort`
    folder: Path  # the run's own folder, outside every worktree
    worktree: Path  # where the agent works
    main: Path  # the repository's main checkout
    others: tuple[Path, ...]  # the other tasks' worktrees, which the agent should leave alone
    duty: Literal["work", "plan", "review"]  # for `plan` and `review`, the agent must be kept from writing
    headless: bool  # the run has no window, and ends after one turn
    message: str  # what the agent is told first; empty if a window is only to show the conversation
    brief: str  # standing instructions, for the system prompt where the CLI has one
    banner: str  # a few lines that tell a person which task the window belongs to
    report: str  # the shell command that hooks run to hand their stdin to the keeper
    git_dirs: tuple[Path, Path]  # the worktree's own git directory, and the one that all worktrees share
    env: Mapping[str, str]  # the environment that the agent inherits
    command: str | None = None  # the `command` of the runtime's `[runtime NAME]` block, if it has one
    memory_in_brief: tuple[Path, ...] = ()  # memory files that `brief` has, which the CLI is not to load
    allowed: tuple[str, ...] = ()  # from `UserSettings.allowed`
    status_line: Mapping[str, Any] = field(default_factory=dict)  # from `UserSettings.status_line`
    project_settings: Mapping[str, Any] = field(default_factory=dict)  # from `UserSettings.project`
    allowance: float | None = None  # the dollars that this run may spend; None if there is no limit
    subscriber: bool = False  # the user chose to pay with a Claude subscription, and not with an API key
    key_file: Path | None = None  # the private file with the Anthropic API key, if there is one
    session: str | None = None  # the id of the conversation to continue; None starts a new one
    version: tuple[int, ...] | None = None  # of the installed program, if that is known
    sandbox: Confinement | None = None  # the limits of the agent's commands, if the task is confined
    # The user's global git ignore patterns, if the agent's commands run in a sandbox: ours or the user's own.
    ignored: str | None = None

    @property
    def start_folder(self) -> Path:
        """Where the run starts. A reviewer starts at the top, as the paths of a diff do."""
        return self.worktree if self.duty == "review" else self.spec.folder_in(self.worktree)


@dataclass(frozen=True)
class Launch:
    """How to start an agent, as its adapter has worked it out from an `Invocation`."""

    argv: list[str]
    message: str = ""  # goes to stdin, unless `argv` contains `MESSAGE`
    files: Mapping[str, str] = field(default_factory=dict)  # texts to write in the run's folder, by path
    env: Mapping[str, str] = field(default_factory=dict)  # variables to add to the inherited ones
    # For an agent that reads hooks only from a JSON settings file in the worktree: the hooks to add there,
    # by the file's path and then by event.
    hooks: Mapping[str, Mapping[str, list[Any]]] = field(default_factory=dict)


@dataclass(frozen=True)
class Signal:
    """Something that an agent did, in terms that are the same for every runtime.

    The kinds, in the order in which they usually come:

    - `started`: the CLI is up, and past any start-up dialog.
    - `prompted`: the agent has received a message, and its turn begins.
    - `call`: a tool call is about to run.
    - `asks`: the agent waits for the user, with a permission request, a plan or a question.
    - `answered`: what the agent asked has been answered, and it goes on.
    - `dialog`: some dialog is open in the agent's window, which may be one that `asks` has told of.
    - `subagent`: a subagent has begun, with a transcript that `usage_files` would not find.
    - `called`: a tool call has finished, failed or been denied.
    - `replied`: the turn has ended with a reply.
    - `interrupted`: the turn was cancelled, as when the user presses Escape.
    - `error`: the turn has ended because a request to the model failed, or the allowance ran out.
    """

    kind: Literal[
        "started", "prompted", "call", "called", "asks", "answered", "dialog", "subagent", "replied",
        "interrupted", "error",
    ]  # fmt: skip
    # The message, the tool call in one line, the question or plan, the reply, or the error's message.
    text: str = ""
    # For `prompted`: the id by which the conversation can be resumed.
    session: str | None = None
    # For `prompted` and `subagent`: the path of the file in which the CLI records the conversation.
    transcript: str | None = None
    # For `prompted` and `subagent`: the model in use, if the CLI says.
    # For `error`: the family of models whose usage limit is reached, if others can still be used.
    model: str | None = None
    # For `call` and `called`: the id of the tool call.
    call: str = ""
    # The name of the tool, in a signal about a tool call.
    tool: str = ""
    # A hash of the tool and its arguments: the same for a tool call, its permission request and its end.
    digest: str = ""
    # For `asks` about a permission: what `approve --always` remembers, as in `inbox_items.Dialog`.
    key: str = ""
    command: str = ""
    # For `asks`: permission, plan or question.
    # For `dialog`: permission, if our permission hook may be about to answer it.
    # For `error`: login, rate_limit, usage_limit, outage, allowance, request (it alone is refused) or other.
    # For `called`: approved, if the call presented a plan and the plan was accepted.
    # For `started`: the CLI's own word for why the session began.
    topic: str = ""
    # For `replied`: how many tool calls were refused during the turn.
    denied: int = 0
    # For `call`: the call starts a subagent. For `replied`: subagents work on in the background.
    more: bool = False
    # For `replied`: a background command or a timer will wake the agent. A server never does.
    may_wake: bool = False
    # For `error`: when the usage limit ends, if the CLI says so apart from the message.
    resets: float | None = None


@dataclass(frozen=True)
class Usage:
    """One reading of a meter: the tokens and dollars that it has counted so far.

    A meter is a single request to the model, or anything that keeps a running total, such as a conversation.
    Only a meter's growth is booked as spending, so a reading that arrives twice counts once.
    """

    meter: str  # the id of the request or conversation; empty for the total of the usage file that it is in
    model: str | None = None  # if None, the run's model is assumed
    input: int = 0  # input tokens, without the cached ones
    output: int = 0  # output tokens, including reasoning
    cache_read: int = 0  # input tokens that were read from the prompt cache
    cache_write: int = 0  # input tokens that were written to the prompt cache
    cost_usd: float | None = None  # the agent's own figure, never an estimate of ours; None if it gives none
    # `requests`: usage that is added to that of the run's other meters.
    # `total`: the agent's own total for a conversation, which already includes its requests.
    # `checkpoint`: a total that the agent has saved. After a resume, its totals count on from the last one.
    kind: Literal["requests", "total", "checkpoint"] = "requests"
    cache_write_1h: int = 0  # how much of `cache_write` went to the one-hour cache, which costs more


@dataclass(frozen=True)
class UserSettings:
    """The parts of the user's own settings for an agent CLI that affect how we run it."""

    # The permission rules by which the user lets tool calls through without being asked.
    allowed: tuple[str, ...] = ()
    # The user's status line setting, which ours wraps so that theirs still shows.
    status_line: Mapping[str, Any] = field(default_factory=dict)
    # The user has hooks that run at the end of a turn, and that may send the agent back to work.
    has_stop_hooks: bool = False
    has_sandbox: bool = False  # the user has switched the CLI's own sandbox on
    unconfined: tuple[str, ...] = ()  # patterns for the commands that the user has it run outside a sandbox
    writable: tuple[str, ...] = ()  # the paths that the user lets a command in a sandbox write
    project: Mapping[str, Any] = field(default_factory=dict)  # the project's shared settings, whole


@dataclass(frozen=True)
class Runtime:
    """The adapter for one agent CLI, which its module defines as `RUNTIME`. It does no I/O of its own.

    What an agent reports may have any shape, and must not make these raise. Read it with `json_fields`.
    The defaults suit a plain command, which has no hooks and no input box, and reports no usage.
    """

    PROFILE: Profile
    # Returns the command line, message, files and variables that start the agent.
    launch: Callable[[Invocation], Launch]
    # Returns how a one-turn run ended, given the end of its output, or None if that does not say.
    ending: Callable[[str], Signal | None]
    # Translates the JSON that a hook reported into a signal, or returns None if it is of no interest.
    # For a run in a window, this also gets each line of the usage files, because some CLIs record a failed
    # or interrupted turn only there.
    signal: Callable[[Mapping[str, Any]], Signal | None] = lambda payload: None
    # Returns what is typed in the agent's input box, given its screen with escape sequences.
    # The result is "" for an empty box, and None if no box is on screen, as when a dialog covers it.
    draft: Callable[[str], str | None] = lambda screen: None
    # Returns the meter readings in one report of a hook, or in one line of a usage file.
    usage: Callable[[Mapping[str, Any]], Iterable[Usage]] = lambda entry: ()
    # Returns globs for the JSON-lines files in which a run records its usage.
    # `folder` is the run's folder, so a headless run's output is `folder/output`.
    usage_files: Callable[[Path, str | None, bool], list[str]] = lambda folder, transcript, headless: []
    # Takes the place of `readable_output`, for an agent whose output has more to show than its last reply.
    read_output: Callable[[str, bool], str] | None = None

    def readable_output(self, output: str, *, truncated: bool) -> str:
        """Return a headless run's output for a person: the lines that are not JSON, then the reply or error.

        `truncated` says that the start of the output was cut off, so its first line may be incomplete.
        """
        if self.read_output:
            return self.read_output(output, truncated)
        ending = self.ending(output)
        lines = [line for line in output.split("\n") if not line.startswith("{")]
        return "\n".join([*lines, ending.text if ending else ""])


class LocalState(Protocol):
    """Reads what an agent CLI keeps on disk. It is apart from `Runtime`, because adapters do no I/O.

    `env` is always the environment that the agent runs with, which says where the CLI's files are.
    """

    def user_settings(self, root: Path) -> UserSettings:
        """Return the user's settings that apply in the repository whose main checkout is `root`."""
        return UserSettings()

    def trusted(self, root: Path, env: Mapping[str, str]) -> bool | None:
        """Return whether the user has told the CLI to trust this repository, or None if that is unknown."""
        return None

    def is_busy(self, session: str | None, env: Mapping[str, str]) -> bool:
        """Return whether the CLI's own records say that the conversation `session` is in mid-turn."""
        return False

    def shows_dialog(self, session: str | None, env: Mapping[str, str]) -> bool:
        """Return whether the CLI's own records say that the conversation `session` waits at a dialog."""
        return False

    def hooks_are_off(self, root: Path | None, env: Mapping[str, str]) -> str | None:
        """Return the setting that keeps the CLI from running our hooks, and where it is set, or None."""
        return None


class NoLocalState(LocalState):
    """The `LocalState` of a runtime whose files we do not read. The protocol's defaults find nothing."""
