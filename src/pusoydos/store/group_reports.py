"""What a table writes for its group, in its own transaction. None of it locks the group's row."""

import msgspec

from pusoydos.store.database import Step
from pusoydos.tables.consequences import Consequences
from pusoydos.tables.reports import deal_report
from pusoydos.tables.table import Phase, Table

_REPORT = """
INSERT INTO group_tables (code, group_id, opened_at, report) VALUES (?, ?, ?, ?)
ON CONFLICT (code) DO UPDATE SET report = excluded.report
"""


def steps(table: Table, consequences: Consequences) -> list[Step]:
    group, found = table.group, []
    if table.phase is Phase.CLOSED:
        found.append(Step("DELETE FROM group_tables WHERE code = ?", (table.code,)))
    elif consequences.report:
        report = msgspec.json.encode(consequences.report).decode()
        found.append(Step(_REPORT, (table.code, group, table.changed_at, report)))
    if consequences.match_started:
        found.append(Step("UPDATE matches SET group_id = ? WHERE id = ?", (group, table.match_id)))
    if consequences.deal_finished:
        sql = "INSERT INTO uncounted_deals (group_id, report) VALUES (?, ?)"
        found.append(Step(sql, (group, msgspec.json.encode(deal_report(table)).decode())))
    return found
