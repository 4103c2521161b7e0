import gc
import os
from functools import cache
from itertools import count

import pytest

from moondice.campaign import create

os.environ["QT_QPA_PLATFORM"] = "offscreen"
if os.name == "nt":
    # Offscreen, Qt does not look for the fonts of Windows, and warns that it has none.
    os.environ["QT_QPA_FONTDIR"] = os.environ["WINDIR"] + r"\Fonts"
if "PYTEST_XDIST_WORKER" in os.environ:
    # Each core has a worker already, and a library's spare threads would spin against them.
    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"):
        os.environ.setdefault(name, "1")

_NUMBERS = count()


def pytest_collection_finish():
    """The modules and the tests stay to the end, so the collector need not keep visiting them."""
    gc.freeze()


@pytest.fixture(autouse=True, scope="session")
def _one_sample():
    """Hundreds of files start as the sample. It is a frozen value, so it is played out once."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(create, "sample_campaign", cache(create.sample_campaign))
        yield


@pytest.fixture(autouse=True)
def _own_data_folder(tmp_path_factory, monkeypatch):
    """Backups and logs made by a test never land among the user's own."""
    # Not by `mktemp`, which lists all the folders that it has made so far.
    folder = tmp_path_factory.getbasetemp() / "data" / str(next(_NUMBERS))
    folder.mkdir(parents=True)
    monkeypatch.setenv("XDG_DATA_HOME", str(folder))
    monkeypatch.setenv("XDG_STATE_HOME", str(folder))
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(folder))
