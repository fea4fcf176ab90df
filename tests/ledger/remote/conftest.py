import pytest

from tests.support import soak
from tests.support.club import Club


@pytest.fixture(params=[soak(1), 2], ids="v{}".format)
def version(request):
    """A test of something that differs between the versions names both, and so always runs both."""
    return request.param


@pytest.fixture
def dice(tmp_path, version):
    return Club.ready(tmp_path, "dicepool", version)


@pytest.fixture
def cards(tmp_path, version):
    return Club.ready(tmp_path, "falkenstein", version)
