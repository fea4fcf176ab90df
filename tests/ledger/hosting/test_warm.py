"""A warm book follows other writers, and never takes another log for its own."""

import sqlite3
from contextlib import closing

import pytest

from ledger import Unverified
from ledger.hosting.warm import Stale, Warm
from ledger.play.book import open_book


@pytest.fixture
def warm(cli):
    cli("init Ball --rules falkenstein")
    cli("character add Ada")
    cli("session open")
    (cli.folder / "twin.ledger").write_bytes(cli.ledger.read_bytes())
    cli("cut otter")
    with closing(open_book(cli.ledger)) as book:
        yield Warm(book)


def test_it_takes_in_what_others_write_and_lends_out_only_copies(cli, warm):
    receipt = cli("deal")["receipt"]
    warm.refresh()
    warm.book.state().hands.clear()
    assert (warm.book.receipt, len(warm.state.hands)) == (receipt, 1)


@pytest.mark.parametrize("words", [[], ["heron"], ["heron", "stoat"]])
def test_another_history_in_its_place_is_noticed_whatever_its_length(cli, warm, words):
    for word in words:
        cli("cut --ledger twin.ledger", word)
    twin, ledger = map(sqlite3.connect, (cli.folder / "twin.ledger", cli.ledger))
    with closing(twin), closing(ledger):
        twin.backup(ledger)
    with pytest.raises(Stale):
        warm.refresh()


def test_an_entry_that_is_edited_afterwards_is_not_passed_on(cli, warm):
    with closing(sqlite3.connect(cli.ledger)) as database, database:
        database.execute("DROP TRIGGER no_update")
        database.execute("UPDATE stored_events SET state = replace(state, 'Ada', 'Eve')")
    with pytest.raises(Unverified, match="not those that the host signed"):
        warm.log.raw(1)
