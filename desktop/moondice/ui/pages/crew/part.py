"""What the crew's sheet adds to the window."""

from functools import partial

from moondice.ui.desk import Desk
from moondice.ui.pages.crew.page import CrewPage


def install(desk: Desk) -> None:
    desk.parts.pages["Crew"] = partial(CrewPage, desk)
