"""What a group keeps from one battle to the next."""

from typing import Literal

from engine.common.stored import Stored

PhaseName = Literal["adventure", "end"]
RepairPool = Literal["basic", "reinforcement"]
GAIN_A_MEMORY = "Gain a Memory Fragment"  # not shown
"""The Karma that every Doll has in every scenario."""


class Karma(Stored):
    goal: str
    doll: str | None = None
    """Whose it is, if it is not the whole party's."""
    met_by: list[str] = []
    paid_to: list[str] = []


class Campaign(Stored):
    battles: int = 0
    """Fought so far."""
    phase: PhaseName = "adventure"
    """Outside a battle."""
    opened: bool = False
    """The story has begun ahead of the first battle, with a scene or a check."""
    party: list[str] = []
    """The Dolls who came through the last battle."""
    fallen: list[str] = []
    """Those whom a defeat has put beyond Favor's help."""
    threat: int = 0
    """The last battle's total."""
    repairs: dict[RepairPool, int] = {"basic": 0, "reinforcement": 0}
    karma: list[Karma] = [Karma(goal=GAIN_A_MEMORY)]

    @property
    def in_story(self) -> bool:
        """Say whether a lobby is one of the phases, and is no longer only being set up."""
        return self.opened or self.battles > 0
