"""How the players' picture is turned, for a screen that lies flat on the table."""

from typing import Literal

Turn = Literal[0, 90, 180, 270]  # degrees clockwise
