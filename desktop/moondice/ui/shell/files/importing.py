"""Importing a file: reading it, previewing what it would do, and accepting it."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from moondice.campaign.exchange.incoming import NOTHING_NEW, Addition, read_import
from moondice.campaign.exchange.whole import WholeCampaign
from moondice.campaign.storage.disk import free_name
from moondice.rules.errors import RuleError
from moondice.ui.desk import Desk
from moondice.ui.shell.files import dialogs
from moondice.ui.view import View
from moondice.ui.widgets import theme
from moondice.ui.widgets.buttons import Chip
from moondice.ui.widgets.layout import STRETCH, Card, column, row
from moondice.ui.widgets.text import Label, heading, paragraph

SECTION = "Files"

_MOST_SHOWN = 60


class Importer(QObject):
    """Reads a file to import, and holds what it would add until the GM accepts or cancels."""

    changed = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        self.waiting: tuple[Path, Addition] | None = None
        desk.opened.connect(self.cancel)

    def pick(self) -> None:
        kinds = "Campaigns, characters, factions and packs (*.json *.csv *.tsv *.txt *.toml)"
        if path := dialogs.where_from(self._desk, "Import", kinds):
            self.offer(path)

    def offer(self, path: Path) -> None:
        self._desk.attempt(partial(self._offer, path))

    def accept(self) -> None:
        if self.waiting:
            self._desk.attempt(partial(self._add, self.waiting[1]))

    def cancel(self) -> None:
        self.waiting = None
        self.changed.emit()

    def _offer(self, path: Path) -> None:
        desk, found = self._desk, read_import(path)
        if isinstance(found, WholeCampaign):
            about = f"{path.name} holds “{found.campaign.table.name}”: {found.summary}."
            make = partial(desk.attempt, partial(self._create, path, found))
            desk.tell(about, actions=[("Import as a new campaign", make)])
            return
        found.preview(desk.campaign.game)
        self.waiting = (path, found)
        desk.show_page("Settings", SECTION)
        self.changed.emit()

    def _add(self, addition: Addition) -> None:
        receipt = self._desk.authority.add_import(addition)
        self.cancel()
        self._desk.tell(f"{receipt.title}. One Undo takes it back.")

    def _create(self, source: Path, found: WholeCampaign) -> None:
        path = free_name(self._desk.campaigns.home() / f"{source.stem}.moondice")
        found.create(path)
        self._desk.open(path)


class ImportPreview(View):
    """Shows what the waiting import would do, with the buttons to accept or cancel it."""

    # Play goes on while it waits, and may change what the import would do.
    watches = ("*",)

    def __init__(self, desk: Desk, importer: Importer) -> None:
        super().__init__(desk)
        self._importer = importer
        self._name = Label("", "name")
        self._about, self._warning = paragraph(), paragraph(tone="warning")
        self.pick = Chip("Choose a file…", importer.pick)
        self.accept = Chip("Import", importer.accept, look="primary")
        self.cancel = Chip("Cancel", importer.cancel)
        top = row(heading("Import"), STRETCH, self.pick, self.cancel, self.accept)
        self._card = Card(column(top, self._name, self._warning, self._about, gap=4, pad=theme.PAD))
        self.setLayout(column(self._card))
        importer.changed.connect(self.invalidate)

    def refresh(self) -> None:
        waiting = self._importer.waiting
        self._card.set_edge("ember" if waiting else None)
        self.pick.setVisible(not waiting)
        self.cancel.setVisible(bool(waiting))
        self.accept.setVisible(bool(waiting))
        self._name.show_text(f"What {waiting[0].name} would do" if waiting else "")
        self._warning.show_text(waiting[1].warning if waiting else "")
        if not waiting:
            kinds = "A campaign or a character (.json), factions (.csv) or a homebrew pack (.toml)."
            self._about.set_text(f"{kinds} You see what it would do first.", "quiet")
            return
        try:
            receipt = waiting[1].preview(self.game)
        except RuleError as error:
            self.accept.setEnabled(False)
            self._about.set_text(str(error), "warning")
            return
        self.accept.setEnabled(bool(receipt.title))
        lines = [receipt.title or NOTHING_NEW, *(f"· {line.text}" for line in receipt.lines)]
        more = [f"and {len(lines) - _MOST_SHOWN} more"] if len(lines) > _MOST_SHOWN else []
        self._about.set_text("\n".join([*lines[:_MOST_SHOWN], *more]), "text")
