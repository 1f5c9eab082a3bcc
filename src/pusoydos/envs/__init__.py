"""Pusoy Dos as a PettingZoo environment. It needs the `envs` extra."""

from importlib.util import find_spec

if not (find_spec("pettingzoo") and find_spec("gymnasium")):
    raise ModuleNotFoundError(
        'pusoydos.envs needs PettingZoo: in the checkout, pip install ".[envs]"', name="pettingzoo"
    )

from pusoydos.envs.actions import ACTIONS, action_of, actions_for, move_of
from pusoydos.envs.aec import PusoyDosEnv, env
from pusoydos.envs.observations import FIELDS, fields_for, observe

__all__ = [
    "ACTIONS",
    "FIELDS",
    "PusoyDosEnv",
    "action_of",
    "actions_for",
    "env",
    "fields_for",
    "move_of",
    "observe",
]
