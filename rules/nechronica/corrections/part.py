"""/ref: the Necromancer's say over everything, on the record."""

import re
from collections.abc import Callable

from engine.common.markup import listing
from engine.common.names import find, hint, match
from engine.common.refusal import Refusal
from engine.common.typed_text import normalise
from engine.parts import corrections
from engine.parts.corrections import Kind, number
from rules.nechronica.declaring import fill_target
from rules.nechronica.declaring.legality import named
from rules.nechronica.mechanics import check_and_damage
from rules.nechronica.mechanics.check_and_damage import hit_on
from rules.nechronica.mechanics.victory import Verdict
from rules.nechronica.model import catalogue, events
from rules.nechronica.model.battle import Adjustment, Battle, Check, Combatant, Fetter, Part
from rules.nechronica.model.events import Corrected, Ruling, tell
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

    @property
    def in_secret(self) -> bool:
        """It is about a reserve, which stays one."""
        name = find(self.given.unit or "", self.battle.units, other_names)
        return name is not None and self.battle.units[name].status == "reserve" and self.given.what != "enter"

    def record(self, event: Corrected) -> None:
        tell(self.play, Corrected(what="secret") if self.in_secret else event)

    def need_battle(self) -> None:
        if not self.battle.round or self.battle.ending:
            raise Refusal(f"{self.given.what} is for a battle under way.")


Corrector = Callable[[BattleCorrection], None]


def _figure(field: Ruling, least: int, most: int) -> Corrector:
    def correct(correction: BattleCorrection) -> None:
        unit = correction.unit
        if field == "members" and unit.kind != "legion":
            raise Refusal(f"{unit.name} is not a Legion.")
        before = getattr(unit, field)
        after = number(correction.value, before, least, most)
        setattr(unit, field, after)
        if field == "ap":
            unit.fresh = False
        correction.record(Corrected(what=field, unit=unit.name, before=before, after=after))

    return correct


def _says_yes(correction: BattleCorrection) -> bool:
    return match(correction.given.value or "yes", ["yes", "no"], "value", other_names) == "yes"


def _hidden(correction: BattleCorrection) -> None:
    unit = correction.unit
    unit.hidden = _says_yes(correction)
    if unit.hidden and unit.doll:
        raise Refusal("Only a pawn can be hidden.")
    correction.record(Corrected(what="hidden" if unit.hidden else "not-hidden", unit=unit.name))


def _broken_hearted(correction: BattleCorrection) -> None:
    unit = correction.unit
    unit.broken_hearted = _says_yes(correction)
    if unit.broken_hearted and not unit.doll:
        raise Refusal("Only a Doll can be Broken-Hearted.")
    correction.record(Corrected(what="broken-hearted" if unit.broken_hearted else "not-broken-hearted", unit=unit.name))


def _parts(field: str, state: bool, ruling: Ruling) -> Corrector:
    def changeable(part: Part) -> bool:
        return getattr(part, field) != state and not (part.skill and field == "broken")

    def correct(correction: BattleCorrection) -> None:
        unit = correction.unit
        done = []
        for typed in correction.words() or [correction.value]:
            copies = [unit.parts[index] for index in named(unit, typed)]
            located = [part for part in unit.parts if part.location == term(typed)]
            # A name means one copy, and a location all that is in it.
            changing = list(filter(changeable, copies))[:1] if copies else list(filter(changeable, located))
            if not changing:
                near = "" if copies or located else hint(typed, dict.fromkeys(part.name for part in unit.parts))
                raise Refusal(f"{unit.name} has no “{typed}” that could be {ruling}. {near}".strip())
            for part in changing:
                setattr(part, field, state)
                if field == "broken":
                    part.lingers = None
                done.append(part.name)
        correction.record(Corrected(what=ruling, unit=unit.name, parts=[] if unit.hidden else done, count=len(done)))

    return correct


def _area(correction: BattleCorrection) -> None:
    unit = correction.unit
    unit.area = fill_target.area(correction.value)
    correction.record(Corrected(what="area", unit=unit.name, name=unit.area))


def _madness(correction: BattleCorrection) -> None:
    unit = correction.unit
    toward, _, figure = correction.value.rpartition(" ")
    fetters = {fetter.toward: fetter for fetter in unit.fetters}
    if not toward and len(fetters) != 1:
        raise Refusal(
            f"Write the fetter's object and a number, as in “Treasure 2”. {unit.name} has {listing(fetters)}."
        )
    fetter = fetters[match(term(toward.strip(" ,")), fetters, "fetter")] if toward else unit.fetters[0]
    before = fetter.madness
    fetter.madness = number(figure, before, 0, MAD)
    fetter.binding = fetter.madness >= MAD
    correction.record(
        Corrected(what="madness", unit=unit.name, name=fetter.toward, before=before, after=fetter.madness)
    )


def _fetter(correction: BattleCorrection) -> None:
    unit, words = correction.unit, correction.words()
    entry = catalogue.find_fetter(words[-1]) if len(words) == 2 else None
    if entry is None or not unit.doll or len(words[0]) > 40:
        raise Refusal("Write a Doll's fetter as its object and its type, as in “Bea, Trusting”.")
    known = [*(fetter.toward for fetter in unit.fetters), *correction.battle.units]
    toward = find(term(words[0]), known) or term(words[0])
    if fetter := unit.fetter(toward):
        fetter.type = entry.name
    elif len(unit.fetters) < MAX_FETTERS:
        unit.fetters.append(Fetter(toward=toward, type=entry.name, madness=3))
    else:
        raise Refusal(f"A Doll can have at most {MAX_FETTERS} fetters.")
    correction.record(Corrected(what="fetter", unit=unit.name, name=toward, type=entry.name))


def _check(correction: BattleCorrection) -> None:
    correction.need_battle()
    battle = correction.battle
    action = correction.given.what == "action-check"
    whole_party = not (action or correction.given.unit)
    units = [doll for doll in battle.dolls() if doll.standing] if whole_party else [correction.unit]
    shifts = [word for word in correction.words() if re.fullmatch(r"[+-] ?\d+", normalise(word))]
    stakes = [word for word in correction.words() if word not in shifts]
    if len(stakes) > (3 if action else 0):
        raise Refusal("Only an action check takes stakes, and three at most.", "nc.check.multi-dice")

    if not (battle.pending or battle.checks or battle.attacks):
        correction.play.push(Settle())
    for unit in reversed(units):
        if not unit.standing or not (action or unit.doll):
            raise Refusal(f"{unit.name} cannot make that check.", "nc.check.kinds")
        check = Check(kind="action" if action else "madness", unit=unit.name, staked=_staked(unit, stakes))
        check.adjustments = [Adjustment(source="", by=number(shift, 0, -20, 20), ruled=True) for shift in shifts]
        correction.play.push(Roll(check=check, dice=1 + len(stakes)), ConcludeCheck())

    event = Corrected(what="action-check" if action else "madness-check", units=[unit.name for unit in units])
    if stakes:
        event.what = "staked-check"
        event.parts = [] if units[0].hidden else stakes
        event.count = len(stakes)
    correction.record(event)


def _staked(unit: Combatant, stakes: list[str]) -> list[int]:
    """The places of the staked parts. A Memory adds a die, but is not a part."""
    staked: list[int] = []
    for stake in stakes:
        if find(stake, [_MEMORY]):
            continue
        free = [index for index in named(unit, stake) if not unit.parts[index].broken and index not in staked]
        if not free or unit.parts[free[0]].skill:
            raise Refusal(f"{unit.name} has no unbroken part “{stake}” to stake.", "nc.check.multi-dice")
        staked.append(free[0])
    return staked


def _result(correction: BattleCorrection) -> None:
    battle = correction.battle
    if not battle.checks or len(battle.attacks) > battle.checks[-1].depth:
        raise Refusal("No check is open.")
    before = max(check_and_damage.results(battle, battle.checks[-1]))
    after = number(correction.value, before, -20, 40)
    battle.checks[-1].adjustments.append(Adjustment(source="", by=after - before, ruled=True))
    correction.record(Corrected(what="result", before=before, after=after))
    correction.play.push(ShowChange(timing="check"))


def _damage(correction: BattleCorrection) -> None:
    battle = correction.battle
    hits = battle.attacks[-1].hits if battle.attacks else []
    hit = None
    if len(hits) == 1 and not correction.given.unit:
        hit = hits[0]
    elif hits:
        hit = hit_on(battle, correction.unit.name)
    if hit is None or battle.attacks[-1].applied:
        raise Refusal("No damage is on its way there. To undo damage, use repair.")
    before = check_and_damage.damage(battle, battle.attacks[-1], hit)
    after = number(correction.value, before, 0, 999)
    hit.adjusted += after - check_and_damage.raw_damage(battle, battle.attacks[-1], hit)
    correction.record(Corrected(what="damage", unit=hit.victim, before=before, after=after))


def _enter(correction: BattleCorrection) -> None:
    correction.need_battle()
    typed = correction.given.unit or ""
    area = fill_target.area(correction.value)
    known = find(typed, correction.battle.units, other_names)
    if not known or (correction.unit.status == "field" and catalogue.find_enemy(typed)):
        correction.record(Corrected(what="reinforcements"))
        summon(correction.play, NECROMANCER, files.enemy(typed).name, area, None)
    elif correction.unit.status == "field":
        raise Refusal(f"{known} is already on the field.")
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
        raise Refusal("Only two Legions of the same kind, in the same area, can merge.", "nc.enemy.legion-one-unit")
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
    ending = _ENDINGS[match(correction.value, _ENDINGS, "ending")]
    correction.record(Corrected(what="end", name=ending))
    correction.play.push(EndBattle(verdict=ending))


KINDS: dict[str, Kind[BattleCorrection]] = {
    "victory": Kind("the victory condition, in your words", _victory),
    "end": Kind("victory, defeat or escape", _end, tuple(_ENDINGS)),
    "action-check": Kind("a modifier and up to three staked parts or Memory, with commas", _check),
    "madness-check": Kind("a modifier; with no unit, every Doll rolls", _check),
    "ap": Kind("a number, or a change such as -2", _figure("ap", -99, 99)),
    "area": Kind("an area", _area, AREAS),
    "break": Kind("parts or a location, with commas", _parts("broken", True, "broken")),
    "repair": Kind("parts or a location, with commas", _parts("broken", False, "repaired")),
    "spend": Kind("maneuvers, with commas", _parts("spent", True, "spent")),
    "refresh": Kind("maneuvers, with commas", _parts("spent", False, "refreshed")),
    "members": Kind("a Legion's size", _figure("members", 0, MAX_MEMBERS)),
    "madness": Kind("a fetter's object and a number, such as Treasure 2", _madness),
    "fetter": Kind("an object and a type, such as Bea, Trusting", _fetter),
    "broken-hearted": Kind("yes or no", _broken_hearted, ("yes", "no")),
    "result": Kind("the result of the open check", _result),
    "damage": Kind("the damage that is on its way", _damage),
    "base-ap": Kind("max AP before parts and skills", _figure("base_ap", 1, 30)),
    "threat": Kind("a pawn's Threat Level", _figure("threat", 0, 1000)),
    "memories": Kind("a Doll's Memory Fragments", _figure("memories", 0, 50)),
    "hidden": Kind("yes or no", _hidden, ("yes", "no")),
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
