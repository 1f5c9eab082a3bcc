"""Pusoy Dos as a PettingZoo and a Gymnasium environment. They need the `envs` extra."""

from importlib.util import find_spec

if not (find_spec("pettingzoo") and find_spec("gymnasium")):
    raise ModuleNotFoundError(
        'pusoydos.envs needs PettingZoo: in the checkout, pip install ".[envs]"', name="pettingzoo"
    )

import gymnasium

from pusoydos.envs.actions import ACTIONS, action_of, actions_for, move_of
from pusoydos.envs.aec import PusoyDosEnv, env
from pusoydos.envs.observations import FIELDS, fields_for, observe
from pusoydos.envs.solo import SoloEnv

__all__ = [
    "ACTIONS",
    "FIELDS",
    "PusoyDosEnv",
    "SoloEnv",
    "action_of",
    "actions_for",
    "env",
    "fields_for",
    "move_of",
    "observe",
]

gymnasium.register("PusoyDos-v0", entry_point="pusoydos.envs:SoloEnv")
