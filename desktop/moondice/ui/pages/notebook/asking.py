"""Asking for a new notebook page, which can be done from any page."""

from moondice.rules.core.table.notebook import add_page
from moondice.ui.desk import Desk


def ask_for_page(desk: Desk) -> None:
    def add(name: str) -> bool:
        if done := desk.do(add_page, name):
            desk.show_page("Notebook", list(desk.game.campaign.pages)[-1])
        return done

    desk.ask_words("New notebook page: the name of a score, a place or a rumour", add)
