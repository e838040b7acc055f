"""The errors that callers can catch."""


class UserError(Exception):
    """A mistake in the input or the options. The message names the cause and the remedy."""


class StepError(Exception):
    """The engine failed on one of our statements."""

    def __init__(self, step: str, sql: str, cause: str) -> None:
        super().__init__(f"The step {step} failed: {cause}")
        self.step, self.sql, self.cause = step, sql, cause
