"""Where a table listens and how phones reach it: as asked, or else as it was the last time."""

import socket
from contextlib import suppress
from ipaddress import IPv4Address, ip_network
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr

from cli.web.server.running import listen
from ledger import Unreadable
from ledger.hosting.settings import Settings
from ledger.store.urls import refuse_login

PORT = 8721
LOOPBACK = "127.0.0.1"
# Wi-Fi and hotspots mostly use the first. Containers and VPNs crowd the others.
_LIKELY = [*map(ip_network, ("192.168.0.0/16", "172.20.10.0/24", "10.0.0.0/8", "172.16.0.0/12"))]


class Wanted(NamedTuple):
    """None leaves a setting as it was."""

    host: str | None = None
    port: int | None = None
    url: str | None = None
    app: str | None = None
    discreet: bool | None = None


def own_addresses() -> list[str]:
    """This computer's on private networks, the likeliest to be the room's first."""
    own = [IPv4Address(ip.ip) for each in ifaddr.get_adapters() for ip in each.ips if ip.is_IPv4]
    return [str(address) for network in _LIKELY for address in own if address in network]


def _https(url: str, flag: str) -> str:
    try:
        parts = urlsplit(url.strip())
        sound = parts.scheme == "https" and parts.hostname and parts.port != 0
    except ValueError:
        sound = False
    if not sound or parts.query or parts.fragment:
        raise Unreadable(
            "bad-url", f"Give {flag} a plain https:// address. Phones make keys only over HTTPS."
        )
    refuse_login(parts.geturl())
    return parts.geturl().rstrip("/") + "/"


def settle(wanted: Wanted, last: Settings | None) -> tuple[Settings, socket.socket]:
    """A browser's seat belongs to one address, so a restart keeps it if it can."""
    url = wanted.url and _https(wanted.url, "--url")
    if last and last.proxied and wanted.url is None and wanted.host is None:
        url = last.url
    host = wanted.host or (_default_host(last) if not url else _behind_proxy(last))
    if not url and host in ("0.0.0.0", "::"):
        raise Unreadable(
            "usage", "Give --host the one address that phones should use, or add --url."
        )
    app = (last.app if last else "") if wanted.app is None else wanted.app
    app = app and _https(app, "--app")
    listener = listen(host, (last.port if last else PORT) if wanted.port is None else wanted.port)
    port = listener.getsockname()[1]
    settings = Settings(
        host,
        bool(wanted.host or (last and last.chosen and last.host == host)),
        port,
        url or f"https://{f'[{host}]' if ':' in host else host}:{port}/",
        bool(url),
        app,
        last.discreet if last and wanted.discreet is None else wanted.discreet,
    )
    return settings, listener


def _behind_proxy(last: Settings | None) -> str:
    return last.host if last and last.proxied else LOOPBACK


def _default_host(last: Settings | None) -> str:
    """The last one, unless this computer has since lost it, or had no network then."""
    if last and not last.proxied and (last.chosen or last.host != LOOPBACK):
        with suppress(Unreadable), listen(last.host, 0):
            return last.host
    return next(iter(own_addresses()), LOOPBACK)
