"""A conversation check outside battle."""

from engine.common.answers import Suggestion
from engine.common.refusal import Refusal
from engine.timing.agenda import Play
from rules.nechronica.campaign.deeds import DeedKind, Doing
from rules.nechronica.model.battle import Adjustment, Battle, Check, Combatant, Fetter
from rules.nechronica.model.campaign_events import Conversed
from rules.nechronica.model.events import tell
from rules.nechronica.model.spellings import other_names
from rules.nechronica.model.terms import TREASURE, term
from rules.nechronica.model.words import match, tr
from rules.nechronica.timing import rounds
from rules.nechronica.timing.check_timing import Roll
from rules.nechronica.timing.effects.madness_effects import Settle
from rules.nechronica.timing.non_attack_checks import ConcludeCheck
from rules.nechronica.views import campaign as words

RULE = "nc.check.conversation"


def introduce_sisters(play: Play[Battle]) -> None:
    """Fetters toward sisters are rolled when they are first needed. Another sister may yet join the lobby."""
    for doll in play.state.dolls():
        if doll.newcomer:
            rounds.meet_sisters(play, doll)
            doll.newcomer = True


def fetter_toward(doll: Combatant, typed: str) -> Fetter:
    fetters = {fetter.toward: fetter for fetter in doll.fetters}
    return fetters[match(term(typed), fetters, tr("fetter of {doll}'s toward anything", doll=doll.name), other_names)]


def converse(play: Play[Battle], doll: Combatant, typed: str, bonus: int = 0) -> None:
    introduce_sisters(play)
    partner = fetter_toward(doll, typed).toward
    if partner == TREASURE:
        raise Refusal(tr("Nobody can converse with a Treasure."), RULE)
    if _is_broken_hearted(play.state, partner):
        raise Refusal(tr("{partner} is Broken-Hearted, and cannot be talked to.", partner=partner), RULE)
    if not doll.standing:
        raise Refusal(tr("{doll} is Annihilated. She needs a part repaired first.", doll=doll.name), RULE)
    play.state.campaign.opened = True
    check = Check(kind="conversation", unit=doll.name, target=partner)
    check.adjustments = [Adjustment(source="", by=bonus, ruled=True)] if bonus else []
    tell(play, Conversed(unit=doll.name, partner=partner, at_limit=doll.recovered >= doll.memories, rule=RULE))
    play.queue(Roll(check=check), ConcludeCheck(), Settle())


def partners(battle: Battle, doll: Combatant) -> list[Suggestion]:
    found = [words.fetter(each) for each in sorted(doll.fetters, key=lambda each: -each.madness)]
    if doll.newcomer:
        found += [Suggestion(each.name) for each in battle.dolls() if each is not doll and not doll.fetter(each.name)]
    return [each for each in found if each.value != TREASURE and not _is_broken_hearted(battle, each.value)]


def _is_broken_hearted(battle: Battle, name: str) -> bool:
    return name in battle.units and battle.units[name].broken_hearted


def _do(doing: Doing) -> None:
    converse(doing.play, doing.doll, doing.value)


DEEDS = {"converse": DeedKind(_do, partners, needs_consent=True)}
