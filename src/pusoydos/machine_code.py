"""The files that keep the kernel's machine code between runs. Importing this loads no Numba."""

import hashlib
import os
import re
import sys
import tempfile
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_cache_path

WITHOUT_NUMBA = (
    "Numba is not installed (it has no wheel for Intel Macs, 32-bit systems or Alpine), "
    "so hard, master, the coach and the simulator are switched off"
)
_PACKAGE = Path(__file__).resolve().parent
_SIM = _PACKAGE / "sim"
_IMPORT = re.compile(rb"^from pusoydos((?:\.\w+)+) import (\([^)]*\)|.*)", re.MULTILINE)
_CHECK_BYTES = hashlib.sha256().digest_size


@cache
def folder() -> Path | None:
    """The first of the usual places that can be written, if any can."""
    places = [_SIM / "__pycache__", user_cache_path("pusoydos", appauthor=False)]
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        places.insert(0, Path(chosen))
    for place in places:
        found = place / f"pusoydos-{sys.implementation.cache_tag}"
        with suppress(OSError):
            found.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=found).close()
            return found
    return None


@cache
def _read(source: Path) -> tuple[bytes, frozenset[Path]]:
    """A source file's digest, and the files of this package that it imports."""
    text = source.read_bytes()
    found = set()
    for module, names in _IMPORT.findall(text):
        path = _PACKAGE.joinpath(*module.decode().split("."))
        found.add(path.with_suffix(".py"))
        found.update(path / f"{name.decode()}.py" for name in re.findall(rb"\w+", names))
    return hashlib.sha256(text).digest(), frozenset(filter(Path.is_file, found))


@cache
def stamp_of(source: Path) -> bytes:
    """A digest of a file, and of all that it imports from this package."""
    reached, waiting = set(), {source}
    while waiting:
        reached |= waiting
        waiting = {found for file in waiting for found in _read(file)[1]} - reached
    return hashlib.sha256(b"".join(sorted(_read(file)[0] for file in reached))).digest()


class Kept:
    """What was made from one version of some sources: a file for each variant, with no index.

    A file is named for all that went into it and starts with its own checksum. So neither a full
    disk, a power cut nor a second process can make one thing's bytes pass for another's.
    """

    def __init__(self, name: str, sources: bytes) -> None:
        self._name = name
        self._version = f"{name}-{_digest(sources)}-"

    def load(self, variant: str) -> bytes | None:
        if (place := folder()) is None:
            return None
        try:
            whole = (place / f"{self._version}{_digest(variant.encode())}").read_bytes()
        except OSError:
            return None
        check, data = whole[:_CHECK_BYTES], whole[_CHECK_BYTES:]
        return data if hashlib.sha256(data).digest() == check else None

    def save(self, variant: str, data: bytes) -> None:
        """Replaces other versions. A full disk costs the next process a compilation, no more."""
        if (place := folder()) is None:
            return
        with suppress(OSError), tempfile.TemporaryDirectory(dir=place) as scratch:
            for other in place.glob(f"{self._name}-*"):
                if not other.name.startswith(self._version):
                    other.unlink(missing_ok=True)
            partial = Path(scratch, "partial")
            partial.write_bytes(hashlib.sha256(data).digest() + data)
            partial.replace(place / f"{self._version}{_digest(variant.encode())}")


def has_numba() -> bool:
    return find_spec("numba") is not None


def needs_compiling() -> bool:
    """Whether compiling all that a server uses, ahead of time, would spare its workers the job."""
    return folder() is not None and _receipt().load(version("numba")) is None


def note_compiled() -> None:
    _receipt().save(version("numba"), b"")


def _receipt() -> Kept:
    return Kept("server", b"".join(map(stamp_of, sorted(_SIM.rglob("*.py")))))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
