"""Karma: the goals of a scenario, and the Favor that they earn."""

from engine.common.language import keyword, keywords
from engine.common.names import find
from engine.common.refusal import Refusal
from engine.timing.agenda import Play
from rules.nechronica.model.battle import Battle, Combatant
from rules.nechronica.model.campaign import GAIN_A_MEMORY, Karma
from rules.nechronica.model.campaign_events import FavorChanged, KarmaMet, KarmaStated, KarmaWithdrawn
from rules.nechronica.model.events import tell
from rules.nechronica.model.words import hint, tr

RULE = "nc.campaign.karma"
FAVOR_FOR_KARMA = 2
MAX_FAVOR = 9999
_MOST, _LONGEST = 12, 80


def party(battle: Battle) -> list[Combatant]:
    return [unit for unit in battle.units.values() if unit.doll]


keywords("Gain a Memory Fragment")  # The one goal that is in our words.


def state(play: Play[Battle], goal: str, doll: Combatant | None) -> None:
    stated = play.state.campaign.karma
    whose = doll.name if doll else None
    if len(goal) > _LONGEST or len(stated) >= _MOST:
        raise Refusal(
            tr("A scenario can have {most} Karma, of up to {longest} characters each.", most=_MOST, longest=_LONGEST)
        )
    if find(goal, [each.goal for each in stated if whose is None or each.doll in (None, whose)]):
        raise Refusal(tr("That Karma is already stated."))
    stated.append(Karma(goal=goal, doll=whose))
    tell(play, KarmaStated(goal=goal, doll=whose, rule=RULE))


def withdraw(play: Play[Battle], typed: str) -> None:
    found = _named(play.state, typed)
    if found[0].goal == GAIN_A_MEMORY:
        raise Refusal(tr("Every Doll always has that Karma."), RULE)
    play.state.campaign.karma = [each for each in play.state.campaign.karma if each not in found]
    tell(play, KarmaWithdrawn(goal=found[0].goal, rule=RULE))


def tick_off(play: Play[Battle], typed: str, doll: Combatant | None) -> None:
    """For one Doll, or for all who have that Karma."""
    found = _named(play.state, typed)
    met = []
    for karma in found:
        for each in [doll] if doll else party(play.state):
            if karma.doll in (None, each.name) and each.name not in karma.met_by:
                karma.met_by.append(each.name)
                met.append(each.name)
    if doll and not met:
        raise Refusal(tr("{doll} does not have that Karma, or has met it already.", doll=doll.name), RULE)
    if not met:
        raise Refusal(tr("Every Doll who has that Karma has met it already."), RULE)
    tell(play, KarmaMet(goal=found[0].goal, dolls=met, rule=RULE))
    if play.state.campaign.phase == "end":
        pay(play)


def note_memory(play: Play[Battle], doll: Combatant) -> None:
    """It is met once, however many she gains."""
    if doll.name not in _named(play.state, GAIN_A_MEMORY)[0].met_by:
        tick_off(play, GAIN_A_MEMORY, doll)


def pay(play: Play[Battle]) -> None:
    for doll in party(play.state):
        owed = [
            each for each in play.state.campaign.karma if doll.name in each.met_by and doll.name not in each.paid_to
        ]
        if not owed:
            continue
        for karma in owed:
            karma.paid_to.append(doll.name)
        before = doll.favor
        doll.favor = min(MAX_FAVOR, before + FAVOR_FOR_KARMA * len(owed))
        tell(play, FavorChanged(unit=doll.name, before=before, after=doll.favor, cause="karma", rule=RULE))


def _named(battle: Battle, typed: str) -> list[Karma]:
    """Several Dolls may each have been given the same goal."""
    goals = list(dict.fromkeys(each.goal for each in battle.campaign.karma))
    goal = find(typed, goals, shown=keyword)
    if goal is None:
        raise Refusal(tr("No Karma “{typed}” has been stated. {hint}", typed=typed, hint=hint(typed, goals)).strip())
    return [each for each in battle.campaign.karma if each.goal == goal]
