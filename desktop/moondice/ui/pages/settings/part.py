"""What Settings adds to the window."""

from functools import partial

from moondice.ui.desk import Desk
from moondice.ui.parts import Command, Found, later

FAIRNESS = "Fair dice?"


def install(desk: Desk) -> None:
    parts, show = desk.parts, partial(desk.show_page, "Settings")
    parts.pages["Settings"] = later("pages.settings.page:SettingsPage", desk)
    # Variants come first. Then the sections of the parts before this one, then the rest.
    parts.settings = {
        "Variants": later("pages.settings.variants:Variants", desk),
        **parts.settings,
        "Content packs": later("pages.settings.packs:Packs", desk),
        FAIRNESS: later("pages.settings.fairness:Fairness", desk),
    }
    parts.commands.append(Command(FAIRNESS, partial(show, FAIRNESS), menu="Dice"))
    parts.finders.append(
        lambda: (Found(title, "settings", partial(show, title)) for title in parts.settings)
    )
