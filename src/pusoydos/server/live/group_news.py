"""Word that something in a group has changed, for this server and the others."""

from collections.abc import Callable

from pusoydos.server.live.peers import Peers


class GroupNews:
    """It carries only the group's id, and may be lost: listeners read the rows, and also poll."""

    def __init__(self, peers: Peers) -> None:
        self._peers = peers
        self.on_any: list[Callable[[str], None]] = []
        self.on_own_table: list[Callable[[str], None]] = []
        """For a change that this server made to one of the group's tables."""

    def tell(self, group: str) -> None:
        self._peers.tell("group", group)
        self.hear(group)

    def tell_of_table(self, group: str) -> None:
        self.tell(group)
        for listener in self.on_own_table:
            listener(group)

    def hear(self, group: str) -> None:
        for listener in self.on_any:
            listener(group)
