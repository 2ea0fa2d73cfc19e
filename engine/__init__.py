"""The game-neutral core: no I/O, no clock, no global randomness."""

from engine.actions import Concede, Configure, Enlist, Join, Reply, Start
from engine.answers import Choice, Declaration, Pass
from engine.referee import apply
from engine.refusal import Refusal
from engine.snapshot import dump, load, new_game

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
