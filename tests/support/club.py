"""A host and keyed players, each with a folder, key and ledger of their own, who play by post."""

import json
from functools import cache
from pathlib import Path
from shutil import copytree
from tempfile import TemporaryDirectory
from unittest import mock

from tests.support import Cli

SHEETS = {
    "dicepool": "Perception=3 Ride=2 Willpower=3 Bravery=3 Quirk=hums",
    "falkenstein": "Stealth=Great Perception=Good",
    "freeform": "Dex=3 Attack=d20+Dex",
}


class Club:
    def __init__(self, folder, rules, players=("Ada", "Bram"), seated=True, options="", version=2):
        self.folder = folder
        self.host = Cli(folder / "host")
        with mock.patch("ledger.play.desks.host.latest", lambda: {rules: version}):
            self.host(f"init Club --rules {rules} {options}")
        for name in players:
            self.host(f"character add {name} {SHEETS[rules]}")
        self.host(f"character add Guard {SHEETS[rules]} --npc")
        self.host("session open")
        self.people = {}
        for name in players if seated else ():
            self.seat(name, f"join {name}")

    @classmethod
    def ready(cls, folder, rules, version=2):
        """Like Club(folder, rules), but copied from one that is set up once: the same campaign."""
        kept, names = _original(rules, version)
        club = cls.__new__(cls)
        club.folder = copytree(kept.name, folder, dirs_exist_ok=True)
        club.host, club.people = Cli(folder / "host"), {name: Cli(folder / name) for name in names}
        return club

    def __getitem__(self, name):
        return self.people[name]

    def seat(self, name, join):
        person = self.people[name] = Cli(self.folder / name)
        self.update(person)
        self.send(person, join)
        return person

    def export(self):
        path = self.folder / "log.jsonl"
        self.host("export", path)
        return path

    def entries(self):
        return [json.loads(line) for line in self.export().read_bytes().splitlines()[:-1]]

    def update(self, person):
        return person("import", self.export())

    def post(self, person, line):
        """The text of a request, made on an up-to-date copy."""
        self.update(person)
        return person(line, "--out", "-")["request"]

    def accept(self, post, *words):
        return self.host("accept -", *words, stdin=post)

    def turns_away(self, post, *words):
        return self.host.fails(3, "accept -", *words, stdin=post)

    def send(self, person, line):
        result = self.accept(self.post(person, line))
        self.update(person)
        return result


@cache
def _original(rules, version):
    kept = TemporaryDirectory()  # It is removed when Python exits.
    return kept, list(Club(Path(kept.name), rules, version=version).people)
