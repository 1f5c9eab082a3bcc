"""docs/hosting.md states what the code does: every flag, limit, period, event and metric."""

import re
from pathlib import Path

import typer
from prometheus_client.metrics import MetricWrapperBase

from pusoydos import protocol
from pusoydos.cli import app
from pusoydos.protocol import device_match
from pusoydos.server import listening, metrics
from pusoydos.server.http import limits, pacing, replies
from pusoydos.server.live import connection, lobby
from pusoydos.server.workers import job_queue, worker
from pusoydos.store import devices, guests, moderation
from pusoydos.tables import names, onlookers, timers

ROOT = Path(__file__).parent.parent
MANUAL = (ROOT / "docs" / "hosting.md").read_text("utf-8")


def table(heading):
    """The rows under a table's first heading, as lists of cells."""
    lines = MANUAL.partition(f"\n| {heading} |")[2].partition("\n\n")[0].splitlines()[2:]
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]


def figures(heading):
    """Each row's numbers, by its label up to any aside."""
    return {
        re.split("[,;]", label)[0]: [int(cell.replace(",", "")) for cell in cells]
        for label, *cells in table(heading)
    }


def quoted(heading):
    return {name for row in table(heading) for name in re.findall("`(.+?)`", row[0])}


def of_kind(kind, holder):
    return [value for value in vars(holder).values() if isinstance(value, kind)]


def test_every_flag_has_its_variable_and_default():
    flags = typer.main.get_command(app).commands["serve"].params
    rows = {row[0].strip("`"): row for row in table("Flag")}
    assert set(rows) == {flag.opts[0] for flag in flags}
    for flag in flags:
        _, variable, default, _ = rows[flag.opts[0]]
        assert variable == f"`{flag.envvar}`"
        if flag.default:
            assert default == str(flag.default)


def test_every_rate_is_stated():
    site = limits.Limits(enforced=True)
    rates = {
        "Requests from an address": site.requests_by_address,
        "Milliseconds of processor time for an address": site.work_by_address,
        "Requests from a guest": site.requests_by_guest,
        "New guests from an address": site.guests_by_address,
        "New tables from an address": site.tables_by_address,
        "New tables from a guest": site.tables_by_guest,
        "Wrong table codes from an address": site.guesses_by_address,
        "Wrong table codes from a guest": site.guesses_by_guest,
        "Wrong recovery phrases from an address": site.phrases_by_address,
        "Socket messages from a guest": site.messages,
        "Socket messages from an address": site.messages_by_address,
        "Reports from a guest": site.reports_by_guest,
        "Reports from an address": site.reports_by_address,
        "Reactions from a guest": site.reactions,
        "Reviews for a guest": site.reviews,
        "Hints for a guest": site.hints,
        "Analyses and pasted records for a guest": site.analyses,
        "Puzzle moves for a guest": site.puzzle_moves,
        "New groups from an address": site.groups_by_address,
        "New groups from a guest": site.groups_by_guest,
        "Changes to groups by a guest": site.group_changes,
        "Races and head-to-heads for a guest": site.group_figures,
        "Daily results for a guest": site.daily_results,
        "CSV and calendar files for a guest": site.downloads,
        "Deals from a guest's devices": site.device_deals_by_guest,
        "Deals from the devices at an address": site.device_deals_by_address,
    }
    assert len(rates) == len(of_kind(limits.Rate, site))
    assert figures("Rate") == {
        label: [round(rate._allowance / rate._interval) + 1, round(60 / rate._interval)]
        for label, rate in rates.items()
    }


def test_every_count_is_stated():
    site = limits.Limits(enforced=True)
    quotas = {
        "Sockets on a server": site.sockets,
        "Sockets from an address": site.sockets_by_address,
        "Sockets of a guest": site.sockets_by_guest,
        "Matches on their way from the devices at an address": site.uploads_by_address,
        "Matches on their way from a guest's devices": site.uploads_by_guest,
        "Onlookers at a table": site.onlookers,
    }
    assert len(quotas) == len(of_kind(limits.Quota, site))
    assert figures("Count") == {label: [quota._most] for label, quota in quotas.items()} | {
        "Open tables on the site": [lobby.MAX_OPEN_TABLES],
        "Seats of a guest": [lobby.MAX_SEATS_A_GUEST],
        "Waiting requests of an address": [pacing.MAX_WAITING],
        "Devices of a guest": [devices.MAX_DEVICES],
        "Guests in a table's queue": [onlookers.MAX_QUEUE],
        "Jobs in each of the coach's queues": [job_queue.MOST_WAITING],
        "Jobs of a guest in each queue": [job_queue.MOST_WAITING_A_GUEST],
    }


def test_every_size_is_stated():
    assert figures("Size") == {
        "Bytes in a request's body": [limits.MAX_BODY_BYTES],
        "Bytes in the body that holds a pasted record": [limits.MAX_RECORD_BYTES],
        "Characters in that record": [limits.MAX_RECORD_LENGTH],
        "Bytes in the body that holds a match played on a device": [limits.MAX_DEVICE_MATCH_BYTES],
        "Deals in that match": [device_match.MOST_DEALS],
        "Seconds for a body to arrive": [replies.BODY_SECONDS],
        "Bytes in a header": [listening.MAX_HEADER_BYTES],
        "Bytes in a socket message": [protocol.MAX_MESSAGE_BYTES],
        "Levels of nesting in JSON": [protocol.MAX_NESTING],
        "Characters in a name": [names.MAX_NAME_LENGTH],
        "Bytes in a guest's preferences": [guests.MAX_PREFERENCES_BYTES],
        "Bytes waiting for a slow reader": [connection.MAX_UNSENT_BYTES],
        "Times its largest message that may wait instead": [connection.MAX_UNSENT_LARGEST],
        "Seconds that a socket may answer nothing": [3 * connection.HEARTBEAT_SECONDS],
        "Seconds for one job of a bot or the coach": [worker.JOB_SECONDS],
    }


def test_the_pruning_schedule_is_stated():
    units = {"minute": 60, "day": 24 * 3600}
    periods = [period.rstrip("s").split() for _, period in table("What")]
    assert [int(number) * units[unit] for number, unit in periods] == [
        timers.EMPTY_QUICK_TABLE_SECONDS,
        timers.IDLE_SECONDS,
        guests.DAY,
        guests.WALLET_SECONDS,
        guests.DAY,
        guests.NEWCOMER_SECONDS,
        guests.IDLE_SECONDS,
        moderation.REPORT_SECONDS,
    ]


def test_every_log_event_is_listed():
    files = [*ROOT.glob("src/pusoydos/server/**/*.py"), *ROOT.glob("src/pusoydos/store/*.py")]
    source = "".join(file.read_text("utf-8") for file in files)
    assert quoted("Event") == set(re.findall(r'\blog\.\w+\(\s*"(\w+)"', source))


def test_every_metric_is_listed():
    families = [metric.describe()[0] for metric in of_kind(MetricWrapperBase, metrics)]
    assert quoted("Metric") == {f.name + "_total" * (f.type == "counter") for f in families}
