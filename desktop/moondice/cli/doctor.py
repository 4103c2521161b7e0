"""`moondice doctor`: what this machine has, and what it lacks."""

import argparse
import json
import platform
import time
from collections.abc import Callable
from importlib import import_module
from importlib.resources import files

from moondice import __version__
from moondice.cli import system
from moondice.rules.dice import Die, write_dice
from moondice.rules.errors import RuleError
from moondice.rules.words import listed

# Packages with compiled code can be installed and still not load.
_COMPILED = {"PySide6.QtCore": "Qt", "cv2": "OpenCV", "PIL.Image": "Pillow", "pi_heif": "pi-heif"}
_NO_HEIC = "no HEIC decoder: save such photos as JPEG, or install Moondice on Python 3.11 to 3.14"


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "doctor", help="report screens, cameras, ports and what is missing"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    checks: dict[str, Callable[[], list[str]]] = {
        "Moondice": _version,
        "Packages": _packages,
        "Libraries": _libraries,
        "Screens": _screens,
        "Cameras": _cameras,
        "Ports": _ports,
        "Models": _models,
    }
    faults = []
    for name, check in checks.items():
        try:
            lines = check()
        except Exception as error:  # Whatever is broken, the rest is still worth knowing.
            lines = [f"FAULT: {error}"]
            faults.append(name)
        if args.json:
            print(json.dumps({"check": name.lower(), "ok": name not in faults, "found": lines}))
        else:
            print(f"{name:<11}" + f"\n{'':<11}".join(lines), flush=True)
    if faults:
        raise RuleError(f"Something is wrong under {listed(faults)}.")
    if not args.json:
        print("Nothing is broken.")
    return 0


def _version() -> list[str]:
    return [f"{__version__}, on Python {platform.python_version()}, {platform.platform()}"]


def _packages() -> list[str]:
    found = []
    for module, name in _COMPILED.items():
        try:
            found.append(f"{name} {import_module(module).__version__}")
        except ImportError as error:
            if isinstance(error, ModuleNotFoundError) and error.name == "pi_heif":
                return [", ".join(found), _NO_HEIC]
            raise RuleError(f"{name} does not load ({error}). Install Moondice again.") from None
    return [", ".join(found)]


def _libraries() -> list[str]:
    if fault := system.library_problem(x11=False):
        raise RuleError(fault)
    # Missing X11 libraries are a fault only on an X11 display, which the Screens check reports.
    return [system.library_problem() or "none missing"]


def _screens() -> list[str]:
    if not system.has_display():
        return ["no display: the commands work, but the window cannot open"]
    if problem := system.window_problem():
        raise RuleError(problem)
    from PySide6.QtWidgets import QApplication

    _app = QApplication.instance() or QApplication(["moondice"])
    return [
        f"{screen.name() or QApplication.platformName()}: {screen.size().width()}×"
        f"{screen.size().height()} at {screen.devicePixelRatio():.0%}"
        for screen in QApplication.screens()
    ]


def _cameras() -> list[str]:
    from moondice.devices.camera.cameras import MESSAGES, is_forbidden, list_cameras

    return [
        MESSAGES["forbidden"].format(camera.name) if is_forbidden(camera) else camera.name
        for camera in list_cameras()
    ] or ["none"]


def _ports() -> list[str]:
    from moondice.devices.tower.ports import list_ports

    return [f"{port.device} {port.description}".strip() for port in list_ports()] or ["none"]


def _models() -> list[str]:
    from moondice.devices.photos.photo import read_photo

    photos = files("moondice_resources") / "photos"
    shown = json.loads((photos / "labels.json").read_bytes())["prowl.jpg"]
    start = time.perf_counter()
    dice = read_photo((photos / "prowl.jpg").read_bytes()).reading.dice
    seconds = time.perf_counter() - start
    read = write_dice(Die(value=die.value, kind=die.kind or "ordinary") for die in dice)
    if read != shown:
        raise RuleError(f"The sample photo shows {shown}, but was read as {read or 'no dice'}.")
    return [f"loaded, and read the sample photo right ({read}) in {seconds:.1f} s"]
