"""What the second screen adds to the window."""

from functools import partial

from PySide6.QtWidgets import QWidget

from moondice.ui.desk import Desk
from moondice.ui.parts import Command
from moondice.ui.second_screen.preview import ScreenPreview
from moondice.ui.second_screen.second import SecondScreen
from moondice.ui.second_screen.status import ScreenStatus
from moondice.ui.widgets import theme


def install(desk: Desk) -> None:
    screen = SecondScreen(desk)
    settings = partial(desk.show_page, "Settings", "Second screen")
    desk.parts.fill("status", partial(ScreenStatus, screen, settings))
    desk.parts.fill("rail", partial(ScreenPreview, screen, theme.RAIL_WIDTH - 12, settings))
    desk.parts.settings["Second screen"] = partial(_section, screen)
    command = partial(Command, menu="Screen")
    desk.parts.commands += [
        command("Show or hide the second screen", screen.toggle, keys="F2"),
        command("Blank the second screen", desk.screen.toggle_blank, keys="B"),
        command("Put up the next character’s sheet", desk.screen.put_up_next_character, keys="F5"),
        command("Put up the crew’s sheet", partial(desk.screen.put_up, "crew"), keys="F6"),
        command("Put up the claims map", partial(desk.screen.put_up, "claims"), keys="F7"),
        command("Put up the checklist", partial(desk.screen.put_up, "checklist"), keys="F8"),
        command("Turn the players’ picture", screen.turn_picture),
        command("Set up the second screen", settings),
    ]


def _section(screen: SecondScreen) -> QWidget:
    from moondice.ui.second_screen.settings import ScreenSettings

    return ScreenSettings(screen)
