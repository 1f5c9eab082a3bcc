"""Saved bytes to text, however an editor wrote them."""

import charset_normalizer

from pusoydos.record.model import RecordError

# Latin-1 differs from Windows-1252 in taking every byte, as a name from another code page needs.
_ENCODINGS = [
    *("utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"),
    *("cp1252", "latin_1"),
]
_OPENING = 36
"""Of the encodings that fit the whole file, the one that reads best this far is taken. That is
the title and a little more: names and suit symbols would look like a wrong guess."""
_MOST_MESS = 2
"""Ten times the library's default, since a record may open with a comment full of symbols."""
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
    text = charset_normalizer.from_bytes(
        data,
        cp_isolation=_ENCODINGS,
        steps=1,
        chunk_size=_OPENING,
        threshold=_MOST_MESS,
        preemptive_behaviour=False,  # Or a name could declare an encoding.
    ).best()
    if text is None:
        raise RecordError("the file is damaged, cut short or not text: save the record as UTF-8")
    return str(text)
