"""The browser's files, held in memory and named by a hash of them all."""

import gzip
import hashlib
import json
import posixpath
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from importlib.resources.abc import Traversable

from pusoydos.server.pages.linking import beside, closure, link

# Stated here because `mimetypes` asks the Windows registry, which may call a script text/plain.
MEDIA_TYPES = {
    ".bin": "application/octet-stream",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
}
ENTRIES = (
    "js/core/settings.js",
    "js/core/api.js",
    "js/main.js",
    "js/table/screen.js",
    "js/table/game.js",
)
"""The scripts of a first table. The guides need only the first, and the second runs early."""
PRACTICE_ENTRIES = (
    "js/home/sheets.js",
    "js/home/practice.js",
    "js/device/start.js",
    "js/transport/device.js",
)
"""The further scripts of a table on the device."""
_STYLE_IMPORT = re.compile(rb"""^@import (?:url\()?"([^"]+)"\)?;""", re.MULTILINE)
# Only those that have their lines to themselves, which no string on one line can be taken for.
_COMMENT = re.compile(rb"^ *(?://.*|/\*(?:[^*]|\*(?!/))*\*/)(?=\r?$)", re.MULTILINE)
_INDENT = re.compile(rb"^ +", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Asset:
    media_type: str
    body: bytes
    gzipped: bytes | None
    """None where compressing would save nothing."""

    @property
    def weight(self) -> int:
        """The bytes that a browser downloads."""
        return len(self.gzipped or self.body)


class Assets:
    """Every file under `static/`, and the translations under `locales/`, by path."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        digest = hashlib.sha256()
        self.files: dict[str, Asset] = {}
        for path, body in sorted(files.items()):
            digest.update(f"{path}\0{len(body)}\0".encode() + body)
            packed = gzip.compress(body, mtime=0)
            self.files[path] = Asset(
                MEDIA_TYPES[posixpath.splitext(path)[1]],
                body,
                packed if len(packed) < 0.9 * len(body) else None,
            )
        self.version = digest.hexdigest()[:10]
        self.prefix = f"/static/{self.version}"

    @classmethod
    def read(cls, web: Traversable, generated: Mapping[str, bytes] | None = None) -> "Assets":
        sources = {path: _stripped(path, body) for path, body in _walk(web / "static", "")}
        files = {path: _with_imports(sources, path) for path in sources}
        linked = link(_scripts(files), (*ENTRIES, *PRACTICE_ENTRIES))
        files |= {path: text.encode() for path, text in linked.items()}
        for path, body in _walk(web / "locales", "locales/"):
            files[path] = json.dumps(
                json.loads(body), ensure_ascii=False, separators=(",", ":")
            ).encode()
        return cls({**files, **(generated or {})})

    def get(self, path: str) -> Asset | None:
        return self.files.get(path)

    def url(self, path: str) -> str:
        return f"{self.prefix}/{path}"

    def closure(self, *entries: str) -> list[str]:
        """These scripts in turn, each followed by all that it imports statically."""
        files = {path: asset.body for path, asset in self.files.items()}
        return closure(_scripts(files), *entries)


def _scripts(files: Mapping[str, bytes]) -> dict[str, str]:
    return {path: body.decode() for path, body in sorted(files.items()) if path.endswith(".js")}


def _stripped(path: str, source: bytes) -> bytes:
    """Comments and indents are a quarter of a script's weight. Its lines keep their numbers."""
    if not path.endswith((".js", ".css")):
        return source
    return _INDENT.sub(b"", _COMMENT.sub(lambda found: b"\n" * found[0].count(b"\n"), source))


def _with_imports(sources: Mapping[str, bytes], path: str) -> bytes:
    """A style sheet with those that it imports written in: each would cost a trip to the server."""
    if not path.endswith(".css"):
        return sources[path]
    return _STYLE_IMPORT.sub(
        lambda found: _with_imports(sources, beside(path, found[1].decode())), sources[path]
    )


def _walk(folder: Traversable, prefix: str) -> Iterator[tuple[str, bytes]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _walk(entry, f"{prefix}{entry.name}/")
        elif posixpath.splitext(entry.name)[1] in MEDIA_TYPES and not entry.name.startswith("."):
            yield prefix + entry.name, entry.read_bytes()
