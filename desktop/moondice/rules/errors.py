"""Refusals. Those of the public API carry a `code`, by which a script tells them apart."""


class RuleError(ValueError):
    """Input that the rules refuse. The message is written for the user."""


class Forbidden(RuleError):
    """A move that is not its sender's to make."""


class Stale(RuleError):
    """A move that was chosen before something that it depends on changed."""

    def __init__(self) -> None:
        super().__init__("That has changed since you saw it. Please look again.")


class ValidationError(RuleError):
    """An argument that cannot be rolled."""

    code = "VALIDATION_ERROR"


class SchemaError(RuleError):
    """A pack that cannot be played, such as one whose table leaves some roll without a row."""

    def __init__(self, message: str, code: str = "NO_TABLE_MATCH") -> None:
        super().__init__(message)
        self.code = code
