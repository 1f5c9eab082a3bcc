"""Keeping a group's open pages true, and its sockets for its members."""

from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

import msgspec
from msgspec.structs import replace

from pusoydos.groups import messages
from pusoydos.groups.group import Group
from pusoydos.groups.night import Reports
from pusoydos.protocol import CLOSE_NOT_MEMBER, CLOSE_TABLE_CLOSED
from pusoydos.protocol.from_server import encode
from pusoydos.protocol.groups import ActivityChanged, GroupChanged, GroupInfo, NightChanged
from pusoydos.server.live.connection import Connection
from pusoydos.server.live.context import Context
from pusoydos.server.live.groups import LiveGroups
from pusoydos.server.live.registry import LiveTables
from pusoydos.server.live.reruns import Reruns

PAUSE_SECONDS = 0.25
"""Changes that come closer together than this reach the pages as one."""
POLL_SECONDS = 5.0
_PAGES_IN_MEMORY = 256


class GroupFeeds:
    def __init__(self, context: Context, live_tables: LiveTables, groups: LiveGroups) -> None:
        self._context = context
        self._live_tables = live_tables
        self._groups = groups
        self._pages: OrderedDict[str, tuple[int, msgspec.Raw]] = OrderedDict()
        self._feeds: dict[str, dict[Connection, dict[type, object]]] = {}
        """By group and socket, what was last sent in each type of message."""
        self._refreshes = Reruns(context.background, self._refresh, PAUSE_SECONDS)
        context.group_news.on_any.append(self._refreshes.ask)

    def page(self, group: Group) -> msgspec.Raw:
        """The group's `GroupInfo`, encoded once for each version."""
        kept = self._pages.pop(group.id, None)
        if kept is None or kept[0] != group.version:
            kept = group.version, msgspec.Raw(encode(messages.group_info(group)))
        self._pages[group.id] = kept
        if len(self._pages) > _PAGES_IN_MEMORY:
            self._pages.popitem(last=False)
        return kept[1]

    @contextmanager
    def following(self, group_id: str, connection: Connection) -> Iterator[None]:
        self._feeds.setdefault(group_id, {})[connection] = {}
        self._live_tables.other_connections.add(connection)
        self._refreshes.ask(group_id)
        try:
            yield
        finally:
            self._live_tables.other_connections.remove(connection)
            del self._feeds[group_id][connection]
            self._refreshes.ask(group_id)

    async def poll(self) -> None:
        """For news from other servers that never came, and for servers that have stopped."""
        at_tables = (group_id for group_id, _ in self._at_tables())
        for group_id in {*self._feeds, *at_tables}:
            self._refreshes.ask(group_id)

    def _at_tables(self) -> Iterator[tuple[str, Connection]]:
        for live in self._live_tables.by_code.values():
            if live.connections and (group_id := live.table.group):
                yield from ((group_id, connection) for connection in live.connections)

    async def _refresh(self, group_id: str) -> None:
        at_tables = [connection for owner, connection in self._at_tables() if owner == group_id]
        if not at_tables and group_id not in self._feeds:
            return
        # Listed before the group is read, so that nobody is judged by a version before they joined.
        following = list(self._feeds.get(group_id, ()))
        group = await self._groups.current(group_id)
        for connection in (*at_tables, *following):
            if group is None or not group.has_member(connection.guest):
                code = CLOSE_NOT_MEMBER if group else CLOSE_TABLE_CLOSED
                self._context.background.spawn(connection.close(code))
        if group_id in self._feeds:
            visitors = await self._visitors(group_id) if group else set()
            if group and self._feeds[group_id]:
                self._announce(*await self._groups.with_tables(group_id), visitors)
            if not following and not self._feeds[group_id]:
                del self._feeds[group_id]

    async def _visitors(self, group_id: str) -> set[str]:
        """Who has the page open, after putting right what the rows say of this server."""
        context, own = self._context, self._context.peers.own_id
        rows = await context.store.groups.visitors(group_id)
        listed = {guest for guest, server in rows if server == own}
        if (here := {connection.guest for connection in self._feeds[group_id]}) != listed:
            await context.store.groups.note_visitors(group_id, own, here - listed, listed - here)
            context.peers.tell("group", group_id)
        return here | {guest for guest, server in rows if server != own}

    def _announce(self, group: Group, reports: Reports, visitors: set[str]) -> None:
        night, now = group.night, self._context.now()
        page, activity = self.page(group), messages.activity(group, reports, visitors)
        night_info = messages.night_info(group, night, reports) if night else None
        shared = {
            GroupChanged: encode(GroupChanged(cast(GroupInfo, page))),
            ActivityChanged: encode(ActivityChanged(activity)),
        }
        night_text = encode(night_info)
        for connection, sent in self._feeds[group.id].items():
            if not group.has_member(connection.guest):
                continue
            for kind, message in shared.items():
                if sent.get(kind) != message:
                    connection.send(message)
                sent[kind] = message
            table = night and messages.own_table(night, reports, connection.guest)
            if sent.get(NightChanged) != (night_text, table):
                own = night_info and replace(night_info, table=table)
                connection.send(encode(NightChanged(own, now)))
            sent[NightChanged] = night_text, table
