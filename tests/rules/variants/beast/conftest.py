import pytest

from tests.werewolves import Moonlit


@pytest.fixture
def table():
    return Moonlit("beast")
