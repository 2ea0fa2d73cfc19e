"""VoidSiege, as the engine sees it."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, TypeAdapter

from engine.common.answers import Suggestion
from engine.common.markup import player
from engine.common.names import find
from engine.common.refusal import Refusal
from engine.common.rule_entries import Rule
from engine.common.settings import Settings
from engine.common.stored import Seat
from engine.game.actions import Correct
from engine.game.ruleset import Addition, Roster, Ruleset
from engine.game.state import Game
from engine.render.drawing import Picture
from engine.timing.agenda import Play
from engine.timing.events import CommonEvent, Event, Outcome
from engine.uploads.user_files import Upload
from rules.voidsiege import corrections
from rules.voidsiege.lookup.reference import VoidSiegeReference
from rules.voidsiege.mechanics import scoring
from rules.voidsiege.model import rule_entries
from rules.voidsiege.model.battle import SIDES, Battle, opponent
from rules.voidsiege.model.correction_events import CorrectionEvent
from rules.voidsiege.model.events import BattleEvent
from rules.voidsiege.model.special_events import SpecialEvent
from rules.voidsiege.rosters import files, house_rules, typed_units
from rules.voidsiege.standing_orders import VoidSiegeOrders
from rules.voidsiege.timing import choices, command_timing, deployment, lifecycle, resolve_table_mode, turn
from rules.voidsiege.upgrades import read_old_event, to_format_2
from rules.voidsiege.views import board, map_picture, narration

AnyStep = Annotated[
    turn.RollOff
    | turn.SetUp
    | turn.BeginTurn
    | turn.NextActivation
    | turn.EndExchange
    | turn.EndTurn
    | deployment.AddObjectives
    | deployment.PlaceObjectives
    | deployment.Formation
    | deployment.Deploy
    | deployment.Scout
    | command_timing.Activation
    | command_timing.ResponseWindow
    | command_timing.ResolveOriginal
    | command_timing.ResolveResponse
    | lifecycle.Resolve
    | choices.ChooseChargeTarget
    | choices.Harm
    | choices.Drag
    | resolve_table_mode.Report,
    Field(discriminator="step"),
]
AnyEvent = Annotated[
    BattleEvent | SpecialEvent | CorrectionEvent | CommonEvent,
    Field(discriminator="event"),
    BeforeValidator(read_old_event),
]


class VoidSiege(Ruleset[Battle]):
    name = "voidsiege"
    title = "VoidSiege"
    version = "2"
    max_seats = 2
    game_type = Game[Battle, AnyStep]
    events = TypeAdapter(AnyEvent)
    upgrades = (to_format_2,)
    counsel = VoidSiegeOrders()
    currency = "threat points"
    # These three end after a set number of turns.
    event_scenarios = ("War-zone", "Citadel Clash", "The Wall")
    guide = (
        "Two players take turns spending one command point on one command. The opponent may answer it with "
        "one command of their own. The original resolves first; only Defend, Covering Fire and Intervene "
        "go ahead of it. Destroy every enemy unit to win."
    )

    @property
    def rules(self) -> Mapping[str, Rule]:
        return rule_entries.rules()

    @property
    def reference(self) -> VoidSiegeReference:
        return VoidSiegeReference(self)

    def new_state(self) -> Battle:
        return Battle()

    def settings(self, state: Battle) -> Settings:
        return state.settings

    def seat_title(self, seat: Seat) -> str:
        return SIDES[seat]

    def read_roster(self, upload: Upload) -> Roster:
        return files.read(upload)

    def starter(self, state: Battle, seat: Seat, name: str | None) -> Roster:
        return files.starter(seat, name)

    def starter_names(self) -> list[str]:
        return list(files.starters())

    def add(self, state: Battle, seat: Seat, addition: Addition) -> Roster:
        return typed_units.add(state, seat, addition)

    def suggest_addition(self, state: Battle, seat: Seat | None, field: str) -> list[Suggestion]:
        names = {"template": list(typed_units.templates(state)), "name": self.units(state, seat or 0)}
        return [Suggestion(name) for name in names.get(field, [])]

    def written(self, state: Battle, seat: Seat) -> list[dict[str, Any]]:
        return [
            typed_units.entry(unit.profile) for unit in state.units.values() if unit.seat == seat and not unit.sketch
        ]

    def cost(self, state: Battle, seat: Seat) -> int:
        return sum(unit.profile.cost for unit in state.units.values() if unit.seat == seat)

    def scores(self, state: Battle) -> dict[Seat, int]:
        return dict(enumerate(state.vp))

    def read_amendment(self, upload: Upload) -> dict[str, Any]:
        return house_rules.read(upload)

    def amend(self, play: Play[Battle], content: dict[str, Any]) -> None:
        if play.agenda and not isinstance(play.agenda[-1], command_timing.Activation):
            raise Refusal("The rules can change only in the lobby or between exchanges.")
        play.emit(house_rules.amend(play.state, content))

    def one_phone(self, state: Battle) -> bool:
        return state.settings.one_phone

    def taken_on_trust(self, state: Battle, correction: Correct) -> bool:
        return not state.measured and bool(find(correction.what, ["vp", "models"]))

    def picture(self, state: Battle) -> Picture | None:
        return map_picture.draw(state) if state.measured else None

    def enlist(self, state: Battle, seat: Seat, units: list[dict[str, Any]]) -> None:
        files.enlist(state, seat, units)

    def dismiss(self, state: Battle, unit: str) -> None:
        del state.units[unit]

    def units(self, state: Battle, seat: Seat) -> list[str]:
        return [name for name, unit in state.units.items() if unit.seat == seat]

    def sheet(self, state: Battle, unit: str, viewer: Seat | None) -> str:
        return board.sheet(state, state.units[unit])

    def begin(self, play: Play[Battle], seats: Sequence[Seat], first: Seat | None) -> None:
        if len(seats) < 2:
            raise Refusal("VoidSiege needs two players. Someone else must press Join first.")
        for seat in seats:
            if play.state.measured and not play.state.standing(seat):
                raise Refusal(f"{player(seat)} has no units yet: press Starter force, or use /roster import.")
        play.push(turn.RollOff() if first is None else turn.SetUp(first=first))

    def concede(self, play: Play[Battle], seat: Seat) -> None:
        play.finish(scoring.outcome(play.state, [opponent(seat)], "conceded", [seat]), "vs.turn.concede")

    def correct(self, play: Play[Battle], correction: Correct) -> None:
        corrections.correct(play, correction)

    def suggest_correction(self, state: Battle, draft: Correct, field: str) -> list[Suggestion]:
        return corrections.suggest(state, draft, field)

    def narrate(self, events: Sequence[Event]) -> list[str]:
        return narration.narrate(events)

    def ending(self, outcome: Outcome) -> str:
        return narration.ending(outcome)

    def exchange(self, state: Battle) -> int:
        return state.exchange.number

    def board(self, state: Battle) -> str:
        return board.board(state)

    def report(self, state: Battle, names: Mapping[Seat, str]) -> dict[str, Any]:
        return board.report(state, names)
