"""The certificate that a table makes for itself.

No browser trusts it, so each warns once. It is kept, so that the warning does not come back.
"""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives import serialization as pem
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from ledger.store.files import make_folder, write_file

_LIFE = timedelta(days=800)  # Apple's systems refuse one of more than 825 days outright.
_SLACK = timedelta(days=2)  # For clocks that are wrong, and a night that outlasts it.


def certificate_for(host: str, folder: Path) -> Path:
    """One file with the certificate and its key, made anew if it is missing or nearly expired."""
    path, now = folder / f"table-{host.replace(':', '-')}.crt", datetime.now(UTC)
    with suppress(OSError, ValueError):
        if x509.load_pem_x509_certificate(path.read_bytes()).not_valid_after_utc > now + _SLACK:
            return path
    make_folder(folder)
    write_file(path, _made(host, now), private=True)
    return path


def _made(host: str, now: datetime) -> list[bytes]:
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "fairdeal table")])
    address: x509.GeneralName
    try:
        address = x509.IPAddress(ip_address(host))
    except ValueError:
        address = x509.DNSName(host.encode("idna").decode())
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - _SLACK)
        .not_valid_after(now + _LIFE)
        .add_extension(x509.SubjectAlternativeName([address]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    return [
        certificate.public_bytes(pem.Encoding.PEM),
        key.private_bytes(pem.Encoding.PEM, pem.PrivateFormat.PKCS8, pem.NoEncryption()),
    ]
