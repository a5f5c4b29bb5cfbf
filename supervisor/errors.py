"""The one error that users see."""


class SupervisorError(Exception):
    """Bad input or a refusal. The message says what happened, the hint what to do next."""

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint


def explained(error: Exception) -> str:
    """Any error with its hint, for where there is room for only one text."""
    return f"{error} {getattr(error, 'hint', '')}".strip()
