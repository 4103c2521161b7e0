"""Dice for Blades in the Dark. Apart from the command line, only these names are public."""

from typing import TYPE_CHECKING

from moondice.rules.errors import SchemaError, ValidationError

__all__ = ["SchemaError", "ValidationError", "roll"]
__version__ = "0.1.0"

if TYPE_CHECKING:
    from moondice.api import roll
else:

    def __getattr__(name: str) -> object:
        """`roll` loads when it is first wanted, which a launch of the window never does."""
        if name != "roll":
            raise AttributeError(f"module 'moondice' has no attribute {name!r}")
        from moondice.api import roll

        return roll

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
