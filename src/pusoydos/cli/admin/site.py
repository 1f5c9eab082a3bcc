"""The admin commands about the whole site."""

from __future__ import annotations

import json
import math
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pusoydos.cli.admin.visit import AsJson, say, show, visit
from pusoydos.cli.database_flag import DatabaseFlag, default_database
from pusoydos.cli.errors import CommandError

if TYPE_CHECKING:
    from pusoydos.store import Store

MAX_WORD_LENGTH = 40
_Words = list[str] | None


def words(
    add: Annotated[_Words, typer.Option(help="Repeat it, or use commas.")] = None,
    remove: Annotated[_Words, typer.Option(help="Likewise.")] = None,
    database: DatabaseFlag = None,
    as_json: AsJson = False,
) -> None:
    """List or change the words that a new name may not hold. A * at an end is any letters."""
    from pusoydos.store.moderation import MAX_WORDS
    from pusoydos.tables.refused_names import letters

    added, removed = _split(add), _split(remove)
    for word in added:
        if len(word) > MAX_WORD_LENGTH or not letters(word):
            raise CommandError(f"{word!r:.50} needs 1 to {MAX_WORD_LENGTH} letters or digits")
        if "*" in word.strip("*"):
            raise CommandError(f"{word!r}: a * may stand only at the start or the end")

    async def job(store: Store) -> list[str]:
        before = set(await store.moderation.words())
        if unknown := removed - before:
            raise CommandError(f"{min(unknown)!r:.50} is not in the list")
        if len(after := (before | added) - removed) > MAX_WORDS:
            raise CommandError(f"a site may refuse at most {MAX_WORDS:,} words")
        await store.moderation.change_words(added - before, removed)
        return sorted(after)

    listed = visit(database, job)
    if as_json:
        print(json.dumps(listed))
    else:
        say(", ".join(listed) or "You have added no words.")


def _split(typed: _Words) -> set[str]:
    pieces = ",".join(typed or ()).replace("\n", ",").replace("\ufeff", "").split(",")
    return {" ".join(piece.lower().split()) for piece in pieces} - {""}


def notice(
    text: Annotated[str | None, typer.Argument(help="Left out, the notice is printed.")] = None,
    tagalog: Annotated[str | None, typer.Option(help="For those who read Tagalog.")] = None,
    hours: Annotated[
        float | None, typer.Option(min=0, max=10_000, help="Take it down after this long.")
    ] = None,
    clear: Annotated[bool, typer.Option("--clear", help="Take it down now.")] = False,
    database: DatabaseFlag = None,
) -> None:
    """Show a line of text on every page."""
    from pusoydos.i18n import DEFAULT_LANGUAGE
    from pusoydos.store.moderation import MAX_NOTICE_LENGTH

    typed = {DEFAULT_LANGUAGE: text, "tl": tagalog}
    lines = {code: " ".join(line.split()) for code, line in typed.items() if line is not None}
    if not all(0 < len(line) <= MAX_NOTICE_LENGTH for line in lines.values()):
        raise CommandError(f"a notice has 1 to {MAX_NOTICE_LENGTH} characters")
    if lines and clear:
        raise CommandError("give a notice or --clear, not both")
    if text is None and (tagalog, hours) != (None, None):
        raise CommandError("--tagalog and --hours go with a notice's text")
    if math.isnan(hours or 0):
        raise CommandError("--hours takes a number")

    async def job(store: Store) -> dict[str, str]:
        if lines or clear:
            await store.moderation.set_notice(lines, None if hours is None else 3600 * hours)
        return (await store.moderation.notice()).words

    shown = [f"{code}: {line}" for code, line in sorted(visit(database, job).items())]
    for line in shown or ["There is no notice."]:
        say(line)


def players(
    days: Annotated[int, typer.Option(min=1, max=400, help="How far back.")] = 14,
    database: DatabaseFlag = None,
    as_json: AsJson = False,
) -> None:
    """Count each day's players, and those who had played before. Days are the Philippines'."""
    from datetime import datetime, time, timedelta

    from pusoydos.i18n import PHILIPPINES
    from pusoydos.store.census import turnout
    from pusoydos.store.guests import DAY

    async def job(store: Store) -> None:
        today, rows = datetime.fromtimestamp(store.database.now(), PHILIPPINES).date(), []
        for day in (today - timedelta(back) for back in reversed(range(days))):
            start = datetime.combine(day, time(), PHILIPPINES).timestamp()
            counts = await turnout(store.database, start, start + DAY)
            rows.append({"date": day.isoformat(), **counts._asdict()})
        show(rows, as_json, "")

    visit(database, job)


def copy_to(
    url: Annotated[str, typer.Argument(help="An empty PostgreSQL database.")],
    database: DatabaseFlag = None,
    as_json: AsJson = False,
) -> None:
    """Copy a SQLite site into PostgreSQL. Stop its server first, so that no move is left behind."""
    from pusoydos.store import NEEDS_POSTGRES, is_postgres

    if not is_postgres(url) or is_postgres(database or ""):
        raise CommandError("copy-to takes a postgresql:// URL, and --database a SQLite path")
    if not (source := Path(database or default_database()).expanduser()).is_file():
        raise CommandError(f"there is no database at {source}")
    try:
        from pusoydos.store.outgrowing import copy_site
    except ImportError:
        raise CommandError(NEEDS_POSTGRES) from None

    counts = visit(database, lambda store: copy_site(store.database, url), alone=True)
    if as_json:
        print(json.dumps(counts))
    else:
        say(f"Copied {sum(counts.values()):,} rows, with {counts['guests']:,} guests.")
        say("Now serve with --database set to that URL.")
