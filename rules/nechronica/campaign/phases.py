"""From a battle to its End Phase, on to the next Adventure Phase, and into the next battle."""

from typing import Any

from engine.common.refusal import Refusal
from engine.common.stored import Seat, Stored
from engine.timing.agenda import Play
from engine.timing.events import Outcome
from rules.nechronica.campaign import karma, repairs
from rules.nechronica.mechanics.parts_and_fetters import is_treasure
from rules.nechronica.mechanics.victory import repair_pools, total_threat
from rules.nechronica.model.battle import Battle, Combatant
from rules.nechronica.model.campaign import Campaign
from rules.nechronica.model.campaign_events import PhaseBegan
from rules.nechronica.model.events import tell
from rules.nechronica.model.terms import AREAS
from rules.nechronica.model.words import tr

_WINS = ("victory", "necromancer-concedes")
_STARTING_AREAS = AREAS[:3]


class Record(Stored):
    """What a battle hands on. Pawns stay behind, so it holds no secret."""

    dolls: list[Combatant]
    campaign: Campaign


def record(battle: Battle, outcome: Outcome) -> Record:
    campaign = battle.campaign.model_copy(deep=True)
    dolls = [_rested(unit) for unit in battle.units.values() if unit.doll]
    campaign.party = [doll.name for doll in dolls]
    if not battle.under_way:  # A lobby that was called off takes up where it stood.
        return Record(dolls=[unit for unit in battle.units.values() if unit.doll], campaign=campaign)

    campaign.battles += 1
    campaign.phase = "end"
    campaign.threat = total_threat(battle)
    if outcome.cause in _WINS:
        basic, reinforcement = repair_pools(campaign.threat)
        campaign.repairs = {"basic": basic, "reinforcement": reinforcement}
    if outcome.cause == "defeat":
        campaign.fallen = [doll.name for doll in dolls if doll.broken_hearted or not doll.strength]
    return Record(dolls=dolls, campaign=campaign)


def _rested(doll: Combatant) -> Combatant:
    """Her parts and her madness stay as they are. All that lasts only a battle is gone, as is a broken Treasure."""
    kept: dict[str, Any] = doll.dump(
        include={"name", "seat", "kind", "base_ap", "fetters", "memories", "broken_hearted", "favor", "classes"}
    )
    parts = [part for part in doll.parts if not (part.broken and is_treasure(part))]
    return Combatant(
        **kept,
        area=doll.area if doll.area in _STARTING_AREAS else "Limbo",
        parts=[part.but(spent=False, lingers=None) for part in parts],
        newcomer=True,
    )


def carry_on(play: Play[Battle], carried: Record, seats: list[Seat]) -> None:
    battle = play.state
    battle.campaign = carried.campaign
    battle.units = {doll.name: doll for doll in carried.dolls if doll.seat in seats}
    if battle.campaign.in_story:
        tell(play, PhaseBegan(phase=battle.campaign.phase, rule="nc.campaign.phases"))
    if battle.campaign.phase == "end":
        karma.pay(play)


def begin_adventure(play: Play[Battle]) -> None:
    battle = play.state
    if not battle.campaign.in_story:
        battle.campaign.opened = True
        tell(play, PhaseBegan(phase="adventure", rule="nc.campaign.phases"))
        return
    if battle.campaign.phase != "end":
        raise Refusal(tr("It is the Adventure Phase already. Start begins the battle."), "nc.campaign.phases")
    lost = sum(battle.campaign.repairs.values())
    battle.campaign = Campaign(**battle.campaign.model_dump(include={"battles", "party", "fallen"}))
    _renew_limits(battle)
    tell(play, PhaseBegan(phase="adventure", repairs_lost=lost, rule="nc.campaign.phases"))


def begin_battle(play: Play[Battle]) -> None:
    battle = play.state
    if repairs.any_usable(battle):
        raise Refusal(
            tr("The party has repairs to spend. Let them press Repair, or press Adventure Phase to give the rest up."),
            "nc.end.repair",
        )
    if battle.campaign.phase == "end":
        battle.campaign = Campaign(battles=battle.campaign.battles)
    battle.campaign.fallen = []
    _renew_limits(battle)


def _renew_limits(battle: Battle) -> None:
    """The limit on removing madness is counted in each phase by itself."""
    for unit in battle.units.values():
        unit.recovered = 0
