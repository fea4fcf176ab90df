"""This code beside the real release 1.0.0, which is taken from the git history."""

import json
import subprocess

import pytest

from tests.support import FAIRDEAL, ROOT, Cli, Process, serving
from tests.support.club import SHEETS
from tests.support.interface import missing_from
from tests.support.scripts import VERSION_1, bring_files

pytestmark = pytest.mark.soak

COMMIT = "c9e99ddf4258a69bb7cbdd3ffc1d28084a9cba02"
BOTH_GAMES = pytest.mark.parametrize("rules", VERSION_1)

# Who types what. Each of Ada's lines is a request. `!` marks one that must give a joint draw.
NIGHTS = {
    "falkenstein": """
        host: deal
        Ada!: approve last
        host: challenge Ada Stealth --difficulty 11 --draw
        Ada!: approve last
        host: challenge Ada Stealth --difficulty 9 --draw --deck main --private
        Ada!: approve last
        host: challenge Ada Perception --difficulty 9
        Ada: answer last --play best
        Ada!: contest Ada Stealth --draw --against Guard --resist Perception
        host: answer last --stand
        Ada: cut heron
        Ada!: draw Ada --hidden
        host: void last --reason slip
        Ada: bank Ada best
        host: session close
        Ada: action submit Ada actions.txt --card-use "on the burglary"
        host: action resolve Ada Stealth --difficulty 9 --use-card
        host: session open
    """,
    "dicepool": """
        Ada!: roll Ada Perception Ride --purpose "the register"
        host: roll Ada Ride --modifier -1
        Ada!: approve last
        host: roll Ada Ride --modifier 1 --redo last
        host: roll Ada Perception --blind
        Ada!: approve last
        host: rule last "She sees nothing."
        Ada: cut heron
        host: roll Ada Ride --reported 1,2
        Ada: willpower spend Ada
        host: roll Guard Ride --uncut
        host: session close
        host: session open
    """,
}


class Old(Process):
    """A person who has release 1.0.0."""

    def __init__(self, folder, launcher):
        super().__init__(folder)
        self.launcher = launcher

    def run(self, line, *words, stdin=""):
        return super().run(line, *words, stdin=stdin, launcher=self.launcher)


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    """The command of release 1.0.0."""
    git, folder = ["git", "-C", ROOT], tmp_path_factory.mktemp("release")
    if subprocess.run([*git, "cat-file", "-e", COMMIT], capture_output=True).returncode:
        pytest.skip("the git history lacks release 1.0.0")
    archive = subprocess.check_output([*git, "archive", COMMIT, "cli", "ledger", "projections"])
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    launcher = ["env", f"PYTHONPATH={folder}", *FAIRDEAL]
    assert "no command “upgrade”" in Old(folder / "someone", launcher).run("upgrade").err
    return launcher


class Table:
    """A campaign that 1.0.0 made, with Ada in a seat. Both she and the host have 1.0.0."""

    def __init__(self, folder, rules, release):
        self.host, self.ada = Old(folder / "host", release), Old(folder / "Ada", release)
        self.rules, self.log = rules, folder / "log.jsonl"
        (self.ada.folder / "actions.txt").write_text("Burgle the embassy.")
        self.host(f"init Club --rules {rules}")
        cast = [f"character add {name} {SHEETS[rules]}" for name in ("Ada", "Guard --npc")]
        self.host("run -", stdin="\n".join([*cast, "session open"]))
        self.by_post("join Ada")

    def update(self):
        self.host("export", self.log)
        return self.ada("import", self.log)

    def by_post(self, line):
        self.update()
        return self.host("accept -", stdin=self.ada(line, "--out", "-")["request"])

    def by_server(self, line):
        self.ada("sync")
        return self.ada(line)

    def play_night(self, send):
        """Gives the number of joint draws."""
        for step in NIGHTS[self.rules].strip().splitlines():
            who, _, line = step.strip().partition(": ")
            result = self.host(line) if who == "host" else send(line)
            assert result["type"] != "request.refused", (line, result)
            assert not who.endswith("!") or result["grade"] == "joint", (line, result)
        return NIGHTS[self.rules].count("!")

    def body(self, seq):
        return json.loads(self.host.text("export -").splitlines()[seq])["body"]


def updated(person):
    """The same folder and key, once this code is installed."""
    return Cli(person.folder)


@BOTH_GAMES
@pytest.mark.parametrize("way", ["post", "server"])
@pytest.mark.parametrize("newer", ["host", "ada"])
def test_version_1_plays_on_when_only_one_side_has_updated(tmp_path, release, rules, way, newer):
    table = Table(tmp_path, rules, release)
    setattr(table, newer, updated(getattr(table, newer)))
    if way == "post":
        joint = table.play_night(table.by_post)
    else:
        with serving(table.host, launcher=FAIRDEAL if newer == "host" else release) as url:
            table.ada("sync", url)
            joint = table.play_night(table.by_server)
    assert table.update()["unanswered"] == []
    hers, hosts = table.ada("verify"), table.host("verify --gm")
    assert (hers["receipt"], hers["grades"], hers["refused"]) == (
        hosts["receipt"],
        hosts["grades"],
        {},
    )
    assert hers["grades"]["joint"] >= joint
    for what in ("hands", "sheets", "pools"):
        assert table.ada(f"show {what}")[what] == table.host(f"show {what} --as Ada")[what]


@BOTH_GAMES
def test_1_0_0_reads_and_plays_on_a_ledger_that_this_code_played_on(tmp_path, release, rules):
    old = bring_files(Old(tmp_path, release))
    old(f"init Test --rules {rules}")
    new = updated(old)
    new("run -", stdin=VERSION_1[rules])
    verdict = old("verify --gm")
    del verdict["notes"]  # They are prose, which a release may reword.
    assert missing_from(new("verify --gm"), verdict) == []
    old("session close")
    assert new("verify --gm")["receipt"] == old("verify")["receipt"]


@BOTH_GAMES
def test_each_release_verifies_the_others_pages(tmp_path, release, rules):
    old = Table(tmp_path, rules, release).host
    receipt = old("receipt")["receipt"]
    for maker, checker in (old, updated(old)), (updated(old), old):
        maker("report report.html")
        [handout] = maker("handout Ada --out .")["handouts"]
        for page in ("report.html", handout["file"]):
            assert checker("verify --receipt", receipt, page)["receipts"] == [receipt]


def shape(value):
    """The fields of some JSON, without their values."""
    return {key: shape(item) for key, item in value.items()} if isinstance(value, dict) else {}


def outline(person, rules):
    """All that a script's run has in common with another, whatever the cards and dice."""
    person(f"init Test --rules {rules}")
    results = bring_files(person)("run -", stdin=VERSION_1[rules])["results"]
    log = [json.loads(line) for line in person.text("export -").splitlines()[:-1]]
    return log[0]["body"]["version"], {
        "types": [entry["type"] for entry in log],
        "decks": [entry["body"].get("deck", {}).get("name") for entry in log],
        "draws": [[e["body"].get("draw", {}).get(on) for on in ("lane", "deck")] for e in log],
        "entries": [[result.get(of) for of in ("entry", "entries", "grade")] for result in results],
        "fields": [shape(result) for result in results],
    }


@BOTH_GAMES
def test_a_script_without_keys_runs_the_same_on_a_new_campaign(tmp_path, release, rules):
    first, old = outline(Old(tmp_path / "old", release), rules)
    second, new = outline(Cli(tmp_path / "new"), rules)
    assert (first, second, missing_from(new, old)) == (1, 2, [])


def upgraded(folder, rules, release):
    """1.0.0 makes a joint draw, and this code upgrades the campaign, which shuts 1.0.0 out."""
    table = Table(folder, rules, release)
    draw = "draw Ada" if rules == "falkenstein" else "roll Ada Ride"
    assert table.by_post(draw)["grade"] == "joint"
    old_host, table.host = table.host, updated(table.host)
    table.host("session close")
    assert table.host("upgrade")["version"] == 2
    table.host("session open")
    table.host("export", table.log)
    with serving(table.host) as url:
        tries = [table.ada.run("sync", url), table.ada.run("import", table.log)]
    tries += [table.ada.run("verify", table.log), old_host.run("session close")]
    for ran in tries:
        assert ran.code and "need a newer release" in " ".join((ran.out + ran.err).split()), ran
    assert table.host.text("export -").encode() == table.log.read_bytes()
    table.ada = updated(table.ada)

    receipt = table.host("verify")["receipt"]
    assert table.host("cut Лиса")["word"] == "лиса"
    drawn = table.host(draw, "--absent")
    [cut] = table.host("verify --cut", f"Ada=Лиса@{receipt}")["cuts"]
    assert cut["confirmed"] == [drawn["entry"]]
    return table


def test_after_the_upgrade_she_has_her_own_deck_blind_cards_and_fixed_outcomes(tmp_path, release):
    table = upgraded(tmp_path, "falkenstein", release)
    table.by_post("renew")
    table.host("deal Ada")
    hand = table.by_post("approve last")
    shuffled = int(table.body(hand["entry"])["draw"]["deck"].partition("-")[2])
    assert table.body(shuffled)["command"] == {"name": "fortune", "who": 1}
    assert table.ada("verify")["fixed"] == 0
    table.host("challenge Ada Stealth --difficulty 11 --draw")
    card = table.by_post("approve last")
    table.update()
    assert {"blind", "deck"} & set(table.body(card["entry"])["draw"]) == {"blind"}
    assert (hand["grade"], card["grade"], table.ada("verify")["fixed"]) == ("joint", "joint", 1)


def test_after_the_upgrade_she_lends_her_link(tmp_path, release):
    table = upgraded(tmp_path, "dicepool", release)
    table.host("roll Guard Ride --with Ada")
    roll = table.by_post("approve last")
    assert (roll["grade"], table.body(roll["entry"])["draw"]["who"]) == ("joint", 2)
    table.update()
    assert table.ada("verify")["grades"]["joint"] == 2
