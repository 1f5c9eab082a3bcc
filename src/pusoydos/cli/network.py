"""This computer's addresses, as a phone on the same Wi-Fi might reach them."""

import re
import subprocess
import sys
from contextlib import suppress

import ifaddr

# How each system lists its default routes. A VPN usually leaves these alone and adds narrower
# ones, so asking which way a packet would go gives the wrong answer.
_ROUTES = {
    "linux": ("cat /proc/net/route", r"^(?P<way>\S+)\s+0{8}(\s+\w+){4}\s+(?P<cost>\d+)\s+0{8}\s"),
    "darwin": ("netstat -rn -f inet", r"^default\s+[\d.]+\s+\w+\s+(?P<way>\w+)(?P<cost>)"),
    "win32": (
        "route print -4 0.0.0.0",
        r"^\s*0\.0\.0\.0\s+0\.0\.0\.0\s+[\d.]+\s+(?P<way>[\d.]+)\s+(?P<cost>\d+)",
    ),
}


def _default_ways() -> list[str]:
    """The adapters or addresses that lead to a router, the preferred one first."""
    with suppress(KeyError, OSError):
        command, pattern = _ROUTES[sys.platform]
        listed = subprocess.run(command.split(), capture_output=True).stdout.decode("latin-1")
        found = re.finditer(pattern, listed, re.MULTILINE)
        return [route["way"] for route in sorted(found, key=lambda route: int(route["cost"] or 0))]
    return []


def local_addresses() -> list[str]:
    """The likeliest first."""
    ways = _default_ways()
    ranked = []
    for adapter in ifaddr.get_adapters():
        for ip in (each.ip for each in adapter.ips):
            if isinstance(ip, str) and not ip.startswith(("127.", "169.254.")):
                unused = [way not in (adapter.name, ip) for way in ways]
                # Home routers hand out 192.168 or 10; 172 is more often a container's bridge.
                ranked.append((unused, ip[:8] != "192.168.", ip[:3] != "10.", ip))
    return [ip for *_, ip in sorted(ranked)]
