"""What Settings adds to the window."""

from functools import partial

from moondice.ui.desk import Desk
from moondice.ui.pages.settings.fairness import Fairness
from moondice.ui.pages.settings.packs import Packs
from moondice.ui.pages.settings.page import SettingsPage
from moondice.ui.pages.settings.variants import Variants
from moondice.ui.pages.shared.titles import FAIRNESS
from moondice.ui.parts import Command


def install(desk: Desk) -> None:
    parts, show = desk.parts, partial(desk.show_page, "Settings")
    parts.pages["Settings"] = partial(SettingsPage, desk)
    # Variants come first. Then the sections of the parts before this one, then the rest.
    parts.settings = {
        "Variants": partial(Variants, desk),
        **parts.settings,
        "Content packs": partial(Packs, desk),
        FAIRNESS: partial(Fairness, desk),
    }
    parts.commands.append(Command(FAIRNESS, partial(show, FAIRNESS), menu="Dice"))
