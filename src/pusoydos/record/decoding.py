"""Saved bytes to text, however an editor wrote them."""

import codecs
import re

from pusoydos.record.model import RecordError

# UTF-32's marks come first, because the little-endian one begins with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}
_PACKED = {
    b"PK\x03\x04": "a ZIP archive or an office document",
    b"\x1f\x8b": "compressed with gzip",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text",
    b"\xd0\xcf\x11\xe0": "an office document",
}
LINE_BREAK = re.compile(r"\r*\n|\r")


def decode(data: bytes) -> str:
    """Read UTF-8, UTF-16 or UTF-32, with or without a byte-order mark, or else Windows-1252."""
    for start, kind in _PACKED.items():
        if data.startswith(start):
            raise RecordError(f"the file is {kind}: save the record as plain text")
    encoding = next((name for mark, name in _MARKS.items() if data.startswith(mark)), None)
    encoding = encoding or _wide_encoding(data)
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding is None:
            return _mostly_utf8(data)
        line = len(LINE_BREAK.split(data[: error.start].decode(encoding)))
        cause = f"the file is damaged or cut short: it stops being {encoding.upper()} text"
        raise RecordError(cause, line) from None


def _wide_encoding(data: bytes) -> str | None:
    # A record begins in ASCII, so the places of the zero bytes give the width and the order.
    zeros = "".join("x" if byte else "0" for byte in data[:4])
    widths = {"x0x0": "utf-16-le", "0x0x": "utf-16-be", "x000": "utf-32-le", "000x": "utf-32-be"}
    return widths.get(zeros)


def _mostly_utf8(data: bytes) -> str:
    # Line by line, since a file edited on two machines can hold both. Windows-1252 is what
    # Notepad calls ANSI in the Philippines and the rest of the Latin-writing West.
    lines = []
    for line in data.splitlines(keepends=True):
        try:
            lines.append(line.decode("utf-8"))
        except UnicodeDecodeError:
            lines.append(line.decode("cp1252", errors="replace"))
    return "".join(lines)
