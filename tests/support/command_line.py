"""Running the `pusoydos` command in this process, which spares each test an interpreter's start."""

import io
from typing import NamedTuple
from unittest.mock import patch

from pusoydos.cli import app
from pusoydos.cli.errors import run


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    def refusal(self):
        """The one line of a command that refused its input."""
        assert self.status == 2
        [line] = self.err.splitlines()
        return line


def pusoydos(*arguments, stdin=b"", encoding="utf-8"):
    out, err = (io.TextIOWrapper(io.BytesIO(), encoding, write_through=True) for _ in range(2))
    streams = {"stdin": io.TextIOWrapper(io.BytesIO(stdin)), "stdout": out, "stderr": err}
    with patch.multiple("sys", argv=["pusoydos", *map(str, arguments)], **streams):
        status = run(app)
    return Ran(status, *(stream.buffer.getvalue().decode(encoding) for stream in (out, err)))
