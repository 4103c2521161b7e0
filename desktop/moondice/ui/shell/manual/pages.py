"""Help: the manual's pages, with no network."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

import moondice_resources
from moondice.ui.shell.manual.booklet import Page, present

# A page that is named in neither list goes between them.
_FIRST = (
    *("evening", "prep", "moon-dice"),
    *("variants", "camera", "tower", "second-screen"),
    *("handouts", "files", "packs"),
    *("coming-from", "score", "downtime", "characters", "crew"),
)
_LAST = ("installing", "command-line", "file-format", "performance", "architecture")


def show_manual(parent: QWidget) -> None:
    folder = manual_folder()
    pages = {
        path.relative_to(folder).as_posix(): _page(path)
        for path in sorted(folder.rglob("*.md"), key=_rank)
    }
    missing = {"": Page("No manual", "The manual is missing. Install Moondice again.")}
    present(parent, "Moondice manual", pages or missing, folder)


def manual_folder() -> Path:
    """A wheel or a bundle has docs/ copied in among the resources; a checkout has the original."""
    resources = Path(moondice_resources.__file__).parent
    shipped = resources / "manual"
    return shipped if shipped.is_dir() else resources.parents[1] / "docs"


def _page(path: Path) -> Page:
    markdown = path.read_text(encoding="utf-8")
    return Page(markdown.partition("\n")[0].lstrip("# ") or path.stem, markdown)


def _rank(path: Path) -> tuple[int, Path]:
    order = (*_FIRST, "", *_LAST)
    return order.index(path.stem if path.stem in order else ""), path
