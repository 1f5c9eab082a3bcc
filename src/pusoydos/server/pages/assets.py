"""The browser's files, held in memory and named by a hash of them all."""

import gzip
import hashlib
import json
import posixpath
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from importlib.resources.abc import Traversable

# Stated here because `mimetypes` asks the Windows registry, which may call a script text/plain.
MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}
# Anchored to the start of a line, which leaves out `import()` and JSDoc's `@import`.
_IMPORT = re.compile(
    r"""^(?:(?:import|export)\s[^;"'`()]*?\bfrom|import)\s*["']([^"']+)["']""", re.MULTILINE
)
_STYLE_IMPORT = re.compile(rb"""^@import (?:url\()?"([^"]+)"\)?;""", re.MULTILINE)
# Only those that have their lines to themselves, which no string on one line can be taken for.
_COMMENT = re.compile(rb"^ *(?://.*|/\*(?:[^*]|\*(?!/))*\*/)(?=\r?$)", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Asset:
    media_type: str
    body: bytes
    gzipped: bytes | None
    """None where compressing would save nothing."""


class Assets:
    """Every file under `static/`, and the translations under `locales/`, by path."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        digest = hashlib.sha256()
        self._files: dict[str, Asset] = {}
        for path, body in sorted(files.items()):
            digest.update(f"{path}\0{len(body)}\0".encode() + body)
            packed = gzip.compress(body, mtime=0)
            self._files[path] = Asset(
                MEDIA_TYPES[posixpath.splitext(path)[1]],
                body,
                packed if len(packed) < 0.9 * len(body) else None,
            )
        self.version = digest.hexdigest()[:10]
        self.prefix = f"/static/{self.version}"

    @classmethod
    def read(cls, web: Traversable) -> "Assets":
        sources = {path: _without_comments(path, body) for path, body in _walk(web / "static", "")}
        files = {path: _with_imports(sources, path) for path in sources}
        for path, body in _walk(web / "locales", "locales/"):
            files[path] = json.dumps(
                json.loads(body), ensure_ascii=False, separators=(",", ":")
            ).encode()
        return cls(files)

    def get(self, path: str) -> Asset | None:
        return self._files.get(path)

    def url(self, path: str) -> str:
        return f"{self.prefix}/{path}"

    def closure(self, *entries: str) -> list[str]:
        """These scripts in turn, each followed by all that it imports statically."""
        found: list[str] = []
        for entry in entries:
            needed = [entry]
            for path in needed:
                if path in self._files and path not in found:
                    found.append(path)
                    targets = _IMPORT.findall(self._files[path].body.decode())
                    needed.extend(_beside(path, target) for target in targets)
        return found


def _beside(path: str, target: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), target))


def _without_comments(path: str, source: bytes) -> bytes:
    """They are a quarter of a script's weight. Their lines stay, so stack traces hold."""
    if not path.endswith((".js", ".css")):
        return source
    return _COMMENT.sub(lambda found: b"\n" * found[0].count(b"\n"), source)


def _with_imports(sources: Mapping[str, bytes], path: str) -> bytes:
    """A style sheet with those that it imports written in: each would cost a trip to the server."""
    if not path.endswith(".css"):
        return sources[path]
    return _STYLE_IMPORT.sub(
        lambda found: _with_imports(sources, _beside(path, found[1].decode())), sources[path]
    )


def _walk(folder: Traversable, prefix: str) -> Iterator[tuple[str, bytes]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _walk(entry, f"{prefix}{entry.name}/")
        elif posixpath.splitext(entry.name)[1] in MEDIA_TYPES and not entry.name.startswith("."):
            yield prefix + entry.name, entry.read_bytes()
