"""What the crew's sheet adds to the window."""

from moondice.ui.desk import Desk
from moondice.ui.parts import later


def install(desk: Desk) -> None:
    desk.parts.pages["Crew"] = later("pages.crew.page:CrewPage", desk)
