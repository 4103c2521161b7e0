import logging

import pytest

from tests.phones.table import PhoneTable


@pytest.fixture
def table(tmp_path, monkeypatch, caplog):
    """The sample campaign with the phones on. A bug on any thread fails the test."""
    bugs = []
    monkeypatch.setattr("sys.excepthook", lambda kind, error, trace: bugs.append(error))
    table = PhoneTable(tmp_path)
    yield table
    table.close()
    assert not bugs
    assert not [r.getMessage() for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
