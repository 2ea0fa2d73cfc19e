"""VoidSiege, as the engine sees it."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from pydantic import BeforeValidator, Field, TypeAdapter

from engine.common.actions import Configure
from engine.common.markup import player
from engine.common.refusal import Refusal
from engine.common.rule_entries import Rule
from engine.common.settings import Settings
from engine.common.stored import Seat
from engine.game.ruleset import Ruleset
from engine.game.state import Game
from engine.timing.agenda import Play
from engine.timing.events import CommonEvent
from rules.voidsiege.corrections import VoidSiegeCorrections
from rules.voidsiege.forecast.part import VoidSiegeForecasts
from rules.voidsiege.lookup.reference import VoidSiegeLookups
from rules.voidsiege.mechanics import scoring
from rules.voidsiege.model import rule_entries
from rules.voidsiege.model.battle import SIDES, Battle, opponent
from rules.voidsiege.model.correction_events import CorrectionEvent
from rules.voidsiege.model.events import BattleEvent
from rules.voidsiege.model.special_events import SpecialEvent
from rules.voidsiege.model.words import shown, tr
from rules.voidsiege.opponent.part import VoidSiegeOpponent
from rules.voidsiege.rosters.part import VoidSiegeRosters
from rules.voidsiege.standing_orders import VoidSiegeOrders
from rules.voidsiege.timing import (
    choices,
    command_timing,
    deployment,
    keeping_score,
    lifecycle,
    resolve_table_mode,
    turn,
)
from rules.voidsiege.upgrades import read_old_event, to_format_2
from rules.voidsiege.views.part import VoidSiegeViews

AnyStep = Annotated[
    turn.RollOff
    | turn.SetUp
    | turn.BeginTurn
    | turn.NextActivation
    | turn.EndExchange
    | turn.EndTurn
    | keeping_score.EnterScore
    | keeping_score.ConfirmResult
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
    version = "3"
    max_seats = 2
    game_type = Game[Battle, AnyStep]
    events = TypeAdapter(AnyEvent)
    upgrades = (to_format_2,)
    same_phone = {"assume": "on"}
    # These three end after a set number of turns.
    event_scenarios = ("War-zone", "Citadel Clash", "The Wall")  # not shown

    rosters = VoidSiegeRosters()
    corrections = VoidSiegeCorrections()
    views = VoidSiegeViews()
    orders = VoidSiegeOrders()
    forecasts = VoidSiegeForecasts()
    opponent = VoidSiegeOpponent()

    def __init__(self) -> None:
        self.lookups = VoidSiegeLookups(self)

    @property
    def rules(self) -> Mapping[str, Rule]:
        return rule_entries.rules()

    def new_state(self) -> Battle:
        return Battle()

    def begin(self, play: Play[Battle], seats: Sequence[Seat], first: Seat | None) -> None:
        if len(seats) < 2:
            raise Refusal(tr("VoidSiege needs two players. Someone else must press Join first."))
        for seat in seats:
            if play.state.measured and not play.state.standing(seat):
                raise Refusal(
                    tr("{player} has no units yet: press Starter force, or use /roster import.", player=player(seat))
                )
        play.push(turn.RollOff() if first is None else turn.SetUp(first=first))

    def settings(self, state: Battle) -> Settings:
        return state.settings

    def seat_title(self, seat: Seat) -> str:
        return shown(SIDES[seat])

    def concede(self, play: Play[Battle], seat: Seat) -> None:
        play.finish(scoring.outcome(play.state, [opponent(seat)], "conceded", [seat]), "vs.turn.concede")

    def exchange(self, state: Battle) -> int:
        return state.exchange.number

    def scores(self, state: Battle) -> dict[Seat, int]:
        return dict(enumerate(state.vp))

    def second_look(self, state: Battle) -> Configure | None:
        return Configure(setting="assume", value="not-this-time") if state.exchange.assumed else None

    def rated(self, state: Battle) -> bool:
        return state.settings.rated

    def one_phone(self, state: Battle) -> bool:
        return state.settings.one_phone
