"""The real `pusoydos serve`, as a process on a free loopback port."""

import signal
import socket
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from contextlib import ExitStack, suppress
from pathlib import Path

_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))
_BLOCK = 200


def _listening(port):
    with suppress(OSError):
        return socket.create_server(("127.0.0.1", port))


def _own_ports():
    """From blocks that this process claims by holding their first ports.

    They lie below the ports that the system hands out, so nothing takes one while its server is
    starting or is down.
    """
    with ExitStack() as claims:
        for first in range(20_000, 32_000, _BLOCK):
            if claim := _listening(first):
                claims.enter_context(claim)
                for port in range(first + 1, first + _BLOCK):
                    if probe := _listening(port):
                        probe.close()
                        yield port


def free_port():
    return next(_PORTS)


_PORTS = _own_ports()


class ServerProcess:
    """A context manager. After `stop` or `kill`, `start` serves on the same port again."""

    def __init__(self, database, *flags, module="pusoydos", **popen):
        self.database = str(database)
        self.flags = [str(flag) for flag in flags]
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.process = None
        self.module = module
        self._popen = popen
        self._folder = tempfile.TemporaryDirectory()
        self._log = Path(self._folder.name, "log")

    @property
    def log(self):
        """All that it has printed."""
        return self._log.read_text(encoding="utf-8")

    def launch(self):
        command = [sys.executable, "-m", self.module, "serve", "--port", str(self.port)]
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                [*command, "--database", self.database, *self.flags],
                **{"stdout": log, "stderr": log} | self._popen,
            )

    def wait_until_ready(self):
        deadline = time.monotonic() + 60
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                _DIRECT.open(f"{self.url}/healthz", timeout=30).close()
            except OSError:
                time.sleep(0.05)
            else:
                return self
        self.kill()
        raise RuntimeError(f"the server did not start:\n{self.log}")

    def start(self):
        self.launch()
        return self.wait_until_ready()

    def stop(self):
        """SIGTERM; gives the exit status."""
        self.process.send_signal(signal.SIGTERM)
        try:
            return self.process.wait(20)
        finally:
            self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()
        self._folder.cleanup()
