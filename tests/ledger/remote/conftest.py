import pytest

from tests.support.club import Club


@pytest.fixture
def dice(tmp_path):
    return Club.ready(tmp_path, "dicepool")


@pytest.fixture
def cards(tmp_path):
    return Club.ready(tmp_path, "falkenstein")
