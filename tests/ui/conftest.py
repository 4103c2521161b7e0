import threading

import pytest
from PySide6.QtWidgets import QApplication

from moondice.campaign.create import create_campaign
from moondice.host.prefs import Prefs
from moondice.ui.app import make_window, reopen
from tests.driving import Driver, settle


@pytest.fixture
def launch(qapp, qtbot, tmp_path):
    """Starts the app as `moondice` does. Widgets and threads that outlive it fail the test."""
    widgets, threads = set(QApplication.allWidgets()), set(threading.enumerate())
    windows = []

    def start(path=None, switch=None):
        window = make_window(Prefs(tmp_path / "settings.json"), tmp_path / "campaigns", switch)
        windows.append(window)
        reopen(window.desk, path)
        window.show()
        settle()
        return Driver(window)

    yield start
    for window in windows:
        window.close()
        window.deleteLater()
    settle()
    assert not set(QApplication.allWidgets()) - widgets
    assert not set(threading.enumerate()) - threads


@pytest.fixture
def sample_path(tmp_path):
    path = tmp_path / "campaigns" / "Sample.moondice"
    path.parent.mkdir(exist_ok=True)
    create_campaign(path, sample=True)
    return path


@pytest.fixture
def gm(launch, sample_path):
    """The app, started on the sample campaign."""
    return launch(sample_path)
