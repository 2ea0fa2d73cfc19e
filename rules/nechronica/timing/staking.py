"""Staking parts and Memory Fragments on an action check, for a die each."""

from typing import Literal

from engine.common.answers import Suggestion
from engine.common.names import find
from engine.common.refusal import Refusal
from engine.timing.agenda import Play, Step
from rules.nechronica.declaring.legality import named
from rules.nechronica.model.battle import Battle, Check, Combatant
from rules.nechronica.model.campaign_events import Staked
from rules.nechronica.model.events import tell
from rules.nechronica.timing.check_timing import Roll
from rules.nechronica.timing.effects.apply_effects import UnitChoice
from rules.nechronica.timing.non_attack_checks import ConcludeCheck
from rules.nechronica.views import campaign as words

RULE = "nc.check.multi-dice"
MOST = 3
MEMORY = "Memory"
_ROLL = "Roll"


def places(unit: Combatant, stakes: list[str]) -> list[int]:
    """Return the places of the staked parts. A Memory adds a die, but is not a part."""
    staked: list[int] = []
    for stake in stakes:
        if find(stake, [MEMORY]):
            continue
        free = [index for index in named(unit, stake) if not unit.parts[index].broken and index not in staked]
        if not free or unit.parts[free[0]].skill:
            raise Refusal(f"{unit.name} has no unbroken part “{stake}” to stake.", RULE)
        staked.append(free[0])
    return staked


def offered(doll: Combatant, stakes: list[str]) -> list[Suggestion]:
    """List what she can still stake, with an entry for each copy."""
    staked = places(doll, stakes)
    memories = min(MOST, doll.memories) - (len(stakes) - len(staked))
    parts = [part for index, part in enumerate(doll.parts) if not (part.broken or part.skill or index in staked)]
    return [*[words.memory(MEMORY)] * memories, *(Suggestion(part.name, part.location or "") for part in parts)]


def rolling(play: Play[Battle], check: Check, stakes: list[str]) -> list[Step[Battle]]:
    """Take the stakes that her player has named, and return the steps of the check."""
    doll = play.state.units[check.unit]
    if len(stakes) > MOST:
        raise Refusal(f"An action check takes {MOST} stakes at most.", RULE)
    check.staked = places(doll, stakes)
    memories = len(stakes) - len(check.staked)
    if memories > doll.memories:
        raise Refusal(f"{doll.name} cannot stake more Memory Fragments than she has: {doll.memories}.", RULE)
    if stakes:
        parts = [doll.parts[index].name for index in check.staked]
        tell(play, Staked(unit=doll.name, parts=parts, memories=memories, rule=RULE))
    return [Roll(check=check, dice=1 + len(stakes)), ConcludeCheck()]


class Stake(UnitChoice):
    """The Necromancer has called an action check, and the Doll's player adds one stake at a time."""

    step: Literal["stake"] = "stake"
    check: Check
    stakes: list[str] = []

    def question(self, state: Battle) -> str:
        return words.stake_another(self.unit, self._still_whole(state))

    def choices(self, state: Battle) -> list[Suggestion]:
        stakes = self._still_whole(state)
        more = offered(state.units[self.unit], stakes) if len(stakes) < MOST else []
        return [words.roll_now(_ROLL, dice=1 + len(stakes)), *more]

    def chosen(self, play: Play[Battle], picked: list[str]) -> None:
        stakes = self._still_whole(play.state)
        if picked == [_ROLL]:
            play.push(*rolling(play, self.check, stakes))
        else:
            play.push(Stake(unit=self.unit, check=self.check, stakes=[*stakes, *picked]))

    def _still_whole(self, state: Battle) -> list[str]:
        """A ruling may have taken away a stake since she named it."""
        kept: list[str] = []
        for stake in self.stakes:
            if any(each.value == stake for each in offered(state.units[self.unit], kept)):
                kept.append(stake)
        return kept
