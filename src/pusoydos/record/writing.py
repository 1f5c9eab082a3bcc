"""Deals to text."""

import datetime
from collections.abc import Container, Iterable, Iterator, Sequence

from pusoydos.record.model import MAX_DEALS, MAX_STAKE, TITLE, VERSION, Record, default_name
from pusoydos.record.names import quote
from pusoydos.record.rule_text import write_rules
from pusoydos.rules.cards import Card, spell
from pusoydos.rules.deal import Deal
from pusoydos.rules.position import OpenInformation, Turn

_MOVES_A_LINE = 8


def dumps(
    deals: Iterable[Deal],
    *,
    names: Sequence[str] | None = None,
    stake: int | None = None,
    date: datetime.date | None = None,
) -> str:
    """The text of one match's deals, finished or not. A `Record` keeps its own particulars."""
    rules = None
    unknown: Sequence[frozenset[Card]] = ()
    if isinstance(deals, Record):
        rules, unknown = deals.rules, deals.unknown
        names = deals.names if names is None else names
        stake = deals.stake if stake is None else stake
        date = deals.date if date is None else date
    deals = list(deals)
    if len(deals) > MAX_DEALS:
        raise ValueError(f"a record is limited to {MAX_DEALS} deals, not {len(deals)}")
    rules = deals[0].rules if deals else rules
    if any(deal.rules != rules for deal in deals):
        raise ValueError("the deals of one record must share their rules")
    if any(deal.position.start for deal in deals):
        raise ValueError("a record cannot begin with a seat already out or passed")
    if names is not None and rules and (isinstance(names, str) or len(names) != rules.players):
        raise ValueError(f"names must be a list of {rules.players}, one for each seat")
    if stake is not None and (type(stake) is not int or not 0 <= stake <= MAX_STAKE):
        raise ValueError(f"stake must be a whole number, 0 to {MAX_STAKE}, not {stake!r:.40}")
    if date is not None and not isinstance(date, datetime.date):
        raise ValueError(f"date must be a datetime.date, not {date!r:.40}")

    is_released = (rules is None or rules.is_released) and not unknown
    lines = [f"{TITLE} {1 if is_released else VERSION}"]
    if date is not None:
        lines.append(f"Date: {date.isoformat()}")
    if rules is not None:
        lines.append(f"Rules: {write_rules(rules)}")
    if stake is not None:
        lines.append(f"Stake: {stake}")
    lines += [f"{default_name(seat)}: {quote(name)}" for seat, name in enumerate(names or ())]
    for number, deal in enumerate(deals, 1):
        lines += ["", f"Deal {number}", *_deal_lines(deal, unknown[number - 1] if unknown else ())]
    return "\n".join(lines) + "\n"


def tricks(deal: OpenInformation) -> list[list[Turn]]:
    """A deal's moves in tricks, cut at each lead."""
    found: list[list[Turn]] = []
    for turn in deal.trick_history:
        if turn.leads:
            found.append([])
        found[-1].append(turn)
    return found


def signed(stakes: int) -> str:
    return f"{stakes:+}" if stakes else "0"


def _hand(cards: Sequence[Card], unknown: Container[Card]) -> str:
    known = [card for card in cards if card not in unknown]
    if not (count := len(cards) - len(known)):
        return spell(known)
    return f"{spell(known)} and {count} more" if known else f"{count} card{'s' * (count > 1)}"


def _deal_lines(deal: Deal, unknown: Container[Card]) -> Iterator[str]:
    for seat, hand in enumerate(deal.dealt):
        yield f"Hand {seat + 1}: {_hand(hand, unknown)}"
    if deal.removed:
        yield f"Played: {spell(deal.removed)}"
    if deal.leader is not None:
        yield f"Leader: P{deal.leader + 1}"
    if deal.exchange:
        loser, winner, given, returned = deal.exchange
        back = f"; P{winner + 1} gives back {returned}" if returned else ""
        yield f"Exchange: P{loser + 1} gives {given} to P{winner + 1}{back}"
    for number, trick in enumerate(tricks(deal), 1):
        moves = [f"P{turn.seat + 1}: {turn.move}" for turn in trick]
        label = f"{number}. "
        for start in range(0, len(moves), _MOVES_A_LINE):
            yield label + "; ".join(moves[start : start + _MOVES_A_LINE])
            label = " " * len(label)
    yield "Result: " + (" ".join(map(signed, deal.scores)) if deal.scores else "unfinished")
