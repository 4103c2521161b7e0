"""Help: the manual's pages, with no network."""

import re
from pathlib import Path

from PySide6.QtWidgets import QWidget

import moondice_resources
from moondice.ui.shell.manual.booklet import BookletPage, present

_INDEX = "README.md"


def show_manual(parent: QWidget) -> None:
    folder = manual_folder()
    missing = {"": BookletPage("No manual", "The manual is missing. Install Moondice again.")}
    present(parent, "Moondice manual", _pages(folder) or missing, folder)


def manual_folder() -> Path:
    """A wheel or a bundle has docs/ copied in among the resources; a checkout has the original."""
    resources = Path(moondice_resources.__file__).parent
    shipped = resources / "manual"
    return shipped if shipped.is_dir() else resources.parents[1] / "docs"


def _pages(folder: Path) -> dict[str, BookletPage]:
    """The index, and then the pages that it links to, in its order."""
    if not (folder / _INDEX).is_file():
        return {}
    index = _page(folder / _INDEX)
    linked = re.findall(r"\]\(([\w/-]+\.md)\)", index.markdown)
    return {_INDEX: index} | {key: _page(folder / key) for key in linked}


def _page(path: Path) -> BookletPage:
    markdown = path.read_text(encoding="utf-8")
    return BookletPage(markdown.partition("\n")[0].lstrip("# ") or path.stem, markdown)
