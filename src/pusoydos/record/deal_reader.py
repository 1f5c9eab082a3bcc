"""One deal of a record: its hands, then its moves, then its result."""

import re

from pusoydos.record.card_text import read_cards
from pusoydos.record.hand_reader import HandReader
from pusoydos.record.model import RecordError
from pusoydos.record.move_reader import PASS_WORD, MoveReader, passes_in
from pusoydos.record.players import Players
from pusoydos.record.writing import signed
from pusoydos.rules.cards import Card, parse_cards
from pusoydos.rules.deal import Deal
from pusoydos.rules.options import Rules

_HAND = re.compile(r"hand ?(?:of )?(.+)|(.+?)(?:['\u2019]s?)? hand")
_OWN_HAND = ("hand", "my hand", "cards", "my cards")
_ALL_PASS = re.compile(rf"(?:all|everyone|everybody|lahat)(?: else)? (?:{PASS_WORD.pattern})[.!]?")
_TRICK_NUMBER = re.compile(r"^\d+ ?[.)] ?")
_BETWEEN_MOVES = re.compile(rf";|,(?=[^,:;]*:)|[,.]? (?={_ALL_PASS.pattern}(?:;|$))")
_VERB = re.compile(r"^[ ,\-\u2010-\u2015]*(?:play(?:s|ed) )?")
_TRIBUTE = re.compile(r"(.+?):? g[ia]ves? (.+?) to (.+)")
_GIVING_BACK = re.compile(r"(?:(.+?):? )?g[ia]ves? back (.+?)")
_EXCHANGE = "Exchange: P2 gives 2S to P1; P1 gives back 4D"
_MINUS = re.compile("[\u2010-\u2015\u2212]")


class DealReader:
    """Takes lines in lower case, with comments removed and single spaces."""

    def __init__(self, rules: Rules, players: Players, heading_line: int) -> None:
        self._rules = rules
        self._players = players
        self._heading_line = heading_line
        self._hands = HandReader(rules)
        self._leader: int | None = None
        self._moves: MoveReader | None = None
        self._finished: Deal | None = None

    def read(self, line: str) -> None:
        key, colon, value = (part.strip() for part in line.partition(":"))
        hand = _HAND.fullmatch(key) if colon and not self._players.knows(key) else None
        if self._finished:
            raise ValueError("the deal ended at its Result: begin the next with a Deal line")
        if colon and key in _OWN_HAND and not self._players.knows(key):
            raise ValueError("say whose hand it is, as in 'Hand 1:' or 'Hand Ana:'")
        if self._moves and (hand or key in ("played", "leader", "exchange")):
            exchanged = self._moves.deal.position.exchange and key != "exchange"
            below = "the Exchange" if exchanged else "the moves"
            raise ValueError(f"{key.title()} belongs above {below}, or under a new Deal line")
        if hand:
            self._hands.read_hand(self._players.seat(hand[1] or hand[2]), value)
        elif key == "played":
            self._hands.read_played(value)
        elif key == "leader":
            if self._leader is not None:
                raise ValueError("Leader is given twice")
            self._leader = self._players.seat(value)
        elif key == "exchange":
            self._read_exchange(value)
        elif key == "result":
            self._read_result(value)
        else:
            moves, numbered = _TRICK_NUMBER.subn("", line)
            for at, move in enumerate(filter(None, map(str.strip, _BETWEEN_MOVES.split(moves)))):
                self._read_move(move, begins_a_trick=bool(numbered) and not at)

    def finish(self) -> tuple[Deal, frozenset[Card]]:
        """The deal as far as it has been read, and its cards that no Hand line gave."""
        try:
            deal, *others = [self._finished] if self._finished else self._fitting().values()
        except RecordError:
            raise
        except ValueError as error:
            raise RecordError(str(error), self._heading_line) from None
        if others:
            cause = "the stakes depend on who was left with twos: give those, or a Result line"
            raise RecordError(cause, self._heading_line)
        return deal, self._begun().deal.unwritten(deal)

    def only_supposes(self, seat: int) -> bool:
        """Whether the seat has nothing but passes that were left out."""
        moves = self._begun()
        return seat in moves.passed_over - moves.heard and not self._hands.has(seat)

    def _begun(self) -> MoveReader:
        if self._moves is None:
            try:
                self._moves = MoveReader(self._hands.start(self._leader))
            except ValueError as error:
                raise RecordError(str(error), self._heading_line) from None
        return self._moves

    def _fitting(self) -> dict[tuple[int, ...] | None, Deal]:
        """A deal for each result that the record allows."""
        deal = self._begun().deal
        if deal.position.must_open and not deal.position.is_exchanging:
            if (opener := deal.holder_of_lowest()) is None:
                raise ValueError("the hands do not show who opens: write the first move")
            deal.open_with(opener)
        if not (found := {each.scores: each for each in deal.deals()}):
            raise ValueError(
                "no unknown cards fit this deal: someone who had to give or play their highest "
                "card, or open with the lowest, did not"
            )
        return found

    def _read_exchange(self, text: str) -> None:
        if not self._rules.exchange:
            raise ValueError("these rules have no exchange: add exchange=yes to the Rules line")
        first, *rest = re.split(r" ?[;,.] ?(?:and )?| and ", text)
        if not (found := _TRIBUTE.fullmatch(first)) or len(given := parse_cards(found[2])) != 1:
            raise ValueError(f"write it as {_EXCHANGE!r}, not {text[:30]!r}")
        loser, winner = (self._players.seat(found[group]) for group in (1, 3))
        if loser == winner:
            raise ValueError(f"P{loser + 1} cannot exchange with P{winner + 1}")
        self._begun().deal.pay_tribute(loser, winner, given[0])
        for move in filter(None, rest):
            self._read_move(move)

    def _read_move(self, text: str, begins_a_trick: bool = False) -> None:
        if self._moves and (now := self._moves.deal.position).is_exchanging:
            if not (found := _GIVING_BACK.fullmatch(text)):
                raise ValueError(
                    f"P{now.turn + 1} must give back a card first, as in {_EXCHANGE!r}"
                )
            player, move = found[1], found[2]
        elif _ALL_PASS.fullmatch(text) and not self._players.knows(text.split()[0]):
            self._begun().end_the_trick()
            return
        else:
            player, move = self._mover_and_move(text)
        seat = self._players.seat(player) if player else None
        move = _VERB.sub("", move.strip()).rstrip(".")
        for _ in range(1 if player else passes_in(move) or 1):
            self._begun().read(seat, move, begins_a_trick)

    def _mover_and_move(self, text: str) -> tuple[str | None, str]:
        player, colon, move = (part.strip() for part in text.rpartition(":"))
        if colon and not self._players.knows(player) and not (_is_name(player) and _is_move(move)):
            raise ValueError(
                "expected Hand 1:, Played:, Leader:, Exchange:, Result: or moves like "
                f"'P1: 3D; P2: pass', not {text[:30]!r}"
            )
        if colon:
            return player, move
        # Cards come first, or a player called JC could not let anyone play the jack of clubs.
        return (not _is_move(text) and self._players.opening(text)) or (None, text)

    def _read_result(self, text: str) -> None:
        words = re.findall(r"[^ ,;]+", _MINUS.sub("-", text))
        fitting = self._fitting()
        if text == "unfinished":
            claimed = None
        elif words and all(re.fullmatch(r"[+-]?\d{1,9}", word) for word in words):
            claimed = tuple(map(int, words))
        else:
            raise ValueError(f"write each player's stakes, or 'unfinished', not {text[:30]!r}")
        if claimed in fitting:
            self._finished = fitting[claimed]
            return
        scores, deal = next(iter(fitting.items()))
        if scores is None:
            raise ValueError(f"the moves stop before the deal is over: P{deal.turn + 1} is on turn")
        if len(fitting) > 1:
            raise ValueError(f"no unknown twos give the stakes {text[:30]!r}")
        raise ValueError(f"the moves give {' '.join(map(signed, scores))}, not {text[:30]!r}")


def _is_name(text: str) -> bool:
    return bool(text) and ":" not in text


def _is_move(text: str) -> bool:
    try:
        return bool(passes_in(text) or read_cards(text).size)
    except ValueError:
        return False
