from tests.cli.table.seats import night_of  # noqa: F401
from tests.cli.web.conftest import browser  # noqa: F401
