"""`moondice CAMPAIGN --phones HOST:PORT`."""

import json
import os
import subprocess
import sys

import pytest

from moondice.campaign.create import create_campaign
from moondice.cli import app
from tests.phones.client import Phone

# Says what was loaded and open just before the phones went on.
LAUNCH = """
import os, sys, psutil
from moondice.cli import main
from moondice.ui import app

def start(*arguments, start=app.start):
    started = start(*arguments)
    ours = "aiohttp", "jinja2", "moondice.phones"
    loaded = [one for one in sys.modules if one.startswith(ours)]
    print(loaded, psutil.Process().net_connections("inet"), flush=True)
    return started

app.start = start
sys.exit(main(sys.argv[1:]))
"""


def launch(folder):
    create_campaign(folder / "crew.moondice", sample=True)
    command = [sys.executable, "-c", LAUNCH, folder / "crew.moondice", "--phones", "127.0.0.1:0"]
    environment = os.environ | {f"XDG_{kind}_HOME": str(folder) for kind in ("CONFIG", "STATE")}
    environment.pop("PYTHONUNBUFFERED", None)
    return subprocess.Popen(command, env=environment, text=True, stdout=subprocess.PIPE)


def test_it_prints_links_that_work_and_until_then_nothing_is_loaded_or_open(tmp_path):
    with launch(tmp_path) as running:
        try:
            assert running.stdout.readline() == "[] []\n"
            links = json.loads(running.stdout.readline())
            assert list(links) == ["join", "seats"]
            assert "Brack" in Phone(links["join"]).get().text
            page = Phone(links["seats"]["Wren"]).get().text
            assert all(words in page for words in ("Wren", "Prowl", "Crack the vault"))
        finally:
            running.kill()


@pytest.mark.parametrize(
    ("words", "phones"),
    [
        (["a.moondice"], None),
        (["a.moondice", "--phones", "0.0.0.0:0"], ("0.0.0.0", 0)),
        (["--phones=[::1]:8000", "a.moondice"], ("::1", 8000)),
    ],
)
def test_the_option_goes_before_or_after_the_campaign(moondice, monkeypatch, words, phones):
    asked = []
    monkeypatch.setattr(app, "run", lambda path, phones: asked.append((path.name, phones)))
    moondice(*words)
    assert asked == [("a.moondice", phones)]


@pytest.mark.parametrize("where", ["8000", "127.0.0.1", "127.0.0.1:65536", "127.0.0.1:x"])
def test_a_host_and_port_are_needed(moondice, where):
    assert "is not HOST:PORT" in moondice("a.moondice", "--phones", where).refusal
