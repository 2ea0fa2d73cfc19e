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
    def correct(correction: BattleCorrection) -> None:
        unit = correction.unit
        before = getattr(unit, field) or 0
        setattr(unit, field, number(correction.value, before, 0, most(unit)))
        correction.record(f"{unit.name}'s {field} {before} → {getattr(unit, field)}")

    return correct


def _tally(field: str, label: str) -> Callable[[BattleCorrection], None]:
    def correct(correction: BattleCorrection) -> None:
        tally, side = getattr(correction.battle, field), correction.side
        before, tally[side] = tally[side], number(correction.value, tally[side], -999 if field == "vp" else 0, 9999)
        correction.record(f"{SIDES[side]}'s {label} {before} → {tally[side]}")

    return correct


def _at(correction: BattleCorrection) -> None:
    correction.battle.relocate(correction.unit, point(correction.value))
    correction.record(f"{correction.unit.name} is at {spot(correction.unit.at)}")


def _restrictions(correction: BattleCorrection) -> None:
    names = [] if find(correction.value, ["none"]) else correction.words()
    correction.unit.restrictions = sorted(
        {match(name, correction.battle.restrictions, "restriction") for name in names}
    )
    correction.record(f"{correction.unit.name} is restricted from {listing(correction.unit.restrictions)}")


def _stats(correction: BattleCorrection) -> None:
    unit = correction.unit
    unit.profile = typed_units.restated(unit.profile, correction.value)
    unit.models, unit.damage = min(unit.models, unit.profile.models), min(unit.damage, unit.profile.hp - 1)
    correction.record(f"{unit.name} has {correction.value}")


def _add(correction: BattleCorrection) -> None:
    name, _, where = correction.value.partition(" at ")
    model = typed_units.template(correction.battle, name.strip())
    files.enlist(
        correction.battle,
        correction.side,
        [
            typed_units.entry(model)
            | {"name": unused(model.name, correction.battle.units)}
            | ({"at": point(where)} if where else {})
        ],
    )
    added = list(correction.battle.units.values())[-1]
    correction.record(f"{added.name} joins {SIDES[correction.side]} at {spot(added.at)}")


def _sight(correction: BattleCorrection) -> None:
    name, _, answer = correction.value.rpartition(" ")
    unit, other = correction.unit, match(name.strip(" ,") or answer, correction.battle.units, "unit")
    seen = not name or match(answer, ["yes", "no"], "answer") == "yes"
    correction.battle.sight = [
        (unit.name, other, seen),
        *(line for line in correction.battle.sight if {unit.name, other} != set(line[:2])),
    ]
    correction.record(f"{unit.name} and {other} can{'' if seen else 'not'} see each other, until either moves")


def _result(correction: BattleCorrection) -> None:
    if not correction.battle.turn:
        raise Refusal("The first turn has not begun.")
    winner = match(correction.value, [*SIDES, "draw"], "result")
    correction.play.finish(
        scoring.outcome(correction.battle, [SIDES.index(winner)] if winner in SIDES else [], "the result was entered")
    )


def _turn(correction: BattleCorrection) -> None:
    if not correction.battle.turn:
        raise Refusal("The first turn has not begun.")
    correction.battle.turn = number(correction.value, correction.battle.turn, 1, 999)
    correction.record(f"it is turn {correction.battle.turn}")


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
