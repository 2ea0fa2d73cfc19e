"""The game-neutral core: no I/O, no clock, no global randomness."""

from engine.common.actions import Concede, Configure, Enlist, Join, Reply, Start
from engine.common.answers import Choice, Declaration, Pass
from engine.common.refusal import Refusal
from engine.game.applying import apply
from engine.game.snapshot import dump, load, new_game

__all__ = [
    "Choice",
    "Concede",
    "Configure",
    "Declaration",
    "Enlist",
    "Join",
    "Pass",
    "Refusal",
    "Reply",
    "Start",
    "apply",
    "dump",
    "load",
    "new_game",
]
