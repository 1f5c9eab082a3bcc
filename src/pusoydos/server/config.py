"""What a host chooses."""

from dataclasses import dataclass
from ipaddress import IPv4Network, IPv6Network

from aiohttp import web


@dataclass(frozen=True, kw_only=True)
class Config:
    database: str
    host: str = "127.0.0.1"
    port: int = 8000
    bot_delay: float = 0.7
    fill_after: float = 8.0
    rate_limits: bool = True
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...] = ()
    metrics_port: int | None = None
    site_name: str = "Pusoy Dos"
    contact: str | None = None


CONFIG = web.AppKey("config", Config)
