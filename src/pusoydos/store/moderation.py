"""Reported names, bans, and the host's words and notice."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from pusoydos.store.database import Database, Step
from pusoydos.store.guests import DAY, NOT_DELETED

REPORT_SECONDS = 90 * DAY
MAX_WORDS = 1000
MAX_NOTICE_LENGTH = 200


class Report(NamedTuple):
    subject: str
    """A guest's id, or a group's."""
    name: str
    reporters: int
    latest: float


class Notice(NamedTuple):
    words: dict[str, str]
    """By language; empty if there is none."""
    posted_at: float | None
    """It tells a notice from one with the same words that a player has put away."""


class Moderation:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def report(self, subject: str, name: str, reporter: str) -> None:
        sql = "INSERT INTO reports VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING"
        await self._database.write([Step(sql, (subject, name, reporter, self._database.now()))])

    async def reports(self, most: int) -> list[Report]:
        """The most reported first."""
        rows = await self._database.read(
            "SELECT subject, name, COUNT(*), MAX(at) FROM reports GROUP BY subject, name "
            "ORDER BY 3 DESC, 4 DESC LIMIT ?",
            most,
        )
        return [Report(*row) for row in rows]

    async def dismiss(self, subject: str) -> int:
        """Counts the reports that went."""
        found = await self._database.read("SELECT 1 FROM reports WHERE subject = ?", subject)
        await self._database.write([Step("DELETE FROM reports WHERE subject = ?", (subject,))])
        return len(found)

    async def set_banned(self, guest: str, banned: bool) -> None:
        sql = f"UPDATE guests SET banned_at = ? WHERE id = ? AND {NOT_DELETED}"
        await self._database.write([Step(sql, (self._database.now() if banned else None, guest))])

    async def rename_in_history(self, guest: str, name: str) -> None:
        sql = "UPDATE match_seats SET name = ? WHERE guest_id = ?"
        await self._database.write([Step(sql, (name, guest))])

    async def words(self) -> list[str]:
        return sorted(word for (word,) in await self._database.read("SELECT * FROM refused_words"))

    async def change_words(self, added: Iterable[str], removed: Iterable[str]) -> None:
        insert = "INSERT INTO refused_words VALUES (?) ON CONFLICT DO NOTHING"
        steps = [Step(insert, (word,)) for word in added]
        steps += [Step("DELETE FROM refused_words WHERE word = ?", (word,)) for word in removed]
        await self._database.write(steps)

    async def notice(self) -> Notice:
        rows = await self._database.read(
            "SELECT language, words, posted_at FROM notices "
            "WHERE expires_at IS NULL OR expires_at > ?",
            self._database.now(),
        )
        return Notice({row[0]: row[1] for row in rows}, rows[0][2] if rows else None)

    async def set_notice(self, by_language: Mapping[str, str], seconds: float | None) -> None:
        now = self._database.now()
        until = None if seconds is None else now + seconds
        insert = "INSERT INTO notices VALUES (?, ?, ?, ?)"
        rows = [Step(insert, (*notice, now, until)) for notice in by_language.items()]
        await self._database.write([Step("DELETE FROM notices"), *rows])
