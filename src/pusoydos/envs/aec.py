"""The environment: an episode is one deal, and its reward is the deal's stakes."""

from collections.abc import Mapping
from operator import index
from random import Random
from typing import Any, ClassVar, SupportsIndex

import numpy as np
from gymnasium import logger, spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]
from pettingzoo.utils import OrderEnforcingWrapper  # type: ignore[import-untyped]

from pusoydos.envs.actions import actions_for, check_fit, move_of
from pusoydos.envs.observations import Observation, observation_size, observe
from pusoydos.rules.cards import spell
from pusoydos.rules.deal import Deal
from pusoydos.rules.match import Match
from pusoydos.rules.options import Rules
from pusoydos.rules.view import View


def _observation_space(rules: Rules) -> spaces.Dict:
    sizes = {"observation": observation_size(rules), "action_mask": len(actions_for(rules))}
    return spaces.Dict({name: spaces.Box(0, 1, (size,), np.int8) for name, size in sizes.items()})


class PusoyDosEnv(AECEnv):  # type: ignore[misc]
    """The environment without wrappers. Agent `player_N` sits in seat N."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "pusoydos_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }
    deal: Deal
    """The whole deal, hidden cards included: for records and critics, never for a player."""

    def __init__(self, rules: Rules | None = None, render_mode: str | None = None) -> None:
        super().__init__()
        if not isinstance(rules, Rules | None):
            raise TypeError(f"rules must be a Rules, such as Rules.preset(), not {rules!r:.40}")
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(
                f"render_mode must be 'ansi', 'human' or None, not {render_mode!r:.40}"
            )
        self.rules = rules or Rules()
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(self.rules.players)]
        self.observation_spaces = {
            agent: _observation_space(self.rules) for agent in self.possible_agents
        }
        self.action_spaces = {
            agent: spaces.Discrete(len(actions_for(self.rules))) for agent in self.possible_agents
        }
        self._rng = Random()
        self._before = Match(self.rules)
        """A match of just the last deal, if it was finished: it says how the next one starts."""

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[np.int64]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Shuffle, or start from `options["deal"]`. A seed also forgets the last deal."""
        deal = (options or {}).get("deal")
        if deal is not None and (
            not isinstance(deal, Deal) or deal.rules != self.rules or deal.is_over
        ):
            raise ValueError("options['deal'] must be an unfinished Deal under these same rules")
        if deal is not None:
            check_fit(deal)
        if seed is not None:
            self._rng, self._before = Random(index(seed)), Match(self.rules)
        before, self._before = self._before, Match(self.rules)
        self.deal = deal or Deal.shuffled(
            self.rules, self._rng, leader=before.leader, tribute=before.tribute
        )
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._announce()

    def view(self, agent: str) -> View:
        """All that an agent may know, as bots take it."""
        if agent not in self.possible_agents:
            raise ValueError(
                f"no agent is called {agent!r:.40}: choose from {self.possible_agents}"
            )
        return self.deal.view(self.possible_agents.index(agent))

    def observe(self, agent: str) -> Observation:
        return observe(self.view(agent))

    def step(self, action: SupportsIndex) -> None:
        """Make a move. A refused action raises, and changes nothing."""
        if self.deal.is_over:
            self._was_dead_step(action)
            return
        self.deal = self.deal.play(move_of(self.deal.view(self.deal.turn), action))
        if self.deal.scores is not None:
            self._before = self._before.add(self.deal)
            self.rewards = dict(zip(self.agents, self.deal.scores, strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        self._announce()

    def _announce(self) -> None:
        self.agent_selection = self.possible_agents[self.deal.turn]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """Every hand, and what is to be beaten: returned under "ansi", printed under "human"."""
        if self.render_mode is None:
            logger.warn("render() shows nothing without a render_mode: pass 'ansi' or 'human'")
            return None
        deal, lines = self.deal, []
        for seat, agent in enumerate(self.possible_agents):
            if deal.scores is not None:
                note = f"{deal.scores[seat]:+}"
            else:
                task = "to give" if deal.is_exchanging else "to move"
                note = task if seat == deal.turn else "passed" if seat in deal.passed else ""
            lines.append(f"{agent}  {note:<7}  {spell(deal.hands[seat]) or 'out'}")
        if deal.to_beat is not None and deal.to_beat_by is not None:
            lines.append(f"table: {deal.to_beat} from {self.possible_agents[deal.to_beat_by]}")
        else:
            lines.append("table: clear")
        if self.render_mode == "ansi":
            return "\n".join(lines)
        print(*lines, sep="\n", end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""


def env(rules: Rules | None = None, render_mode: str | None = None) -> AECEnv:
    """A PettingZoo AEC environment for these rules; by default, `spades-high`."""
    return OrderEnforcingWrapper(PusoyDosEnv(rules, render_mode))
