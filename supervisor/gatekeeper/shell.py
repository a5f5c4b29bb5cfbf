"""Reads a shell command line far enough to say which programs it runs, where, and what they write.

Nothing is executed. Whatever only running it could tell is marked as unknown, never guessed.
"""

from __future__ import annotations

import os
import re
from dataclasses import dataclass
from pathlib import Path

UNKNOWN = "\0"  # stands in a word for the value of a variable or a substitution

_BLANK = re.compile(r"(?:[ \t]|\\\n)*(?:#[^\n]*)?")
_OPERATOR = re.compile(r"&&|\|\||\|&|[;&|()\n]")
_REDIRECTION = re.compile(r"\d*(&>>?|>[>|&]?|<<[<-]?|<[>&]?)(?!\()[ \t]*")
_BARE = re.compile(r"""[^ \t\n;&|()<>'"\\$`]+""")
_QUOTED = re.compile(r"""[^"\\$`]+|\\[^"\\$`\n]""")
_VARIABLE = re.compile(r"\$(?:\{[^}]*\}|'(?:\\.|[^'\\])*'|\w+|[?!#@*$-])?", re.S)
# How agents write a commit message. Bash also ends it at `EOF)`, so no inner line may start with the mark.
_MESSAGE = re.compile(r"\$\(cat <<[ ]?(['\"])(\w+)\1\n((?:(?!\2)[^\n]*\n)*)\2\n[ \t]*\)")
# Braces can turn into any words, `.*` into `..`, and zsh's `=name` into a program's path.
_SURPRISING = re.compile(r"\{(?![\w-]*\})|(?:^|/)\.[*?\[]|^=")
_ASSIGNMENT = re.compile(r"[A-Za-z_]\w*\+?=")
_KEYWORDS = {"if", "then", "elif", "else", "while", "until", "do", "!", "{"}
_SHELLS = {"sh", "bash", "zsh", "dash", "ksh"}
# Programs that run their arguments, and those of their options that take a value.
_WRAPPERS = {
    "builtin": "", "command": "", "env": "uC", "exec": "a", "nice": "n", "nohup": "", "stdbuf": "ioe",
    "sudo": "ug", "time": "", "timeout": "ks", "xargs": "ILPadn",
}  # fmt: skip


@dataclass(frozen=True)
class Command:
    words: tuple[str, ...]  # without assignments and wrappers such as `env`
    cwd: Path | None  # None after a `cd` to an unknown place
    outputs: tuple[str, ...] = ()  # the files that it is redirected to
    redirected: bool = False

    @property
    def program(self) -> str:
        return os.path.basename(self.words[0]) if self.words else ""

    @property
    def args(self) -> tuple[str, ...]:
        return self.words[1:]


@dataclass(frozen=True)
class Script:
    commands: tuple[Command, ...]  # those inside substitutions and `sh -c` too
    plain: bool  # only literal commands joined by `&&`, `;` or `|`: what is listed is all that runs


@dataclass(frozen=True)
class Write:
    path: Path | None  # resolved; None where it is unknown
    removes: bool = False


@dataclass(frozen=True)
class Git:
    verb: str
    args: tuple[str, ...]
    folder: Path | None
    plain: bool  # no option before the verb changes what git runs


def parse(text: str, cwd: Path | None) -> Script:
    reader = _Reader(text, cwd)
    try:
        reader.sequence()
    except (ValueError, RecursionError):
        reader.plain = False
    return Script(tuple(reader.commands), reader.plain and UNKNOWN not in text)


def locate(word: str, cwd: Path | None, follow: bool = True) -> Path | None:
    """The real path that a word names. Without `follow`, a final symlink stands for itself."""
    if word.startswith(UNKNOWN) or (cwd is None and not word.startswith("/")):
        return None
    path = os.path.join(cwd or "/", word.replace(UNKNOWN, "_"))
    folder, name = os.path.split(path)
    if follow or name in ("", ".", ".."):
        return Path(os.path.realpath(path))
    return Path(os.path.realpath(folder), name)


def operands(args: tuple[str, ...]) -> list[str]:
    end = args.index("--") if "--" in args else len(args)
    return [*(arg for arg in args[:end] if not arg.startswith("-")), *args[end + 1 :]]


def git(command: Command) -> Git | None:
    if command.program != "git":
        return None
    folder, plain, args = command.cwd, True, iter(command.args)
    for arg in args:
        if not arg.startswith("-"):
            return Git(arg, tuple(args), folder, plain)
        option, joined, value = arg.partition("=")
        if not joined and option in ("-C", "-c", "--git-dir", "--work-tree", "--namespace", "--config-env"):
            value = next(args, "")
        if option in ("-C", "--git-dir", "--work-tree"):
            folder = locate(value, folder)
        plain = plain and option in ("-C", "--no-pager")
    return None


def writes(command: Command) -> list[Write]:
    """What a command evidently changes, git aside. A program that is not known here gives nothing."""
    program, args, names = command.program, command.args, operands(command.args)
    changed, removed = list(command.outputs), []
    if program in ("rm", "rmdir", "unlink", "shred"):
        removed = names or [UNKNOWN]
    elif program in ("touch", "mkdir", "tee", "truncate"):
        changed += [name for name in names if name != os.devnull]
    elif program in ("chmod", "chown"):
        changed += names[1:]
    elif program in ("cp", "mv", "ln", "install", "rsync") and len(names) > 1:
        target = args[args.index("-t") + 1] if "-t" in args[:-1] else names[-1]
        sources = [name for name in names if name != target]
        folder = locate(target, command.cwd)
        inside = [os.path.join(target, os.path.basename(source.rstrip("/"))) for source in sources]
        changed += inside if folder and os.path.isdir(folder) else [target]
        removed = sources if program == "mv" else []
    elif program in ("sed", "perl") and any(re.match(r"-[Enprsz0]*i|--in-place", arg) for arg in args):
        changed += [name for name in names if name][1:]  # the first is the script
    elif program == "dd":
        changed += [arg[3:] for arg in args if arg.startswith("of=") and arg[3:] != os.devnull]
    elif program == "find" and "-delete" in args:
        changed += args[: next(index for index, arg in enumerate(args) if arg.startswith("-"))] or ["."]
    return [
        *(Write(locate(name, command.cwd)) for name in changed),
        *(Write(locate(name, command.cwd, follow=False), removes=True) for name in removed),
    ]


def _unwrap(words: list[str]) -> list[str]:
    """From the program that really runs: `env A=1 timeout 5 git push` gives `git push`."""
    rest, valued = words, None
    while rest:
        word, skip = rest[0], 1
        if os.path.basename(word) in _WRAPPERS:
            valued = _WRAPPERS[os.path.basename(word)]
        elif valued is not None and re.match(r"-|\d", word):
            skip = 2 if len(word) == 2 and word[0] == "-" and word[1] in valued else 1
        elif word not in _KEYWORDS and not _ASSIGNMENT.match(word):
            break
        rest = rest[skip:]
    return rest


def _inner_script(command: Command) -> str | None:
    if command.program == "eval":
        return " ".join(command.args)
    if command.program in _SHELLS:
        for option, script in zip(command.args, command.args[1:], strict=False):
            if re.fullmatch(r"-[a-z]*c[a-z]*", option):
                return script
    return None


class _Reader:
    """One pass over the text. Raises ValueError where a quote is left open."""

    def __init__(self, text: str, cwd: Path | None) -> None:
        self.text, self.at, self.cwd = text, 0, cwd
        self.commands: list[Command] = []
        self.plain = True
        self.documents: list[str] = []  # the end marks of here-documents that start on the next line

    def sequence(self) -> None:
        """Read commands up to a closing parenthesis or the end."""
        while self.at < len(self.text):
            before = self.cwd
            self.command()
            operator = self.take(_OPERATOR)
            self.plain &= operator in ("", "&&", ";", "\n", "|")
            if operator == ")":
                return
            if operator == "(":
                self.subshell()
            elif operator == "\n":
                self.skip_documents()
            elif operator in ("|", "|&", "&"):
                self.cwd = before

    def subshell(self) -> None:
        self.plain, before = False, self.cwd
        self.sequence()
        self.cwd = before

    def command(self) -> None:
        words, outputs, redirected = [], [], False
        while True:
            self.take(_BLANK)
            if redirection := self.take(_REDIRECTION, group=1):
                redirected = True
                outputs += self.redirect(redirection)
            elif self.at == len(self.text) or _OPERATOR.match(self.text, self.at):
                break
            else:
                words.append(self.word())
        if words or redirected:
            command = Command(tuple(_unwrap(words)), self.cwd, tuple(outputs), redirected)
            self.plain &= list(command.words) == words and "/" not in "".join(words[:1])
            self.add(command)

    def add(self, command: Command) -> None:
        self.commands.append(command)
        if command.program in ("cd", "pushd", "popd"):
            names = operands(command.args)
            self.cwd = locate(names[0], self.cwd) if len(names) == 1 else None
        elif script := _inner_script(command):
            self.nested(script)

    def nested(self, script: str) -> None:
        self.plain = False
        self.commands += parse(script, self.cwd).commands

    def redirect(self, operator: str) -> list[str]:
        target = self.word()
        if "<" in operator:
            self.plain = False
        if operator in ("<<", "<<-"):
            self.documents.append(target)
        to_descriptor = operator == ">&" and re.fullmatch(r"\d+|-", target)
        to_device = target in (os.devnull, "/dev/stdout", "/dev/stderr")
        return [target] if ">" in operator and not to_descriptor and not to_device else []

    def skip_documents(self) -> None:
        for mark in self.documents:
            end = re.compile(rf"^\t*{re.escape(mark)}$", re.M).search(self.text, self.at)
            self.at = end.end() if end else len(self.text)
        self.documents = []

    def word(self) -> str:
        start, parts = self.at, []
        while self.at < len(self.text):
            if bare := self.take(_BARE):
                self.plain &= not _SURPRISING.search(bare)
                parts.append(bare)
            elif self.skip("'"):
                parts.append(self.until("'"))
            elif self.skip('"'):
                parts.append(self.quoted())
            elif self.text.startswith(("\\", "$", "`", "<(", ">("), self.at):
                parts.append(self.special())
            else:
                break
        if self.at == start:
            raise ValueError("a word is missing")
        word = "".join(parts)
        if self.text[start] == "~":
            word = os.path.expanduser(word) if re.match(r"~(/|$)", word) else UNKNOWN
        self.plain &= UNKNOWN not in word
        return word

    def quoted(self) -> str:
        parts = []
        while not self.skip('"'):
            if self.at >= len(self.text):
                raise ValueError("a quote is left open")
            if message := _MESSAGE.match(self.text, self.at):
                self.at = message.end()
                parts.append(message[3].rstrip("\n"))
            else:
                parts.append(self.take(_QUOTED) or self.special())
        return "".join(parts)

    def special(self) -> str:
        """An escaped character, a substitution or a variable."""
        if self.skip("\\"):
            character = self.text[self.at : self.at + 1]
            self.at += len(character)
            return character.strip("\n")
        self.plain = False
        if self.skip("`"):
            self.nested(self.until("`"))
        elif self.skip("$(") or self.skip("<(") or self.skip(">("):
            self.subshell()
        elif self.take(_VARIABLE) in ("$HOME", "${HOME}"):
            return os.path.expanduser("~")
        return UNKNOWN

    def take(self, pattern: re.Pattern[str], group: int = 0) -> str:
        match = pattern.match(self.text, self.at)
        self.at = match.end() if match else self.at
        return match[group] if match else ""

    def skip(self, literal: str) -> bool:
        found = self.text.startswith(literal, self.at)
        self.at += len(literal) if found else 0
        return found

    def until(self, closer: str) -> str:
        start, self.at = self.at, self.text.index(closer, self.at) + 1
        return self.text[start : self.at - 1]
