"""Checks that the Necromancer calls, and changes to one that is open."""

import re

from engine.common.language import commas, keyword
from engine.common.names import find
from engine.common.refusal import Refusal
from engine.common.typed_text import normalise, split_list
from engine.parts.corrections import number
from engine.timing.agenda import Step
from rules.nechronica.campaign import calling, conversation
from rules.nechronica.corrections.correction import BattleCorrection
from rules.nechronica.mechanics import check_and_damage
from rules.nechronica.mechanics.check_and_damage import hit_on
from rules.nechronica.model.battle import Adjustment, Battle, Check, Combatant
from rules.nechronica.model.events import Corrected
from rules.nechronica.model.screen import behind_screen
from rules.nechronica.model.spellings import other_names
from rules.nechronica.model.words import match, shown, tr
from rules.nechronica.timing import staking
from rules.nechronica.timing.check_timing import Roll
from rules.nechronica.timing.declare import ShowChange
from rules.nechronica.timing.effects.madness_effects import Settle
from rules.nechronica.timing.non_attack_checks import ConcludeCheck
from rules.nechronica.timing.party_check import PartyWindow, RollTogether


def call(correction: BattleCorrection) -> None:
    """In battle it interrupts whatever is going on. Outside one it waits for any check that is open."""
    battle, play = correction.battle, correction.play
    if battle.under_way:
        correction.need_battle()
    action = correction.given.what == "action-check"
    units = _who_rolls(correction)
    shifts, stakes = _shifts_and_others(correction)
    asking = action and len(stakes) == 1 and bool(find(stakes[0], [calling.ASK], shown=keyword))
    stakes = [] if asking else stakes
    if len(stakes) > (staking.MOST if action else 0):
        raise Refusal(tr("Only an action check takes stakes, and three at most."), staking.RULE)
    if stakes and len(units) > 1:
        raise Refusal(
            tr("Stakes are one Doll's own. With value:{ask}, each player names hers.", ask=keyword(calling.ASK)),
            staking.RULE,
        )
    if not units:
        raise Refusal(tr("There is no Doll who could make that check."))

    steps: list[Step[Battle]] = []
    for unit in units:
        if behind_screen(battle, unit):
            raise Refusal(tr("A check is rolled in the open, and {unit} is still behind your screen.", unit=unit.name))
        if not unit.standing or not (action or unit.doll):
            raise Refusal(tr("{unit} cannot make that check.", unit=unit.name), "nc.check.kinds")
        check = Check(kind="action" if action else "madness", unit=unit.name, staked=staking.places(unit, stakes))
        check.adjustments = [Adjustment(source="", by=shift, ruled=True) for shift in shifts]
        if asking and unit.doll:
            steps.append(staking.Stake(unit=unit.name, check=check))
        else:
            steps += [Roll(check=check, dice=1 + len(stakes)), ConcludeCheck()]
    if asking and len(units) > 1:
        steps = [staking.StakeTogether(asking=[step for step in steps if isinstance(step, staking.Stake)])]
    elif len(units) > 1:
        steps = [RollTogether(checks=[step.check for step in steps if isinstance(step, Roll)])]
    if not battle.under_way:
        battle.campaign.opened = True
        conversation.introduce_sisters(play)
        play.queue(*steps, Settle())
    elif battle.pending or battle.checks or battle.attacks:
        play.push(*steps)
    else:
        play.push(*steps, Settle())

    event = Corrected(what="action-check" if action else "madness-check", units=[unit.name for unit in units])
    if stakes:
        event.what = "staked-check"
        event.parts = [] if units[0].hidden else stakes
        event.count = len(stakes)
    correction.record(event)


def _who_rolls(correction: BattleCorrection) -> list[Combatant]:
    """The unit is one combatant, or several Dolls with commas. A madness check with none is for every Doll."""
    battle, typed = correction.battle, correction.given.unit
    if not typed and correction.given.what == "madness-check":
        return [doll for doll in battle.dolls() if doll.standing]
    if len(split_list(typed)) < 2 or find(typed or "", battle.units, other_names):
        return [correction.unit]
    dolls = [doll.name for doll in battle.dolls()]
    names = dict.fromkeys(match(each, dolls, tr("Doll"), other_names) for each in split_list(typed))
    return [battle.units[name] for name in names]


def call_conversation(correction: BattleCorrection) -> None:
    correction.need_no_battle()
    shifts, partners = _shifts_and_others(correction)
    if len(partners) != 1:
        raise Refusal(tr("Give a `value`: {about}.", about=tr(correction.about)))
    conversation.converse(correction.play, correction.doll, partners[0], sum(shifts))


def _shifts_and_others(correction: BattleCorrection) -> tuple[list[int], list[str]]:
    signed = [word for word in correction.words() if re.fullmatch(r"[+-] ?\d+", normalise(word))]
    return [number(word, 0, -20, 20) for word in signed], [word for word in correction.words() if word not in signed]


def set_result(correction: BattleCorrection) -> None:
    battle = correction.battle
    if not battle.checks or len(battle.attacks) > battle.checks[-1].depth:
        raise Refusal(tr("No check is open."))
    if isinstance(window := correction.play.agenda[-1], PartyWindow):
        if not correction.given.unit or correction.unit.name not in window.windows:
            raise Refusal(
                tr("Several checks are open, so give a `unit`: {windows}.", windows=commas(map(shown, window.windows)))
            )
        window.turn_to(battle, correction.unit.name)
    before = max(check_and_damage.results(battle, battle.checks[-1]))
    after = number(correction.value, before, -20, 40)
    battle.checks[-1].adjustments.append(Adjustment(source="", by=after - before, ruled=True))
    correction.record(Corrected(what="result", before=before, after=after))
    correction.play.push(ShowChange(timing="check"))


def set_damage(correction: BattleCorrection) -> None:
    battle = correction.battle
    hits = battle.attacks[-1].hits if battle.attacks else []
    hit = None
    if len(hits) == 1 and not correction.given.unit:
        hit = hits[0]
    elif hits:
        hit = hit_on(battle, correction.unit.name)
    if hit is None or battle.attacks[-1].applied:
        raise Refusal(tr("No damage is on its way there. To undo damage, use repair."))
    before = check_and_damage.damage(battle, battle.attacks[-1], hit)
    after = number(correction.value, before, 0, 999)
    hit.adjusted += after - check_and_damage.raw_damage(battle, battle.attacks[-1], hit)
    correction.record(Corrected(what="damage", unit=hit.victim, before=before, after=after))
