import subprocess
import sys

import ifaddr
import pytest

from pusoydos.cli import serve

ADAPTERS = {"lo": "127.0.0.1", "vbox0": "192.168.56.1", "tun0": "10.8.0.2", "en0": "172.20.1.9"}
# Each has a VPN that takes all traffic, and a virtual adapter with a homelier address.
ROUTES = {
    "linux": """Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT
tun0\t00000000\t0100080A\t0003\t0\t0\t0\t00000080\t0\t0\t0
vbox0\t00000000\t0238A8C0\t0003\t0\t0\t1000\t00000000\t0\t0\t0
en0\t00000000\t010114AC\t0003\t0\t0\t600\t00000000\t0\t0\t0
""",
    "darwin": """Destination        Gateway            Flags               Netif Expire
default            link#22            UCSg                 tun0
default            172.20.1.1         UGScIg                en0
""",
    "win32": """Netzwerkziel    Netzwerkmaske          Gateway    Schnittstelle Metrik\r
          0.0.0.0          0.0.0.0   Auf Verbindung        10.8.0.2      5\r
          0.0.0.0          0.0.0.0       172.20.1.1      172.20.1.9     35\r
          0.0.0.0        128.0.0.0         10.8.0.1        10.8.0.2      5\r
""",
}


@pytest.fixture
def printed(monkeypatch, capsys):
    adapters = [ifaddr.Adapter(n, n, [ifaddr.IP(ip, 24, n)]) for n, ip in ADAPTERS.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)

    def on(system, routes):
        done = subprocess.CompletedProcess([], 0, routes.encode())
        with monkeypatch.context() as patch:
            patch.setattr(subprocess, "run", lambda *_, **__: done)
            patch.setattr(sys, "platform", system)
            serve._print_addresses("0.0.0.0", 8000)
        return capsys.readouterr().out

    return on


@pytest.mark.parametrize("system", ROUTES)
def test_the_qr_code_has_the_default_routes_address_and_the_others_follow(printed, system):
    text = printed(system, ROUTES[system])
    url = "http://172.20.1.9:8000"
    assert f"On your network: {url}\n{serve._qr_code(url)}" in text
    assert "try http://192.168.56.1:8000 or http://10.8.0.2:8000\n" in text
    assert text.count("█") > 100


def test_with_no_route_a_home_routers_range_comes_first(printed):
    assert "On your network: http://192.168.56.1:8000" in printed("linux", "")
