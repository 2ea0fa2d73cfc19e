"""Nechronica, as the engine sees it."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from pydantic import BeforeValidator, Field, TypeAdapter

from engine.common.language import keywords
from engine.common.refusal import Refusal
from engine.common.rule_entries import Rule
from engine.common.settings import Settings
from engine.common.stored import Seat
from engine.game.ruleset import Ruleset
from engine.game.state import Game
from engine.timing.agenda import Play
from engine.timing.events import CommonEvent, Enlisted
from rules.nechronica.campaign import phases
from rules.nechronica.campaign.part import NechronicaCampaigns
from rules.nechronica.corrections.part import NechronicaCorrections
from rules.nechronica.forecast.part import NechronicaForecasts
from rules.nechronica.lookup.reference import NechronicaLookups
from rules.nechronica.model import catalogue
from rules.nechronica.model.battle import Battle
from rules.nechronica.model.campaign_events import CampaignEvent
from rules.nechronica.model.events import BattleEvent
from rules.nechronica.model.terms import NECROMANCER
from rules.nechronica.model.words import tr
from rules.nechronica.opponent import NechronicaOpponent
from rules.nechronica.rosters.part import NechronicaRosters
from rules.nechronica.standing_orders.policy import NechronicaOrders
from rules.nechronica.timing import (
    rounds,
)
from rules.nechronica.timing.steps import BattleStep
from rules.nechronica.upgrades import read_old_event, to_format_2
from rules.nechronica.views.part import NechronicaViews

AnyStep = Annotated[BattleStep, Field(discriminator="step")]
AnyEvent = Annotated[
    BattleEvent | CampaignEvent | CommonEvent, Field(discriminator="event"), BeforeValidator(read_old_event)
]


class Nechronica(Ruleset[Battle]):
    name = keywords("nechronica")[0]
    version = "3"
    max_seats = 7
    referee = NECROMANCER
    game_type = Game[Battle, AnyStep]
    events = TypeAdapter(AnyEvent)
    upgrades = (to_format_2,)

    rosters = NechronicaRosters()
    corrections = NechronicaCorrections()
    views = NechronicaViews()
    orders = NechronicaOrders()
    forecasts = NechronicaForecasts()
    opponent = NechronicaOpponent()
    campaigns = NechronicaCampaigns()

    def __init__(self) -> None:
        self.lookups = NechronicaLookups(self)

    @property
    def title(self) -> str:
        return tr("Nechronica")

    @property
    def rules(self) -> Mapping[str, Rule]:
        return catalogue.rules()

    def new_state(self) -> Battle:
        return Battle()

    def begin(self, play: Play[Battle], seats: Sequence[Seat], first: Seat | None) -> None:
        standing = play.state.standing()
        if not any(unit.doll for unit in standing):
            raise Refusal(
                tr("There is no Doll yet. A player presses Join and then Starter force, or uses /roster import.")
            )
        if all(unit.doll for unit in standing):
            raise Refusal(tr("There is no pawn yet. Use /roster starter, /roster add or /roster import."))
        if first not in (None, NECROMANCER):
            raise Refusal(tr("In Nechronica the Count decides who goes first."), "nc.count.descend")
        phases.begin_battle(play)
        play.emit(Enlisted(seat=NECROMANCER, units=[unit.name for unit in standing if not unit.doll]))
        play.push(rounds.BeginBattle())

    def settings(self, state: Battle) -> Settings:
        return state.settings

    def seat_title(self, seat: Seat) -> str:
        return tr("Necromancer") if seat == NECROMANCER else tr("Player {seat}", seat=seat)

    def concede(self, play: Play[Battle], seat: Seat) -> None:
        rounds.concede(play, seat)

    def exchange(self, state: Battle) -> int:
        return state.exchange
