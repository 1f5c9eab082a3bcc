"""`pusoydos replay`."""

import json
from typing import Annotated

import typer

from pusoydos.cli.errors import CommandError
from pusoydos.cli.record_file import RecordFile, read_record
from pusoydos.record import Record


def replay(
    file: RecordFile,
    deal: Annotated[int | None, typer.Option(help="Only this deal, counting from 1.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Report as JSON.")] = False,
) -> None:
    """Print a record: every hand, move and result."""
    from pusoydos.cli.replay_text import print_record

    match = read_record(file)
    numbers = range(1, len(match) + 1)
    if deal is not None:
        if deal not in numbers:
            raise CommandError(f"there is no deal {deal}: {file} holds {len(match)}")
        numbers = range(deal, deal + 1)
    if not as_json:
        print_record(match, numbers)
        return
    report = {
        "rules": match.rules.written_options,
        "names": match.names,
        "stake": match.stake,
        "date": match.date and match.date.isoformat(),
        "deals": [{"number": number, **_facts(match, number - 1)} for number in numbers],
    }
    typer.echo(json.dumps(report))


def _facts(match: Record, index: int) -> dict[str, object]:
    deal, made_up = match[index], match.stand_ins(index)
    known = [[str(card) for card in hand if card not in made_up] for hand in deal.dealt]
    facts: dict[str, object] = {
        "hands": [
            cards + ["?"] * (len(deal.dealt[s]) - len(cards)) for s, cards in enumerate(known)
        ],
        "played": list(map(str, deal.removed)),
        "leader": deal.leader,
        "moves": [
            {"seat": turn.seat, "cards": list(map(str, turn.move.cards))} for turn in deal.history
        ],
        "scores": deal.scores,
    }
    if deal.exchange:
        loser, winner, given, returned = deal.exchange
        cards = {"given": str(given), "returned": returned and str(returned)}
        facts["exchange"] = {"loser": loser, "winner": winner, **cards}
    return facts
