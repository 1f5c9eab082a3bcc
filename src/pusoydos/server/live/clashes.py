"""What a table does when the database says that one of its guests is staked elsewhere."""

from pusoydos.protocol import HandOver
from pusoydos.store import Store
from pusoydos.tables.commands import Command, Join, Said, StepBack
from pusoydos.tables.machine import Outcome
from pusoydos.tables.table import Table


async def way_round(
    store: Store, table: Table, command: Command, outcome: Outcome
) -> StepBack | None:
    """The command that lets the table go on without that guest. None if it should refuse."""
    for holding in outcome.consequences.holdings if outcome.consequences else ():
        guest = holding.guest
        if not holding.staked or await store.tables.staked_by(guest) in (None, table.code):
            continue
        seated = table.seat_of(guest) is not None
        match command:
            case Join() if command.guest == guest:
                return None
            case Said() if seated or isinstance(command.message, HandOver):
                return None
        return StepBack(guest, from_rematch=True)
    return None
