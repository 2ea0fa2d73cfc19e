"""/ref: putting the battlefield right, on the record."""

from collections.abc import Callable
from typing import Any

from engine.common.actions import Correct
from engine.common.answers import Suggestion
from engine.common.language import keywords, later
from engine.common.names import unused
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.common.typed_text import normalise
from engine.parts import corrections
from engine.parts.corrections import CorrectionKind, Ruling, number
from engine.timing.agenda import Play
from engine.uploads.user_files import Upload
from rules.voidsiege.declaring.destinations import point
from rules.voidsiege.mechanics import scoring
from rules.voidsiege.model import correction_events as events
from rules.voidsiege.model.battle import SIDES, Battle, Unit
from rules.voidsiege.model.words import find, match, shown, tr
from rules.voidsiege.rosters import files, house_rules, typed_units
from rules.voidsiege.timing.command_timing import Activation
from rules.voidsiege.views import score_prompts as words


class BattleCorrection(corrections.Correction[Battle]):
    @property
    def unit(self) -> Unit:
        return self.battle.units[match(self.unit_name, self.battle.units, tr("unit"))]

    @property
    def side(self) -> Seat:
        """Red or Blue, by name or by one of its units."""
        named = match(self.unit_name, [*SIDES, *self.battle.units], tr("side"))
        return SIDES.index(named) if named in SIDES else self.unit.seat

    def need_turn(self) -> None:
        if not self.battle.turn:
            raise Refusal(tr("The first turn has not begun."))


Corrector = Callable[[BattleCorrection], None]


def _figure(figure: str, most: Callable[[Unit], int]) -> Corrector:
    def correct(correction: BattleCorrection) -> None:
        unit = correction.unit
        before = getattr(unit, figure) or 0
        after = number(correction.value, before, 0, most(unit))
        setattr(unit, figure, after)
        correction.play.emit(events.FigureCorrected(unit=unit.name, figure=figure, before=before, after=after))

    return correct


def _tally(name: events.Tally, least: int = 0) -> Corrector:
    def correct(correction: BattleCorrection) -> None:
        tally, side = getattr(correction.battle, name), correction.side
        before = tally[side]
        tally[side] = number(correction.value, before, least, 9999)
        correction.play.emit(events.TallyCorrected(seat=side, tally=name, before=before, after=tally[side]))

    return correct


def _destroyed(correction: BattleCorrection) -> None:
    units = correction.battle.units
    unit = units[match(correction.given.unit or correction.value, units, tr("unit"))]
    if not unit.models:
        raise Refusal(tr("{unit} is already destroyed.", unit=unit.name))
    unit.models = 0
    correction.play.emit(events.UnitDestroyed(unit=unit.name))


def _at(correction: BattleCorrection) -> None:
    unit = correction.unit
    correction.battle.relocate(unit, point(correction.value))
    correction.play.emit(events.PlaceCorrected(unit=unit.name, at=unit.at))


def _restrictions(correction: BattleCorrection) -> None:
    unit = correction.unit
    names = [] if find(correction.value, ["none"]) else correction.words()
    unit.restrictions = sorted({match(name, correction.battle.restrictions, tr("restriction")) for name in names})
    correction.play.emit(events.RestrictionsCorrected(unit=unit.name, restrictions=unit.restrictions))


def _stats(correction: BattleCorrection) -> None:
    unit = correction.unit
    unit.profile = typed_units.restated(unit.profile, correction.value)
    unit.models = min(unit.models, unit.profile.models)
    unit.damage = min(unit.damage, unit.profile.hp - 1)
    correction.play.emit(events.StatsCorrected(unit=unit.name, typed=correction.value))


def _add(correction: BattleCorrection) -> None:
    battle = correction.battle
    name, _, where = correction.value.partition(" at ")  # not shown
    template = typed_units.template(battle, name.strip())
    entry = typed_units.entry(template) | {"name": unused(template.name, battle.units)}
    if where:
        entry["at"] = point(where)
    files.enlist(battle, correction.side, [entry])
    added = battle.units[entry["name"]]
    correction.play.emit(events.UnitAdded(unit=added.name, seat=added.seat, at=added.at))


def _sight(correction: BattleCorrection) -> None:
    battle, unit = correction.battle, correction.unit.name
    name, _, answer = normalise(correction.value).rpartition(" ")
    other = match(name.strip(" ,") or answer, battle.units, tr("unit"))
    seen = not name or match(answer, ["yes", "no"], tr("answer")) == "yes"
    others = [line for line in battle.sight if {unit, other} != set(line[:2])]
    battle.sight = [(unit, other, seen), *others]
    correction.play.emit(events.SightRuled(unit=unit, other=other, seen=seen))


def _result(correction: BattleCorrection) -> None:
    correction.need_turn()
    result = match(correction.value, [*SIDES, "draw"], tr("result"))
    winners = [] if result == "draw" else [SIDES.index(result)]
    correction.play.finish(scoring.outcome(correction.battle, winners, "entered"))


def _turn(correction: BattleCorrection) -> None:
    correction.need_turn()
    correction.battle.turn = number(correction.value, correction.battle.turn, 1, 999)
    correction.play.emit(events.TurnCorrected(turn=correction.battle.turn))


_ABOUT_A_SIDE = ("points", "vp", "threat", "add")
keywords("models", "destroyed", "damage", "at", "restrictions", "points", "vp", "result", "sight", "threat")
keywords("host", "marked", "shield", "cover", "tokens", "stats", "add", "turn")
KINDS: dict[str, CorrectionKind[BattleCorrection]] = {
    "models": CorrectionKind(
        later("a number, or a change such as -1"), _figure("models", lambda unit: unit.profile.models)
    ),
    "destroyed": CorrectionKind(later("the unit that has fallen"), _destroyed),
    "damage": CorrectionKind(later("damage carried"), _figure("damage", lambda unit: unit.profile.hp - 1)),
    "at": CorrectionKind(later("x,y in inches"), _at),
    "restrictions": CorrectionKind(later("all of them, with commas, or none"), _restrictions, ("none",)),
    "points": CorrectionKind(later("a side's command points"), _tally("points")),
    "vp": CorrectionKind(later("a side's victory points"), _tally("vp", least=-999)),
    "result": CorrectionKind(later("Red, Blue or draw"), _result, (*SIDES, "draw")),
    "sight": CorrectionKind(later("another unit, then yes or no"), _sight),
    "threat": CorrectionKind(later("a side's threat points"), _tally("threat")),
    "host": CorrectionKind(later("its Host tokens"), _figure("host", lambda unit: 6)),
    "marked": CorrectionKind(later("its Marked tokens"), _figure("marked", lambda unit: 6)),
    "shield": CorrectionKind(later("a vehicle's Shield"), _figure("shield", lambda unit: 30)),
    "cover": CorrectionKind(later("the bonus where it stands"), _figure("cover", lambda unit: 10)),
    "tokens": CorrectionKind(later("its command tokens"), _figure("tokens", lambda unit: 99)),
    "stats": CorrectionKind(later("such as move 6, resolve 3"), _stats),
    "add": CorrectionKind(later("for a side: a unit to copy, as in Kiln Rifles at 12,20"), _add),
    "turn": CorrectionKind(later("the turn"), _turn),
}


class VoidSiegeCorrections(corrections.Corrections[Battle]):
    kinds = KINDS
    correction_type = BattleCorrection

    def subjects(self, state: Battle, what: str | None) -> list[str]:
        return list(SIDES if what in _ABOUT_A_SIDE else state.units)

    def values(self, state: Battle, what: str, subject: str | None) -> list[str]:
        match what:
            case "restrictions":
                return state.restrictions
            case "add":
                return list(typed_units.templates(state))
            case "sight":
                return [f"{name} {seen}" for name in state.units for seen in ("yes", "no")]
        return []

    def taken_on_trust(self, state: Battle, correction: Correct) -> bool:
        return not state.measured and bool(find(correction.what, ["vp", "models", "destroyed"]))

    def on_the_card(self, state: Battle) -> list[Ruling]:
        if state.measured:
            return []
        standing = [Suggestion(unit.name, shown(SIDES[unit.seat])) for unit in state.units.values() if unit.present]
        results = [*map(Suggestion, SIDES), Suggestion("draw", wording=tr(words.DRAW))]
        kill = Ruling(words.UNIT_DESTROYED, "destroyed", choices=standing, asks=words.WHICH_UNIT)
        end = Ruling(words.END_THE_GAME, "result", choices=results, asks=words.WHO_WON)
        return [kill, end] if standing else [end]

    def describe(self, correction: Correct) -> str:
        if find(correction.what, ["result"]) and (result := find(correction.value or "", [*SIDES, "draw"])):
            return words.asking_for_result(result)
        return super().describe(correction)

    def read_amendment(self, upload: Upload) -> dict[str, Any]:
        return house_rules.read(upload)

    def amend(self, play: Play[Battle], content: dict[str, Any]) -> None:
        if play.agenda and not isinstance(play.agenda[-1], Activation):
            raise Refusal(tr("The rules can change only in the lobby or between exchanges."))
        play.emit(house_rules.amend(play.state, content))
