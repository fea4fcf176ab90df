"""A short night in Firefox and in WebKit, at the real table, over its own certificate."""

import pytest
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey

from tests.support.phones import table_process

pytest.importorskip("selenium")

from tests.cli.table.engines import Window, firefox, webkit

pytestmark = pytest.mark.soak


@pytest.fixture(scope="module", params=[firefox, webkit])
def window(request):
    with request.param() as driver:
        yield Window(driver)


def join(window, link):
    window.open(link)
    window.tap("#join")
    window.see(".status", "Up to date")


def commit(window, within, host, entry_type):
    """Signs, and gives the entry once the page shows it."""
    window.tap(f"{within} [data-commit=primary]")
    window.gone(within)
    entry = host("log --gm --type", entry_type)["entries"][-1]
    window.see(f".latest[data-key='result {entry['entry']}']")
    assert entry["grade"] == "joint"
    return entry["fields"]


def publish(window, table):
    """The host's console publishes, and her phone goes through it all."""
    window.assert_sound()
    join(window, table.gm_url)
    window.see("#night", "Night 1 is open")
    window.assert_sound()
    window.tap("#tabs button", "More")
    window.tap("#more button", "Publish the log")
    window.tap("dialog [data-key=submit]")
    window.gone("dialog[open]")
    window.open(table.url)
    window.tap("nav button", "More")
    window.see("#published", "That takes in all of your results")
    window.assert_sound()
    assert table.host("verify --gm --strict")["ok"]


def test_she_gets_a_hand_and_answers_a_contest(window, cli):
    cli("init Ball --rules falkenstein")
    cli("character add Ada Charm=Good")
    cli("character add Guard --npc")
    with table_process(cli) as table:
        join(window, table.invite("Ada"))
        cli("session open")
        cli("deal --uncut")
        window.see("#hand [data-card]")
        hand = window.values("#hand [data-card]", "data-card")
        assert sorted(hand) == sorted(cli("show hands --gm")["hands"]["Ada"])
        assert cli("log --type hand")["entries"][0]["grade"] == "joint"

        # A private answer is sealed by this browser, and opened by the table.
        cli("contest Guard Charm --stand --against Ada --resist Charm --private")
        window.tap(".call .instead button", "Draw")
        window.assert_sound()
        drawn = commit(window, ".call", cli, "challenge.answered")["defence_cards"]
        assert window.values(".latest [data-card]", "data-card") == drawn

        window.reload()
        cli("challenge Ada Charm --difficulty 9")
        window.tap(".call .instead button", "Draw")
        commit(window, ".call", cli, "challenge.answered")
        window.see(".latest .label", "Checked")
        assert window.values("#hand [data-card]", "data-card") == hand
        publish(window, table)


def test_she_rolls_before_and_after_a_reload(window, cli):
    cli("init Manor --rules dicepool")
    cli("character add Ada Wits=3 Occult=2")
    cli("session open")
    with table_process(cli) as table:
        join(window, table.invite("Ada"))
        for trait in ("Wits", "Occult"):
            window.tap("button", "Roll dice")
            window.tap(f"dialog .trait[data-key={trait}]")
            window.see("dialog .odds", "%")
            window.assert_sound()
            dice = commit(window, "dialog[open]", cli, "dice.rolled")["dice"]
            window.reload()
            window.see(".latest .label", "Checked")
            assert window.values(".latest [data-die]", "data-die") == [*map(str, dice)]
        publish(window, table)


def test_she_joins_though_her_random_bytes_begin_with_zero(window, cli):
    cli("init Manor --rules dicepool")
    cli("character add Ada Wits=3")
    with table_process(cli) as table:
        window.open(table.invite("Ada"))
        window.see("#join")
        window.driver.execute_script("""
          const real = crypto.getRandomValues.bind(crypto);
          let zeros = 3;
          crypto.getRandomValues = (bytes) => real(bytes).fill(0, 0, Number(zeros-- > 0));""")
        window.tap("#join")
        window.see(".status", "Up to date")

        # A key for envelopes is derived, not drawn, so it cannot be drawn again.
        secret = bytes(range(32))
        public = window.driver.execute_async_script(
            """const [secret, done] = arguments;
            import("./seat/key.js")
              .then(({ pairOf }) => pairOf("X25519", new Uint8Array(secret)))
              .then(({ raw }) => done([...raw]), (error) => done(String(error)));""",
            list(secret),
        )
    expected = X25519PrivateKey.from_private_bytes(secret).public_key().public_bytes_raw()
    assert public == list(expected)
