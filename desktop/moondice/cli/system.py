"""What Qt needs of a Linux system, checked first because Qt's own errors name the wrong cause.

installer/start.py reads this file before anything is installed, so it uses only the standard
library.
"""

import ctypes
import os
import shlex
import shutil
import sys

# Each library, with its Debian package. These are needed even to print with no display.
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11.so.6": "libx11-6",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libfreetype.so.6": "libfreetype6",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
X11_LIBRARIES = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb.so.1": "libxcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}


def missing_libraries(x11: bool = True) -> dict[str, str]:
    if sys.platform != "linux":
        return {}
    needed = QT_LIBRARIES | X11_LIBRARIES if x11 else QT_LIBRARIES
    return {library: package for library, package in needed.items() if not _loads(library)}


def library_problem(x11: bool = True) -> str:
    """One line with the exact command that installs what is missing, or nothing."""
    if not (missing := missing_libraries(x11)):
        return ""
    if shutil.which("apt-get"):
        cure = f"Run: sudo apt-get update && sudo apt-get install {' '.join(missing.values())}"
    elif manager := shutil.which("dnf") or shutil.which("zypper"):
        cure = f"Run: sudo {manager} install {shlex.join(f'{name}()(64bit)' for name in missing)}"
    else:
        cure = f"Install the packages that hold {', '.join(missing)}."
    return f"Qt needs system libraries that are missing. {cure}"


def has_display() -> bool:
    """Whether the environment names a display. That display may still not answer."""
    names = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return sys.platform != "linux" or any(os.environ.get(name) for name in names)


def window_problem() -> str:
    """Why no window can open; empty if one can. Qt would abort the process instead of saying."""
    if not has_display():
        return "There is no display, so the window cannot open. The commands work: see --help."
    platform = os.environ.get("QT_QPA_PLATFORM")
    on_x11 = platform == "xcb" if platform else not os.environ.get("WAYLAND_DISPLAY")
    if problem := library_problem(on_x11):
        return problem
    if sys.platform == "linux" and on_x11 and not _x11_answers():
        display = os.environ.get("DISPLAY", "")
        return f"The display “{display}” does not answer. Check DISPLAY, or start from the desktop."
    return ""


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _x11_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # Never disconnect: a server such as Xvfb resets, and refuses Qt, when its last client leaves.
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    return not xcb.xcb_connection_has_error(connection)
