"""Keeping a table's idea of who is connected true to this server's sockets."""

from collections.abc import Iterable

from pusoydos.server.live.connection import Connection
from pusoydos.tables.commands import Presence
from pusoydos.tables.table import Table


def arrival(connection: Connection, server: str) -> Presence:
    person = connection.name, connection.is_program, connection.face
    return Presence(connection.guest, server, True, *person)


def corrections(table: Table, connections: Iterable[Connection], server: str) -> list[Presence]:
    """Where the table is mistaken about who has a socket on this server."""
    here = {connection.guest: connection for connection in connections}
    people = (*table.holders().values(), *table.onlookers)
    listed = [person.guest for person in people if person.guest and server in person.servers]
    return [
        *(Presence(guest, server, connected=False) for guest in listed if guest not in here),
        *(arrival(here[guest], server) for guest in sorted(here.keys() - listed)),
    ]
