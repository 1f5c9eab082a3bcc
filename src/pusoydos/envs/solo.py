"""The Gymnasium environment: one learner in seat 0, and bots in the other seats."""

from collections.abc import Sequence
from operator import index
from typing import Any, SupportsIndex, cast

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from pusoydos.arena.entrants import Spec, load_bot, name_of
from pusoydos.arena.faults import ask
from pusoydos.bots import Bot
from pusoydos.envs.actions import action_of, number_of
from pusoydos.envs.aec import PusoyDosEnv
from pusoydos.envs.observations import Observation, observe
from pusoydos.rules.deal import Deal
from pusoydos.rules.legality import IllegalMove, Refusal
from pusoydos.rules.moves import PASS
from pusoydos.rules.options import Rules
from pusoydos.rules.view import View

Opponent = Spec | Bot
_SEAT, _AGENT = 0, "player_0"
_PASS_ACTION = 0


def _seated(opponents: Opponent | Sequence[Opponent], seats: int) -> list[Opponent]:
    if isinstance(opponents, str) or not isinstance(opponents, Sequence):
        opponents = [opponents]
    if len(opponents) not in (1, seats):
        counts = "1 opponent" if seats == 1 else f"1 or {seats} opponents"
        raise ValueError(f"name {counts} for {seats + 1} players, not {len(opponents)}")
    return list(opponents) * (seats // len(opponents))


def _named_bot(opponent: Opponent, seed: int) -> tuple[Bot, str]:
    # A bot's class has a `choose` too.
    if isinstance(opponent, Bot) and not isinstance(opponent, type):
        return opponent, type(opponent).__name__
    if not (isinstance(opponent, str) or callable(opponent)):
        raise ValueError(f"an opponent is a bot, its name or its class, not {opponent!r:.40}")
    return load_bot(opponent, seed), name_of(opponent)


class SoloEnv(gymnasium.Env[Observation, SupportsIndex]):
    """An episode is one deal. `opponents` is one for every other seat, or one each, clockwise.

    An action outside the mask changes nothing. It raises only if `strict`, since Gymnasium's own
    tools take any action of the space to be playable.
    """

    metadata = {"render_modes": PusoyDosEnv.metadata["render_modes"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        rules: Rules | None = None,
        opponents: Opponent | Sequence[Opponent] = "medium",
        *,
        strict: bool = False,
        render_mode: str | None = None,
    ) -> None:
        self._table = PusoyDosEnv(rules, render_mode)
        self.rules, self.render_mode = self._table.rules, render_mode
        self.observation_space = cast(Any, self._table.observation_space(_AGENT))
        self.action_space = self._table.action_space(_AGENT)
        self._opponents = _seated(opponents, self.rules.players - 1)
        self._strict = strict
        self._awaits_action = False
        self._make_bots()

    @property
    def deal(self) -> Deal:
        """The whole deal, hidden cards included: for records and critics, never for a player."""
        if not hasattr(self._table, "deal"):
            raise ResetNeeded("there is no deal yet: call reset()")
        return self._table.deal

    def view(self) -> View:
        """All that the learner may know, as bots take it."""
        return self.deal.view(_SEAT)

    def action_masks(self) -> NDArray[np.bool_]:
        """The observation's mask, under the name that sb3-contrib asks for it."""
        return self._observe()["action_mask"].astype(np.bool_)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Deal as `PusoyDosEnv` does. A seed also makes the opponents afresh, but for objects."""
        super().reset(seed=None if seed is None else index(seed))
        self._table.reset(seed, options)
        if seed is not None:
            self._make_bots()
        self._play_to_a_choice()
        self._awaits_action = True
        return self._observe(), {}

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Make a move, and play on until the learner has a choice or the deal is over."""
        if not self._awaits_action:
            raise ResetNeeded("no episode is under way: call reset()")
        try:
            self._move(action)
        except IllegalMove as refusal:
            if self._strict:
                raise
            gymnasium.logger.warn("An action outside the mask changes nothing: see info['refusal']")
            return self._observe(), 0.0, False, False, {"refusal": str(refusal.code)}
        self._play_to_a_choice()
        scores = self.deal.scores
        self._awaits_action = scores is None
        return self._observe(), float(scores[_SEAT] if scores else 0), bool(scores), False, {}

    def render(self) -> Any:
        """Every hand, and what is to be beaten: returned under "ansi", printed under "human"."""
        return self._table.render()

    def _make_bots(self) -> None:
        seeds = self.np_random.integers(2**31, size=len(self._opponents)).tolist()
        self._bots = dict(enumerate(map(_named_bot, self._opponents, seeds), start=_SEAT + 1))

    def _move(self, action: SupportsIndex) -> None:
        if not self.deal.is_over:
            self._table.step(action)
        elif number_of(self.rules, action) != _PASS_ACTION:
            raise IllegalMove(Refusal.DEAL_OVER, "the deal is over: pass, to be paid")

    def _play_to_a_choice(self) -> None:
        self._awaits_action = False  # So that an opponent's fault ends the episode.
        while not (deal := self.deal).is_over:
            if deal.turn != _SEAT:
                move = ask(*self._bots[deal.turn], deal).history[-1].move
                self._table.step(action_of(deal.view(deal.turn), move))
            elif deal.legal_moves() == [PASS]:
                self._table.step(_PASS_ACTION)
            else:
                return

    def _observe(self) -> Observation:
        observation = observe(self.view())
        if self._awaits_action and self.deal.is_over:
            # `reset` cannot pay, and dealing again would hide a loss: so one pass collects it.
            observation["action_mask"][_PASS_ACTION] = 1
        return observation
