# One PyInstaller spec for Linux, Windows and macOS. installer/build.py runs it.
import sys
import sysconfig
from fnmatch import fnmatch
from importlib.resources import files
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata
from PySide6.QtGui import QImageReader

from moondice import __version__

PACKAGES = ["moondice", "moondice_vision", "moondice_resources"]
FONTS = ["fontpkg_alegreya_sans", "fontpkg_eb_garamond"]
# Its compiled modules import each other out of PyInstaller's sight, and it reads data files.
COMPILED = ["chardet"]

# Qt's plug-ins for things that Moondice never does. Several would pull in much more.
UNUSED = """
    */plugins/egldeviceintegrations/* */plugins/generic/* */plugins/networkinformation/*
    */plugins/tls/* */plugins/xcbglintegrations/* */plugins/wayland-graphics-integration-*
    */translations/* *qeglfs* *qlinuxfb* *qminimal* *qvkkhrdisplay* *qvnc* *qgtk3* *qpdf*
    *virtualkeyboard* *Qt6EglFS* *Qt6EglFs* *opengl32sw* */cv2/data/*.xml
""".split()

# Linux: what a desktop may lack goes inside. The rest (graphics, fonts, C++) must be the
# system's own, or it clashes with the drivers. The two xkbcommon libraries only work as a pair.
CARRIED = """
    libxcb-* libxkbcommon* libbz2* libcrypto* libexpat* libffi* liblzma* libsqlite3* libuuid*
""".split()

# PyInstaller turns this into an .ico or .icns.
icon = str(Path(workpath, "icon.png"))
drawing = QImageReader(str(files("moondice_resources") / "icon.svg"))
drawing.setScaledSize(drawing.size() * 4)
if not drawing.read().save(icon):
    raise SystemExit(f"The icon could not be drawn: {drawing.errorString()}")

python_licence = [Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)]
analysis = Analysis(
    ["launch.py"],
    hiddenimports=[
        module
        for package in [*PACKAGES, *FONTS, *COMPILED, "serial.urlhandler"]
        for module in collect_submodules(package)
    ],
    datas=[
        *(data for package in PACKAGES + FONTS + COMPILED for data in collect_data_files(package)),
        # launch.py runs this by itself if Moondice will not import.
        (str(files("moondice") / "cli/failed_start.py"), "."),
        # The About box and `doctor` read versions and licences from here.
        *copy_metadata("moondice", recursive=True),
        *(
            (str(folder / "LICENSE.txt"), "licences/python")
            for folder in python_licence
            if (folder / "LICENSE.txt").exists()
        ),
    ],
    excludes=["_ssl", "curses", "readline", "setuptools", "tkinter", "PySide6.QtNetwork"],
)
if sys.platform == "linux":
    analysis.exclude_system_libraries(CARRIED)


def used(entries):
    return [
        entry
        for entry in entries
        if not any(fnmatch(f"/{Path(entry[0]).as_posix()}", pattern) for pattern in UNUSED)
    ]


modules = PYZ(analysis.pure)


def program(name, console):
    return EXE(
        modules,
        analysis.scripts,
        exclude_binaries=True,
        name=name,
        console=console,
        icon=None if sys.platform == "linux" else icon,
    )


programs = [program("moondice", console=sys.platform != "darwin")]
if sys.platform == "win32":
    # A Windows program either always has a console or never has one.
    programs.append(program("moondice-app", console=False))

folder = COLLECT(*programs, used(analysis.binaries), used(analysis.datas), name="moondice")

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Moondice.app",
        icon=icon,
        version=__version__,
        bundle_identifier="app.moondice.Moondice",
        info_plist={
            "NSCameraUsageDescription": "Moondice reads the dice on your table through the camera.",
            "NSLocalNetworkUsageDescription": "Moondice shows the players' sheets on their phones.",
            # OpenCV's wheel is built for this.
            "LSMinimumSystemVersion": "15.0",
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Moondice campaign",
                    "CFBundleTypeExtensions": ["moondice"],
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                }
            ],
        },
    )
