"""The File menu's commands to import, export, copy and restore."""

from functools import partial

from PySide6.QtWidgets import QWidget

from moondice.ui.desk import Desk
from moondice.ui.parts import Command
from moondice.ui.shell.files import exporting, importing, rescue

SECTION = "Files"
_EXPORTS = (
    ("the sheets to print (PDF)", exporting.save_sheets, "Ctrl+P"),
    ("the journal (Markdown)", exporting.save_recap, ""),
    ("the players’ screen (PNG)", exporting.save_screen, ""),
    ("the factions (CSV)", exporting.save_factions, ""),
    ("everything (JSON)", exporting.save_everything, ""),
)


def install(desk: Desk) -> None:
    desk.rescue.copy_wanted.listen(partial(rescue.save_copy, desk))
    desk.parts.settings[SECTION] = partial(_section, desk)
    command = partial(Command, menu="File")
    show_section = partial(desk.show_page, "Settings", SECTION)
    desk.host.importing.wanted.listen(lambda: desk.file and show_section())
    desk.parts.commands += [
        command("Save a copy…", partial(rescue.save_copy, desk), keys="Ctrl+Shift+S"),
        command("Restore a backup…", show_section),
        command("Import…", partial(importing.pick, desk), keys="Ctrl+I", needs_campaign=False),
        command(
            "Paste rows from a spreadsheet", partial(importing.paste, desk), needs_campaign=False
        ),
        *(
            command(f"Export {what}…", partial(save, desk), keys=keys)
            for what, save, keys in _EXPORTS
        ),
        command("Export one character, or with other options…", show_section),
    ]


def _section(desk: Desk) -> QWidget:
    from moondice.ui.shell.files.section import FilesSection

    return FilesSection(desk)
