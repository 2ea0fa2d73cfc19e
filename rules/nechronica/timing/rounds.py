"""The battle from its start, Round by Round, to its end."""

from typing import Literal

from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.timing.agenda import Play, Step
from engine.timing.events import Outcome
from rules.nechronica.declaring.legality import can_act
from rules.nechronica.mechanics import modifiers
from rules.nechronica.mechanics.victory import Verdict, repair_pools, total_threat, verdict
from rules.nechronica.model import events
from rules.nechronica.model.battle import Battle, Combatant, Fetter
from rules.nechronica.model.events import tell
from rules.nechronica.model.profiles import MAX_FETTERS
from rules.nechronica.model.terms import NECROMANCER
from rules.nechronica.model.words import tr
from rules.nechronica.timing import delays
from rules.nechronica.timing.auto_triggers import triggered
from rules.nechronica.timing.closing import closing
from rules.nechronica.timing.count import play_count
from rules.nechronica.timing.effects.madness_effects import GainMadness, Settle, restore_fetters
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
        tell(play, events.VictoryStated(condition=battle.victory, rule="nc.setup.order"))
        for doll in battle.dolls():
            if doll.newcomer:
                meet_sisters(play, doll)
        battle.round = 1
        for unit in battle.units.values():
            if unit.fresh:
                unit.ap = modifiers.max_ap(battle, unit)
                unit.fresh = False
        play.push(*triggered(battle, "battle-start", battle.standing()), Settle(), BeginRound())


def meet_sisters(play: Play[Battle], doll: Combatant) -> None:
    doll.newcomer = False
    strangers = [other for other in play.state.dolls() if other is not doll and not doll.fetter(other.name)]
    for sister in strangers[: MAX_FETTERS - len(doll.fetters)]:
        rolled = roll_fetter(play)
        doll.fetters.append(Fetter(toward=sister.name, type=rolled, madness=3))
        tell(
            play, events.FetterRolled(unit=doll.name, toward=sister.name, type=rolled, new=True, rule="nc.mad.fetters")
        )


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
        coming = max(0, min(highest, battle.count - 1))
        if due := delays.next_due(battle, coming):
            play.push(*delays.go_off(play, due), Settle(), self)
            return
        battle.count = coming
        if battle.count:
            tell(play, events.CountBegan(count=battle.count, rule="nc.count.descend"))
            play.push(self)
            play_count(play)
        else:
            tell(play, events.RoundEnded(round=battle.round, rule="nc.round.end"))
            dolls = [doll for doll in battle.dolls() if not modifiers.has_trait(battle, doll, "no-routine-madness")]
            madness = AtOnce(choices=[GainMadness(unit=doll.name, rule="nc.round.end") for doll in dolls])
            play.push(*closing(battle, "round-end", battle.standing()), madness, Settle(), Recover())


class Recover(Step[Battle]):
    step: Literal["recover"] = "recover"

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        if decided := verdict(battle):
            play.push(EndBattle(verdict=decided))
            return
        battle.round += 1
        for unit in battle.units.values():
            unit.spine = 0
            unit.barred_from_escape = False
            unit.boons = {name: boon for name, boon in unit.boons.items() if boon[0].lasts == "battle"}
            for part in unit.parts:
                part.lingers = None
                part.spent = part.spent and part.maneuver.uses == "battle"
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
            battle.delayed, battle.repeats = [], []
            for unit in dolls:
                unit.boons = {}
                for part in unit.parts:
                    part.lingers = None
            play.push(*closing(battle, "battle-end", dolls), self)
            return
        restore_fetters(play)
        winners = {"victory": sorted({doll.seat for doll in dolls}), "escape": []}.get(self.verdict, [NECROMANCER])
        threat = total_threat(battle)
        if self.verdict == "victory" and threat:
            basic, reinforcements = repair_pools(threat)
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
    if seat == NECROMANCER or not other_players:
        restore_fetters(play)
    if seat == NECROMANCER:
        play.finish(Outcome(winners=other_players, cause="necromancer-concedes"), rule)
        return
    if not other_players:
        play.finish(Outcome(winners=[NECROMANCER], cause="dolls-concede"), rule)
        return
    leaving = [doll for doll in battle.dolls() if doll.seat == seat]
    if not leaving:
        raise Refusal(tr("You have nobody left on the field."))
    for doll in leaving:
        doll.status = "gone"
        tell(play, events.Affected(unit=doll.name, change="withdraws", rule=rule))
