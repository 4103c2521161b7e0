"""Each export, from asking where to saying that it is done."""

import re
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication

from moondice.campaign.storage.file import CampaignFile
from moondice.rules.frozen import Id
from moondice.ui.desk import Desk
from moondice.ui.widgets import file_dialogs

if TYPE_CHECKING:
    from moondice.ui.printing.paper import Paper


def show_in_system(path: Path) -> None:
    from PySide6.QtCore import QUrl
    from PySide6.QtGui import QDesktopServices

    QDesktopServices.openUrl(QUrl.fromLocalFile(str(path)))


def _export(desk: Desk, name: str, make: Callable[[CampaignFile], bytes]) -> None:
    from moondice.campaign.exchange.outgoing import write_export

    campaign = desk.campaign
    name = re.sub(r'[<>:"/\\|?*\x00-\x1f]', "_", f"{campaign.path.stem}{name}")
    if not (path := file_dialogs.ask_where_to("Export", campaign.path.with_name(name))):
        return

    def write() -> None:
        with closing(campaign.snapshot()) as file:
            write_export(path, make(file), replace=True)  # the dialog has asked about replacing
        desk.tell(f"Wrote {path}.", actions=[("Open it", partial(show_in_system, path))])

    desk.attempt(write)


def save_everything(desk: Desk) -> None:
    from moondice.campaign.exchange import whole

    _export(desk, ".json", whole.campaign_json)


def save_character(desk: Desk, id: Id, secrets: bool = False) -> None:
    from moondice.campaign.exchange import characters

    name = f" - {desk.game.name_of(id)}{' (secrets)' if secrets else ''}.json"
    _export(desk, name, lambda file: characters.character_json(file, id, secrets))


def save_factions(desk: Desk) -> None:
    from moondice.campaign.exchange import factions

    _export(desk, " - factions.csv", lambda file: factions.factions_csv(file.campaign()))


def save_recap(desk: Desk, evening: int | None = None, secrets: bool = False) -> None:
    from moondice.campaign.exchange import recap

    name = " - journal" if evening is None else f" - evening {evening}"
    name += " (secrets).md" if secrets else ".md"
    _export(desk, name, lambda file: recap.recap(file, evening, secrets).encode())


def copy_recap(desk: Desk, evening: int) -> None:
    from moondice.campaign.exchange import recap

    def copy() -> None:
        with closing(desk.campaign.snapshot()) as file:
            QGuiApplication.clipboard().setText(recap.recap(file, evening))
        desk.tell("The recap is on the clipboard, without secrets.")

    desk.attempt(copy)


def save_sheets(
    desk: Desk, paper: "Paper | None" = None, only: Id = "", secrets: bool = False
) -> None:
    from moondice.ui.printing.documents import sheets_pdf
    from moondice.ui.printing.paper import local_paper

    name = f" - {desk.game.name_of(only) or 'sheets'}{' (secrets)' if secrets else ''}.pdf"
    make = partial(sheets_pdf, paper=paper or local_paper(), only=only, secrets=secrets)
    _export(desk, name, lambda file: make(desk.game, file.picture))


def save_screen(desk: Desk) -> None:
    from moondice.ui.second_screen.png import players_png

    _export(desk, " - screen.png", lambda file: players_png(desk.game, file.picture))
