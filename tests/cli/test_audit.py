"""A month later: searching the log, a willpower statement, a recap, and three disputes."""

import re
import time
from datetime import date

import pytest
from markdown_it import MarkdownIt

from cli.formats.markdown import recap_lines
from ledger import Ledger, moves
from ledger.play.book import create_book
from ledger.play.world import World
from projections import View, times
from tests.support import Cli, seeded_key, seeded_world
from tests.support.phones import running_table

HOSTILE = "<b>*x*_y_</script>`z`|~~@all &amp; [a](http://b) ![c](d)"


def played(cli, script):
    for line in script.strip().splitlines():
        cli(line.strip())
    return cli


def found(cli, options):
    return [entry["entry"] for entry in cli(f"log {options}")["entries"]]


@pytest.fixture(scope="module")
def ball(tmp_path_factory):
    """Its cards are typed in, so that the tests know them."""
    return played(
        Cli(tmp_path_factory.mktemp("ball")),
        """
        init Ball --rules falkenstein
        character add Zoë Stealth=Great
        character add Rupert Perception=Good
        character add Ada
        session open
        cut otter
        challenge zoe Stealth --difficulty 13 --reported QC --purpose "slip past the footmen"
        rule last "The door opens."
        challenge Rupert Charm --difficulty 9 --reported QH --purpose "a typo"
        challenge Rupert Courage --difficulty 2 --redo last --purpose "face the duke"
        contest zoe Stealth --reported 3C --against Rupert --resist Perception --purpose "hide"
        answer last --reported RJ
        challenge Rupert Charm --difficulty 4 --reported 9D --private --purpose "bribe the cook"
        rule last "She hands over the ledger."
        tell last Ada
        session close
        session open
        """,
    )


@pytest.mark.parametrize(
    ("options", "entries"),
    [
        ("--search queen", [9, 11, 13]),
        ("--search 'ZOE queen'", [9]),
        ("--search 'queen of clubs'", [9]),
        ("--search 'queen of spades'", []),
        ("--search 'footmen slip'", [9]),
        ("--search ootmen", []),
        ("--search '(.*'", []),
        ("--card queen", [9, 11, 13]),
        ("--card Q", [9, 11, 13]),
        ("--card 'queen of hearts'", [11, 13]),
        ("--card qc", [9]),
        ("--card clubs", [9, 14, 15]),
        ("--card joker", [15]),
        ("--card queen --character Rupert --search duke", [13]),
    ],
)
def test_the_log_is_searched_by_words_and_cards(ball, options, entries):
    assert found(ball, f"--gm {options}") == entries


@pytest.mark.parametrize("options", ["--search cook", "--card 9D", "--search 'nine of diamonds'"])
def test_a_search_sees_only_what_its_viewer_may(ball, options):
    assert found(ball, f"{options} --gm") == found(ball, f"{options} --as Rupert") == [16]
    assert found(ball, options) == found(ball, f"{options} --as Zoë") == []
    assert "was not searched" in ball.text(f"log {options}")


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ("--card duchess", "bad-card"),
        ("--card ''", "bad-card"),
        ("--since 9.1.27", "bad-date"),
        ("--until 2027-02-30", "bad-date"),
        ("--since today --until yesterday", "bad-date"),
    ],
)
def test_a_search_that_makes_no_sense_says_so(ball, options, code):
    assert ball.fails(2, f"log {options}")["code"] == code


@pytest.fixture
def berlin(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3")
        time.tzset()
        yield
    time.tzset()


def test_dates_are_local_and_name_their_zone(cli, berlin):
    now = ["2027-01-09T22:30:40Z"]
    world = World(seeded_world(0).entropy, lambda: now[0])
    book = create_book(cli.ledger, seeded_key(0), "T", "dicepool", {}, None, world, None)
    with Ledger(book) as ledger:
        for name, now[0] in [("Ada", "2027-01-09T23:10:00Z"), ("Bob", "2027-07-01T10:00:00Z")]:
            ledger.play(moves.AddCharacter(name))
        assert [entry.entry for entry in View(ledger).history(since=date(2027, 1, 10))] == [1, 2]
    assert found(cli, "--until 2027-01-09") == found(cli, "--until '2027-01-09 23:30'") == [0]
    assert found(cli, "--since 2027-01-10 --until 2027-01-10") == [1]
    assert found(cli, "--since 2027-01-09T23:00Z") == [1, 2]
    assert cli.text("log --since 2027-01-10").splitlines() == [
        "Sunday 10 January 2027, CET, by the GM's clock",
        "#1 00:10 Ada joins.",
        "Thursday 1 July 2027, CEST, by the GM's clock",
        "#2 12:00 Bob joins.",
    ]
    assert cli.text("log --format csv").endswith(",2027-07-01 12:00 CEST\r\n")
    assert "2027-01-10 00:10 CET" in cli.text("show willpower Ada")


def test_a_time_that_never_was_is_shown_as_it_was_signed():
    assert times.moment("2027-13-45T25:00:00Z") == "2027-13-45T25:00:00Z"


def test_a_secret_that_was_told_shows_in_her_log_and_in_no_other(ball):
    assert "She hands over the ledger." in ball.text("log --character Ada --as Ada")
    for viewer in ("", "--as Zoë"):
        assert "hands over" not in ball.text(f"log {viewer}")


def test_a_recap_has_each_result_once_without_typos_or_secrets(ball):
    lines = [line for line in ball.text("recap").splitlines() if line.startswith(("#", "-"))]
    assert lines == [
        "# Ball",
        "## Session 1",
        "- Zoë tries Stealth (“slip past the footmen”): a success. *The door opens.*",
        "- Rupert tries Courage (“face the duke”): an overwhelming success.",
        "- Zoë tries Stealth against Rupert's Perception (“hide”): a failure for Zoë.",
    ]
    whole = ball.run("recap --gm")
    assert "bribe the cook" in whole.out and "may hold secrets" in whole.err
    assert "nothing to tell" in ball.text("recap --session 2")
    assert ball("recap --session 1")["markdown"] == ball.text("recap")
    assert ball.fails(3, "recap --session 3")["code"] == "unknown-session"


@pytest.fixture
def manor(cli):
    return played(
        cli,
        """
        init Manor --rules dicepool
        character add Ignaz Wits=2 Willpower=3
        character add Agathe Willpower=2
        session open
        cut otter
        roll Ignaz Wits --reported 1,2 --purpose "read the will"
        willpower spend Ignaz
        """,
    )


def test_a_recap_tells_results_as_they_stand_after_later_nights(manor):
    played(
        manor,
        """
        check extended --who Ignaz --target 2 --rolls-total 2 --purpose "stop the clock"
        roll Ignaz Wits --reported 5,6 --check last
        roll Ignaz Wits --blind
        session close
        session open
        rule 5 "A slip."
        void last --reason typo
        rule 5 "He is the heir."
        """,
    )
    assert [line for line in manor.text("recap --session 1").splitlines() if line[:1] == "-"] == [
        "- Ignaz rolls Wits (“read the will”): barely, with a point of willpower. "
        "*He is the heir.*",
        "- An extended check begins for Ignaz (“stop the clock”).",
        "- Ignaz rolls Wits: done. The check has succeeded.",
    ]
    assert "- *Ignaz: He is the heir.*" in manor.text("recap --session 2")


@pytest.mark.parametrize("start", ["# ", "1. ", "- ", "+ ", "> ", "--- "])
def test_users_text_stays_text_in_a_recap(manor, start):
    name, text = f"{start}Eve", f"{start}{HOSTILE}\n\n    {start}x\n==="
    manor.text("character rename -- Ignaz", name)
    manor.text("rule 5 --", text)
    tokens = MarkdownIt("commonmark").enable("strikethrough").parse(manor.text("recap"))
    assert [token.tag for token in tokens if token.nesting > 0] == [
        "h1",
        "h2",
        "p",
        "ul",
        "li",
        "p",
        "p",
    ]
    [item] = [token.children for token in tokens if "Eve" in token.content]
    assert [child.type for child in item] == ["text", "em_open", "text", "em_close"]
    assert item[0].content.startswith(name) and item[2].content == " ".join(text.split())


def test_i_never_played_that_queen(ball):
    answer = ball.text("log --character Zoë --card queen --as Zoë")
    assert re.search(r"^#9 \d\d:\d\d Zoë .*Q♣.*slip past the footmen.*the GM's word", answer, re.M)


def test_a_fortune_card_is_traced_from_the_deal_to_its_play(cli):
    played(cli, "init T --rules falkenstein\ncharacter add Ada\nsession open\ncut otter\ndeal")
    card = cli("show hands --gm")["hands"]["Ada"][0]
    cli("challenge Ada Charm --difficulty 5 --play", card)
    entries = cli("log --character Ada --as Ada --card", card)["entries"]
    assert [entry["type"] for entry in entries] == ["hand.dealt", "challenge.made"]


def test_the_log_says_whose_key_signed_for_a_card(cli):
    played(cli, "init T --rules falkenstein\ncharacter add Ada\ncharacter add Bob\nsession open")
    with running_table(cli) as table:
        bob = table.enter(table.invite("Bob"))
        seq = cli("contest Ada Charm --reported QC --against Bob --resist Charm")["entry"]
        bob.follow()
        bob.play("Answer", entry=seq, stand=True)
    _, opened, answered = cli.text("log --character Ada --card queen --gm").splitlines()
    assert "signed" not in opened and answered.endswith("[signed by the player of Bob]")


@pytest.mark.parametrize(
    ("kind", "shown"),
    [
        ("result", "<li># Dusk falls. 1. &lt;b&gt;Bells&lt;/b&gt;</li>"),
        ("narration", "<p># Dusk falls.</p>\n<p>1. &lt;b&gt;Bells&lt;/b&gt;</p>"),
    ],
)
def test_a_line_of_a_recap_starts_no_block_of_its_own(kind, shown):
    line = {"kind": kind, "text": "# Dusk\nfalls.\n\n    1. <b>Bells</b>", "rulings": []}
    night = {"session": 1, "time": "2027-01-09T20:00:00Z", "lines": [line]}
    page = MarkdownIt().render("".join(recap_lines({"title": "T", "sessions": [night]}, "1-a")))
    assert shown in page


def test_you_changed_the_difficulty(ball):
    assert "the difficulty from 9 to 2" in ball.text("explain 11 --gm")
    assert "may change the difficulty, which you cannot see" in ball.text("explain 11 --as Rupert")
    assert "No later entry rules on it, changes it or voids it" in ball.text("explain 13")


def test_i_had_one_more_willpower(manor):
    played(
        manor,
        """
        void last --reason "the wrong roll"
        willpower sleep Ignaz --hours 8
        willpower sleep Agathe --hours 8
        willpower spend Ignaz
        character set Ignaz Willpower=5
        character set Ignaz Wits=3
        character set Ignaz Willpower=1
        """,
    )
    statement = manor("show willpower ignaz")
    changes = [(line["entry"], line["change"], line["willpower"]) for line in statement["changes"]]
    assert changes == [(1, 3, 3), (6, -1, 2), (7, 1, 3), (10, -1, 2), (11, 2, 4), (13, -3, 1)]
    assert [line["entry"] for line in statement["unchanged"]] == [8]
    assert statement["willpower"] == manor("show pools")["pools"]["Ignaz"]["willpower"]
    assert manor("show willpower Ignaz --at 11")["willpower"] == 4
    answer = manor.text("show willpower Ignaz")
    for words in ("[voided at #7]", "regains no points", "from 3 to 5", "has 1 of 1 willpower"):
        assert words in answer
    assert "show willpower" in manor.text("log --type willpower")
    manor("character retire Ignaz")
    assert manor("show willpower Ignaz") == statement


def test_a_game_without_willpower_has_no_statement(ball):
    assert ball.fails(3, "show willpower Zoë")["code"] == "wrong-game"
