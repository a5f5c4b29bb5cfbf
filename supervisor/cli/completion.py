"""`supervisor completion`: print the script for tab completion in a shell."""

from __future__ import annotations

import click
from click.shell_completion import shell_complete


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"], case_sensitive=False))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Print the script that completes commands, flags and task names in a shell.

    Add your shell's line to its start-up file:

    \b
      ~/.bashrc                   eval "$(supervisor completion bash)"
      ~/.zshrc, after compinit    eval "$(supervisor completion zsh)"
      ~/.config/fish/config.fish  supervisor completion fish | source
    """
    shell_complete(context.find_root().command, {}, "supervisor", "_SUPERVISOR_COMPLETE", f"{shell}_source")
