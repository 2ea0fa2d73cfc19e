"""The battle from its start, Round by Round, to its end."""

import math
from typing import Literal

from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.timing.agenda import Play, Step
from engine.timing.events import Outcome
from rules.nechronica.declaring.legality import can_act
from rules.nechronica.mechanics import modifiers
from rules.nechronica.mechanics.victory import Verdict, verdict
from rules.nechronica.model import events
from rules.nechronica.model.battle import Battle, Fetter
from rules.nechronica.model.events import tell
from rules.nechronica.model.profiles import MAX_FETTERS
from rules.nechronica.model.terms import NECROMANCER
from rules.nechronica.timing.auto_triggers import triggered
from rules.nechronica.timing.count import DeclareActions, RapidWindow, ResolveNext
from rules.nechronica.timing.effects.madness_effects import GainMadness, Settle
from rules.nechronica.timing.hit_locations import AtOnce
from rules.nechronica.timing.non_attack_checks import roll_fetter

_RULES: dict[Verdict, str] = {
    "victory": "nc.end.victory",
    "defeat": "nc.end.defeat",
    "helpless": "nc.end.defeat",
    "escape": "nc.end.escape",
}


class BeginBattle(Step[Battle]):
    step: Literal["begin-battle"] = "begin-battle"

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        tell(play, events.VictoryStated(condition=battle.victory or "destroy every pawn", rule="nc.setup.order"))
        for doll in battle.dolls():
            strangers = [other for other in battle.dolls() if other is not doll and not doll.fetter(other.name)]
            for sister in strangers[: MAX_FETTERS - len(doll.fetters)] if doll.newcomer else ():
                doll.fetters.append(Fetter(toward=sister.name, type=roll_fetter(play), madness=3))
                detail = f"{sister.name} is {doll.fetters[-1].type}"
                tell(play, events.Affected(unit=doll.name, change="fetter", detail=detail, rule="nc.mad.fetters"))
            doll.newcomer = False
        battle.round = 1
        for unit in battle.units.values():
            unit.ap, unit.fresh = modifiers.max_ap(battle, unit) if unit.fresh else unit.ap, False
        play.push(*triggered(battle, "battle-start", battle.standing()), Settle(), BeginRound())


class BeginRound(Step[Battle]):
    step: Literal["begin-round"] = "begin-round"

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        ap = {unit.name: unit.ap for unit in battle.units.values() if can_act(unit)}
        battle.count = max([0, *ap.values()]) + 1
        tell(play, events.RoundBegan(round=battle.round, ap=ap, rule="nc.ap.recover"))
        play.push(NextCount())


class NextCount(Step[Battle]):
    step: Literal["next-count"] = "next-count"

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        battle.attacked, battle.repeats = [], []
        for unit in battle.units.values():
            unit.lingers = False
            for part in unit.parts:
                part.lingers = None if part.lingers == "count" else part.lingers
        if decided := verdict(battle):
            play.push(EndBattle(verdict=decided))
            return
        highest = max((unit.ap for unit in battle.units.values() if can_act(unit)), default=0)
        battle.count = max(0, min(highest, battle.count - 1))
        if battle.count:
            tell(play, events.CountBegan(count=battle.count, rule="nc.count.descend"))
            play.push(DeclareActions(), RapidWindow(), ResolveNext(), Settle(), self)
        else:
            tell(play, events.RoundEnded(round=battle.round, rule="nc.round.end"))
            dolls = [doll for doll in battle.dolls() if not modifiers.has_trait(battle, doll, "no-routine-madness")]
            madness = AtOnce(choices=[GainMadness(unit=doll.name, rule="nc.round.end") for doll in dolls])
            play.push(*triggered(battle, "round-end", battle.standing()), madness, Settle(), Recover())


class Recover(Step[Battle]):
    step: Literal["recover"] = "recover"

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        if decided := verdict(battle):
            play.push(EndBattle(verdict=decided))
            return
        battle.round += 1
        for unit in battle.units.values():
            unit.spine, unit.barred_from_escape = 0, False
            unit.boons = {name: boon for name, boon in unit.boons.items() if boon[0].lasts == "battle"}
            for part in unit.parts:
                part.lingers, part.spent = None, part.spent and part.maneuver.uses == "battle"
        for unit in battle.units.values():
            if unit.status == "field" and (unit.standing or unit.doll):
                debt_free = modifiers.has_trait(battle, unit, "no-debt")
                unit.ap = (max(0, unit.ap) if debt_free else unit.ap) + modifiers.max_ap(battle, unit)
        play.push(BeginRound())


class EndBattle(Step[Battle]):
    step: Literal["end-battle"] = "end-battle"
    verdict: Verdict
    tidied: bool = False

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        dolls = [unit for unit in battle.units.values() if unit.doll and unit.status != "gone"]
        if not self.tidied:
            battle.ending = self.tidied = True
            battle.actions, battle.rapids, battle.held, battle.checks, battle.attacks = [], [], [], [], []
            for unit in dolls:
                unit.boons = {}
                for part in unit.parts:
                    part.lingers = None
            play.push(*triggered(battle, "battle-end", dolls), self)
            return
        winners = {"victory": sorted({doll.seat for doll in dolls}), "escape": []}.get(self.verdict, [NECROMANCER])
        threat = sum(unit.threat for unit in battle.units.values() if not unit.doll and unit.status != "reserve")
        if self.verdict == "victory" and threat:
            basic, reinforcements = math.ceil(threat / 4), math.ceil(threat / 8)
            tell(
                play,
                events.RepairsEarned(
                    threat=threat, basic=basic, reinforcements=reinforcements, rule="nc.ruling.repair-pool"
                ),
            )
        play.finish(Outcome(winners=winners, cause=self.verdict), _RULES[self.verdict])


def concede(play: Play[Battle], seat: Seat) -> None:
    """A player's Dolls leave the field. The battle goes on while another player has one."""
    battle, rule = play.state, "nc.ruling.concede"
    dolls = [unit for unit in battle.units.values() if unit.doll and unit.status != "gone"]
    other_players = sorted({doll.seat for doll in dolls} - {seat})
    if seat == NECROMANCER:
        play.finish(Outcome(winners=other_players, cause="necromancer-concedes"), rule)
        return
    if not other_players:
        play.finish(Outcome(winners=[NECROMANCER], cause="dolls-concede"), rule)
        return
    leaving = [doll for doll in battle.dolls() if doll.seat == seat]
    if not leaving:
        raise Refusal("You have nobody left on the field.")
    for doll in leaving:
        doll.status = "gone"
        tell(play, events.Affected(unit=doll.name, change="withdraws", rule=rule))
