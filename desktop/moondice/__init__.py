"""Dice for Blades in the Dark. These names and the command line are the whole public surface."""

from moondice.api import roll
from moondice.rules.errors import SchemaError, ValidationError

__all__ = ["SchemaError", "ValidationError", "roll"]
__version__ = "0.1.0"
