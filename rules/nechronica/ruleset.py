"""Nechronica, as the engine sees it."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from engine.common.answers import Suggestion
from engine.common.refusal import Refusal
from engine.common.rule_entries import Rule
from engine.common.settings import Settings
from engine.common.stored import Seat
from engine.game.actions import Correct
from engine.game.ruleset import Addition, Roster, Ruleset
from engine.game.state import Game
from engine.render.drawing import Picture
from engine.timing.agenda import Play
from engine.timing.events import Event, Outcome
from engine.uploads.user_files import Upload
from rules.nechronica import corrections
from rules.nechronica.lookup.reference import NechronicaReference
from rules.nechronica.mechanics.events import Affected, AnyEvent, tell
from rules.nechronica.model import catalogue, spellings
from rules.nechronica.model.battle import Battle
from rules.nechronica.model.terms import NECROMANCER
from rules.nechronica.rosters import files, starters_and_carry
from rules.nechronica.standing_orders.policy import NechronicaOrders
from rules.nechronica.timing import (
    apply_effects,
    attack,
    auto_triggers,
    check_timing,
    count,
    damage_timing,
    declare,
    hit_locations,
    madness_effects,
    movement_effects,
    non_attack_checks,
    part_effects,
    rounds,
)
from rules.nechronica.views import board, board_picture, narration

AnyStep = Annotated[
    rounds.BeginBattle
    | rounds.BeginRound
    | rounds.NextCount
    | rounds.Recover
    | rounds.EndBattle
    | count.DeclareActions
    | count.RapidWindow
    | count.ResolveNext
    | declare.AskToPay
    | declare.Held
    | declare.ShowChange
    | apply_effects.Apply
    | apply_effects.Finish
    | apply_effects.Adjudicate
    | auto_triggers.Trigger
    | check_timing.Roll
    | check_timing.CheckWindow
    | non_attack_checks.ConcludeCheck
    | non_attack_checks.ChangeFetter
    | attack.ConcludeAttack
    | attack.Misfire
    | attack.EndAttack
    | attack.Chain
    | attack.MayStrike
    | attack.FollowUp
    | hit_locations.PickLocation
    | hit_locations.AtOnce
    | damage_timing.DamageTiming
    | damage_timing.DamageWindow
    | damage_timing.ApplyDamage
    | damage_timing.Explode
    | damage_timing.Dismember
    | damage_timing.ConcludeDismemberment
    | damage_timing.Aftershock
    | part_effects.BreakParts
    | part_effects.RepairParts
    | part_effects.Revive
    | madness_effects.GainMadness
    | madness_effects.LoseMadness
    | madness_effects.Settle
    | movement_effects.Shift
    | movement_effects.ConcludeEscape,
    Field(discriminator="step"),
]


class Nechronica(Ruleset[Battle]):
    name = "nechronica"
    title = "Nechronica"
    version = "2"
    max_seats = 7
    referee = NECROMANCER
    game_type = Game[Battle, AnyStep]
    events = TypeAdapter(AnyEvent)
    counsel = NechronicaOrders()
    guide = (
        "A Necromancer's pawns fight up to six players' Dolls. Whoever's AP is on the Count declares an Action, "
        "the Necromancer first. Rapids answer them, and everything resolves newest first. Each die can be changed "
        "in Check timing and each hit in Damage timing. The Necromancer rules on anything else with /ref."
    )

    @property
    def rules(self) -> Mapping[str, Rule]:
        return catalogue.rules()

    @property
    def reference(self) -> NechronicaReference:
        return NechronicaReference(self)

    def new_state(self) -> Battle:
        return Battle()

    def settings(self, state: Battle) -> Settings:
        return state.settings

    def seat_title(self, seat: Seat) -> str:
        return "Necromancer" if seat == NECROMANCER else f"Player {seat}"

    def read_roster(self, upload: Upload) -> Roster:
        return files.read(upload)

    def starter(self, state: Battle, seat: Seat, name: str | None) -> Roster:
        return starters_and_carry.starter(state, seat, name)

    def starter_names(self) -> list[str]:
        return [*starters_and_carry.dolls(), *starters_and_carry.encounters()]

    def add(self, state: Battle, seat: Seat, addition: Addition) -> Roster:
        return starters_and_carry.add(state, seat, addition)

    def suggest_addition(self, state: Battle, seat: Seat | None, field: str) -> list[Suggestion]:
        return starters_and_carry.suggest(state, seat, field)

    def written(self, state: Battle, seat: Seat) -> list[dict[str, Any]]:
        return [starters_and_carry.as_written(unit) for unit in state.units.values() if unit.seat == seat]

    def carry(self, state: Battle, seat: Seat) -> Roster:
        return starters_and_carry.carry(state, seat)

    def enlist(self, state: Battle, seat: Seat, units: list[dict[str, Any]]) -> None:
        files.enlist(state, seat, units)

    def dismiss(self, state: Battle, unit: str) -> None:
        del state.units[unit]

    def units(self, state: Battle, seat: Seat) -> list[str]:
        return [name for name, unit in state.units.items() if unit.seat == seat]

    def visible_units(self, state: Battle, seat: Seat, viewer: Seat | None) -> list[str]:
        sees_reserves = viewer in (seat, NECROMANCER)
        return [name for name in self.units(state, seat) if sees_reserves or state.units[name].status != "reserve"]

    def is_secret(self, unit: dict[str, Any]) -> bool:
        return bool(unit.get("hidden") or unit.get("reserve"))

    def has_units_in_play(self, state: Battle, seat: Seat) -> bool:
        return any(unit.seat == seat and unit.status == "field" for unit in state.units.values())

    def other_names(self, name: str) -> Sequence[str]:
        return spellings.other_names(name)

    def sheet(self, state: Battle, unit: str, viewer: Seat | None) -> str:
        return board.sheet(state, state.units[unit], viewer)

    def begin(self, play: Play[Battle], seats: Sequence[Seat], first: Seat | None) -> None:
        sides = {unit.doll for unit in play.state.standing()}
        if True not in sides:
            raise Refusal("There is no Doll yet. A player presses Join and then Starter force, or uses /roster import.")
        if False not in sides:
            raise Refusal("There is no pawn yet. Press Starter force, or use /roster add or /roster import.")
        if first not in (None, NECROMANCER):
            raise Refusal("In Nechronica the Count decides who goes first.", "nc.count.descend")
        play.push(rounds.BeginBattle())

    def concede(self, play: Play[Battle], seat: Seat) -> None:
        battle = play.state
        others = sorted({u.seat for u in battle.units.values() if u.doll and u.seat != seat and u.status != "gone"})
        if seat == NECROMANCER:
            play.finish(Outcome(winners=others, reason="the Necromancer concedes"), "nc.ruling.concede")
        elif not others:
            play.finish(Outcome(winners=[NECROMANCER], reason="the Dolls concede"), "nc.ruling.concede")
        elif not (leaving := [doll for doll in battle.dolls() if doll.seat == seat]):
            raise Refusal("You have nobody left on the field.")
        else:
            for doll in leaving:
                doll.status = "gone"
                tell(play, Affected(unit=doll.name, change="withdraws", rule="nc.ruling.concede"))

    def correct(self, play: Play[Battle], correction: Correct) -> None:
        corrections.correct(play, correction)

    def suggest_correction(self, state: Battle, draft: Correct, field: str) -> list[Suggestion]:
        return corrections.suggest(state, draft, field)

    def narrate(self, events: Sequence[Event]) -> list[str]:
        return narration.narrate(events)

    def exchange(self, state: Battle) -> int:
        return state.exchange

    def board(self, state: Battle) -> str:
        return board.board(state)

    def picture(self, state: Battle) -> Picture:
        return board_picture.draw(state)

    def report(self, state: Battle, names: Mapping[Seat, str]) -> dict[str, Any]:
        return board.report(state)
