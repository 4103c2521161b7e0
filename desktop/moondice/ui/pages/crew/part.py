"""What the crew's sheet adds to the window."""

from functools import partial

from moondice.ui.desk import Desk
from moondice.ui.pages.crew.page import CrewPage
from moondice.ui.pages.shared.records import Assets


def install(desk: Desk) -> None:
    desk.parts.pages["Crew"] = partial(CrewPage, desk)
    desk.parts.fill("crew sheet", partial(Assets, desk))
