"""As a program, `pusoydos` with nothing left to chance or to the speed of the machine.

Each match has the same cards and the same replies, on the server and on a device. A countdown is
shown as usual, but only the test moves a table on. The server's own tests cover what this holds.
"""

import runpy

HOUR = 3600
SEEDS = 3880, 3778, 974, 2646
"""Of a match's deals, in turn. They are over in half the usual moves, and seat 1 wins the second.

In the first, seat 0 does not open, may play or pass at its first turn, later can only pass, and
wins by always taking its first shortcut.
"""
SHORT_TURN_SECONDS = 2
"""The only turn that runs out, and that not until the deal has been opened."""
IMPATIENT = "globalThis.isImpatient = true"
"""For a page to give up on a silent server after the usual seconds. Others wait for a busy one."""
_ANSWER_MS = f"(globalThis.isImpatient ? ANSWER_MS : {HOUR}e3)"
SCRIPT_EDITS = {
    "js/core/reach.js": {"timeout(ANSWER_MS)": f"timeout({_ANSWER_MS})"},
    "js/transport/socket.js": {"after(ANSWER_MS, retry)": f"after({_ANSWER_MS}, retry)"},
    # Drawing a countdown is all that an idle page costs, and a test may have nine.
    "js/table/screen.js": {"TICK_MS = 250": "TICK_MS = 1000"},
    "js/device/deal.js": {"crypto.getRandomValues(": "((bytes) => bytes.fill(1))("},
    "js/device/start.js": {"(resolve, LOADING_MS)": f"(resolve, {HOUR}e3)"},
    "js/device/worker.js": {
        "crypto.getRandomValues(": "(",
        "sleep(BETWEEN_DEALS_SECONDS *": f"sleep({HOUR} *",
    },
}


# The imports wait, because each of the server's workers runs this file again.
def _seed_chance():
    from pusoydos import Match, bots
    from pusoydos.server.http.routes import guests
    from pusoydos.server.workers import house_bots
    from pusoydos.tables import settings

    next_deal = Match.next_deal
    Match.next_deal = lambda match, _: next_deal(match, SEEDS[len(match.winners) % len(SEEDS)])
    house_bots._bot = lambda level, _: bots.create(level, seed=0)
    guests.nickname = lambda rng: f"Kalabaw {rng.randrange(10, 100)}"  # The widest.
    # Whether a stronger bot or its stand-in moves depends on how soon a worker answers.
    settings.QUICK_BOTS.update(dict.fromkeys(settings.QUICK_BOTS, settings.QUICK_BOTS[10]))


def _hold_timers():
    from pusoydos.groups import night
    from pusoydos.tables import timers
    from pusoydos.tables.table import Phase

    next_timer = timers.next_timer

    def held(table, house):
        at, act = next_timer(table, house)
        fills = table.phase is Phase.WAITING and not house.fill_after
        opened = table.phase is Phase.PLAYING and table.deal.history
        runs = fills or (opened and table.settings.turn_seconds == SHORT_TURN_SECONDS)
        return at if runs else at + HOUR, act

    timers.next_timer = held
    night.BREAK_SECONDS = night.DESERTED_SECONDS = HOUR


def _edit_scripts():
    from pusoydos.server.pages import assets

    stripped = assets._stripped

    def edited(path, source):
        for old, new in SCRIPT_EDITS.get(path, {}).items():
            assert source.count(old.encode()) == 1, f"{path} no longer has one {old}"
            source = source.replace(old.encode(), new.encode())
        return stripped(path, source)

    assets._stripped = edited


def _hurry_the_coach():
    """It would yield the processor to the other tests for as long as they wanted it."""
    from pusoydos.server.workers import job_queue

    worker = job_queue.Worker
    job_queue.Worker = lambda niceness: worker(0)


def make_steady():
    _seed_chance()
    _hold_timers()
    _edit_scripts()
    _hurry_the_coach()


def steady_server(database, *flags, **popen):
    """Its bots move at once, and a quick table waits to be started, unless the flags say not."""
    from tests.support.site import ServerProcess

    usual = "--bot-delay", 0, "--fill-after", 600, "--no-rate-limits"
    return ServerProcess(database, *usual, *flags, module=__name__, **popen)


if __name__ == "__main__":
    make_steady()
    runpy.run_module("pusoydos", run_name="__main__")
