"""Collecting garbage in pauses too short for a table to notice.

Python starts a collection when allocations outrun deallocations. A move replaces as many objects as
it makes, so left alone it collects seldom, and then looks at every table's at once.
"""

import asyncio
import gc
import sys
from itertools import count

YOUNG_SECONDS = 0.25
WHOLE_SECONDS = 120
GROWTH = 1.5
_NEVER = 2**31 - 1


async def collect_in_steps() -> None:
    """Collect what is new. Look at the survivors again only if memory has grown."""
    gc.collect()
    gc.freeze()  # The program itself is never looked at again.
    gc.set_threshold(50_000, 10, _NEVER)
    blocks = sys.getallocatedblocks()
    for step in count(1):
        await asyncio.sleep(YOUNG_SECONDS)
        is_due = step % round(WHOLE_SECONDS / YOUNG_SECONDS) == 0
        if is_due and sys.getallocatedblocks() > GROWTH * blocks:
            # Closed sockets leave cycles among the survivors. This is the one long pause.
            gc.collect()
            blocks = sys.getallocatedblocks()
        else:
            gc.collect(1)
