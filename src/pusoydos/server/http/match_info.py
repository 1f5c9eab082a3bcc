"""A stored match as one guest is told it."""

from collections.abc import Sequence

from msgspec import UNSET, UnsetType

from pusoydos.protocol import replies
from pusoydos.protocol.replies import MatchInfo, Standing
from pusoydos.protocol.values import Outcome
from pusoydos.record.model import MAX_NAME_LENGTH
from pusoydos.store.matches import Holder, StoredMatch
from pusoydos.tables import faces
from pusoydos.tables.table import PROGRAM


def describe(match: StoredMatch, guest: str, named: Sequence[Holder] = ()) -> MatchInfo:
    """`named` is who to name in each seat. Left out, it is the guest, and else the last holder."""
    own = [holder for holder in match.holders if holder.guest == guest]
    if not named:
        named = [own[-1] if own and own[-1] in held else held[-1] for held in match.seats]
    return MatchInfo(
        id=match.id,
        code=match.code,
        kind=match.kind,
        started_at=int(match.started_at),
        preset=match.preset,
        rules=match.options,
        stake=match.stake,
        for_chips=match.for_chips and (match.paid_deals > 0 or not match.deals),
        deals=match.deals,
        winner=match.winner,
        seat=next((holder.seat for holder in reversed(own) if holder in named), None),
        seats=[_standing(match, holder, guest) for holder in named],
        outcome=_outcome(match, own[-1]) if own else None,
        chips=sum(holder.chips for holder in own),
    )


def _standing(match: StoredMatch, named: Holder, guest: str) -> Standing:
    held = match.seats[named.seat]
    spells = [h for h in match.holders if h.guest == named.guest] if named.guest else [named]
    return Standing(
        name=named.name,
        bot=named.bot,
        face=_face(named),
        wins=sum(holder.wins for holder in held),
        stakes=sum(holder.stakes for holder in held),
        own_stakes=sum(holder.own_stakes for holder in spells),
        holders=[
            replies.Holder(
                name=h.name,
                bot=h.bot,
                first_deal=h.first_deal,
                last_deal=h.last_deal,
                chips=h.chips,
                you=h.guest == guest,
            )
            for h in held
        ],
    )


def _face(holder: Holder) -> str | UnsetType:
    if holder.guest:
        return faces.of_guest(holder.guest, holder.face)
    return UNSET if holder.bot in (None, PROGRAM) else faces.OF_BOT.get(holder.name, UNSET)


def _outcome(match: StoredMatch, holder: Holder) -> Outcome | None:
    if match.winner is None:
        is_held = holder.stayed if match.from_device else holder.seated
        return None if is_held else "left"
    if not holder.stayed or holder.last_deal < match.deals:
        return "left"
    return "won" if holder.seat == match.winner else "lost"


def record_names(match: StoredMatch) -> tuple[str, ...]:
    """For a text record, which has one name for each seat: all who played in it."""
    return tuple(", then ".join(map(_credit, held))[:MAX_NAME_LENGTH] for held in match.seats)


def _credit(holder: Holder) -> str:
    if holder.bot:
        return f"{holder.name} (bot)"
    missed_some = holder.own_deals <= holder.last_deal - holder.first_deal
    return f"{holder.name} (and a bot)" if missed_some else holder.name
