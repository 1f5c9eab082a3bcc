"""Text to deals. Every move is replayed through the rules, so a record that reads is legal."""

import datetime
import re
import unicodedata
from os import PathLike

from pusoydos.record.deal_reader import DealReader
from pusoydos.record.decoding import LINE_BREAK, decode
from pusoydos.record.model import (
    MAX_DEALS,
    MAX_LINE_LENGTH,
    MAX_LINES,
    MAX_SIZE,
    MAX_STAKE,
    TITLE,
    VERSION,
    Record,
    RecordError,
    default_name,
)
from pusoydos.record.names import unquote
from pusoydos.record.players import Players, read_seat
from pusoydos.record.rule_text import read_rules
from pusoydos.rules.cards import Card
from pusoydos.rules.deal import Deal
from pusoydos.rules.options import Rules

_TITLE = re.compile(r"pusoy ?dos record,?(?: v| version)? ?(\d{1,9})")
_DEAL = re.compile(r"deal ?\d* ?[:.]?")
_NAME_KEY = re.compile(r"(?:player|p) ?\d+")
_HEADER_KEYS = ("date", "rules", "stake")
# Byte-order marks left by joining files, zero-width spaces, direction marks and DOS's end mark.
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\x1a"))


def load(path: str | PathLike[str]) -> Record:
    """Read a record file. Raises `OSError` if it cannot be opened, else as `loads` does."""
    with open(path, "rb") as file:
        return loads(file.read(MAX_SIZE + 1))


def loads(text: str | bytes) -> Record:
    """Read a record from text or from a file's bytes. `RecordError` names the line and cause."""
    if len(text) > MAX_SIZE:
        raise RecordError(f"a record is limited to {MAX_SIZE // 10**6} MB")
    lines = LINE_BREAK.split(text if isinstance(text, str) else decode(text), MAX_LINES)
    if len(lines) > MAX_LINES:
        raise RecordError(f"a record is limited to {MAX_LINES:,} lines")
    reader = _Reader()
    for number, line in enumerate(lines, 1):
        try:
            reader.read(line, number)
        except RecordError:
            raise
        except ValueError as error:
            raise RecordError(str(error), number) from None
    return reader.finish()


class _Reader:
    """Reads the title and the header itself, and hands each deal's lines to a `DealReader`."""

    def __init__(self) -> None:
        self._has_title = False
        self._header_lines: dict[str, int] = {}
        self._rules = Rules()
        self._names: dict[int, str] = {}
        self._stake: int | None = None
        self._date: datetime.date | None = None
        self._deals: list[Deal] = []
        self._unknown: list[frozenset[Card]] = []
        self._current: DealReader | None = None
        self._says_how_many = False

    def read(self, typed: str, number: int) -> None:
        if len(typed) > MAX_LINE_LENGTH:
            raise ValueError(f"a line is limited to {MAX_LINE_LENGTH} characters")
        typed = typed.translate(_INVISIBLE)
        line = " ".join(unicodedata.normalize("NFKC", typed).partition("#")[0].lower().split())
        key, colon, value = (part.strip() for part in line.partition(":"))
        if not line:
            return
        if not self._has_title:
            self._read_title(line)
        elif _TITLE.fullmatch(line):
            raise ValueError("a second record begins here: keep each in a file of its own")
        elif _DEAL.fullmatch(line):
            self._begin_deal(number)
        elif self._current is not None:
            if key in _HEADER_KEYS:
                raise ValueError(f"{key.title()} belongs above the first deal")
            self._current.read(line)
        elif colon and _NAME_KEY.fullmatch(key):
            seat = read_seat(key, Rules.players)
            self._once(default_name(seat), number)
            self._names[seat] = unquote(re.split("[:\uff1a]", typed, maxsplit=1)[-1].strip())
        elif colon and key in _HEADER_KEYS:
            self._once(key.title(), number)
            self._read_header(key, value)
        else:
            raise ValueError(
                f"expected Date:, Rules:, Stake:, Player 1: or Deal 1, not {typed.strip()[:30]!r}"
            )

    def finish(self) -> Record:
        if not self._has_title:
            raise RecordError(f"the record is empty: it should begin '{TITLE} 1'", 1)
        self._end_deal()
        # With no deal and no Rules line, the names are all that tells how many played.
        if self._names and not self._deals and "Rules" not in self._header_lines:
            self._rules = Rules(players=max(2, max(self._names) + 1))
        seats = range(self._rules.players)
        if extra := sorted(self._names.keys() - seats):
            player = default_name(extra[0])
            cause = f"{player} is named, but the rules are for {len(seats)} players"
            raise RecordError(cause, self._header_lines[player])
        names = tuple(self._names.get(seat, default_name(seat)) for seat in seats)
        particulars = names if self._names else None, self._stake, self._date
        unknown = tuple(self._unknown) if any(self._unknown) else ()
        return Record(tuple(self._deals), self._rules, *particulars, unknown)

    def _read_title(self, line: str) -> None:
        if not (title := _TITLE.fullmatch(line)):
            raise ValueError(f"this is not a record, which would begin '{TITLE} 1'")
        if not 1 <= int(title[1]) <= VERSION:
            raise ValueError(
                f"the record is of version {title[1]}, and this pusoydos reads 1 to {VERSION}"
            )
        self._has_title = True

    def _once(self, key: str, number: int) -> None:
        if (first := self._header_lines.setdefault(key, number)) != number:
            raise ValueError(f"{key} was already given on line {first}")

    def _read_header(self, key: str, value: str) -> None:
        if key == "rules":
            self._rules = read_rules(value)
            self._says_how_many = "players" in value
        elif key == "stake":
            self._stake = _read_stake(value)
        else:
            self._date = _read_date(value)

    def _begin_deal(self, number: int) -> None:
        # Numbers are for the reader's eye: a record cut down to its third deal still reads.
        self._end_deal()
        if len(self._deals) == MAX_DEALS:
            raise ValueError(f"a record is limited to {MAX_DEALS} deals")
        self._current = DealReader(self._rules, Players(self._rules.players, self._names), number)

    def _end_deal(self) -> None:
        if self._current is None:
            return
        deal, unknown = self._current.finish()
        self._deals.append(deal)
        self._unknown.append(unknown)
        last = self._rules.players - 1
        in_doubt = not self._says_how_many and len(self._names) > 1 and last not in self._names
        if in_doubt and self._current.only_supposes(last):
            raise RecordError(
                f"P{last + 1} has no name and no move: say how many played, "
                f"as in 'Rules: players={max(self._names) + 1}'",
                self._header_lines[default_name(max(self._names))],
            )


def _read_stake(value: str) -> int:
    found = re.fullmatch(r"(\d{1,10}|\d{1,3}(?:,\d{3}){1,3})(?: chips?)?", value)
    if not found or (stake := int(found[1].replace(",", ""))) > MAX_STAKE:
        raise ValueError(f"the stake must be a whole number, 0 to {MAX_STAKE}, not {value[:30]!r}")
    return stake


def _read_date(value: str) -> datetime.date:
    try:
        if day := re.fullmatch(r"(\d{4})\W(\d\d?)\W(\d\d?)", value):
            return datetime.date(*map(int, day.groups()))
        return datetime.datetime.fromisoformat(value.upper())
    except ValueError:
        # Day-first and month-first dates are refused alike: 01/02/2026 could be either.
        raise ValueError(
            f"write the date as year-month-day, like 2026-12-31, not {value[:30]!r}"
        ) from None
