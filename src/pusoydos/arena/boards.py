"""Playing boards. A board is one shuffle, played once for each rotation of the line-up."""

import random
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from pusoydos import record
from pusoydos.arena.entrants import Entrant, load_bot, name_of
from pusoydos.arena.faults import ask
from pusoydos.arena.move_limit import MoveLimit, rehearse
from pusoydos.bots import CHARACTERS, LEVELS, Bot
from pusoydos.record.model import MAX_NAME_LENGTH
from pusoydos.rules.deal import Deal
from pusoydos.rules.options import Rules


class Score(NamedTuple):
    """One entrant's totals over the rotations of one board."""

    stakes: int
    wins: int


class _Player(NamedTuple):
    bot: Bot
    name: str
    entrant: int


@dataclass(frozen=True)
class Event:
    """All that a worker needs to play any of the boards."""

    entrants: tuple[Entrant, ...]
    rules: Rules
    seed: int
    records: Path | None
    limit: MoveLimit | None

    def play(self, boards: range) -> list[list[Score]]:
        """Scores by board and entrant. Bots are made afresh, so no earlier batch can matter."""
        # Whatever a bot prints goes to standard error, so that a report can be piped.
        with _global_seed(self._seed_for("batch", boards.start)), redirect_stdout(sys.stderr):
            places = {}
            for index, entrant in enumerate(self.entrants):
                if (
                    self.limit
                    and boards
                    and (level := str(entrant.spec).partition(":")[0]) in LEVELS + CHARACTERS
                ):
                    rehearse(level)
                for place in entrant.places:
                    bot = load_bot(entrant.spec, self._seed_for(f"place {place}", boards.start))
                    places[place] = _Player(bot, name_of(entrant.spec), index)
            players = [places[place] for place in sorted(places)]
            return [self._play_board(board, players) for board in boards]

    def _play_board(self, board: int, players: Sequence[_Player]) -> list[Score]:
        start = self._start(board)
        stakes, wins = [0] * len(self.entrants), [0] * len(self.entrants)
        for rotation in range(len(players)):
            seated = [players[seat - rotation] for seat in range(len(players))]
            deal, names = start, [player.name for player in seated]
            with self.limit.asking(start, names) if self.limit else nullcontext(ask) as asking:
                while (scores := deal.scores) is None:
                    deal = asking(seated[deal.turn].bot, names[deal.turn], deal)
            for player, score in zip(seated, scores, strict=True):
                stakes[player.entrant] += score
            wins[seated[deal.out[0]].entrant] += 1
            if self.records is not None:
                names = [name[-MAX_NAME_LENGTH:] for name in names]
                file = self.records / f"board-{board + 1:05}-{rotation + 1}.txt"
                file.write_text(record.dumps([deal], names=names), encoding="utf-8")
        return list(map(Score, stakes, wins))

    def _start(self, board: int) -> Deal:
        """A match's first deal; but that has no exchange, so rules with one get a later deal."""
        rules, seed = self.rules, self._seed_for("board", board)
        if not rules.exchange:
            return Deal.shuffled(rules, seed)
        tribute = 1 + board % (rules.players - 1), 0
        return Deal.shuffled(rules, seed, leader=0 if rules.winner_leads else None, tribute=tribute)

    def _seed_for(self, purpose: str, board: int) -> int:
        # Text seeds are hashed, so neighbouring seeds share no board. 31 bits suit any generator
        # that a bot may have; the shuffle takes more, so that long runs repeat no board.
        bits = 64 if purpose == "board" else 31
        return random.Random(f"{self.seed} {purpose} {board}").getrandbits(bits)


@contextmanager
def _global_seed(seed: int) -> Iterator[None]:
    """Make a bot that calls `random.choice` repeatable too, and leave the caller's state alone."""
    state = random.getstate()
    random.seed(seed)
    try:
        yield
    finally:
        random.setstate(state)
