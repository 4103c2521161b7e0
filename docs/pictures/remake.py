"""Remakes the manual's pictures, by playing the real app.

python docs/pictures/remake.py [MODULE...]
"""

import os
import sys
import tempfile
from contextlib import chdir
from importlib import import_module
from pathlib import Path

# Each has a function `make(folder)`, which is given an empty folder to work in.
MODULES = ("first_evening", "play", "sheets", "setting_up", "throw", "drawings", "phones", "seats")


def main(modules: list[str], scratch: Path) -> None:
    os.environ.update(QT_QPA_PLATFORM="offscreen", XDG_DATA_HOME=str(scratch))
    sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
    from PySide6.QtWidgets import QApplication

    app = QApplication(["moondice", "-style", "fusion"])
    for name in modules:
        folder = scratch / name
        folder.mkdir()
        with chdir(folder):
            import_module(name).make(folder)
        app.closeAllWindows()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1:] or list(MODULES), Path(scratch))
