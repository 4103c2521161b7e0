"""The refusals that carry a code, so that a script can tell them apart."""

from moondice.rules.frozen import RuleError


class ValidationError(RuleError):
    """An argument that cannot be rolled."""

    code = "VALIDATION_ERROR"


class SchemaError(RuleError):
    """A pack that cannot be played, such as one whose table leaves some roll without a row."""

    def __init__(self, message: str, code: str = "NO_TABLE_MATCH") -> None:
        super().__init__(message)
        self.code = code
