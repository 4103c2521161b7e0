"""The File menu's ways in and out."""

from functools import partial

from PySide6.QtWidgets import QWidget

from moondice.ui.desk import Desk
from moondice.ui.files import exporting, rescue
from moondice.ui.files.importing import SECTION, Importer
from moondice.ui.parts import Command


def install(desk: Desk) -> None:
    rescue.Watch(desk)
    importer, command = Importer(desk), partial(Command, menu="File")

    def section() -> QWidget:
        from moondice.ui.files.section import FilesSection

        return FilesSection(desk, importer)

    show_section = partial(desk.show_page, "Settings", SECTION)
    desk.parts.settings[SECTION] = section
    desk.parts.openers |= dict.fromkeys((".csv", ".json", ".toml"), importer.offer)
    desk.parts.commands += [
        command("Save a copy…", partial(rescue.save_copy, desk), keys="Ctrl+Shift+S"),
        command("Restore a backup…", show_section),
        command("Import…", importer.pick, keys="Ctrl+I", needs_campaign=False),
        command(
            "Export the sheets to print (PDF)…", partial(exporting.save_sheets, desk), keys="Ctrl+P"
        ),
        command("Export the journal (Markdown)…", partial(exporting.save_recap, desk)),
        command("Export the players’ screen (PNG)…", partial(exporting.save_screen, desk)),
        command("Export the factions (CSV)…", partial(exporting.save_factions, desk)),
        command("Export everything (JSON)…", partial(exporting.save_everything, desk)),
        command("Export one character, or with other options…", show_section),
    ]
