"""The lines above a deal's moves: what each player was dealt, as far as anyone remembers."""

from pusoydos.record.card_text import Remembered, read_cards
from pusoydos.record.recollection import Recollection
from pusoydos.rules.cards import DECK, spell
from pusoydos.rules.hand import most_dealt
from pusoydos.rules.options import Rules
from pusoydos.rules.position import Position

_PLAYED = "Played"


class HandReader:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._groups: dict[str, Remembered] = {}

    def read_hand(self, seat: int, text: str) -> None:
        cards, most = read_cards(text), most_dealt(self._rules)
        if not 1 <= cards.size <= most:
            raise ValueError(f"a hand holds 1 to {most} cards, not {cards.size}")
        self._add(_label(seat), cards)

    def read_played(self, text: str) -> None:
        if (cards := read_cards(text)).unknown:
            raise ValueError("Played takes only the cards that you remember: leave out the rest")
        self._add(_PLAYED, cards)

    def _add(self, label: str, group: Remembered) -> None:
        if label in self._groups:
            raise ValueError(f"{label} is given twice")
        ranking, free = self._rules.ranking, (1 << len(DECK)) - 1
        for other, held in self._groups.items():
            if shared := [card for card in group.cards if card in held.cards]:
                raise ValueError(f"{shared[0]} is in both {other} and {label}")
            free &= ~ranking.mask(held.cards)
        for rank in dict.fromkeys(group.ranks):
            asked = Remembered(group.cards, (rank,) * group.ranks.count(rank))
            if len(readings := list(asked.readings(ranking, free))) != 1:
                if not readings:
                    raise ValueError(f"too few cards of rank {rank} are left for {label}")
                fitting = [
                    c for c in ranking.cards(free) if c.rank == rank and c not in group.cards
                ]
                raise ValueError(f"the {rank} needs its suit: it could be any of {spell(fitting)}")
            group = group._replace(cards=ranking.cards(readings[0]))
        self._groups[label] = group._replace(ranks=())

    def has(self, seat: int) -> bool:
        return _label(seat) in self._groups

    def start(self, leader: int | None) -> Recollection:
        rules, played = self._rules, self._groups.get(_PLAYED, Remembered(())).cards
        hands = [self._groups.get(_label(seat)) for seat in range(rules.players)]
        counts = self._counts(hands, from_the_shuffle=not played)
        if (total := sum(counts) + len(played)) > len(DECK):
            raise ValueError(f"the hands and the cards played make {total}, of {len(DECK)} cards")
        position = Position(rules, counts, leader or 0, leader, rules.sort(played))
        return Recollection(position, [rules.ranking.mask(h.cards) if h else 0 for h in hands])

    def _counts(self, hands: list[Remembered | None], from_the_shuffle: bool) -> tuple[int, ...]:
        """A hand that is left out, or has one `?`, is a full one if the deal's others are."""
        size, given = self._rules.hand_size, list(filter(None, hands))
        counted = [hand.size for hand in given if not hand.open_ended]
        sizes = [hand.size for hand in given]
        is_full = from_the_shuffle and (not counted or max(sizes) >= size)
        if None in hands:
            missing = _label(hands.index(None))
            if len(given) != 1 and not any(hand.unknown for hand in given):
                raise ValueError(
                    f"this deal has no {missing}, and the rules are for {len(hands)} players: "
                    f"write '{missing}: ?' if it is not known"
                )
            if not is_full:
                raise ValueError(
                    f"the hand has {max(sizes)} cards, and a deal gives {size}: write ? for each "
                    f"that is forgotten, or give the others' sizes, as in '{missing}: 5 cards'"
                )
        counts = tuple(
            max(size, hand.size if hand else 0)
            if not hand or (is_full and hand.open_ended)
            else hand.size
            for hand in hands
        )
        if self._rules.deals_spare_card and len(counted) < len(hands) and set(counts) == {size}:
            raise ValueError(f"say who had the spare card, as in 'Hand 2: {size + 1} cards'")
        return counts


def _label(seat: int) -> str:
    return f"Hand {seat + 1}"
