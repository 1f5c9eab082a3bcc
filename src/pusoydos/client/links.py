"""Reading a table's link as people paste it."""

import ipaddress
import re
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

MAX_LINK_LENGTH = 2000


class Link(NamedTuple):
    site: str
    """The scheme, host and port."""
    code: str | None
    """None if the link is the site's home."""

    def __str__(self) -> str:
        return f"{self.site}/t/{self.code}" if self.code else self.site


def read_link(text: str) -> Link:
    """Read `https://host/t/CODE` or a site's address. Whatever follows `?` or `#` is dropped."""
    refusal = ValueError(f"{text!r:.60} is not a link like http://localhost:8000/t/KMT4QX")
    typed = text.strip().strip("<>\"'“”").rstrip(".,!")
    has_scheme = "://" in typed
    try:
        url = urlsplit(typed if has_scheme else f"//{typed}")
        host, port = url.hostname, url.port
    except ValueError:
        raise refusal from None
    path = re.fullmatch(r"(?:/t/([a-z0-9]{1,20}))?/?", _squeezed(url.path), re.I | re.ASCII)
    if len(text) > MAX_LINK_LENGTH or not host or not re.fullmatch(r"[\w.:%-]+", host):
        raise refusal
    # A lone word is a table's code or a bot's name far more often than a machine's.
    is_lone_word = not has_scheme and typed.replace("-", "").isalnum() and host != "localhost"
    if not path or is_lone_word or url.username or url.scheme not in ("", "http", "https"):
        raise refusal
    scheme = url.scheme or ("http" if _is_nearby(host) or port not in (None, 443) else "https")
    address = (f"[{host}]" if ":" in host else host) + (f":{port}" if port is not None else "")
    return Link(f"{scheme}://{address}", path[1] and path[1].upper())


def _squeezed(path: str) -> str:
    return re.sub(r"[\s-]", "", unquote(path))


def _is_nearby(host: str) -> bool:
    """Whether the host is on a home network, where sites have no certificate."""
    try:
        return ipaddress.ip_address(host).is_private
    except ValueError:
        return "." not in host or host.endswith(".local")
