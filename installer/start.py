"""Set Moondice up from a checkout, and start it. Needs only Python 3.11 or newer.

python3 installer/start.py             open the app
python3 installer/start.py roll 3      other arguments go to moondice
python3 installer/start.py --test      run the tests; further arguments go to pytest
"""

from __future__ import annotations

import hashlib
import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NoReturn

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
SAMPLE_PHOTO = ROOT / "resources/moondice_resources/photos/prowl.jpg"
# The slow tests lie together, so a worker that runs out takes over some of another's.
ON_EVERY_CORE = ("--numprocesses=auto", "--maxprocesses=8", "--dist=worksteal")
# What pip says, and what to do then. With no network it also finds no package, so order matters.
CURES = {
    "No space left|not enough space": "The disk is full. Free 1 GB, and run this again.",
    "Retrying|Could not fetch URL|ConnectionError|timed out|HTTP error": (
        "The packages could not be fetched. Check the network, and run this again."
    ),
    "No matching distribution|ResolutionImpossible": (
        "A package named above has no build for this Python on this computer. Delete the folder "
        ".venv, and run this again with a 64-bit Python from 3.11 to 3.15."
    ),
}


def main(words: list[str]) -> NoReturn:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Moondice needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    testing = words[:1] == ["--test"]
    system = runpy.run_path(str(ROOT / "desktop/moondice/cli/system.py"))
    if set_up(testing) or testing:
        install_libraries(system)
    if testing:
        os.chdir(ROOT)
        # Many tests start a Python of their own, and each would compile whatever has changed.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        hand_over("pytest", [*ON_EVERY_CORE, *words[1:]])
    if not words and not system["has_display"]():
        sys.exit(show_what_works())
    hand_over("moondice", words)


def set_up(testing: bool) -> bool:
    """Install the project, unless it is installed as it stands now. Says whether it did."""
    stamp = VENV / ("moondice-test.stamp" if testing else "moondice.stamp")
    # The install points into this folder, so moving the checkout also calls for a new one.
    state = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    was_installed = PYTHON.exists() and stamp.exists()
    if was_installed and stamp.read_text() == state:
        return False
    if not PYTHON.exists() or not succeeds([PYTHON, "-c", "import pip"], quietly=True):
        make_environment()
    say("Installing Moondice into .venv. This needs the network once, and a few minutes at most.")
    if cure := install(".[test]" if testing else "."):
        if not was_installed:
            sys.exit(f"The install failed. {cure}")
        say("The update failed. Going on with what was installed before.")
        return False
    # Now, so that starts are quick even where Python may not write its bytecode as it goes.
    succeeds([PYTHON, "-m", "compileall", "-q", "desktop", "vision/moondice_vision"], quietly=True)
    for done in {stamp, VENV / "moondice.stamp"}:
        done.write_text(state)
    return True


def install(target: str) -> str:
    """Returns nothing if it worked, and otherwise the cause and its cure."""
    # Without wheels alone, pip would spend an hour compiling OpenCV before it failed.
    options = "--disable-pip-version-check", "--only-binary=:all:", "-qe"
    command = [str(PYTHON), "-m", "pip", "install", *options, target]
    said = ""
    with subprocess.Popen(
        command, cwd=ROOT, stdout=sys.stderr, stderr=subprocess.PIPE, text=True, errors="replace"
    ) as pip:
        for line in pip.stderr or ():
            say(line.rstrip())
            said += line
    if pip.returncode == 0:
        return ""
    cures = (cure for signs, cure in CURES.items() if re.search(signs, said))
    return next(cures, "The lines above say why.")


def make_environment() -> None:
    # Debian and Ubuntu keep this part of Python in a package of its own.
    if not find_spec("ensurepip"):
        package = f"python3.{sys.version_info.minor}-venv"
        if not apt_install([package]):
            cure = f"sudo apt-get update && sudo apt-get install {package}"
            sys.exit(f"This Python cannot make a virtual environment. Run: {cure}")
    if not succeeds([sys.executable, "-m", "venv", "--clear", VENV]):
        sys.exit(f"{VENV} could not be made. Check that you may write to {ROOT}.")


def install_libraries(system: dict[str, Any]) -> None:
    missing = system["missing_libraries"]()
    if missing and not apt_install(list(missing.values())):
        say(system["library_problem"]())


def apt_install(packages: list[str]) -> bool:
    """Install as root, or by a sudo that asks for no password."""
    if sys.platform != "linux" or not shutil.which("apt-get"):
        return False
    as_root = [] if os.geteuid() == 0 else ["sudo", "-n"]
    if not succeeds([*as_root, "true"], quietly=True):
        return False
    say(f"Installing system packages: {' '.join(packages)}")
    apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    # One unreachable source fails the update, and the install may work all the same.
    succeeds([*apt, "update"])
    return succeeds([*apt, "install", "--yes", "--no-install-recommends", *packages])


def show_what_works() -> int:
    print("There is no display here, so the window cannot open. The command line needs none:")
    photo = os.path.relpath(SAMPLE_PHOTO)
    examples = (["roll", "--photo", photo], ["roll", "3"], ["odds", "2", "--moon", "2"])
    status = 0
    for words in examples:
        print(f"\n$ {shlex.join(['python3', sys.argv[0], *words])}", flush=True)
        status |= subprocess.call([PYTHON, "-P", "-m", "moondice", *words])
    print(f"\nThe other commands: python3 {shlex.quote(sys.argv[0])} --help")
    return status


def hand_over(module: str, words: list[str]) -> NoReturn:
    # -P keeps the current folder off the import path, where a stray file could shadow a module.
    command = [str(PYTHON), "-P", "-m", module, *words]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def succeeds(command: Sequence[str | Path], quietly: bool = False) -> bool:
    """Run a step of the set-up. Standard output is kept for moondice, whose JSON may be piped."""
    output = subprocess.DEVNULL if quietly else sys.stderr
    try:
        return subprocess.call(command, cwd=ROOT, stdout=output, stderr=output) == 0
    except OSError:
        return False


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
