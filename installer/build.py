"""Build this system's installers into dist/. Needs the network, and Python 3.11 to 3.14: a newer
one has no HEIC decoder to put inside.

Linux gets a .deb and a portable archive, Windows a set-up program (with NSIS installed), and
macOS a disk image.
"""

import os
import platform
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
BUILD = ROOT / "build"
DIST = ROOT / "dist"
FROZEN = BUILD / "frozen/moondice"
PYTHON = BUILD / "venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
ICON = ROOT / "resources/moondice_resources/icon.svg"
MOST_MEGABYTES = 150

CONTROL = """\
Package: moondice
Version: {version}
Architecture: {architecture}
Maintainer: The Moondice authors
Installed-Size: {kibibytes}
Depends: {depends}
Section: games
Priority: optional
Description: table companion for Blades in the Dark that reads real dice
 Keeps the sheets and clocks, drives a second monitor for the players, and takes
 dice by click, from a dice tower or from a webcam. It needs no network.
"""


def main() -> None:
    packers = {"linux": [archive, deb], "win32": [setup_program], "darwin": [disk_image]}
    version = freeze()
    DIST.mkdir(exist_ok=True)
    for pack in packers[sys.platform]:
        made = pack(version)
        megabytes = made.stat().st_size / 1e6
        print(f"{made.relative_to(ROOT)}: {megabytes:.0f} MB")
        if megabytes >= MOST_MEGABYTES:
            sys.exit(f"{made.name} must stay under {MOST_MEGABYTES} MB.")


def freeze() -> str:
    """Freeze from a wheel in an environment of its own, so that no test tool slips in."""
    if not PYTHON.exists():
        run(sys.executable, "-m", "venv", BUILD / "venv")
    run(PYTHON, "-m", "pip", "install", "--quiet", "--only-binary=:all:", f"{ROOT}[package]")
    folders = f"--workpath={BUILD / 'work'}", f"--distpath={FROZEN.parent}"
    run(PYTHON, "-m", "PyInstaller", "-y", "--log-level=WARN", *folders, HERE / "moondice.spec")
    for name in ("LICENSE", "NOTICE"):
        shutil.copy(ROOT / name, FROZEN)
    if sys.platform == "linux":
        copy_system_licences()
    return output(PYTHON, "-m", "moondice", "--version").split()[-1]


def copy_system_licences() -> None:
    """The copyright files of the Debian libraries that the spec carries inside."""
    carried = [f"*/{library.name}" for library in FROZEN.glob("_internal/lib*.so*")]
    owners = subprocess.run(["dpkg", "--search", *carried], capture_output=True, text=True).stdout
    for package in set(re.findall(r"^([^:\s]+):", owners, re.MULTILINE)):
        if (notice := Path("/usr/share/doc", package, "copyright")).exists():
            place(notice, FROZEN / "_internal/licences" / package / "copyright")


def archive(version: str) -> Path:
    made = DIST / f"moondice-{version}-linux-{platform.machine()}.tar.xz"
    owner = "--owner=0", "--group=0", "--mode=go-w,a+rX"
    run("tar", "-I", "xz -T0 -4", *owner, "-cf", made, "-C", FROZEN.parent, FROZEN.name)
    return made


def deb(version: str) -> Path:
    tree = BUILD / "deb"
    shutil.rmtree(tree, ignore_errors=True)
    shutil.copytree(FROZEN, tree / "usr/lib/moondice", symlinks=True)
    share = tree / "usr/share"
    place(HERE / "linux/moondice.desktop", share / "applications/moondice.desktop")
    place(HERE / "linux/moondice.xml", share / "mime/packages/moondice.xml")
    place(ICON, share / "icons/hicolor/scalable/apps/moondice.svg")
    place(ROOT / "LICENSE", share / "doc/moondice/copyright")
    place(ROOT / "NOTICE", share / "doc/moondice/NOTICE")
    (tree / "usr/bin").mkdir()
    (tree / "usr/bin/moondice").symlink_to("../lib/moondice/moondice")

    architecture = output("dpkg", "--print-architecture")
    control = CONTROL.format(
        version=version,
        architecture=architecture,
        kibibytes=output("du", "-sk", tree).split()[0],
        depends=", ".join(debian_needs()),
    )
    (tree / "DEBIAN").mkdir()
    (tree / "DEBIAN/control").write_text(control)
    run("chmod", "-R", "go-w,a+rX", tree)
    made = DIST / f"moondice_{version}_{architecture}.deb"
    run("dpkg-deb", "--root-owner-group", "-Zxz", "-z4", "--build", tree, made)
    return made


def debian_needs() -> list[str]:
    system = runpy.run_path(str(ROOT / "desktop/moondice/cli/system.py"))
    libraries: dict[str, str] = system["QT_LIBRARIES"] | system["X11_LIBRARIES"]
    outside = [
        package for name, package in libraries.items() if not (FROZEN / "_internal" / name).exists()
    ]
    # The frozen Python was linked against this machine's C library, and needs one as new.
    libc = f"libc6 (>= {platform.libc_ver()[1]})"
    return [libc, "libstdc++6", "libzstd1", "xkb-data", "zlib1g", *outside]


def setup_program(version: str) -> Path:
    made = DIST / f"moondice-{version}-windows-setup.exe"
    makensis = shutil.which("makensis") or r"C:\Program Files (x86)\NSIS\makensis.exe"
    names = f"-DVERSION={version}", f"-DFROZEN={FROZEN}", f"-DOUTPUT={made}"
    run(makensis, "-V2", "-WX", *names, HERE / "windows/moondice.nsi")
    return made


def disk_image(version: str) -> Path:
    made = DIST / f"moondice-{version}-macos-{platform.machine()}.dmg"
    tree = BUILD / "dmg"
    shutil.rmtree(tree, ignore_errors=True)
    run("ditto", FROZEN.with_name("Moondice.app"), tree / "Moondice.app")
    (tree / "Applications").symlink_to("/Applications")
    run(
        "hdiutil",
        "create",
        "-ov",
        "-format",
        "ULMO",
        "-volname",
        "Moondice",
        "-srcfolder",
        tree,
        made,
    )
    return made


def place(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(source, target)


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True)


def output(*command: str | Path) -> str:
    return subprocess.check_output(command, text=True).strip()


if __name__ == "__main__":
    try:
        main()
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"The build failed: {error}")
