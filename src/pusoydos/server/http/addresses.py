"""Where a request comes from and what it was sent to, seen through trusted proxies only."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from aiohttp import web

from pusoydos.server.config import CONFIG


def _parse(text: str | None) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address((text or "").strip())
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _is_proxy(request: web.Request, address: IPv4Address | IPv6Address | None) -> bool:
    return address is not None and any(address in n for n in request.app[CONFIG].trusted_proxies)


def _forwarded(request: web.Request, header: str) -> list[str]:
    """A header's values, the nearest proxy's last; none unless a trusted proxy sent it."""
    if header not in request.headers or not _is_proxy(request, _parse(request.remote)):
        return []
    return [value.strip() for value in ",".join(request.headers.getall(header)).split(",")]


def client_address(request: web.Request) -> str:
    """The address that limits are counted by. An IPv6 subscriber has a whole /64."""
    address = _parse(request.remote)
    # Each proxy appends its peer, and anything before the first untrusted hop may be made up.
    for hop in reversed(_forwarded(request, "X-Forwarded-For")):
        if not _is_proxy(request, address):
            break
        address = _parse(hop)
    if isinstance(address, IPv6Address):
        return str(ip_network((int(address), 64), strict=False))
    return str(address)


def is_https(request: web.Request) -> bool:
    return request.secure or _forwarded(request, "X-Forwarded-Proto")[:1] == ["https"]


def public_host(request: web.Request) -> str:
    return next(iter(_forwarded(request, "X-Forwarded-Host")), request.host)


def public_origin(request: web.Request) -> str:
    return f"{'https' if is_https(request) else 'http'}://{public_host(request)}"
