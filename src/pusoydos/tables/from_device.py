"""A match that a device reports, played again through the rules as a practice table."""

from collections.abc import Iterator
from random import Random

import msgspec
from msgspec.structs import replace

from pusoydos.bots import CHARACTERS
from pusoydos.protocol import Configure, Refused
from pusoydos.protocol.device_match import DeviceDeal, DeviceMatch
from pusoydos.rules.deal import Deal
from pusoydos.rules.legality import IllegalMove
from pusoydos.rules.match import Match
from pusoydos.tables import names
from pusoydos.tables.par import NO_CODE
from pusoydos.tables.settings import Settings, first_settings
from pusoydos.tables.table import BY_BOT, BY_PLAYER, Phase, Seat, Table

SEAT = 0
OLDEST_SECONDS = 400 * 24 * 3600


def match_id(reported: DeviceMatch) -> str:
    """The same on every server and for every sender, which is what stores a match once.

    The first cards are part of it, so that two programs which count from the same id do not meet.
    """
    return names.new_id(Random(msgspec.json.encode([reported.id, reported.deals[0].hands])))


def _started_at(reported: DeviceMatch, now: float) -> float:
    """A phone's clock can be anything, and then the match is dated by its arrival."""
    if not now - OLDEST_SECONDS <= reported.began <= now:
        return now
    # The history is paged by this time, so two matches must not share it.
    return min(reported.began + Random(reported.id).random(), now)


def _settings(reported: DeviceMatch) -> Settings:
    """A device can also seat one of the ladder's characters, which no server does."""
    asked = Configure(reported.preset, reported.options, bots=reported.bots)
    if reported.bots is None or reported.bots not in CHARACTERS:
        return first_settings("practice", asked)
    settings = first_settings("practice", replace(asked, bots=None))
    if settings.rules.players != 2:
        raise Refused("bad_settings", f"{reported.bots} plays one on one: players must be 2")
    return replace(settings, bots=reported.bots)


def replay(reported: DeviceMatch, player: Seat, now: float) -> Iterator[Table]:
    """The table at the end of each finished deal. Refuses what the rules could not have given."""
    settings = _settings(reported)
    table = Table(
        NO_CODE,
        "practice",
        settings,
        (player, *_bots(reported, settings)),
        Match(settings.rules),
        since=now,
        changed_at=_started_at(reported, now),
        match_id=match_id(reported),
    )
    for number, told in enumerate(reported.deals, 1):
        try:
            deal = _played(table.match, told)
            if not deal.is_over and 1 < number == len(reported.deals):
                break
            table = _after(table, deal)
        except ValueError as error:
            raise Refused("bad_match", f"deal {number}: {error}") from None
        yield table


def _bots(reported: DeviceMatch, settings: Settings) -> Iterator[Seat]:
    """Only the house's own names are taken, since anyone with the match's link reads them."""
    spare = Random(reported.id).sample(names.BOT_NAMES, len(names.BOT_NAMES))
    told = [name for name in filter(None, reported.names) if name in names.BOT_NAMES]
    for name in list(dict.fromkeys([*told, *spare]))[: settings.rules.players - 1]:
        yield Seat(name, bot=settings.bots)


def _played(match: Match, told: DeviceDeal) -> Deal:
    if match.is_over:
        raise ValueError("the match was already over")
    rules = match.rules
    deal = Deal.from_hands(rules, told.hands, match.leader, tribute=match.tribute)
    for seat, hand in enumerate(deal.dealt):
        size = rules.hand_size + (rules.deals_spare_card and rules.deck[0] in hand)
        if len(hand) != size:
            raise ValueError(f"seat {seat} must be dealt {size} cards, not {len(hand)}")
    if rules.deals_spare_card and sum(deal.counts) < len(rules.deck):
        raise ValueError("the spare card was not dealt")
    for number, move in enumerate(told.moves, 1):
        try:
            deal = deal.play(move)
        except (IllegalMove, ValueError) as error:
            raise ValueError(f"move {number}: {error}") from None
    return deal


def _after(table: Table, deal: Deal) -> Table:
    match = table.match.add(deal)
    return replace(
        table,
        match=match,
        phase=Phase.MATCH_OVER if match.is_over else Phase.DEAL_OVER,
        deal=deal,
        dealt=tuple(map(deal.rules.ranking.mask, deal.dealt)),
        authors="".join(BY_PLAYER if turn.seat == SEAT else BY_BOT for turn in deal.history),
    )
