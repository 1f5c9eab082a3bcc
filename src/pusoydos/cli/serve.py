"""`pusoydos serve`."""

import io
import math
import sys
import unicodedata
from enum import StrEnum
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Annotated, Any

import typer

from pusoydos.cli.database_flag import DatabaseFlag, default_database
from pusoydos.cli.errors import CommandError

MAX_SITE_NAME_LENGTH = 30
MAX_CONTACT_LENGTH = 200


class LogLevel(StrEnum):
    DEBUG = "debug"
    INFO = "info"
    WARNING = "warning"
    ERROR = "error"


def _flag(name: str, text: str, **more: Any) -> Any:
    variable = "PUSOYDOS_" + name.upper().replace("-", "_")
    return typer.Option(f"--{name}", envvar=variable, help=text, **more)


def serve(
    host: Annotated[str, _flag("host", "0.0.0.0 lets in the local network.")] = "127.0.0.1",
    port: Annotated[int, _flag("port", "0 takes any free one.", min=0, max=65535)] = 8000,
    database: DatabaseFlag = None,
    site_name: Annotated[str, _flag("site-name", "What the pages call the site.")] = "Pusoy Dos",
    contact: Annotated[
        str | None, _flag("contact", "How players reach you: an email, a link or a line of text.")
    ] = None,
    bot_delay: Annotated[
        float, _flag("bot-delay", "Seconds a bot seems to think.", min=0, max=3600)
    ] = 0.7,
    fill_after: Annotated[
        float, _flag("fill-after", "Seconds before bots fill a quick table.", min=0, max=3600)
    ] = 8,
    no_rate_limits: Annotated[
        bool, _flag("no-rate-limits", "For load tests: lift limits on rates and counts, not sizes.")
    ] = False,
    trusted_proxy: Annotated[
        list[str] | None,
        _flag(
            "trusted-proxy", "An address or network whose X-Forwarded headers count. Repeatable."
        ),
    ] = None,
    metrics_port: Annotated[
        int | None, _flag("metrics-port", "Serve /metrics on this loopback port.", min=1, max=65535)
    ] = None,
    log_level: Annotated[
        LogLevel | None,
        _flag("log-level", "Of the JSON log.", show_default="info; warning at a terminal"),
    ] = None,
) -> None:
    """Host the site."""
    from pusoydos.server.config import Config
    from pusoydos.server.listening import CannotListen
    from pusoydos.server.logs import start_logging
    from pusoydos.server.running import run
    from pusoydos.store.database import CannotOpen

    if math.isnan(bot_delay + fill_after):
        raise CommandError("--bot-delay and --fill-after take a number of seconds")
    config = Config(
        database=database or str(default_database()),
        host=host,
        port=port,
        bot_delay=bot_delay,
        fill_after=fill_after,
        rate_limits=not no_rate_limits,
        trusted_proxies=_networks(trusted_proxy or []),
        metrics_port=metrics_port,
        site_name=_line("--site-name", site_name, MAX_SITE_NAME_LENGTH) or "Pusoy Dos",
        contact=_line("--contact", contact or "", MAX_CONTACT_LENGTH) or None,
    )
    start_logging(log_level or (LogLevel.WARNING if sys.stderr.isatty() else LogLevel.INFO))
    try:
        run(config, lambda bound: _print_addresses(host, bound))
    except (CannotListen, CannotOpen) as error:
        raise CommandError(str(error)) from None


def _line(flag: str, typed: str, longest: int) -> str:
    line = " ".join(typed.split())
    if len(line) > longest or any(unicodedata.category(char) in ("Cc", "Cs") for char in line):
        raise CommandError(f"{flag} takes a line of text with at most {longest} characters")
    return line


def _networks(typed: list[str]) -> tuple[IPv4Network | IPv6Network, ...]:
    names = " ".join(typed).replace(",", " ").split()
    try:
        return tuple(ip_network(name, strict=False) for name in names)
    except ValueError as error:
        raise CommandError(f"--trusted-proxy: {error}") from None


def _print_addresses(host: str, port: int) -> None:
    from pusoydos import machine_code
    from pusoydos.cli.network import local_addresses

    everywhere = host in ("0.0.0.0", "::")
    local = "127.0.0.1" if everywhere else f"[{host}]" if ":" in host else host
    print(f"Pusoy Dos is at http://{local}:{port}")
    if not everywhere:
        print('For phones on your Wi-Fi, add --host 0.0.0.0 (make run ARGS="--host 0.0.0.0")')
    elif urls := [f"http://{address}:{port}" for address in local_addresses()]:
        print(f"On your network: {urls[0]}\n{_qr_code(urls[0])}")
        if urls[1:]:
            print(f"If phones cannot reach that, try {' or '.join(urls[1:])}")
    else:
        print("This computer has no address on a local network.")
    if not machine_code.has_numba():
        print(f"{machine_code.WITHOUT_NUMBA}. Medium plays in those bots' place.")
    print("Ctrl-C stops it.", flush=True)


def _qr_code(url: str) -> str:
    import segno

    drawn = io.StringIO()
    blocks = (sys.stdout.encoding or "").lower().startswith("utf")
    segno.make(url, micro=False).terminal(drawn, border=2, compact=blocks)
    return drawn.getvalue()
