"""/ref: the Necromancer's say over everything, on the record."""

import re
from collections.abc import Callable

from engine.common.markup import listing, plural
from engine.common.names import find, hint, match
from engine.common.refusal import Refusal
from engine.parts import corrections
from engine.parts.corrections import Kind, number
from rules.nechronica.declaring import fill_target
from rules.nechronica.declaring.legality import named
from rules.nechronica.declaring.no_effect import hit_on
from rules.nechronica.mechanics import check_and_damage
from rules.nechronica.mechanics.victory import Verdict
from rules.nechronica.model import catalogue, events
from rules.nechronica.model.battle import Adjustment, Battle, Check, Combatant, Fetter
from rules.nechronica.model.events import tell
from rules.nechronica.model.profiles import MAX_FETTERS, MAX_MEMBERS
from rules.nechronica.model.spellings import other_names
from rules.nechronica.model.terms import AREAS, MAD, NECROMANCER, term
from rules.nechronica.rosters import files
from rules.nechronica.timing.check_timing import Roll
from rules.nechronica.timing.declare import ShowChange
from rules.nechronica.timing.effects.madness_effects import Settle
from rules.nechronica.timing.effects.misc_effects import enter, summon
from rules.nechronica.timing.non_attack_checks import ConcludeCheck
from rules.nechronica.timing.rounds import EndBattle

_ENDINGS: dict[str, Verdict] = {"victory": "victory", "defeat": "defeat", "escape": "escape"}
_MEMORY = "Memory"


class BattleCorrection(corrections.Correction[Battle]):
    @property
    def unit(self) -> Combatant:
        return self.battle.units[match(self.unit_name, self.battle.units, "combatant", other_names)]

    def record(self, words: str) -> None:
        if self.in_secret:
            words = "a change to something that is not in the battle yet"
        tell(self.play, events.Corrected(words=words, rule="nc.ruling.correction"))

    @property
    def in_secret(self) -> bool:
        """It is about a reserve, which stays one."""
        name = find(self.given.unit or "", self.battle.units, other_names)
        return name is not None and self.battle.units[name].status == "reserve" and self.given.what != "enter"

    def need_battle(self) -> None:
        if not self.battle.round or self.battle.ending:
            raise Refusal(f"{self.given.what} is for a battle under way.")


def _figure(field: str, label: str, least: int, most: int) -> Callable[[BattleCorrection], None]:
    def correct(correction: BattleCorrection) -> None:
        unit = correction.unit
        if field == "members" and unit.kind != "legion":
            raise Refusal(f"{unit.name} is not a Legion.")
        before = getattr(unit, field)
        setattr(unit, field, number(correction.value, before, least, most))
        unit.fresh &= field != "ap"
        correction.record(f"{unit.name}'s {label} {before} → {getattr(unit, field)}")

    return correct


def _switch(field: str, label: str) -> Callable[[BattleCorrection], None]:
    def correct(correction: BattleCorrection) -> None:
        unit, on = correction.unit, match(correction.given.value or "yes", ["yes", "no"], "value") == "yes"
        if on and unit.doll == (field == "hidden"):
            raise Refusal(f"Only a {'pawn' if unit.doll else 'Doll'} can be {label}.")
        setattr(unit, field, on)
        correction.record(f"{unit.name} is {'' if on else 'not '}{label}")

    return correct


def _parts(field: str, state: bool, label: str) -> Callable[[BattleCorrection], None]:
    def correct(correction: BattleCorrection) -> None:
        unit, done = correction.unit, []
        for typed in correction.words() or [correction.value]:
            copies = [unit.parts[index] for index in named(unit, typed)] or [
                p for p in unit.parts if p.location == term(typed)
            ]
            open_ = [
                part for part in copies if getattr(part, field) != state and not (part.skill and field == "broken")
            ]
            if not open_:
                near = "" if copies else hint(typed, dict.fromkeys(part.name for part in unit.parts))
                raise Refusal(f"{unit.name} has no “{typed}” that could be {label}. {near}".strip())
            for part in open_[:1] if named(unit, typed) else open_:
                setattr(part, field, state)
                part.lingers = None if field == "broken" else part.lingers
                done.append(part.name)
        correction.record(f"{label} on {unit.name}: {plural(len(done), 'part') if unit.hidden else listing(done)}")

    return correct


def _area(correction: BattleCorrection) -> None:
    correction.unit.area = fill_target.area(correction.value)
    correction.record(f"{correction.unit.name} is in {correction.unit.area}")


def _madness(correction: BattleCorrection) -> None:
    unit, (toward, _, figure) = correction.unit, correction.value.rpartition(" ")
    names = [fetter.toward for fetter in unit.fetters]
    if not toward and len(names) != 1:
        raise Refusal(f"Write the fetter's object and a number, as in “Treasure 2”. {unit.name} has {listing(names)}.")
    fetter = unit.fetters[names.index(match(term(toward.strip(" ,")), names, "fetter")) if toward else 0]
    before, fetter.madness = fetter.madness, number(figure, fetter.madness, 0, MAD)
    fetter.binding = fetter.madness >= MAD
    correction.record(f"{unit.name}'s madness toward {fetter.toward} {before} → {fetter.madness}")


def _fetter(correction: BattleCorrection) -> None:
    unit, words = correction.unit, correction.words()
    entry = catalogue.find_fetter(words[-1]) if len(words) == 2 else None
    if entry is None or not unit.doll or len(words[0]) > 40:
        raise Refusal("Write a Doll's fetter as its object and its type, as in “Bea, Trusting”.")
    toward = find(term(words[0]), [*(fetter.toward for fetter in unit.fetters), *correction.battle.units]) or term(
        words[0]
    )
    if fetter := unit.fetter(toward):
        fetter.type = entry.name
    elif len(unit.fetters) < MAX_FETTERS:
        unit.fetters.append(Fetter(toward=toward, type=entry.name, madness=3))
    else:
        raise Refusal(f"A Doll can have at most {MAX_FETTERS} fetters.")
    correction.record(f"{unit.name}'s fetter toward {toward} is {entry.name}")


def _check(correction: BattleCorrection) -> None:
    correction.need_battle()
    action = correction.given.what == "action-check"
    units = (
        [correction.unit]
        if action or correction.given.unit
        else [doll for doll in correction.battle.dolls() if doll.standing]
    )
    shifts = [word for word in correction.words() if re.fullmatch(r"[+\-−＋]\s*\d+", word)]
    stakes = [word for word in correction.words() if word not in shifts]
    if len(stakes) > (3 if action else 0):
        raise Refusal("Only an action check takes stakes, and three at most.", "nc.check.multi-dice")
    if not any(correction.battle.pending) and not correction.battle.checks and not correction.battle.attacks:
        correction.play.push(Settle())
    for unit in reversed(units):
        if not unit.standing or not (action or unit.doll):
            raise Refusal(f"{unit.name} cannot make that check.", "nc.check.kinds")
        check = Check(kind="action" if action else "madness", unit=unit.name)
        check.adjustments = [Adjustment(source="the Necromancer", by=number(shift, 0, -20, 20)) for shift in shifts]
        for stake in (word for word in stakes if not find(word, [_MEMORY])):
            free = [index for index in named(unit, stake) if not unit.parts[index].broken and index not in check.staked]
            if not free or unit.parts[free[0]].skill:
                raise Refusal(f"{unit.name} has no unbroken part “{stake}” to stake.", "nc.check.multi-dice")
            check.staked.append(free[0])
        correction.play.push(Roll(check=check, dice=1 + len(stakes)), ConcludeCheck())
    staked = plural(len(stakes), "part") if any(unit.hidden for unit in units) else listing(stakes)
    staking = f", staking {staked}" if stakes else ""
    correction.record(
        f"{'an action' if action else 'a madness'} check for {listing(unit.name for unit in units)}{staking}"
    )


def _result(correction: BattleCorrection) -> None:
    battle = correction.battle
    if not battle.checks or len(battle.attacks) > battle.checks[-1].depth:
        raise Refusal("No check is open.")
    now = max(check_and_damage.results(battle, battle.checks[-1]))
    by = number(correction.value, now, -20, 40) - now
    battle.checks[-1].adjustments.append(Adjustment(source="the Necromancer", by=by))
    correction.record(f"the result is {now + by}")
    correction.play.push(ShowChange(timing="check"))


def _damage(correction: BattleCorrection) -> None:
    battle = correction.battle
    hits = battle.attacks[-1].hits if battle.attacks else []
    hit = (
        hits[0]
        if len(hits) == 1 and not correction.given.unit
        else hit_on(battle, correction.unit.name)
        if hits
        else None
    )
    if hit is None or battle.attacks[-1].applied:
        raise Refusal("No damage is on its way there. To undo damage, use repair.")
    now = check_and_damage.damage(battle, battle.attacks[-1], hit)
    wanted = number(correction.value, now, 0, 999)
    hit.adjusted += wanted - check_and_damage.raw_damage(battle, battle.attacks[-1], hit)
    correction.record(f"{hit.victim} takes {wanted} damage")


def _enter(correction: BattleCorrection) -> None:
    correction.need_battle()
    typed, area = correction.given.unit or "", fill_target.area(correction.value)
    if not find(typed, correction.battle.units, other_names) or (
        correction.unit.status == "field" and catalogue.find_enemy(typed)
    ):
        correction.record("reinforcements")
        summon(correction.play, NECROMANCER, files.enemy(typed).name, area, None)
    elif correction.unit.status == "field":
        raise Refusal(f"{correction.unit.name} is already on the field.")
    else:
        correction.record(f"{correction.unit.name} joins the battle")
        enter(correction.play, correction.unit, area)


def _remove(correction: BattleCorrection) -> None:
    correction.record(f"{correction.unit.name} is off the field")
    if correction.unit.status != "reserve":
        correction.unit.status = "gone" if correction.battle.round else "reserve"


def _merge(correction: BattleCorrection) -> None:
    unit, other = correction.unit, fill_target.combatant(correction.battle, correction.value)
    alike = unit.kind == other.kind == "legion" and unit.template == other.template and unit is not other
    if not (alike and unit.area == other.area and unit.standing and other.standing):
        raise Refusal("Only two Legions of the same kind, in the same area, can merge.", "nc.enemy.legion-one-unit")
    unit.members, unit.ap = min(MAX_MEMBERS, unit.members + other.members), min(unit.ap, other.ap)
    other.status, other.members = "gone", 0
    words = f"{other.name} merges into {unit.name}: {unit.members} members, at the lower AP, {unit.ap}"
    tell(correction.play, events.Corrected(words=words, rule="nc.ruling.legion-merge"))


def _clock(correction: BattleCorrection) -> None:
    correction.need_battle()
    setattr(
        correction.battle,
        correction.given.what,
        number(correction.value, getattr(correction.battle, correction.given.what), 1, 999),
    )
    correction.battle.last_active_round = correction.battle.round
    correction.record(f"it is Round {correction.battle.round}, Count {correction.battle.count}")


def _victory(correction: BattleCorrection) -> None:
    correction.battle.victory = correction.value
    tell(correction.play, events.VictoryStated(condition=correction.value, rule="nc.end.victory"))


def _end(correction: BattleCorrection) -> None:
    correction.need_battle()
    ending = _ENDINGS[match(correction.value, _ENDINGS, "ending")]
    correction.record(f"the battle ends in {ending}")
    correction.play.push(EndBattle(verdict=ending))


KINDS: dict[str, Kind[BattleCorrection]] = {
    "victory": Kind("the victory condition, in your words", _victory),
    "end": Kind("victory, defeat or escape", _end, tuple(_ENDINGS)),
    "action-check": Kind("a modifier and up to three staked parts or Memory, with commas", _check),
    "madness-check": Kind("a modifier; with no unit, every Doll rolls", _check),
    "ap": Kind("a number, or a change such as -2", _figure("ap", "AP", -99, 99)),
    "area": Kind("an area", _area, AREAS),
    "break": Kind("parts or a location, with commas", _parts("broken", True, "broken")),
    "repair": Kind("parts or a location, with commas", _parts("broken", False, "repaired")),
    "spend": Kind("maneuvers, with commas", _parts("spent", True, "spent")),
    "refresh": Kind("maneuvers, with commas", _parts("spent", False, "refreshed")),
    "members": Kind("a Legion's size", _figure("members", "members", 0, MAX_MEMBERS)),
    "madness": Kind("a fetter's object and a number, such as Treasure 2", _madness),
    "fetter": Kind("an object and a type, such as Bea, Trusting", _fetter),
    "broken-hearted": Kind("yes or no", _switch("broken_hearted", "Broken-Hearted"), ("yes", "no")),
    "result": Kind("the result of the open check", _result),
    "damage": Kind("the damage that is on its way", _damage),
    "base-ap": Kind("max AP before parts and skills", _figure("base_ap", "base AP", 1, 30)),
    "threat": Kind("a pawn's Threat Level", _figure("threat", "Threat", 0, 1000)),
    "memories": Kind("a Doll's Memory Fragments", _figure("memories", "Memory Fragments", 0, 50)),
    "hidden": Kind("yes or no", _switch("hidden", "hidden"), ("yes", "no")),
    "enter": Kind("the area that a reserve pawn or sample enemy enters", _enter, AREAS),
    "remove": Kind("takes the unit off the field", _remove),
    "merge": Kind("the Legion that joins this one", _merge),
    "count": Kind("the Count", _clock),
    "round": Kind("the Round", _clock),
}


class NechronicaCorrections(corrections.Corrections[Battle]):
    kinds = KINDS
    correction_type = BattleCorrection

    def subjects(self, state: Battle, what: str | None) -> list[str]:
        return [*state.units, *catalogue.enemies()] if what == "enter" else list(state.units)

    def values(self, state: Battle, what: str, subject: str | None) -> list[str]:
        name = find(subject or "", state.units, other_names)
        if what == "merge":
            return [unit.name for unit in state.standing() if unit.kind == "legion" and unit.name != name]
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
            case "madness":
                return [f"{fetter.toward} {points}" for fetter in unit.fetters for points in range(MAD + 1)]
        return []
