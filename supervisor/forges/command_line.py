"""Calls a forge's API through its command line, `gh api` or `glab api`, which has the user's login."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from supervisor import process
from supervisor.errors import SupervisorError
from supervisor.text import tail

_TIMEOUT = 60
_KEPT_OF_LOG = 2_000_000  # bytes


@dataclass(frozen=True)
class Program:
    """A forge's command line."""

    name: str
    forge: str
    website: str
    # The variables that keep it from asking, paging, colouring, checking for updates and sending telemetry.
    quiet: Mapping[str, str]


class ForgeRefused(SupervisorError):
    """The forge says that something does not exist or is not for this user. Asking again will not help."""


@dataclass(frozen=True)
class Api:
    """The API of one host."""

    program: Program
    host: str
    root: Path
    env: Mapping[str, str] = field(repr=False)

    def json(self, purpose: str, path: str, *, method: str = "GET", body: object = None) -> Any:
        """Make one request and return its parsed reply. `purpose` completes the message "Cannot ..."."""
        flags = ["--method", method]
        if body is not None:
            # As fields, a text such as `@file`, `true` or `:id` would be interpreted.
            flags += ["--header", "Content-Type: application/json", "--input", "-"]
        printed = self._run(purpose, [*flags, path], stdin="" if body is None else json.dumps(body))
        try:
            return json.loads(printed)
        except ValueError:
            raise self.error(purpose, f"{self.program.name} printed no JSON: {tail(printed, 3)}") from None

    def pages(self, purpose: str, path: str) -> list[Any]:
        """Return the items on all pages of a list."""
        rest, items = self._run(purpose, ["--paginate", path]).strip(), []
        # The pages are printed as one array or as several, depending on the program's version.
        while rest:
            try:
                page, end = json.JSONDecoder().raw_decode(rest)
            except ValueError:
                raise self.error(purpose, f"{self.program.name} printed no JSON: {tail(rest, 3)}") from None
            items += page
            rest = rest[end:].lstrip()
        return items

    def log(self, purpose: str, path: str, *flags: str) -> str:
        """Return a reply that is plain text. Of a very long one, the middle is left out."""
        return self._run(purpose, [*flags, path], keep=_KEPT_OF_LOG)

    def error(self, purpose: str, reason: str, hint: str | None = None) -> SupervisorError:
        hint = hint or f"Check your connection, and {self._login_check}."
        return SupervisorError(f"Cannot {purpose}: {reason}", hint)

    @property
    def _login_check(self) -> str:
        return f"`{self.program.name} auth status --hostname {self.host}`"

    def _run(self, purpose: str, arguments: list[str], *, stdin: str = "", keep: int | None = None) -> str:
        argv = [self.program.name, "api", "--hostname", self.host, *arguments]
        env = {**self.env, **self.program.quiet}
        try:
            done = process.run(argv, cwd=self.root, env=env, stdin=stdin, timeout=_TIMEOUT, keep=keep)
        except SupervisorError as error:
            raise self.error(purpose, error.message, error.hint) from None
        if done.ok:
            return done.out
        reason = tail(done.err or done.out, 10)
        # GitHub reports a rate limit, which passes, as a 403 too.
        if re.search(r"HTTP (403|404|410)\b", done.err) and "rate limit" not in done.err.lower():
            hint = f"Check that it exists, and that the account in {self._login_check} may use it."
            raise ForgeRefused(f"Cannot {purpose}: {reason}", hint)
        raise self.error(purpose, reason)
