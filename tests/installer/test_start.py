"""start.py in a checkout of its own, whose environment's Python only records what it is asked.

The real install is proved by .ci/run, which starts with it.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
RECORDER = """#!/bin/sh
echo "$@" >> "$0.log"
case "$*" in
*"pip install"*) if read -r said < "$0.fails"; then echo "$said" >&2; exit 1; fi;;
*"moondice fail") exit 7;;
esac
"""
NOT_FOUND = "ERROR: No matching distribution found for PySide6-Essentials>=6.8"
OFFLINE = f"WARNING: Retrying (Retry(total=0)) after connection broken by … {NOT_FOUND}"

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the recorder is a shell script")


class Checkout:
    def __init__(self, root):
        self.root = root
        for name in ("installer/start.py", "desktop/moondice/cli/system.py", "pyproject.toml"):
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, root / name)
        python = root / ".venv/bin/python"
        python.parent.mkdir(parents=True)
        python.write_text(RECORDER)
        python.chmod(0o755)
        (root / ".venv/bin/python.fails").touch()

    def start(self, *words, **env):
        """What the environment's Python was asked to run. With no PATH there is no apt-get."""
        log = self.root / ".venv/bin/python.log"
        log.write_text("")
        command = [sys.executable, self.root / "installer/start.py", *words]
        env["PATH"] = os.devnull
        self.ran = subprocess.run(command, env=env, capture_output=True, text=True)
        asked = [line.partition("-m ")[2] for line in log.read_text().splitlines() if "-m " in line]
        return [line for line in asked if not line.startswith("compileall")]

    def make_pip_fail(self, saying):
        (self.root / ".venv/bin/python.fails").write_text(f"{saying}\n", "utf-8")

    def update(self):
        with (self.root / "pyproject.toml").open("a") as project:
            project.write("\n")


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path / "my games")


def test_only_the_first_start_installs(checkout):
    install, command = checkout.start("roll", "3")
    assert install.startswith("pip install") and install.endswith(" .")
    assert command == "moondice roll 3"
    assert checkout.ran.stdout == ""
    assert checkout.start(DISPLAY=":0") == ["moondice"]


def test_the_exit_status_is_that_of_moondice(checkout):
    checkout.start("fail")
    assert checkout.ran.returncode == 7


def test_testing_installs_the_test_tools_once(checkout):
    checkout.start("roll")
    install, command = checkout.start("--test", "-k", "beast")
    assert install.endswith(" .[test]")
    assert command == "pytest --numprocesses=auto --maxprocesses=8 --dist=worksteal -k beast"
    assert checkout.start("--test") == [
        "pytest --numprocesses=auto --maxprocesses=8 --dist=worksteal"
    ]
    assert checkout.start("roll") == ["moondice roll"]


def test_a_changed_or_moved_checkout_is_installed_again(checkout, tmp_path):
    checkout.start("roll")
    checkout.update()
    assert checkout.start("roll")[0].startswith("pip install")
    checkout.root = checkout.root.rename(tmp_path / "moved")
    assert checkout.start("roll")[0].startswith("pip install")


def test_a_failed_first_install_starts_nothing_and_is_tried_again(checkout):
    checkout.make_pip_fail(OFFLINE)
    for _ in range(2):
        (install,) = checkout.start("roll")
        assert install.startswith("pip install")
        assert checkout.ran.returncode == 1
        assert "Check the network" in checkout.ran.stderr


@pytest.mark.parametrize(
    ("said", "cure"),
    [
        (NOT_FOUND, "no build for this Python"),
        ("ERROR: Could not install packages: [Errno 28] No space left on device", "disk is full"),
        ("ERROR: something new", "lines above say why"),
    ],
)
def test_the_network_is_not_blamed_for_another_failure(checkout, said, cure):
    checkout.make_pip_fail(said)
    checkout.start("roll")
    *_, shown, verdict = checkout.ran.stderr.splitlines()
    assert (checkout.ran.returncode, shown) == (1, said)
    assert cure in verdict and "network" not in verdict


def test_an_update_with_no_network_does_not_stop_the_evening(checkout):
    checkout.start("roll")
    checkout.update()
    checkout.make_pip_fail(OFFLINE)
    assert checkout.start("roll")[-1] == "moondice roll"


def test_with_no_display_it_says_so_and_reads_the_sample_photo(checkout):
    _, photo, *_ = checkout.start()
    assert photo.startswith("moondice roll --photo") and photo.endswith("prowl.jpg")
    assert "no display" in checkout.ran.stdout
