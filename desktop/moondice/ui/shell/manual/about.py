"""The About box: the version, the credits, and the licence of everything inside."""

import platform
import re
from importlib.metadata import Distribution, PackageNotFoundError, distribution
from importlib.resources import files

from PySide6.QtCore import qVersion
from PySide6.QtWidgets import QWidget

from moondice import __version__
from moondice.ui.shell.manual.booklet import BookletPage, present

# Licence texts that Moondice carries, because Qt and pyserial leave them out of their packages.
_CARRIED = ("LGPL-3.0", "GPL-3.0", "pyserial")
_ABOUT = """\
# Moondice {version}

An offline table companion for Blades in the Dark that reads real dice.

{notice}

## Qt

Moondice uses Qt {qt} and Qt for Python (PySide6), copyright The Qt Company Ltd. and other
contributors, under version 3 of the [GNU Lesser General Public License](LGPL-3.0), which builds on
the [GNU General Public License](GPL-3.0). Both come with no warranty. They are unchanged and lie
in separate files, in the folder PySide6, and you may replace them with a build of your own. Their
source is at <https://download.qt.io/official_releases/>.

## Also inside

Moondice runs on Python {python}, under the Python Software Foundation License. OpenCV brings
FFmpeg, and pi-heif, if it is listed below, brings libheif and libde265. All three are under the
LGPL, and their pages give the terms.

| Package | Version | Licence |
|---|---|---|
{packages}
"""


def show_about(parent: QWidget) -> None:
    own, packages = distribution("moondice"), _dependencies()
    carried = files("moondice_resources") / "licences"
    licences = {
        "Moondice's licence": _papers(own, "LICENSE"),
        **{package.name: _papers(package, "LICEN[CS]E|COPYING|NOTICE") for package in packages},
        **{name: (carried / f"{name}.txt").read_text("utf-8") for name in _CARRIED},
    }
    about = _ABOUT.format(
        version=__version__,
        notice=_papers(own, "NOTICE").removeprefix("Moondice"),
        qt=qVersion(),
        python=platform.python_version(),
        packages="\n".join(
            f"| [{package.name}]({package.name}) | {package.version} | {_licence(package)} |"
            for package in packages
        ),
    )
    pages = {"about": BookletPage("About Moondice", about)} | {
        name: BookletPage(name, f"# {name}\n\n~~~~~~\n{text}\n~~~~~~")
        for name, text in licences.items()
        if text
    }
    present(parent, "About Moondice", pages, folder=None)


def _dependencies() -> list[Distribution]:
    """Moondice's installed dependencies, direct or not, sorted by name. Extras are left out."""
    found: dict[str, Distribution] = {}
    due = ["moondice"]
    while due:
        try:
            package = distribution(due.pop())
        except PackageNotFoundError:
            continue
        if package.name not in found:
            found[package.name] = package
            needs = (need for need in package.requires or () if "extra ==" not in need)
            due += (re.split(r"[^\w.-]", need)[0] for need in needs)
    return [found[name] for name in sorted(found, key=str.lower) if name != "moondice"]


def _papers(package: Distribution, names: str) -> str:
    """The text of the package's metadata files whose names match the pattern `names`."""
    return "\n\n".join(
        file.read_binary().decode(errors="replace")
        for file in package.files or ()
        if file.parts[0].endswith(".dist-info") and re.match(names, file.name)
    )


def _licence(package: Distribution) -> str:
    """Packages name their licence in one of three fields, and some put its whole text in one."""
    fields = package.metadata
    classifiers = [
        classifier.rpartition(" :: ")[2]
        for classifier in fields.get_all("Classifier") or ()
        if classifier.startswith("License ::")
    ]
    named = [*(fields.get_all("License-Expression") or ()), *(fields.get_all("License") or ())]
    return next((name for name in named + classifiers if "\n" not in name), "See its page")
