import pytest

from tests.host.hosting import HostedTable


@pytest.fixture
def table(tmp_path, monkeypatch):
    """A host with the sample campaign open. A bug in a listener fails the test."""
    bugs = []
    monkeypatch.setattr("sys.excepthook", lambda kind, error, trace: bugs.append(error))
    table = HostedTable(tmp_path)
    yield table
    table.host.close()
    assert not bugs
