"""A real PostgreSQL cluster on loopback, in a temporary folder."""

import os
import shutil
import subprocess
import tempfile
from itertools import count
from pathlib import Path

from tests.support.site import free_port


def _programs():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    if found := debian[-1] if debian else shutil.which("initdb"):
        return Path(found).resolve().parent
    raise RuntimeError("PostgreSQL is not installed: `make test` says how to install it")


class Cluster:
    """A context manager. `new_database` gives the URL of an empty database."""

    def __init__(self, parent=None, **settings):
        self._options = " ".join(f"-c {name}={value}" for name, value in settings.items())
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="pusoydos-pg-", dir=parent))
        self._names, self._made = count(), []
        self._user = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.
        if self._user:
            shutil.chown(self.folder, self._user)

    def _run(self, program, *arguments, check=True):
        command = [_programs() / program, *map(str, arguments)]
        subprocess.run(command, user=self._user, cwd=self.folder, check=check, capture_output=True)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder} {self._options}"
        self._run("pg_ctl", "start", "-w", "-D", "data", "-l", "log", "-o", options)

    def stop(self, mode="fast"):
        """`immediate` is a crash."""
        self._run("pg_ctl", "stop", "-w", "-D", "data", "-m", mode, check=False)

    def _ask(self, program, *arguments):
        self._run(program, "-h", "127.0.0.1", "-p", self.port, "-U", "pusoydos", *arguments)

    def new_database(self):
        self._ask("createdb", name := f"site{next(self._names)}")
        self._made.append(name)
        return f"postgresql://pusoydos@127.0.0.1:{self.port}/{name}"

    def drop_databases(self):
        while self._made:
            self._ask("dropdb", "--force", self._made.pop())

    def __enter__(self):
        self._run("initdb", "data", "-U", "pusoydos", "-A", "trust", "-E", "UTF8", "--no-sync")
        self.start()
        return self

    def __exit__(self, *error):
        self.stop("immediate")
        shutil.rmtree(self.folder)
