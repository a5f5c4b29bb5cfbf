"""The one error that users see."""


class SupervisorError(Exception):
    """Bad input or a refusal. The message says what happened, the hint what to do next."""

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint
