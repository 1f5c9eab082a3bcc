"""One deal of a record: its hands, then its moves, then its result."""

import re

from pusoydos.record.model import RecordError
from pusoydos.record.writing import signed
from pusoydos.rules.cards import Card, parse_cards
from pusoydos.rules.deal import Deal, Tribute
from pusoydos.rules.hand import most_dealt
from pusoydos.rules.legality import IllegalMove
from pusoydos.rules.options import Rules

_PLAYER = r"(?:player|p)? ?(\d{1,9})"
_HAND = re.compile(rf"hand ?{_PLAYER}")
_TRICK_NUMBER = re.compile(r"^\d+ ?[.)] ?")
_MOVER = re.compile(r"(?:player|p) ?\d+\b ?:?|\d+ ?:")
_TRIBUTE = re.compile(rf"{_PLAYER}:? g[ia]ves? (.+?) to {_PLAYER}")
_GIVING_BACK = re.compile(rf"(?:{_PLAYER}:? )?g[ia]ves? back (.+?)")
_EXCHANGE = "Exchange: P2 gives 2S to P1; P1 gives back 4D"
_MINUS = re.compile("[\u2010-\u2015\u2212]")


def read_seat(text: str, players: int) -> int:
    """The seat that `2`, `p2` or `player 2` stands for."""
    found = re.fullmatch(_PLAYER, text)
    if not found or not 1 <= int(found[1]) <= players:
        raise ValueError(f"the players are P1 to P{players}, not {text[:20].upper()!r}")
    return int(found[1]) - 1


class DealReader:
    """Takes lines in lower case, with comments removed and single spaces."""

    def __init__(self, rules: Rules, heading_line: int) -> None:
        self._rules = rules
        self._heading_line = heading_line
        self._groups: dict[str, tuple[Card, ...]] = {}
        self._leader: int | None = None
        self._tribute: Tribute = None
        self._deal: Deal | None = None
        self._has_result = False

    def read(self, line: str) -> None:
        key, _, value = (part.strip() for part in line.partition(":"))
        hand = _HAND.fullmatch(key)
        if self._has_result:
            raise ValueError("the deal ended at its Result: begin the next with a Deal line")
        if self._deal is not None and (hand or key in ("played", "leader", "exchange")):
            below = "the Exchange" if self._tribute and key != "exchange" else "the moves"
            raise ValueError(f"{key.title()} belongs above {below}, or under a new Deal line")
        if hand:
            self._read_hand(read_seat(hand[1], self._rules.players), value)
        elif key == "played":
            self._add_cards("Played", parse_cards(value))
        elif key == "leader":
            if self._leader is not None:
                raise ValueError("Leader is given twice")
            self._leader = read_seat(value, self._rules.players)
        elif key == "exchange":
            self._read_exchange(value)
        elif key == "result":
            self._check_result(value)
        else:
            for move in filter(None, map(str.strip, _TRICK_NUMBER.sub("", line).split(";"))):
                self._read_move(move)

    def finish(self) -> Deal:
        """The deal as far as it has been read."""
        if self._deal is None:
            labels = [f"Hand {seat + 1}" for seat in range(self._rules.players)]
            if missing := [label for label in labels if label not in self._groups]:
                cause = (
                    f"this deal has no {missing[0]}, and the rules are for {len(labels)} players"
                )
                raise RecordError(cause, self._heading_line)
            hands = [self._groups[label] for label in labels]
            played = self._groups.get("Played", ())
            self._deal = Deal.from_hands(self._rules, hands, self._leader, played, self._tribute)
        return self._deal

    def _read_hand(self, seat: int, text: str) -> None:
        cards, most = parse_cards(text), most_dealt(self._rules)
        if not 1 <= len(cards) <= most:
            raise ValueError(f"a hand holds 1 to {most} cards, not {len(cards)}")
        self._add_cards(f"Hand {seat + 1}", cards)

    def _add_cards(self, label: str, cards: tuple[Card, ...]) -> None:
        if label in self._groups:
            raise ValueError(f"{label} is given twice")
        for other, held in self._groups.items():
            if shared := [card for card in cards if card in held]:
                raise ValueError(f"{shared[0]} is in both {other} and {label}")
        self._groups[label] = cards

    def _read_exchange(self, text: str) -> None:
        if not self._rules.exchange:
            raise ValueError("these rules have no exchange: add exchange=yes to the Rules line")
        first, *rest = re.split(r" ?[;,.] ?(?:and )?| and ", text)
        if not (found := _TRIBUTE.fullmatch(first)):
            raise ValueError(f"write it as {_EXCHANGE!r}, not {text[:30]!r}")
        loser, winner = (read_seat(found[group], self._rules.players) for group in (1, 3))
        if loser == winner:
            raise ValueError(f"P{loser + 1} cannot exchange with P{winner + 1}")
        self._tribute = loser, winner
        exchange = self.finish().exchange
        assert exchange
        if parse_cards(found[2]) != (exchange.given,):
            raise ValueError(
                f"P{loser + 1} must give their highest card, {exchange.given}, "
                f"not {found[2].upper()[:30]!r}"
            )
        for move in filter(None, rest):
            self._read_move(move)

    def _read_move(self, text: str) -> None:
        if self._deal is not None and self._deal.is_exchanging:
            if not (found := _GIVING_BACK.fullmatch(text)):
                raise ValueError(
                    f"P{self._deal.turn + 1} must give back a card first, as in {_EXCHANGE!r}"
                )
            self._make(found[1], found[2], "give back")
            return
        mover = _MOVER.match(text)
        move = text[mover.end() if mover else 0 :].strip()
        if ":" in move:
            raise ValueError(
                "expected Hand 1:, Played:, Leader:, Exchange:, Result: or moves like "
                f"'P1: 3D; P2: pass', not {text[:30]!r}"
            )
        self._make(mover and mover[0].rstrip(" :"), move, "play")

    def _make(self, player: str | None, move: str, verb: str) -> None:
        deal = self.finish()
        seat = read_seat(player, self._rules.players) if player else deal.turn
        if seat != deal.turn and not deal.is_over:
            raise ValueError(f"it is P{deal.turn + 1}'s turn, not P{seat + 1}'s")
        try:
            self._deal = deal.play(move)
        except IllegalMove as refusal:
            action = "pass" if move == "pass" else f"{verb} {move.upper()[:40]!r}"
            raise ValueError(f"P{seat + 1} cannot {action}: {refusal}") from None

    def _check_result(self, text: str) -> None:
        self._has_result = True
        deal = self.finish()
        words = re.findall(r"[^ ,;]+", _MINUS.sub("-", text))
        if text == "unfinished":
            claimed = None
        elif words and all(re.fullmatch(r"[+-]?\d{1,9}", word) for word in words):
            claimed = tuple(map(int, words))
        else:
            raise ValueError(f"write each player's stakes, or 'unfinished', not {text[:30]!r}")
        if claimed == deal.scores:
            return
        if deal.scores is None:
            raise ValueError(f"the moves stop before the deal is over: P{deal.turn + 1} is on turn")
        raise ValueError(f"the moves give {' '.join(map(signed, deal.scores))}, not {text[:30]!r}")
