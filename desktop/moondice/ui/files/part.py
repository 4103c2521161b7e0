"""The File menu's ways in and out."""

from functools import cache, partial

from moondice.ui.desk import Desk
from moondice.ui.files import rescue
from moondice.ui.parts import Command, later

SECTION = "Files"

_EXPORTS = (
    ("the sheets to print (PDF)", "files.exporting:save_sheets", "Ctrl+P"),
    ("the journal (Markdown)", "files.exporting:save_recap", ""),
    ("the players’ screen (PNG)", "files.exporting:save_screen", ""),
    ("the factions (CSV)", "files.exporting:save_factions", ""),
    ("everything (JSON)", "files.exporting:save_everything", ""),
)


def install(desk: Desk) -> None:
    rescue.FileNotices(desk)
    importer = cache(later("files.importing:Importer", desk))
    section = later("files.section:FilesSection", desk)
    desk.parts.settings[SECTION] = lambda: section(importer())
    for suffix in (".csv", ".json", ".toml"):
        desk.parts.openers[suffix] = lambda path: importer().offer(path)
    command = partial(Command, menu="File")
    show_section = partial(desk.show_page, "Settings", SECTION)
    desk.parts.commands += [
        command("Save a copy…", partial(rescue.save_copy, desk), keys="Ctrl+Shift+S"),
        command("Restore a backup…", show_section),
        command("Import…", lambda: importer().pick(), keys="Ctrl+I", needs_campaign=False),
        *(
            command(f"Export {what}…", later(save, desk), keys=keys)
            for what, save, keys in _EXPORTS
        ),
        command("Export one character, or with other options…", show_section),
    ]
