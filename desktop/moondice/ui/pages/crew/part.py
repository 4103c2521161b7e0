"""What the crew's sheet adds to the window."""

from functools import partial

from PySide6.QtWidgets import QWidget

from moondice.ui.desk import Desk


def install(desk: Desk) -> None:
    desk.parts.pages["Crew"] = partial(_page, desk)
    desk.parts.fill("crew sheet", partial(_assets, desk))


def _page(desk: Desk) -> QWidget:
    from moondice.ui.pages.crew.page import CrewPage

    return CrewPage(desk)


def _assets(desk: Desk) -> QWidget:
    from moondice.ui.pages.shared.records import Assets

    return Assets(desk)
