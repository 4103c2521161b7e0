from pathlib import Path

import pytest

from moondice_vision.reader import Reader


@pytest.fixture(scope="session")
def reader():
    return Reader()


@pytest.fixture(scope="session")
def real_photos():
    folder = Path(__file__).parents[3] / "shared" / "photos"
    if not (folder / "labels.jsonl").exists():
        pytest.skip("the labelled photos of real dice are not in ../shared/photos")
    return folder
