"""Staking parts and Memory Fragments on an action check, for a die each."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal

from engine.common.answers import Answer, Suggestion
from engine.common.language import keyword, keywords
from engine.common.names import find
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.timing.agenda import Play, Step
from engine.timing.prompts import SimultaneousChoices
from rules.nechronica.declaring.legality import named
from rules.nechronica.model.battle import Battle, Check, Combatant
from rules.nechronica.model.campaign_events import Staked
from rules.nechronica.model.events import tell
from rules.nechronica.model.words import shown, tr
from rules.nechronica.timing.check_timing import Roll
from rules.nechronica.timing.effects.apply_effects import UnitChoice
from rules.nechronica.timing.non_attack_checks import ConcludeCheck
from rules.nechronica.timing.party_check import RollTogether
from rules.nechronica.views import campaign as words

RULE = "nc.check.multi-dice"
MOST = 3
(MEMORY,) = keywords("Memory")
_ROLL = "Roll"


def places(unit: Combatant, stakes: list[str]) -> list[int]:
    """Return the places of the staked parts. A Memory adds a die, but is not a part."""
    staked: list[int] = []
    for stake in stakes:
        if find(stake, [MEMORY], shown=keyword):
            continue
        free = [index for index in named(unit, stake) if not unit.parts[index].broken and index not in staked]
        if not free or unit.parts[free[0]].skill:
            raise Refusal(tr("{unit} has no unbroken part “{stake}” to stake.", unit=unit.name, stake=stake), RULE)
        staked.append(free[0])
    return staked


def offered(doll: Combatant, stakes: list[str]) -> list[Suggestion]:
    """List what she can still stake, with an entry for each copy."""
    staked = places(doll, stakes)
    memories = min(MOST, doll.memories) - (len(stakes) - len(staked))
    parts = [part for index, part in enumerate(doll.parts) if not (part.broken or part.skill or index in staked)]
    return [*[words.memory(MEMORY)] * memories, *(Suggestion(part.name, shown(part.location or "")) for part in parts)]


def rolling(play: Play[Battle], check: Check, stakes: list[str]) -> list[Step[Battle]]:
    """Take the stakes that her player has named, and return the steps of the check."""
    doll = play.state.units[check.unit]
    if len(stakes) > MOST:
        raise Refusal(tr("An action check takes {most} stakes at most.", most=MOST), RULE)
    check.staked = places(doll, stakes)
    memories = len(stakes) - len(check.staked)
    if memories > doll.memories:
        raise Refusal(
            tr(
                "{doll} cannot stake more Memory Fragments than she has: {memories}.",
                doll=doll.name,
                memories=doll.memories,
            ),
            RULE,
        )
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

    def situation(self, state: Battle) -> list[str]:
        return words.staking_terms(sum(each.by for each in self.check.adjustments))

    def usual(self, state: Battle) -> Suggestion:
        return self.choices(state)[0]

    def choices(self, state: Battle) -> list[Suggestion]:
        if not state.units[self.unit].standing:  # A ruling has taken her away, so she makes no check.
            return []
        stakes = self._still_whole(state)
        more = offered(state.units[self.unit], stakes) if len(stakes) < MOST else []
        return [words.roll_now(_ROLL, dice=1 + len(stakes)), *more]

    def chosen(self, play: Play[Battle], picked: list[str]) -> None:
        stakes = self._still_whole(play.state)
        if picked == [_ROLL]:
            play.push(*rolling(play, self.check, stakes))
        elif picked:
            play.push(Stake(unit=self.unit, check=self.check, stakes=[*stakes, *picked]))

    def _still_whole(self, state: Battle) -> list[str]:
        """A ruling may have taken away a stake since she named it."""
        kept: list[str] = []
        for stake in self.stakes:
            if any(each.value == stake for each in offered(state.units[self.unit], kept)):
                kept.append(stake)
        return kept


class StakeTogether(SimultaneousChoices[Battle]):
    """Several Dolls make the check, so their players name their stakes at once, and then all the dice are rolled."""

    step: Literal["stake-together"] = "stake-together"
    asking: list[Stake]
    ready: list[Roll] = []

    def remaining(self) -> list[Any]:
        return self.asking

    def situation(self, state: Battle) -> list[str]:
        return self.asking[0].situation(state)

    def question(self, state: Battle) -> str:
        return tr(words.EACH_STAKES) if len(self.awaited(state)) > 1 else super().question(state)

    def silence(self, state: Battle) -> str:
        return tr(words.SILENCE_ROLLS) if len(self.awaited(state)) > 1 else super().silence(state)

    def run(self, play: Play[Battle]) -> None:
        if full := next((each for each in self.asking if not each.awaited(play.state)), None):
            with self._advancing(play, full):
                full.run(play)
            return
        party = list(play.state.units)
        rolls = sorted(self.ready, key=lambda each: party.index(each.check.unit))
        if rolls := [each for each in rolls if play.state.units[each.check.unit].standing]:
            play.push(RollTogether(checks=[each.check for each in rolls], dice=[each.dice for each in rolls]))

    def answer(self, play: Play[Battle], seat: Seat, answer: Answer) -> None:
        stake = next(each for each in self.asking if each.chooser(play.state) == seat)
        with self._advancing(play, stake):
            stake.answer(play, seat, answer)

    @contextmanager
    def _advancing(self, play: Play[Battle], stake: Stake) -> Iterator[None]:
        """Keep what follows from one Doll's choice, which is her next choice or her roll."""
        follows: list[Any] = []
        with play.aside(follows):
            yield
        self.asking.remove(stake)
        if follows and isinstance(follows[-1], Stake):
            self.asking.insert(0, follows[-1])
        elif follows:
            self.ready.append(follows[-1])
        play.push(self)
