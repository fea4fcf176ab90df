"""Makes the frozen files of a release: `python -m tests.support.freeze FOLDER`. It needs Chromium.

A folder that was released is never made again; a new format or ruleset version gets a new one,
which tests/support/frozen.py must list first.
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path
from unittest import mock

from playwright.sync_api import sync_playwright

from tests.cli.table.seats import Night
from tests.cli.web.conftest import FLAGS
from tests.support import Cli
from tests.support.club import Club
from tests.support.frozen import FIRST, HOST_KEY, PASSPHRASE, state_of
from tests.support.interface import interface
from tests.support.scripts import VERSION_1, VERSION_2, bring_files

# For each game: what the GM asks of Ada, what a player draws, and what changes that draw's stakes.
_KEYED = {
    "falkenstein": (
        ["deal Ada", "challenge Ada Stealth --difficulty 9 --draw"],
        "draw {} --hidden",
        "shuffle",
    ),
    "dicepool": (
        ["roll Ada Ride --blind", "roll Guard Ride --with Ada"],
        "roll {} Perception",
        "harm Bram --health 1",
    ),
    "freeform": (
        ["deal Ada --cards 2", "roll Guard d20 --with Ada", "roll Ada 2d6! --blind"],
        "roll {} 3d6kh2+Dex",
        "character set Bram Dex=9",
    ),
}


def host_in(folder):
    cli = bring_files(Cli(folder))
    shutil.copy(HOST_KEY, cli.key)
    return cli


def keep(cli, folder, name):
    shutil.copy(cli.ledger, folder / f"{name}.ledger")
    cli("export", folder / f"{name}.jsonl")
    (folder / f"{name}.state.json").write_text(json.dumps(state_of(cli)), "utf-8")


def freeze_table(work, folder, rules):
    cli = host_in(work / rules)
    cli(f"init Frozen --rules {rules}")
    cli("run -", stdin=VERSION_2[rules])
    entry = cli("show outcomes")["outcomes"][-1]["entry"]
    cli(f"prove {entry} --difficulty --out", folder / f"{rules}.proof.json")
    keep(cli, folder, rules)


def freeze_upgraded(work, folder, rules):
    cli = host_in(work / f"upgraded-{rules}")
    shutil.copy(FIRST / f"keyed-{rules}.ledger", cli.ledger)
    lines = ["session close", "upgrade", "session open", "cut лиса", "narrate Onwards."]
    cli("run -", stdin="\n".join([*lines, _KEYED[rules][1].format("Guard")]))
    keep(cli, folder, f"upgraded-{rules}")


def freeze_keyed(work, folder, rules):
    host_in(work / "host")
    club, (asks, own, change) = Club(work, rules), _KEYED[rules]
    ada, bram, gm = club["Ada"], club["Bram"], club.seat("Second", "join --role gm Second")
    if rules == "freeform":
        club.host("deck add cards --cards jokers")
    for line in asks:
        club.send(gm, line)
        club.send(ada, "approve last")
    club.send(bram, "renew")
    club.send(bram, own.format("Bram"))
    held = club.post(bram, own.format("Bram"))
    club.host(change)
    club.turns_away(held)
    club.host(own.format("Bram") + " --absent")
    club.send(bram, "cut heron")
    club.host("dismiss Second")
    backup = club.host.ledger.read_bytes()
    club.send(ada, own.format("Ada"))
    keep(club.host, folder, f"keyed-{rules}")
    club.host("prove --for Ada --difficulty --out", folder / f"keyed-{rules}.proof.json")
    if rules == "freeform":
        (folder / "request.txt").write_text(club.post(ada, own.format("Ada")))
        shutil.copy(ada.ledger, folder / "player.ledger")
        shutil.copy(ada.key, folder / "test-player-key.pem")
        club.host("export --from 20", folder / "part.jsonl.gz")
        club.host.ledger.write_bytes(backup)
        for _ in range(3):
            club.host(own.format("Guard") + " --uncut")
        ada.fails(1, "import", club.export())
        shutil.copy(next(ada.folder.glob("fork-*")), folder / "fork.json")


def freeze_phone(work, folder):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        night = Night(browser, host_in(work / "phone"), "falkenstein")
        ada = night.seat()
        for line in ("deal Ada", "challenge Ada Charm --difficulty 9 --draw"):
            ada.approve(night.host(line)["entry"])
        ada.current().save("saveSeat()", folder / "test-seat.txt")
        ada.save("saveEvidence()", folder / "evidence.json")
        browser.close()
        night.stop()
    keep(night.host, folder, "phone")


def main(folder):
    folder.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary)
        for rules in VERSION_2:
            freeze_table(work, folder, rules)
            freeze_keyed(work / f"keyed-{rules}", folder, rules)
        for rules in VERSION_1:
            freeze_upgraded(work, folder, rules)
        freeze_phone(work, folder)
        with mock.patch.dict("os.environ", FAIRDEAL_PASSPHRASE=PASSPHRASE):
            (locked := host_in(work / "locked"))("key protect")
        shutil.copy(locked.key, folder / "test-locked-key.pem")
        pinned = json.dumps(interface(work / "interface"), indent=1, sort_keys=True)
        (folder / "interface.json").write_text(pinned + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute())
