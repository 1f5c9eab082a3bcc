"""Thousands of deals stepped together, as NumPy arrays of features and legal moves."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pusoydos.rules.options import Rules
from pusoydos.sim import stepping
from pusoydos.sim.features.clues import new_clues
from pusoydos.sim.features.encoding import FEATURE_VERSION, WIDTHS
from pusoydos.sim.features.outlook import new_outlook
from pusoydos.sim.kernel.bits import DECK
from pusoydos.sim.kernel.chance import MAX_SEED, new_rngs
from pusoydos.sim.kernel.listing import move_buffer
from pusoydos.sim.kernel.ruleset import RULESET, ruleset
from pusoydos.sim.kernel.splits import new_splits
from pusoydos.sim.kernel.state import MAX_SEATS, new_states
from pusoydos.sim.kernel.structs import Bytes, Ints, Structs
from pusoydos.sim.search.plans import PLANS
from pusoydos.sim.stepping import Deals

MAX_DEALS = 1_000_000
_SHUFFLED_AT_ONCE = 1024


class Decisions(NamedTuple):
    """The choice that each unfinished deal is waiting for. Moves are listed end to end."""

    deals: Ints
    """Which deal of the batch each decision is in."""
    seats: Ints
    positions: Bytes
    """One row of features for each decision."""
    starts: Ints
    """Decision `i` has the moves from `starts[i]` up to `starts[i + 1]`."""
    moves: Bytes
    """One row of features for each legal move."""
    cards: Ints
    """Each move's cards: bit `n` is `rules.deck[n]`, and 0 is a pass."""

    @property
    def counts(self) -> Ints:
        """How many moves each decision has."""
        return np.diff(self.starts)

    def best(self, scores: ArrayLike) -> Ints:
        """Given a score for every move, each decision's highest, as `Batch.step` takes them."""
        scores = np.ascontiguousarray(scores, np.float32)
        if scores.shape != self.cards.shape:
            raise ValueError(f"{len(self.cards)} moves need a score each, not shape {scores.shape}")
        choices = np.empty(len(self.deals), np.int64)
        stepping.pick_best(scores, self.starts, choices)
        return choices


class Stepper:
    """Steps deals from wherever they stand. It changes the arrays that it is given."""

    decisions: Decisions

    def __init__(self, deals: Deals, features: int = FEATURE_VERSION) -> None:
        self._deals = deals
        self._features = features
        self._scratch = move_buffer()
        self._outlook = new_outlook()
        self._splits = new_splits()
        self._plans = np.zeros(1, PLANS)[0]
        self._advance(np.arange(len(deals.states), dtype=np.int64))

    @property
    def is_over(self) -> bool:
        """Whether every deal has ended."""
        return not len(self.decisions.deals)

    @property
    def scores(self) -> Ints:
        """Stakes by deal and seat: 0 until a deal ends, and for a seat that it does not have."""
        scores = np.zeros((len(self._deals.states), MAX_SEATS), np.int64)
        stepping.score_all(self._deals, scores)
        return scores[:, : self._deals.rules["players"].max()]

    @property
    def hands(self) -> Ints:
        """The cards held, by deal and seat, as bit sets like `Decisions.cards`."""
        hands: Ints = self._deals.states["hands"][:, : self._deals.rules["players"].max()].copy()
        return hands

    def oracle(self) -> Bytes:
        """For each decision, features of every seat's hand: for a critic, never for a player."""
        return oracle_rows(self._deals, self._waiting, self._features)

    def step(self, choices: ArrayLike) -> None:
        """Make one move in each waiting deal, counting from 0 among that decision's moves."""
        self._make(self._waiting, self._chosen(choices))

    def step_only(self, wanted: NDArray[np.bool_], choices: ArrayLike) -> None:
        """As `step`, but the deals of the other decisions are left where they stand, for good."""
        self._make(self._waiting[wanted], self._chosen(choices)[wanted])

    def _chosen(self, choices: ArrayLike) -> Ints:
        picked: NDArray[Any] = np.asarray(choices)
        if picked.shape != self._waiting.shape or (picked.size and picked.dtype.kind not in "iu"):
            raise ValueError(f"{len(self._waiting)} decisions need one whole number each")
        picked, counts = picked.astype(np.int64), np.diff(self._starts)
        for index in np.flatnonzero((picked < 0) | (picked >= counts))[:1]:
            raise ValueError(
                f"decision {index} has moves 0 to {counts[index] - 1}, not {picked[index]}"
            )
        moves: Ints = self._moves[self._starts[:-1] + picked]
        return moves

    def _make(self, going: Ints, moves: Ints) -> None:
        stepping.make_moves(self._deals, going, moves)
        self._advance(going)

    def _play_on(self, candidates: Ints) -> Ints:
        """Bring each of these deals to its next choice, and count its moves: 0 if it is over."""
        counts = np.empty_like(candidates)
        stepping.advance(self._deals, candidates, counts, self._plans, self._splits, self._scratch)
        return counts

    def _advance(self, candidates: Ints) -> None:
        counts = self._play_on(candidates)
        self._waiting = waiting = candidates[counts > 0]
        self._starts = starts = np.concatenate(([0], counts[counts > 0].cumsum()))
        self._moves = moves = np.empty(starts[-1], np.int64)
        positions = np.zeros((len(waiting), WIDTHS[self._features].position), np.uint8)
        rows = np.zeros((len(moves), WIDTHS[self._features].move), np.uint8)
        stepping.describe(
            self._deals, waiting, starts, moves, positions, rows, self._outlook, self._scratch
        )
        seats = self._deals.states["turn"][waiting]
        # Compiled code trusts its indices, so the caller is given copies of them.
        self.decisions = Decisions(
            waiting.copy(), seats, positions, starts.copy(), rows, moves & DECK
        )


def oracle_rows(deals: Deals, which: Ints, features: int = FEATURE_VERSION) -> Bytes:
    rows = np.zeros((len(which), WIDTHS[features].oracle), np.uint8)
    stepping.reveal(deals, which, rows, new_outlook())
    return rows


def shuffled(rule_sets: Sequence[Rules], which: Ints, seed: int) -> Deals:
    """A new deal under `rule_sets[index]` for each index, with a learner in every seat."""
    structs = np.array([ruleset(rules) for rules in rule_sets], RULESET)
    players = np.full((len(which), MAX_SEATS), stepping.LEARNER, np.int64)
    deals = Deals(structs[which], new_states(len(which)), new_clues(len(which)), players)
    stepping.shuffle_all(deals, new_rngs(len(which), seed))
    return deals


class _Stock:
    """An endless series of shuffled deals, which depends on nothing but the rules and the seed."""

    def __init__(self, rules: Rules, seed: int) -> None:
        self._rules, self._seeds = rules, Random(seed & MAX_SEED)
        self._states = new_states(0)

    def take(self, count: int) -> Structs:
        if missing := range(len(self._states), count, _SHUFFLED_AT_ONCE):
            self._states = np.concatenate([self._states, *(self._shuffle() for _ in missing)])
        taken, self._states = self._states[:count], self._states[count:]
        return taken

    def _shuffle(self) -> Structs:
        which = np.zeros(_SHUFFLED_AT_ONCE, np.int64)
        return shuffled([self._rules], which, self._seeds.getrandbits(63)).states


class Batch(Stepper):
    """Shuffled deals under one rule set. Moves that leave no choice are made automatically.

    `features` is their version: by default 1 for rules that release 0.1 had, and otherwise 2.
    With `deal_again`, the step that ends a deal puts a new one in its place.
    """

    def __init__(
        self,
        rules: Rules,
        deals: int,
        *,
        seed: int = 0,
        features: int | None = None,
        deal_again: bool = False,
    ) -> None:
        if not isinstance(deals, int | np.integer) or not 1 <= deals <= MAX_DEALS:
            raise ValueError(f"deals must be 1 to {MAX_DEALS:,}, not {deals!r:.40}")
        if features is None:
            features = 1 if rules.is_released else 2
        if features not in tuple(WIDTHS):
            raise ValueError(f"features must be 1 to {FEATURE_VERSION}, not {features!r:.40}")
        self._stock = _Stock(rules, int(seed)) if deal_again else None
        self._ended = np.empty(0, np.int64)
        self._stakes = np.empty((0, rules.players), np.int64)
        """Under `deal_again`, those of the deals that the last step ended."""
        super().__init__(shuffled([rules], np.zeros(deals, np.int64), int(seed)), features)

    @property
    def ended(self) -> Ints:
        """The deals that the last step ended, numbered as in `Decisions.deals`."""
        return self._ended.copy()

    @property
    def scores(self) -> Ints:
        """Stakes by deal and seat: 0 until a deal ends. With `deal_again` they last one step."""
        scores = super().scores
        if self._stock:
            scores[self._ended] = self._stakes
        return scores

    def _play_on(self, candidates: Ints) -> Ints:
        counts = super()._play_on(candidates)
        self._ended = ended = candidates[counts == 0]
        if self._stock:
            self._stakes = super().scores[ended]
            self._deals.states[ended] = self._stock.take(len(ended))
            self._deals.clues[ended] = new_clues(1)
            # No hand is small enough for a deal to end without a choice.
            counts[counts == 0] = super()._play_on(ended)
        return counts
