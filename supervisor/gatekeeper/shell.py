"""Parses a shell command line far enough to tell which programs it runs, and in which folders.

Nothing is executed. Whatever could be known only by running the command is marked as unknown, never guessed.

tree-sitter-bash cannot replace this scanner. It ends a here-document at any line that starts with the
delimiter, and joins some lines and backticks into one word, so it overlooks commands that must be denied.
"""

import os
import re
from dataclasses import dataclass
from pathlib import Path

UNKNOWN = "\0"  # in a parsed word, this takes the place of a variable or a command substitution
PIPES = ("|", "|&")

_BLANK = re.compile(r"(?:[ \t]|\\\n)*(?:#[^\n]*)?")
_OPERATOR = re.compile(r"&&|\|\||\|&|[;&|()\n]")
_REDIRECTION = re.compile(r"(?:[0-9]+(?!&))?(&>>?|>[>|&]?|<<[<-]?|<[>&]?)(?!\()(?:[ \t]|\\\n)*")
# Words that bash takes for a part of the redirection after them: `{NAME}>file` sets the variable NAME,
# and a descriptor's number may be split over lines.
_ODD_DESCRIPTOR = re.compile(r"(?:\{.*\}|[0-9]+)[<>]", re.S)
_UNQUOTED_TEXT = re.compile(r"""[^ \t\n;&|()<>'"\\$`]+""")
_DOUBLE_QUOTED_TEXT = re.compile(r"""[^"\\$`]+|\\[^"\\$`\n]""")
_VARIABLE = re.compile(r"\$(?:\{[^}]*\}|'(?:\\.|[^'\\])*'|\w+|[?!#@*$-])?", re.S)
# `$(cat <<'EOF' ... EOF)`, which is how agents write a commit message. Bash also ends the here-document
# at `EOF)`, so no inner line may start with the delimiter.
_HEREDOC_MESSAGE = re.compile(
    r"\$\(\s*cat[ \t]*<<-?[ \t]*(?:(?P<quote>['\"])|(?P<escape>\\))?(?P<end>\w+)(?(quote)(?P=quote))[ \t]*\n"
    r"(?P<body>(?:(?!\t*(?P=end))[^\n]*\n)*)(?P=end)\n\s*\)"
)
# What the shell expands in a here-document whose delimiter is not quoted.
_EXPANDED_IN_HEREDOC = re.compile(r"[$`\\]")
# Braces can expand to any words, and zsh's `=name` to a program's path.
_RISKY_EXPANSION = re.compile(r"[{}]|^=")
_LITERAL_BRACES = re.compile(r"\{[\w-]*\}")  # as in `find -exec cat {} +` and `stash@{1}`
_GLOB = re.compile(r"[*?\[]")
_GLOB_FOR_PARENT = re.compile(r"(?:^|/)\.\.?[*?\[]")  # `.*` can expand to `..`
_ASSIGNMENT = re.compile(r"[A-Za-z_]\w*\+?=", re.ASCII)
_KEYWORDS = {"if", "then", "elif", "else", "while", "until", "do", "!", "{"}
_SHELLS = {"sh", "bash", "zsh", "dash", "ksh"}
# Programs that run their arguments as a command, each with the letters of its options that take a value.
_WRAPPERS = {
    "builtin": "", "command": "", "env": "uC", "exec": "a", "nice": "n", "nohup": "", "stdbuf": "ioe",
    "sudo": "ug", "time": "", "timeout": "ks", "xargs": "ILPadn",
}  # fmt: skip


@dataclass(frozen=True)
class Command:
    """One program with its arguments, and the folder that it runs in."""

    words: tuple[str, ...]  # without assignments and wrappers such as `env`
    cwd: Path | None  # None after a `cd` to an unknown place
    outputs: tuple[str, ...] = ()  # the files that its output is redirected to
    redirected: bool = False  # it has a redirection of any kind
    has_input: bool = False  # one of them is of its input, such as a here-document
    written: tuple[str, ...] = ()  # its words, with the assignments and wrappers
    operator: str = ""  # what joins it to the command before, such as `&&`

    @property
    def is_bare(self) -> bool:
        """Whether it is run by its name alone, so that no path, variable or wrapper changes what it does."""
        return bool(self.words) and self.words == self.written and "/" not in self.words[0]

    @property
    def program(self) -> str:
        """The program's name without its folder, or an empty string if the command is only a redirection."""
        return os.path.basename(self.words[0]) if self.words else ""

    @property
    def args(self) -> tuple[str, ...]:
        return self.words[1:]


@dataclass(frozen=True)
class Script:
    """A parsed command line."""

    commands: tuple[Command, ...]  # including those inside substitutions and `sh -c`
    # True if it is only literal commands joined by `&&`, `||`, `;` or `|`, so that nothing else runs.
    plain: bool


def parse(text: str, cwd: Path | None) -> Script:
    """Parse a command line that starts in the folder `cwd`.

    Text that cannot be parsed does not raise. It gives the commands found so far, and is not `plain`.
    """
    parser = _Parser(text, cwd)
    try:
        parser.read_sequence()
    except (ValueError, RecursionError):
        parser.plain = False
    return Script(tuple(parser.commands), parser.plain and not parser.heredocs and UNKNOWN not in text)


def locate(word: str, cwd: Path | None, follow: bool = True) -> Path | None:
    """Return the real path that a word names when used in `cwd`, or None if that cannot be known.

    Without `follow`, a symlink at the end of the path is not resolved.
    """
    if word.startswith(UNKNOWN) or (cwd is None and not word.startswith("/")):
        return None
    path = os.path.join(cwd or "/", word.replace(UNKNOWN, "_"))
    folder, name = os.path.split(path)
    if follow or name in ("", ".", ".."):
        return Path(os.path.realpath(path))
    return Path(os.path.realpath(folder), name)


def operands(args: tuple[str, ...]) -> list[str]:
    """Return the arguments that are not options. Everything after `--` is one."""
    end = args.index("--") if "--" in args else len(args)
    return [*(arg for arg in args[:end] if not arg.startswith("-")), *args[end + 1 :]]


def _unwrap(words: list[str]) -> list[str]:
    """Return the words from the program that really runs: `env A=1 timeout 5 git push` gives `git push`."""
    rest = words
    options_with_value = None  # of the latest wrapper; None until there has been one
    while rest:
        word = rest[0]
        takes_value = False
        if os.path.basename(word) in _WRAPPERS:
            options_with_value = _WRAPPERS[os.path.basename(word)]
        elif options_with_value is not None and re.match(r"-|\d", word):
            takes_value = len(word) == 2 and word[0] == "-" and word[1] in options_with_value
        elif word not in _KEYWORDS and not _ASSIGNMENT.match(word):
            break
        rest = rest[2:] if takes_value else rest[1:]
    return rest


def _inner_script(command: Command) -> str | None:
    """Return the script that the command passes to `eval` or `sh -c`, if it does."""
    if command.program == "eval":
        return " ".join(command.args)
    if command.program in _SHELLS:
        for option, script in zip(command.args, command.args[1:], strict=False):
            if re.fullmatch(r"-[a-z]*c[a-z]*", option):
                return script
    return None


@dataclass(frozen=True)
class _Heredoc:
    """A here-document whose body is still to be read."""

    delimiter: str
    quoted: bool  # its body is literal text
    indented: bool  # it was opened with `<<-`, so tabs may come before the delimiter


class _Parser:
    """Collects the commands of a command line in one pass, following each `cd`.

    Its methods raise ValueError at a quote that is left open, or where a word is missing.
    """

    def __init__(self, text: str, cwd: Path | None) -> None:
        self.text = text
        self.position = 0
        self.cwd = cwd
        self.commands: list[Command] = []
        self.plain = True
        self.operator = ""  # the one that follows the latest command
        self.heredocs: list[_Heredoc] = []  # those that start on the next line

    def read_sequence(self) -> None:
        """Read commands up to a closing parenthesis or the end of the text."""
        while self.position < len(self.text):
            before = self.cwd
            found = self.read_command()
            operator = self.take(_OPERATOR)
            if found:  # otherwise this is a blank line, as after an `&&` that ends its line
                self.operator = operator
            elif operator not in ("", "\n"):
                self.plain = False  # it may be the second half of an `||` that is split over lines
            self.plain &= operator in ("", "&&", "||", ";", "\n", *PIPES)
            if operator == ")":
                return
            if operator == "(":
                self.read_subshell()
            elif operator == "\n":
                self.skip_heredocs()
            elif operator in ("|", "|&", "&"):
                self.cwd = before  # the command ran in a subshell, so a `cd` did not last

    def read_subshell(self) -> None:
        """Read commands up to a closing parenthesis. A `cd` among them has no effect afterwards."""
        self.plain = False
        before = self.cwd
        self.read_sequence()
        self.cwd = before

    def read_command(self) -> bool:
        """Read one command's words and redirections, up to the next operator. Return False if it has none."""
        operator = self.operator
        words = []
        outputs = []
        redirections = []
        while True:
            self.take(_BLANK)
            if redirection := self.take(_REDIRECTION, group=1):
                redirections.append(redirection)
                outputs += self.read_redirection_target(redirection)
            elif self.position == len(self.text) or _OPERATOR.match(self.text, self.position):
                break
            else:
                words.append(self.read_word())
        if not words and not redirections:
            return False
        if words and words[0] in _KEYWORDS:
            self.plain = False
        command = Command(
            tuple(_unwrap(words)), self.cwd, tuple(outputs), redirected=bool(redirections),
            has_input=any("<" in each for each in redirections), written=tuple(words), operator=operator,
        )  # fmt: skip
        self.add_command(command)
        return True

    def add_command(self, command: Command) -> None:
        """Record a command, along with its change of folder or the script that it runs."""
        self.commands.append(command)
        if command.program in ("cd", "pushd", "popd"):
            names = operands(command.args)
            self.cwd = locate(names[0], self.cwd) if len(names) == 1 else None
        elif script := _inner_script(command):
            self.add_nested_script(script)

    def add_nested_script(self, script: str) -> None:
        self.plain = False
        self.commands += parse(script, self.cwd).commands

    def read_redirection_target(self, operator: str) -> list[str]:
        """Read the word after a redirection operator, and return it in a list if it is a file to write."""
        start = self.position
        target = self.read_word()
        if operator in ("<<", "<<-"):
            quoted = any(mark in self.text[start : self.position] for mark in "'\"\\")
            self.heredocs.append(_Heredoc(target, quoted, indented=operator == "<<-"))
            self.plain &= bool(re.fullmatch(r"""(['"]?)\w+\1|\\\w+""", self.text[start : self.position]))
        elif "<" in operator and target != os.devnull:
            self.plain = False
        to_descriptor = operator == ">&" and re.fullmatch(r"[0-9]+|-", target)
        if operator == ">&" and not (to_descriptor and target == self.text[start : self.position]):
            self.plain = False  # bash expands a file's name twice here, and splits `>&-word` after the dash
        to_device = target in (os.devnull, "/dev/stdout", "/dev/stderr")
        return [target] if ">" in operator and not to_descriptor and not to_device else []

    def skip_heredocs(self) -> None:
        """Move past the bodies of the here-documents that the previous line opened."""
        for heredoc in self.heredocs:
            last_line = "^" + "\t*" * heredoc.indented + re.escape(heredoc.delimiter) + "$"
            end = re.compile(last_line, re.M).search(self.text, self.position)
            if not end or (
                not heredoc.quoted and _EXPANDED_IN_HEREDOC.search(self.text, self.position, end.start())
            ):
                self.plain = False
            self.position = end.end() if end else len(self.text)
        self.heredocs = []

    def read_word(self) -> str:
        """Read one word, and return it without its quotes and with `~` expanded."""
        start = self.position
        parts = []
        has_glob = False
        while self.position < len(self.text):
            if bare := self.take(_UNQUOTED_TEXT):
                self.plain &= not _RISKY_EXPANSION.search(_LITERAL_BRACES.sub("_", bare))
                has_glob |= bool(_GLOB.search(bare))
                parts.append(bare)
            elif self.skip("'"):
                parts.append(self.read_until("'"))
            elif self.skip('"'):
                parts.append(self.read_double_quoted())
            elif self.text.startswith(("\\", "$", "`", "<(", ">("), self.position):
                parts.append(self.read_expansion())
            else:
                break
        if self.position == start:
            raise ValueError("a word is missing")
        word = "".join(parts)
        if has_glob and _GLOB_FOR_PARENT.search(word):
            self.plain = False
        if _ODD_DESCRIPTOR.fullmatch(self.text[start : self.position + 1].replace("\\\n", "")):
            self.plain = False
        if self.text[start] == "~":
            word = os.path.expanduser(word) if re.match(r"~(/|$)", word) else UNKNOWN
        self.plain &= UNKNOWN not in word
        return word

    def read_double_quoted(self) -> str:
        """Read up to and including the closing double quote, and return the text inside."""
        parts = []
        while not self.skip('"'):
            if self.position >= len(self.text):
                raise ValueError("a quote is left open")
            message = self.read_heredoc_message()
            if message is not None:
                parts.append(message)
            else:
                parts.append(self.take(_DOUBLE_QUOTED_TEXT) or self.read_expansion())
        return "".join(parts)

    def read_heredoc_message(self) -> str | None:
        """Read a `$(cat <<'EOF' ... EOF)` that yields only literal text, and return that text, or None."""
        match = _HEREDOC_MESSAGE.match(self.text, self.position)
        if not match or self.heredocs:
            return None
        if not match["quote"] and not match["escape"] and _EXPANDED_IN_HEREDOC.search(match["body"]):
            return None
        self.position = match.end()
        return match["body"].rstrip("\n")

    def read_expansion(self) -> str:
        """Read an escaped character, a substitution or a variable, and return its value or `UNKNOWN`."""
        if self.skip("\\"):
            character = self.text[self.position : self.position + 1]
            self.position += len(character)
            self.plain &= bool(character)  # shells differ on a backslash that ends the text
            return character.strip("\n")
        if self.skip("$?"):
            return "$?"  # an exit code is only a number
        self.plain = False
        if self.skip("`"):
            self.add_nested_script(self.read_until("`"))
        elif self.skip("$(") or self.skip("<(") or self.skip(">("):
            self.read_subshell()
        elif self.take(_VARIABLE) in ("$HOME", "${HOME}"):
            return os.path.expanduser("~")
        return UNKNOWN

    def take(self, pattern: re.Pattern[str], group: int = 0) -> str:
        """Move past a match of the pattern and return it, or return "" if the text does not match here."""
        match = pattern.match(self.text, self.position)
        if not match:
            return ""
        self.position = match.end()
        return match[group]

    def skip(self, literal: str) -> bool:
        """Move past `literal` if the text has it here, and return whether it did."""
        if not self.text.startswith(literal, self.position):
            return False
        self.position += len(literal)
        return True

    def read_until(self, closer: str) -> str:
        """Return the text up to a closing character, and move past it. Raises ValueError if there is none."""
        start = self.position
        end = self.text.index(closer, start)
        self.position = end + 1
        return self.text[start:end]
