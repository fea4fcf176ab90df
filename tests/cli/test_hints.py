"""What is said about hidden values suits whoever is looking."""

import pytest

from tests.support.club import Club


@pytest.mark.parametrize("line", ["show hands", "show sheets", "log", "replay"])
def test_each_viewer_is_told_their_own_way_to_hidden_values(tmp_path, line):
    club = Club(tmp_path, "falkenstein")
    club.host("deal --absent")
    club.update(club["Ada"])
    assert club.host.text(line).count("show with --gm or --as NAME.") == 1
    assert "show with --gm." in club.host.text(line, "--as", "Ada")
    assert "Hidden values" not in club.host.text(line, "--gm")
    told = club["Ada"].text(line)
    assert "until the GM tells or reveals them" in told and "--gm" not in told


def test_revealing_a_session_that_is_still_open_warns(cli):
    cli("init T --rules falkenstein")
    cli("run -", stdin="character add Ada\nsession open\ndeal")
    assert "still open" in cli.run("reveal --session 1 --dry-run").err
    cli("session close")
    assert cli("reveal --session 1")["warnings"] == []
