import pytest

from tests.support.club import Club


@pytest.fixture(params=[pytest.param(1, marks=pytest.mark.soak), 2], ids="v{}".format)
def version(request):
    """A test of something that differs between the versions names both, and so always runs both."""
    return request.param


@pytest.fixture
def dice(tmp_path, version):
    return Club.ready(tmp_path, "dicepool", version)


@pytest.fixture
def cards(tmp_path, version):
    return Club.ready(tmp_path, "falkenstein", version)
