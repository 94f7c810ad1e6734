"""Server addresses as users type them, and whether they lead off this computer."""

import ipaddress
from urllib.parse import urlsplit

from reviewer.model.errors import ReviewerError


def checked_address(typed: str) -> str:
    address = typed.strip().rstrip("/")
    try:
        parts = urlsplit(address)
        is_valid = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        is_valid = False
    # The address is shown and stored, so these messages never repeat one that may hold a secret.
    if not is_valid or not address.isascii() or any(sign <= " " or sign == "\\" for sign in address):
        raise ReviewerError("That is not a server's address. It must start with http:// or https:// and a host name.")
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise ReviewerError("A server's address cannot hold a password, a key or a “?”. Enter a key separately.")
    return address


def origin_of(address: str) -> str:
    parts = urlsplit(address)
    return f"{parts.scheme}://{parts.netloc}".lower()


def is_local(address: str) -> bool:
    """Judged by the spelling alone: looking the name up would already send something."""
    host = urlsplit(address).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
