"""Dice for Blades in the Dark. Apart from the command line, only these names are public."""

from moondice.api import roll
from moondice.rules.errors import SchemaError, ValidationError

__all__ = ["SchemaError", "ValidationError", "roll"]
__version__ = "0.1.0"
