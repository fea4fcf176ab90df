"""A table on loopback, and phones that speak its protocol without a browser.

with running_table(cli) as table:          # cli: a Cli whose folder has a campaign, or none
    zoe = table.phone("Zoë")               # invited and seated
    gm = table.console()                   # the host's own browser
    gm.play("Deal")
    zoe.follow()
    zoe.play("Approve", entry=zoe.latest("draw.asked")["seq"])
"""

import gzip
import http.client
import json
import secrets
import ssl
import subprocess
import threading
import time
from contextlib import closing, contextmanager
from urllib.parse import parse_qsl, urlsplit

import msgspec

from cli.web.server.running import listen, server_for
from cli.web.table.certificate import certificate_for
from cli.web.table.server import make_app
from cli.web.table.table import Start, Table
from ledger import Key, create_key, load_key
from ledger.chance.dealer import Dealer
from ledger.hosting.invitations import HOSTS_NAME, Invitations, page_url
from ledger.hosting.settings import Settings, keep_settings
from ledger.log.canonical import b64, canonical, unb64
from ledger.log.envelopes import Envelope, Opening, open_envelope, seal_envelope
from ledger.log.heads import open_checkpoint
from ledger.log.keys import fingerprint
from ledger.log.merkle import check_consistency, check_inclusion, leaf_hash
from ledger.play.book import create_book, open_book
from ledger.rules.common.requests import sign_request
from ledger.rules.events import Request
from tests.support import FAIRDEAL


class Denied(Exception):
    def __init__(self, status, error):
        super().__init__(status, error)
        self.status, self.code, self.message = status, error["code"], error["message"]


def make_login(key, campaign, now):
    said = {"campaign": campaign, "key": key.public, "time": now}
    return b64(canonical(said | {"sig": key.sign(b"fairdeal/1 login\n" + canonical(said))}))


def fields_of(url):
    return dict(parse_qsl(urlsplit(url).fragment))


class Line:
    """One connection, kept open. Over TLS it trusts the table's own certificate alone."""

    def __init__(self, url, certificate=None):
        where = urlsplit(url)
        if where.scheme == "https":
            context = ssl.create_default_context(cafile=certificate)
            self._http = http.client.HTTPSConnection(where.netloc, timeout=60, context=context)
        else:
            self._http = http.client.HTTPConnection(where.netloc, timeout=60)
        self.received = 0  # The bytes of the last answer, headers included.

    def fetch(self, method, path, body=None, headers=None):
        try:
            self._http.request(method, path, body, headers or {})
            response = self._http.getresponse()
        except (ConnectionError, ssl.SSLEOFError):  # The table hung up on an idle connection.
            self._http.close()
            self._http.request(method, path, body, headers or {})
            response = self._http.getresponse()
        data = response.read()
        self.received = len(data) + len(response.headers.as_bytes())
        return response, gzip.decompress(data) if response.getheader("Content-Encoding") else data

    def call(self, route, body, login=None):
        headers = {"Authorization": f"Fairdeal {login}"} if login else {}
        headers["Accept-Encoding"] = "gzip"
        response, data = self.fetch("POST", f"/api/{route}", msgspec.json.encode(body), headers)
        if response.status != 200:
            raise Denied(response.status, json.loads(data)["error"])
        return data if route == "published" else json.loads(data)

    def close(self):
        self._http.close()


class Phone:
    """It checks each part's proofs, and signs whatever is prepared. `heard` has all it was sent."""

    def __init__(self, line, campaign, key=None):
        self.line, self.campaign = line, campaign
        self.key = key or Key(secrets.token_bytes(32))
        self.entries, self.sentences, self.heard = {}, {}, []
        self.head = self.first = self.floor = None
        self.published = self.counter = self.links = 0
        self._dealer, self._nonce = Dealer(self.key, campaign), b64(secrets.token_bytes(32))
        self.login = make_login(self.key, campaign, int(time.time()))

    def call(self, route, **body):
        answer = self.line.call(route, body, self.login)
        self.heard.append(answer)
        return answer

    def seat_request(self, secret):
        seen = self.call("invitation", secret=secret)
        self.first = seen["first"]["body"]
        command = {"box": self.key.box_public, "name": seen["name"], "role": seen["role"]}
        if seen["who"]:
            chain = {"nonce": self._nonce, "tip": self._dealer.link(self._nonce, 0)}
            command |= {"chain": chain, "who": seen["who"]}
        return self.signed({"type": "seat.taken", "command": command}, self._opened(seen))

    def sit(self, secret):
        self.seated = self.call("seat", secret=secret, request=self.seat_request(secret))["entry"]
        self.follow()
        return self

    def _opened(self, part):
        return open_checkpoint(part["checkpoint"], self.campaign, self.first["host"])

    def take(self, update):
        """The entries of an update, once its proofs hold."""
        self.published = update.get("published", self.published)
        self.floor = update.get("floor", self.floor)
        self.sentences |= {int(seq): text for seq, text in update["sentences"].items()}
        if (part := update.get("part")) is None:
            return []
        head = self._opened(part)
        root, path = unb64(head.root), [*map(unb64, part["path"])]
        if self.head:
            assert check_consistency(self.head.size, unb64(self.head.root), head.size, root, path)
        for each in part["entries"]:
            entry, path = each["entry"], [*map(unb64, each["path"])]
            assert check_inclusion(leaf_hash(canonical(entry)), entry["seq"], head.size, path, root)
            self.entries[entry["seq"]] = entry
        self.head = head
        return [each["entry"] for each in part["entries"]]

    def follow(self, wait=False):
        update = self.call("slice", head=self.head, wait=wait, published=self.published)
        return self.take(update) + (self.follow() if update["more"] else [])

    def older(self):
        return self.take(self.call("history", head=self.head, before=self.floor))

    def latest(self, entry_type):
        return self.entries[max(n for n, e in self.entries.items() if e["type"] == entry_type)]

    def signed(self, step, head=None):
        self.counter += 1
        fields = {
            name: step[name] for name in ("type", "command", "asked", "absent") if name in step
        }
        if stakes := step.get("stakes"):
            self.links += 1
            link = self._dealer.link(self._nonce, self.links)
            lane = f"lane-{self.seated}-0"
            fields["draw"] = {"lane": lane, "n": self.links, "link": link, "stakes": stakes}
        who = {"campaign": self.campaign, "key": self.key.public, "counter": self.counter}
        at = msgspec.to_builtins(head or self.head)
        request = msgspec.convert({**who, **fields, "head": at}, Request)
        host = self.first["host"], self.first["box"]
        for opening in msgspec.convert(step.get("openings", []), list[Opening]):
            request.envelopes.append(seal_envelope(opening, opening.ref, self.key.public, *host, 2))
        return sign_request(self.key, request)

    def prepare(self, move, **args):
        update = self.call("prepare", move=move, args=args, head=self.head)
        self.take(update)
        return update["steps"]

    def send(self, requests):
        update = self.call("requests", requests=requests, head=self.head)
        self.take(update)
        return update["answers"]

    def play(self, move, **args):
        """The number of the move's last entry."""
        return self.send([*map(self.signed, self.prepare(move, **args))])[-1]["entry"]

    def opened(self):
        """Every secret that this key can open in what it was sent, by ref."""
        values, address = {}, fingerprint(self.key.public)
        for entry in list(self.entries.values())[1:]:
            for envelope in msgspec.convert(entry["body"].get("envelopes", []), list[Envelope]):
                if envelope.to == address:
                    deck, _, slot = envelope.ref.partition(":")
                    made = slot and self.entries[int(deck.rpartition("-")[2])]["body"]["deck"]
                    commitment = made["by_slot"][int(slot)] if made else envelope.ref
                    opening = open_envelope(envelope, commitment, self.first["host"], self.key, 2)
                    values[envelope.ref] = opening.value
        return values


class Hosted:
    """A table that runs. `host` is the Cli beside it."""

    def __init__(self, host, url, gm_url, certificate=None):
        self.host, self.url, self.gm_url, self.certificate = host, url, gm_url, certificate
        self._lines = []

    def line(self):
        self._lines.append(Line(self.url, self.certificate))
        return self._lines[-1]

    def invite(self, *words):
        """The link of one invitation."""
        [url] = self.host("invite", *words)["invites"].values()
        return url

    def enter(self, url):
        fields = fields_of(url)
        return Phone(self.line(), fields["campaign"]).sit(fields["secret"])

    def phone(self, name):
        return self.enter(self.invite(name))

    def console(self):
        return self.enter(self.gm_url)

    def close(self):
        for line in self._lines:
            line.close()


@contextmanager
def running_table(host, discreet=None, tls=False, port=0, wrap=lambda app: app):
    """In a thread of this process. Browsers take plain HTTP on loopback for a secure context.

    `wrap` may put a dishonest server in front of the real one. The result also has `table`, and
    `told`, the lines for the host's terminal.
    """
    key = load_key(host.key) if host.key.exists() else create_key(host.key)
    with listen("127.0.0.1", port) as listener:
        port = listener.getsockname()[1]
        url = f"http{'s' * tls}://127.0.0.1:{port}/"
        settings = Settings("127.0.0.1", True, port, url, not tls, "", discreet)
        if host.ledger.exists():
            with closing(open_book(host.ledger, key)) as book:
                keep_settings(book.stored(), settings)
                campaign = book.id
                gm_url = Invitations(book).for_gm(HOSTS_NAME, hosts=True).url(campaign, settings)
        else:
            campaign = Start("begin", lambda *chosen: create_book(host.ledger, key, *chosen, {}))
            gm_url = page_url(settings, "gm", {"start": "begin"})
        pem = certificate_for("127.0.0.1", host.folder) if tls else None
        hosted = Hosted(host, url, gm_url, pem)
        hosted.told = []
        hosted.table = Table(
            settings, lambda: open_book(host.ledger, key), hosted.told.append, campaign
        )
        server = server_for(wrap(make_app(hosted.table)), pem and (pem, pem))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield hosted
        finally:
            hosted.close()
            server.should_exit = True
            thread.join()


@contextmanager
def table_process(host, *options, command="table", launcher=FAIRDEAL):
    """The real command, over its own certificate. The result also has `process` and `printed`."""
    options = options or ("--host", "127.0.0.1", "--port", "0")
    args = [*launcher, "--key", host.key, *command.split(), "--json", *options]
    with subprocess.Popen(args, cwd=host.folder, stdout=subprocess.PIPE) as process:
        try:
            printed = json.loads(process.stdout.readline())
            pem = next(host.folder.rglob("table-127.0.0.1.crt"), None)
            with closing(Hosted(host, printed["url"], printed["gm_url"], pem)) as hosted:
                hosted.process, hosted.printed = process, printed
                yield hosted
        finally:
            process.kill()
