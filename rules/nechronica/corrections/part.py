"""Every kind of correction, and those that change the battle as a whole."""

from engine.common.language import keywords, later
from engine.common.names import find
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.parts import corrections
from engine.parts.corrections import CorrectionKind, Screen, number
from rules.nechronica.corrections import campaign, checks, combatants
from rules.nechronica.corrections.correction import BattleCorrection
from rules.nechronica.declaring import fill_target
from rules.nechronica.mechanics.victory import Verdict
from rules.nechronica.model import catalogue, events
from rules.nechronica.model.battle import Battle
from rules.nechronica.model.events import Corrected, tell
from rules.nechronica.model.profiles import MAX_MEMBERS
from rules.nechronica.model.screen import known_to
from rules.nechronica.model.spellings import other_names
from rules.nechronica.model.terms import AREAS, MAD, NECROMANCER
from rules.nechronica.model.words import match, tr
from rules.nechronica.rosters import files
from rules.nechronica.timing.effects.misc_effects import enter, summon
from rules.nechronica.timing.rounds import EndBattle
from rules.nechronica.views import screen

_ENDINGS: dict[str, Verdict] = {"victory": "victory", "defeat": "defeat", "escape": "escape"}


def _enter(correction: BattleCorrection) -> None:
    if not correction.battle.under_way and correction.unit.status == "reserve":
        correction.unit.status = "field"
        combatants.set_area(correction)
        return
    correction.need_battle()
    typed = correction.given.unit or ""
    area = fill_target.area(correction.value)
    known = find(typed, correction.battle.units, other_names)
    if not known or (correction.unit.status == "field" and catalogue.find_enemy(typed)):
        correction.record(Corrected(what="reinforcements"))
        summon(correction.play, NECROMANCER, files.enemy(typed).name, area, None)
    elif correction.unit.status == "field":
        raise Refusal(tr("{known} is already on the field.", known=known))
    else:
        correction.record(Corrected(what="enter", unit=known))
        enter(correction.play, correction.unit, area)


def _remove(correction: BattleCorrection) -> None:
    unit = correction.unit
    correction.record(Corrected(what="remove", unit=unit.name))
    if unit.status != "reserve":
        unit.status = "gone" if correction.battle.round else "reserve"


def _merge(correction: BattleCorrection) -> None:
    unit = correction.unit
    other = fill_target.combatant(correction.battle, correction.value)
    alike = unit.kind == "legion" and other.kind == "legion" and unit.template == other.template and unit is not other
    if not (alike and unit.area == other.area and unit.standing and other.standing):
        raise Refusal(tr("Only two Legions of the same kind, in the same area, can merge."), "nc.enemy.legion-one-unit")
    unit.members = min(MAX_MEMBERS, unit.members + other.members)
    unit.ap = min(unit.ap, other.ap)
    other.status = "gone"
    other.members = 0
    rule = "nc.ruling.legion-merge"
    correction.record(
        Corrected(what="merge", unit=unit.name, name=other.name, count=unit.members, after=unit.ap, rule=rule)
    )


def _clock(correction: BattleCorrection) -> None:
    correction.need_battle()
    battle, field = correction.battle, correction.given.what
    setattr(battle, field, number(correction.value, getattr(battle, field), 1, 999))
    battle.last_active_round = battle.round
    correction.record(Corrected(what="clock", after=battle.round, count=battle.count))


def _victory(correction: BattleCorrection) -> None:
    correction.battle.victory = correction.value
    tell(correction.play, events.VictoryStated(condition=correction.value, rule="nc.end.victory"))


def _end(correction: BattleCorrection) -> None:
    correction.need_battle()
    ending = _ENDINGS[match(correction.value, _ENDINGS, tr("ending"))]
    correction.record(Corrected(what="end", name=ending))
    correction.play.push(EndBattle(verdict=ending))


keywords("victory", "end", "action-check", "madness-check", "conversation-check", "karma", "karma-met")
keywords("karma-withdrawn", "favor", "repairs", "phase", "ap", "area", "break")
keywords("repair", "spend", "refresh", "members", "madness", "fetter", "broken-hearted")
keywords("result", "damage", "base-ap", "threat", "memories", "hidden", "enter")
keywords("remove", "merge", "count", "round", "defeat", "escape")
KINDS: dict[str, CorrectionKind[BattleCorrection]] = {
    "victory": CorrectionKind(later("the victory condition, in your words"), _victory),
    "end": CorrectionKind(later("victory, defeat or escape"), _end, tuple(_ENDINGS)),
    "action-check": CorrectionKind(later("a modifier, and ask or up to three staked parts or Memory"), checks.call),
    "madness-check": CorrectionKind(later("a modifier; with no unit, every Doll rolls"), checks.call),
    "conversation-check": CorrectionKind(
        later("her partner and any modifier, such as Bea, +1"), checks.call_conversation
    ),
    "karma": CorrectionKind(later("a goal; with no unit, it is every Doll's"), campaign.state_karma),
    "karma-met": CorrectionKind(later("the goal; with no unit, all who have it meet it"), campaign.tick_off_karma),
    "karma-withdrawn": CorrectionKind(later("the goal"), campaign.withdraw_karma),
    "favor": CorrectionKind(
        later("a number, or a change such as +4; with no unit, for every Doll"), campaign.set_favor
    ),
    "repairs": CorrectionKind(later("the basic and reinforcement pools, such as 4, 2"), campaign.set_repairs),
    "phase": CorrectionKind(later("adventure, which opens the Adventure Phase"), campaign.set_phase, ("adventure",)),
    "ap": CorrectionKind(later("a number, or a change such as -2"), combatants.set_figure("ap", -99, 99)),
    "area": CorrectionKind(later("an area"), combatants.set_area, AREAS),
    "break": CorrectionKind(later("parts or a location, with commas"), combatants.set_parts("broken", True, "broken")),
    "repair": CorrectionKind(
        later("parts or a location, with commas"), combatants.set_parts("broken", False, "repaired")
    ),
    "spend": CorrectionKind(later("maneuvers, with commas"), combatants.set_parts("spent", True, "spent")),
    "refresh": CorrectionKind(later("maneuvers, with commas"), combatants.set_parts("spent", False, "refreshed")),
    "members": CorrectionKind(later("a Legion's size"), combatants.set_figure("members", 0, MAX_MEMBERS)),
    "madness": CorrectionKind(later("a fetter's object and a number, such as Treasure 2"), combatants.set_madness),
    "fetter": CorrectionKind(later("an object and a type, such as Bea, Trusting"), combatants.set_fetter),
    "broken-hearted": CorrectionKind(later("yes or no"), combatants.set_broken_hearted, ("yes", "no")),
    "result": CorrectionKind(later("the result of the open check"), checks.set_result),
    "damage": CorrectionKind(later("the damage that is on its way"), checks.set_damage),
    "base-ap": CorrectionKind(later("max AP before parts and skills"), combatants.set_figure("base_ap", 1, 30)),
    "threat": CorrectionKind(later("a pawn's Threat Level"), combatants.set_figure("threat", 0, 1000)),
    "memories": CorrectionKind(later("a Doll's Memory Fragments"), combatants.set_figure("memories", 0, 50)),
    "hidden": CorrectionKind(later("yes or no"), combatants.set_hidden, ("yes", "no")),
    "enter": CorrectionKind(later("the area that a reserve pawn or sample enemy enters"), _enter, AREAS),
    "remove": CorrectionKind(later("takes the unit off the field"), _remove),
    "merge": CorrectionKind(later("the Legion that joins this one"), _merge),
    "count": CorrectionKind(later("the Count"), _clock),
    "round": CorrectionKind(later("the Round"), _clock),
}


class NechronicaCorrections(corrections.Corrections[Battle]):
    kinds = KINDS
    correction_type = BattleCorrection

    def screen(self, state: Battle, viewer: Seat, unit: str | None) -> Screen:
        battle = known_to(state, viewer)
        if unit is None:
            return screen.overview(battle, viewer)
        return screen.page(battle, battle.units[match(unit, battle.units, tr("combatant"), other_names)], viewer)

    def subjects(self, state: Battle, what: str | None) -> list[str]:
        return [*state.units, *catalogue.enemies()] if what == "enter" else list(state.units)

    def values(self, state: Battle, what: str, subject: str | None) -> list[str]:
        name = find(subject or "", state.units, other_names)
        if what == "merge":
            return [unit.name for unit in state.standing() if unit.kind == "legion" and unit.name != name]
        if what in ("karma-met", "karma-withdrawn"):
            return [karma.goal for karma in state.campaign.karma]
        if name is None:
            return []
        unit = state.units[name]
        match what:
            case "repair":
                return [part.name for part in unit.parts if part.broken]
            case "refresh":
                return [part.name for part in unit.parts if part.spent]
            case "break" | "spend" | "action-check":
                return [part.name for part in unit.parts if not part.broken]
            case "conversation-check":
                return [fetter.toward for fetter in unit.fetters]
            case "madness":
                return [f"{fetter.toward} {points}" for fetter in unit.fetters for points in range(MAD + 1)]
        return []
