import pytest

from tests.campaign.filing import opened, small_file


@pytest.fixture
def path(tmp_path):
    (tmp_path / "table").mkdir()
    return small_file(tmp_path / "table" / "crew.moondice")


@pytest.fixture
def campaign(path):
    with opened(path) as campaign:
        yield campaign
