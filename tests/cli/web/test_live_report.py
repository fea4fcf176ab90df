"""A page that is sent the news holds what a page that is drawn afresh would."""

import json
import random
from contextlib import suppress
from functools import partial

import pytest

from cli.web.pages.live import LiveReport
from ledger import FairdealError
from ledger.play.book import open_book
from tests.cli.web.pages import dealt, embedded
from tests.support import seeded_ledger, viewer
from tests.support.club import Club
from tests.support.random_play import RandomGM, opening_moves


class Page:
    """What live.js does."""

    def __init__(self, report):
        self.data = embedded(report.page().decode(), "fairdeal-replay")
        self.live = self.data.pop("live")

    def follow(self, report):
        sent = report.news(self.live["edition"], self.live["receipt"])
        self.live = json.loads(sent)
        for (*way, last), value in self.live["changes"]:
            holder = self.data
            for step in way:
                holder = holder.setdefault(str(step), [])
            if isinstance(holder, list):
                holder += [None] * (last + 1 - len(holder))
                holder[last] = value
            else:
                holder[str(last)] = value
        return len(sent)

    def shown(self):
        data = dict(self.data)
        sentences = data.pop("sentences")
        data["explanations"] = {
            seq: [[sentences[number] for number in section] for section in sections]
            for seq, sections in data["explanations"].items()
        }
        return data


def live(path):
    return LiveReport(partial(open_book, path))


def assert_current(page, path):
    fresh = Page(live(path)).shown()
    for part, shown in page.shown().items():
        assert shown == fresh[part], part


SEEDS = [0, *(pytest.param(seed, marks=pytest.mark.soak) for seed in range(1, 8))]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("rules", ["falkenstein", "dicepool"])
def test_voids_reveals_and_new_names_reach_older_lines(tmp_path, rules, seed):
    path, chance, gm = tmp_path / "game.ledger", random.Random(seed), RandomGM(rules)
    with seeded_ledger(path, rules, seed) as ledger:
        ledger.play_all(opening_moves(rules))
        report = live(path)
        eager, late = Page(report), Page(report)
        while (size := ledger.size) < (200 if seed else 70):
            with suppress(FairdealError):
                ledger.play(gm.move(chance, viewer(ledger).state, size))
                eager.follow(report)
                if size % 25 == 0:
                    assert_current(eager, path)
    late.follow(report)
    assert_current(eager, path)
    assert late.shown() == eager.shown()


def test_a_void_puts_in_doubt_a_later_entry_that_used_its_cards(cli):
    dealt(cli, "Ada", "Bea")
    report = live(cli.ledger)
    opened = cli("contest Ada Charm --against Bea --resist Charm --draw")["entry"]
    played = cli("answer last --stand")["entry"]
    cli(f"void {played} --reason mistake")
    page = Page(report)
    cli(f"void {opened} --reason mistake")
    page.follow(report)
    assert "it is in doubt" in str(page.shown()["explanations"][str(played)])
    assert_current(page, cli.ledger)


def test_a_page_follows_players_with_keys(tmp_path):
    club = Club.ready(tmp_path, "falkenstein")
    report = live(club.host.ledger)
    page = Page(report)
    for step in (
        lambda: club.host("deal Ada"),
        lambda: (club.update(club["Ada"]), club.send(club["Ada"], "approve last")),
        lambda: club.host("challenge Ada Charm --difficulty 6"),
        lambda: (club.update(club["Ada"]), club.send(club["Ada"], "answer last --play best")),
        lambda: club.host("character rename Ada Adele"),
        lambda: club.host("dismiss Adele"),
    ):
        step()
        page.follow(report)
        assert_current(page, club.host.ledger)


def test_news_is_small_and_a_restarted_server_sends_all_again(cli):
    dealt(cli, "Ada", "Bea")
    report = live(cli.ledger)
    page = Page(report)
    assert page.follow(report) < 150
    cli("challenge Ada Charm --difficulty 6 --play best")
    assert page.follow(report) < 10_000
    cli("draw Bea")
    page.follow(live(cli.ledger))
    assert_current(page, cli.ledger)


@pytest.mark.parametrize(("draws", "alarm"), [(0, "rewound"), (1, "forked"), (2, "forked")])
def test_a_log_that_is_put_back_is_an_alarm_and_new_pages_show_it(cli, draws, alarm):
    dealt(cli, "Ada", "Bea")
    backup, report = cli.ledger.read_bytes(), live(cli.ledger)
    cli("draw Ada")
    page = Page(report)
    cli.ledger.write_bytes(backup)
    for _ in range(draws):
        cli("draw Bea")
    assert json.loads(report.news(*page.live.values())) == {"alarm": alarm}
    assert_current(Page(report), cli.ledger)
