"""What Settings adds to the window."""

from functools import partial

from PySide6.QtWidgets import QWidget

from moondice.ui.desk import Desk
from moondice.ui.pages.shared.titles import FAIRNESS
from moondice.ui.parts import Command


def install(desk: Desk) -> None:
    parts, show = desk.parts, partial(desk.show_page, "Settings")
    parts.pages["Settings"] = partial(_page, desk)
    # Variants come first, then the sections that earlier parts added, then this part's others.
    parts.settings = {
        "Variants": partial(_variants, desk),
        **parts.settings,
        "Content packs": partial(_packs, desk),
        FAIRNESS: partial(_fairness, desk),
    }
    parts.commands.append(Command(FAIRNESS, partial(show, FAIRNESS), menu="Dice"))


def _page(desk: Desk) -> QWidget:
    from moondice.ui.pages.settings.page import SettingsPage

    return SettingsPage(desk)


def _variants(desk: Desk) -> QWidget:
    from moondice.ui.pages.settings.variants import Variants

    return Variants(desk)


def _packs(desk: Desk) -> QWidget:
    from moondice.ui.pages.settings.packs import Packs

    return Packs(desk)


def _fairness(desk: Desk) -> QWidget:
    from moondice.ui.pages.settings.fairness import Fairness

    return Fairness(desk)
