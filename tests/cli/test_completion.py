import sys

import pytest

from supervisor.cli import main
from supervisor.cli.commands import COMMANDS
from supervisor.model import Spec, State
from supervisor.project.project import open_project

# Each shell's arguments, and the line that the manual gives for it.
SHELLS = {
    "bash": (["--norc"], 'eval "$(supervisor completion bash)"'),
    "zsh": (["-f"], 'autoload -U compinit; compinit -u -D; eval "$(supervisor completion zsh)"'),
    "fish": (["--no-config"], "supervisor completion fish | source"),
}
# Starts the line, so that the shell prints what was completed and does not run it.
SHOW = "\x01printf '<%s>' \r"


@pytest.mark.parametrize("shell", SHELLS, indirect=True)
def test_tab_completes_commands_flags_and_task_names(box, shell):
    store = open_project(box.repo, create=True).store
    store.add_task(Spec("login-page", "login-page", "Job"), State.DONE, "finished", "test")
    arguments, setup = SHELLS[shell]
    terminal = box.terminal(shell, *arguments, cwd=box.folder, env={"TERM": "dumb"})
    terminal.delaybeforesend = None
    terminal.send(f"{setup}; printf '<%s>' ready\r")
    terminal.expect_exact("<ready>")
    for typed, completed in [
        ("doct", "<doctor>"),
        ("doctor --fi", "<doctor><--fix>"),
        ("--dry", "<--dry-run>"),
        ("-C app atta", "<-C><app><attach>"),
        ("-C app stop log", "<-C><app><stop><login-page>"),
    ]:
        terminal.send(f"supervisor {typed}\t{SHOW}")
        terminal.expect_exact(f"<supervisor>{completed}", timeout=20)


def complete(box, line):
    words = line.split(" ")
    env = {"_SUPERVISOR_COMPLETE": "bash_complete", "COMP_WORDS": line, "COMP_CWORD": str(len(words) - 1)}
    return box.supervisor(env=env, cwd=box.home).text.split()


def test_a_first_word_is_a_command_or_else_a_folder(box):
    assert complete(box, "supervisor ") == [f"plain,{name}" for name in COMMANDS]
    assert complete(box, "supervisor ../a") == ["dir,../a"]


def test_outside_a_repository_there_are_no_names_and_no_error(box):
    assert complete(box, "supervisor stop ") == []


def test_an_unknown_shell_is_told_the_known_ones(box):
    assert "'bash', 'zsh', 'fish'" in box.supervisor("completion", "csh", code=2).stderr


@pytest.mark.parametrize(
    "argv",
    [["supervisor"], ["spawn-agent"], ["collect-learnings"], *(["supervisor", name] for name in COMMANDS)],
    ids=" ".join,
)
def test_h_works_on_every_command(box, argv, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", [*argv, "-h"])
    with pytest.raises(SystemExit) as exit:
        getattr(main, argv[0].replace("-", "_"))()
    assert exit.value.code == 0
    assert capsys.readouterr().out.startswith(f"Usage: {' '.join(argv)} [OPTIONS]")
