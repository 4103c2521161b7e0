"""The Files section of Settings."""

from collections.abc import Sequence
from functools import partial
from typing import cast

from PySide6.QtWidgets import QWidget

from moondice.campaign.check import check_campaign
from moondice.campaign.storage.backups import Backup, backup_folder
from moondice.host.rescue import backup_time
from moondice.ui.desk import Desk
from moondice.ui.printing.paper import Paper, local_paper
from moondice.ui.shell.files import exporting, rescue
from moondice.ui.shell.files.import_preview import ImportPreview
from moondice.ui.view import View
from moondice.ui.widgets import theme
from moondice.ui.widgets.buttons import Chip, Chips, MenuChip, MenuItem
from moondice.ui.widgets.layout import STRETCH, Card, Flow, Keyed, Piece, boxed, column, row
from moondice.ui.widgets.text import Label, heading, paragraph

_BACKUPS = (
    "Made as you open and close a campaign, and every quarter of an hour of play. "
    "A backup opens as a new file, so this campaign stays as it is."
)


def _line(name: str, about: str, *buttons: QWidget) -> QWidget:
    layout = row(
        column(Label(name, "strong"), Label(about, "small", "quiet", wrap=True), gap=0), *buttons
    )
    layout.setStretch(0, 1)
    return boxed(layout)


class FilesSection(View):
    """The Files section of Settings: import, this campaign's file, exports and backups."""

    watches = ("*",)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._paper, self._secrets = local_paper(), False
        self.preview = ImportPreview(desk)
        self._location, self._trouble = paragraph(), paragraph(tone="warning")
        self.papers = Chips(self._pick_paper)
        self.secrets = Chip(
            "With secrets",
            self._flip_secrets,
            tip="Hidden clocks, your notes and the like",
        )
        self.backups: Keyed[Backup, Chip] = Keyed(Flow(gap=5), self._backup_chip)

        this = row(
            heading("This campaign"),
            STRETCH,
            Chip("Check it", partial(desk.attempt, self._check)),
            Chip("Save a copy…", partial(rescue.save_copy, desk)),
        )
        exports: list[Piece] = [
            row(heading("Export"), STRETCH, self.papers, self.secrets),
            _line(
                "Sheets", "Characters, crew and factions, to print.", MenuChip("PDF", self._sheets)
            ),
            _line(
                "Journal",
                "A recap for the group’s chat. For one evening, see the Journal page.",
                Chip("Markdown…", lambda: exporting.save_recap(desk, None, self._secrets)),
            ),
            _line(
                "Players’ screen",
                "As it is now.",
                Chip("PNG…", partial(exporting.save_screen, desk)),
            ),
            _line(
                "Factions",
                "For a spreadsheet of your own: it has your notes.",
                Chip("CSV…", partial(exporting.save_factions, desk)),
            ),
            _line(
                "Everything, or one character",
                "To import into Moondice. The whole campaign always has its secrets.",
                MenuChip("JSON", self._documents),
            ),
        ]
        folder = Chip("Show the folder", self._show_folder, look="plain")
        backups: list[Piece] = [
            row(heading("Backups"), STRETCH, folder),
            paragraph(_BACKUPS),
            self._trouble,
        ]
        cards: list[Sequence[Piece]] = [
            [this, self._location],
            exports,
            [*backups, self.backups.layout],
        ]
        self.setLayout(column(self.preview, *(Card(column(*one, pad=theme.PAD)) for one in cards)))

    def refresh(self) -> None:
        if file := self.desk.file:
            self._location.set_text(f"Saved with every move, in {file.path.absolute()}")
            self._trouble.show_text(file.disk.warning or file.backups.trouble)
            self.backups.show(file.backups.all())
        self.papers.set_options({"a4": "A4", "letter": "Letter"}, self._paper)
        self.secrets.set_on(self._secrets)

    def _backup_chip(self, backup: Backup) -> Chip:
        path = self.desk.campaign.path
        name = backup.made_as(path)
        words = [backup_time(backup), backup.occasion, f"from {name}" if name else ""]
        restore = partial(self.desk.rescue.restore, backup, path)
        return Chip(", ".join(filter(None, words)), restore)

    def _pick_paper(self, paper: str) -> None:
        self._paper = cast("Paper", paper)
        self.refresh()

    def _flip_secrets(self) -> None:
        self._secrets = not self._secrets
        self.refresh()

    def _sheets(self) -> list[MenuItem]:
        names = {"": "All the sheets", **self._characters()}
        save = partial(exporting.save_sheets, self.desk, self._paper, secrets=self._secrets)
        return [(f"{name}…", partial(save, only=id)) for id, name in names.items()]

    def _documents(self) -> list[MenuItem]:
        save = partial(exporting.save_character, self.desk, secrets=self._secrets)
        each = [(f"{name}…", partial(save, id)) for id, name in self._characters().items()]
        return [("The whole campaign…", partial(exporting.save_everything, self.desk)), *each]

    def _characters(self) -> dict[str, str]:
        return {id: one.name for id, one in self.game.campaign.characters.items()}

    def _check(self) -> None:
        self.desk.tell(f"The campaign is whole: {check_campaign(self.desk.campaign.path)}.")

    def _show_folder(self) -> None:
        exporting.show_in_system(backup_folder(self.desk.campaign.path))
