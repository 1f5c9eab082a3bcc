"""A URL as providers write it, for libpq, turned into what asyncpg takes."""

import os
import ssl
from typing import Any
from urllib.parse import parse_qsl, urlencode

from pusoydos.store.database import CannotOpen

CONNECT_SECONDS = 5
# asyncpg would send these to the server, which knows none of them. We notice silence ourselves.
_NEEDLESS = {
    "fallback_application_name",
    "keepalives",
    "keepalives_count",
    "keepalives_idle",
    "keepalives_interval",
    "load_balance_hosts",
    "sslcompression",
    "sslsni",
    "tcp_user_timeout",
}


def connection_arguments(url: str) -> dict[str, Any]:
    base, _, query = url.strip().partition("?")
    asked = {name: value for name, value in parse_qsl(query) if name not in _NEEDLESS}
    seconds = asked.pop("connect_timeout", "0")
    if not seconds.isdecimal():
        raise CannotOpen("connect_timeout in the PostgreSQL URL takes a whole number of seconds")
    if asked.pop("gssencmode", "") == "require":
        raise CannotOpen("gssencmode=require is not supported: use sslmode=verify-full")
    if asked.pop("pgbouncer", "") == "true":
        raise CannotOpen("this URL is a pooler's: use the one for a direct connection")
    if asked.pop("ssl", "") == "true":
        asked.setdefault("sslmode", "require")

    roots = asked.get("sslrootcert", os.environ.get("PGSSLROOTCERT"))
    # asyncpg cannot bind to the channel. Checking the certificate shuts out the same impostor.
    bound = asked.pop("channel_binding", "") == "require"
    arguments: dict[str, Any] = {"timeout": int(seconds) or CONNECT_SECONDS}
    if roots == "system" or (bound and not roots):
        arguments["ssl"] = _trusting_the_system(asked)
    elif bound:
        asked["sslmode"] = "verify-full"
    return arguments | {"dsn": f"{base}?{urlencode(asked)}"}


def _trusting_the_system(asked: dict[str, str]) -> ssl.SSLContext:
    context = ssl.create_default_context()
    context.set_alpn_protocols(["postgresql"])
    if "sslcert" in asked:
        context.load_cert_chain(
            asked["sslcert"], asked.get("sslkey"), lambda: asked.get("sslpassword", "")
        )
    return context
