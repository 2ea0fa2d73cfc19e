"""/ref: putting the battlefield right, on the record."""

from collections.abc import Callable

from engine.common.answers import Suggestion
from engine.common.markup import listing
from engine.common.names import find, match, unused
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.game import corrections
from engine.game.actions import Correct
from engine.game.corrections import Kind, number
from engine.timing.agenda import Play
from rules.voidsiege.mechanics import scoring
from rules.voidsiege.mechanics.destinations import point
from rules.voidsiege.model import events
from rules.voidsiege.model.battle import SIDES, Battle, Unit
from rules.voidsiege.model.geometry import spot
from rules.voidsiege.rosters import files, typed_units


class BattleCorrection(corrections.Correction[Battle]):
    @property
    def unit(self) -> Unit:
        return self.battle.units[match(self.unit_name, self.battle.units, "unit")]

    @property
    def side(self) -> Seat:
        """Red or Blue, by name or by one of its units."""
        named = match(self.unit_name, [*SIDES, *self.battle.units], "side")
        return SIDES.index(named) if named in SIDES else self.unit.seat

    def record(self, words: str) -> None:
        self.play.emit(events.Corrected(words=words))


def _figure(field: str, most: Callable[[Unit], int]) -> Callable[[BattleCorrection], None]:
    def correct(it: BattleCorrection) -> None:
        unit = it.unit
        before = getattr(unit, field) or 0
        setattr(unit, field, number(it.value, before, 0, most(unit)))
        it.record(f"{unit.name}'s {field} {before} → {getattr(unit, field)}")

    return correct


def _tally(field: str, label: str) -> Callable[[BattleCorrection], None]:
    def correct(it: BattleCorrection) -> None:
        tally, side = getattr(it.battle, field), it.side
        before, tally[side] = tally[side], number(it.value, tally[side], -999 if field == "vp" else 0, 9999)
        it.record(f"{SIDES[side]}'s {label} {before} → {tally[side]}")

    return correct


def _at(it: BattleCorrection) -> None:
    it.battle.relocate(it.unit, point(it.value))
    it.record(f"{it.unit.name} is at {spot(it.unit.at)}")


def _restrictions(it: BattleCorrection) -> None:
    names = [] if find(it.value, ["none"]) else it.words()
    it.unit.restrictions = sorted({match(name, it.battle.restrictions, "restriction") for name in names})
    it.record(f"{it.unit.name} is restricted from {listing(it.unit.restrictions)}")


def _stats(it: BattleCorrection) -> None:
    unit = it.unit
    unit.profile = typed_units.restated(unit.profile, it.value)
    unit.models, unit.damage = min(unit.models, unit.profile.models), min(unit.damage, unit.profile.hp - 1)
    it.record(f"{unit.name} has {it.value}")


def _add(it: BattleCorrection) -> None:
    name, _, where = it.value.partition(" at ")
    model = typed_units.template(it.battle, name.strip())
    files.enlist(
        it.battle,
        it.side,
        [
            typed_units.entry(model)
            | {"name": unused(model.name, it.battle.units)}
            | ({"at": point(where)} if where else {})
        ],
    )
    added = list(it.battle.units.values())[-1]
    it.record(f"{added.name} joins {SIDES[it.side]} at {spot(added.at)}")


def _sight(it: BattleCorrection) -> None:
    name, _, answer = it.value.rpartition(" ")
    unit, other = it.unit, match(name.strip(" ,") or answer, it.battle.units, "unit")
    seen = not name or match(answer, ["yes", "no"], "answer") == "yes"
    it.battle.sight = [
        (unit.name, other, seen),
        *(line for line in it.battle.sight if {unit.name, other} != set(line[:2])),
    ]
    it.record(f"{unit.name} and {other} can{'' if seen else 'not'} see each other, until either moves")


def _result(it: BattleCorrection) -> None:
    if not it.battle.turn:
        raise Refusal("The first turn has not begun.")
    winner = match(it.value, [*SIDES, "draw"], "result")
    it.play.finish(
        scoring.outcome(it.battle, [SIDES.index(winner)] if winner in SIDES else [], "the result was entered")
    )


def _turn(it: BattleCorrection) -> None:
    if not it.battle.turn:
        raise Refusal("The first turn has not begun.")
    it.battle.turn = number(it.value, it.battle.turn, 1, 999)
    it.record(f"it is turn {it.battle.turn}")


KINDS: corrections.Kinds[BattleCorrection] = {
    "models": Kind("a number, or a change such as -1", _figure("models", lambda unit: unit.profile.models)),
    "damage": Kind("damage carried", _figure("damage", lambda unit: unit.profile.hp - 1)),
    "at": Kind("x,y in inches", _at),
    "restrictions": Kind("all of them, with commas, or none", _restrictions, ("none",)),
    "points": Kind("a side's command points", _tally("points", "command points")),
    "vp": Kind("a side's victory points", _tally("vp", "victory points")),
    "result": Kind("Red, Blue or draw", _result, (*SIDES, "draw")),
    "sight": Kind("another unit, then yes or no", _sight),
    "threat": Kind("a side's threat points", _tally("threat", "threat points")),
    "host": Kind("its Host tokens", _figure("host", lambda unit: 6)),
    "marked": Kind("its Marked tokens", _figure("marked", lambda unit: 6)),
    "shield": Kind("a vehicle's Shield", _figure("shield", lambda unit: 30)),
    "cover": Kind("the bonus where it stands", _figure("cover", lambda unit: 10)),
    "tokens": Kind("its command tokens", _figure("tokens", lambda unit: 99)),
    "stats": Kind("such as move 6, resolve 3", _stats),
    "add": Kind("for a side: a unit to copy, as in Kiln Rifles at 12,20", _add),
    "turn": Kind("the turn", _turn),
}


def correct(play: Play[Battle], given: Correct) -> None:
    what = match(given.what, KINDS, "correction")
    KINDS[what].correct(BattleCorrection(play, given.model_copy(update={"what": what}), KINDS[what].about))


def suggest(battle: Battle, draft: Correct, field: str) -> list[Suggestion]:
    what = find(draft.what, KINDS)
    if field == "what":
        return [Suggestion(name, kind.about) for name, kind in KINDS.items()]
    if field == "unit":
        return [Suggestion(name) for name in (SIDES if what and "side" in KINDS[what].about else battle.units)]
    values = {
        "restrictions": battle.restrictions,
        "add": list(typed_units.templates(battle)),
        "sight": [f"{name} {seen}" for name in battle.units for seen in ("yes", "no")],
    }.get(what or "", [])
    return [Suggestion(value) for value in [*(KINDS[what].values if what else ()), *values]]
