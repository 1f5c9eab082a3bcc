"""Saved bytes to text, however an editor wrote them."""

import re

import charset_normalizer

from pusoydos.record.model import RecordError

# In order of preference. Latin-1 takes every byte, as a name from another code page needs.
_ENCODINGS = [
    *("utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"),
    *("cp1252", "latin_1"),
]
_OPENING = 36
"""An encoding must fit the whole file, and look like text this far. That is the title and a
little more: names and suit symbols would look like a wrong guess."""
_TITLE_WORD = re.compile("pusoy", re.IGNORECASE)
_MOST_MESS = 2
"""Ten times the library's default, since a record may open with a comment full of symbols."""
LINE_BREAK = re.compile(r"\r*\n|\r")
_PACKED = {
    b"PK\x03\x04": "a ZIP archive or an office document",
    b"\x1f\x8b": "compressed with gzip",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text",
    b"\xd0\xcf\x11\xe0": "an office document",
}


def decode(data: bytes) -> str:
    """Read UTF-8, UTF-16 or UTF-32, with or without a byte-order mark, or else Windows-1252."""
    for start, kind in _PACKED.items():
        if data.startswith(start):
            raise RecordError(f"the file is {kind}: save the record as plain text")
    readings = charset_normalizer.from_bytes(
        data,
        cp_isolation=_ENCODINGS,
        steps=1,
        chunk_size=_OPENING,
        threshold=_MOST_MESS,
        preemptive_behaviour=False,  # Or a name could declare an encoding.
    )
    fitting = {name for reading in readings for name in reading.could_be_from_charset}
    texts = [data.decode(name) for name in _ENCODINGS if name in fitting]
    if not texts:
        cause = "the file is damaged, cut short or not text: save the record as UTF-8"
        raise RecordError(cause, _damaged_line(data))
    # The library's favourite is the one most like prose, which a row of dashes or a ₱ misleads.
    return next(filter(_TITLE_WORD.search, texts), texts[0])


def _damaged_line(data: bytes) -> int | None:
    """The line at which a record stops being text, if it began as one."""
    for name in _ENCODINGS:
        try:
            data.decode(name)
        except UnicodeDecodeError as error:
            if _TITLE_WORD.search(sound := data[: error.start].decode(name)):
                return len(LINE_BREAK.split(sound))
    return None
