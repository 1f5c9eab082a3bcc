"""A real nginx that runs deploy/nginx.conf, with only its addresses and certificate filled in."""

import re
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from tests.support.site import free_port

SHIPPED = Path(__file__).parents[2] / "deploy" / "nginx.conf"
_AROUND = """
daemon off;
pid nginx.pid;
events {}
http {
    access_log access.log;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    include site.conf;
}
"""


def _has_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


HAS_IPV6 = _has_ipv6()


class Proxy(NamedTuple):
    url: str
    plain_url: str
    trust: ssl.SSLContext
    access_log: Path


@contextmanager
def nginx(folder, first, second):
    """In front of two servers, with a throwaway certificate for 127.0.0.1."""
    program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    assert program, "nginx is not installed: `make test` says how to install it"
    certify = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 "
        "-subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1,IP:::1 "
        "-keyout privkey.pem -out fullchain.pem"
    )
    subprocess.run(certify.split(), cwd=folder, check=True, capture_output=True)
    plain, secure = free_port(), free_port()
    filled = {
        "127.0.0.1:8000": f"127.0.0.1:{first.port}",
        "127.0.0.1:8001": f"127.0.0.1:{second.port}",
        "listen 80": f"listen 127.0.0.1:{plain}",
        "listen [::]:80;": f"listen [::1]:{plain};" if HAS_IPV6 else "",
        "listen [::]:443 ssl http2;": f"listen [::1]:{secure} ssl http2;" if HAS_IPV6 else "",
        "listen 443": f"listen 127.0.0.1:{secure}",
        "/etc/letsencrypt/live/pusoy.example.org": str(folder),
    }
    text = SHIPPED.read_text(encoding="utf-8")
    assert all(blank in text for blank in filled)
    text = re.sub("|".join(map(re.escape, filled)), lambda blank: filled[blank[0]], text)
    (folder / "site.conf").write_text(text, encoding="utf-8")
    (folder / "nginx.conf").write_text(_AROUND, encoding="utf-8")
    command = [program, "-p", folder, "-c", folder / "nginx.conf", "-e", "stderr"]
    with subprocess.Popen(command) as process:
        try:
            while not _accepts(secure):
                assert process.poll() is None, "nginx refused its configuration"
                time.sleep(0.05)
            trust = ssl.create_default_context(cafile=folder / "fullchain.pem")
            urls = f"https://127.0.0.1:{secure}", f"http://127.0.0.1:{plain}"
            yield Proxy(*urls, trust, folder / "access.log")
        finally:
            process.terminate()


def _accepts(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
