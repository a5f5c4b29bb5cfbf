"""The one exception type whose text is meant for users."""


class SupervisorError(Exception):
    """Bad input or a refusal. The message says what happened, the hint what to do next."""

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint


def explained(error: Exception) -> str:
    """Return an error's message followed by its hint, if it has one, as a single string."""
    return f"{error} {getattr(error, 'hint', '')}".strip()
