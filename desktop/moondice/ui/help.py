"""Help: the manual's pages, with no network."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

import moondice_resources
from moondice.ui.about import show_about
from moondice.ui.booklet import Booklet, Page, present
from moondice.ui.desk import Desk
from moondice.ui.parts import Command

# A page that is named in neither list goes between them.
_FIRST = (
    *("evening", "moon-dice", "variants", "camera", "tower", "second-screen", "files", "packs"),
    *("score", "downtime", "characters", "crew"),
)
_LAST = ("installing", "command-line", "file-format", "performance", "architecture")


def install(desk: Desk) -> None:
    def window() -> QWidget | None:
        owner = desk.parent()
        return owner if isinstance(owner, QWidget) else None

    command = partial(Command, menu="Help", needs_campaign=False)
    desk.parts.commands += [
        command("Manual", lambda: show_manual(window()), keys="F1"),
        command("About Moondice", lambda: show_about(window())),
    ]


def show_manual(parent: QWidget | None) -> Booklet:
    folder = manual_folder()
    pages = {
        path.relative_to(folder).as_posix(): _page(path)
        for path in sorted(folder.rglob("*.md"), key=_place)
    }
    missing = {"": Page("No manual", "The manual is missing. Install Moondice again.")}
    return present(Booklet(parent, "Moondice manual", pages or missing, folder))


def manual_folder() -> Path:
    """A wheel or a bundle has docs/ copied in among the resources; a checkout has the original."""
    resources = Path(moondice_resources.__file__).parent
    shipped = resources / "manual"
    return shipped if shipped.is_dir() else resources.parents[1] / "docs"


def _page(path: Path) -> Page:
    markdown = path.read_text(encoding="utf-8")
    return Page(markdown.partition("\n")[0].lstrip("# ") or path.stem, markdown)


def _place(path: Path) -> tuple[int, Path]:
    order = (*_FIRST, "", *_LAST)
    return order.index(path.stem if path.stem in order else ""), path
