"""What a table may change."""

from typing import Annotated, Literal

from pydantic import Field

from engine.common.names import match
from engine.common.settings import About, Settings
from rules.voidsiege.model.geometry import inches
from rules.voidsiege.model.scenarios import scenarios

NONE = "none"


class VoidSiegeSettings(Settings):
    mode: Annotated[
        Literal["full", "table"],
        About(
            "table: you measure and roll", "vs.gap.table-mode", lobby_only=True, implies={"table": ("window", "off")}
        ),
    ] = "full"
    edition: Annotated[
        Literal["current", "rulebook"], About("rulebook: the older order", "vs.time.editions", lobby_only=True)
    ] = "current"
    scenario: Annotated[str, About("1 to 7, or its name", lobby_only=True, choices=(NONE, *scenarios()))] = NONE
    terrain: Annotated[bool, About("use the scenario's ready layout", "vs.gap.terrain", lobby_only=True)] = True
    one_phone: Annotated[bool, About("either player may act for both", "vs.gap.table-mode", agreed=True)] = False

    points: Annotated[int, Field(ge=1, le=50), About("command points a turn", "vs.gap.cp")] = 6
    last_goes_first: Annotated[bool, About("whoever spent the last point starts the turn", "vs.gap.end-turn")] = True
    turn_limit: Annotated[
        int, Field(ge=1, le=25), About("turns in a scenario with no end of its own", "vs.gap.turn-limit")
    ] = 10
    threat: Annotated[int, Field(ge=0, le=10_000), About("threat points a turn in scenario 1", "vs.gap.profiles")] = 6
    reserve_threat: Annotated[
        int, Field(ge=0, le=10_000), About("threat points to start with in scenarios 2 to 6", "vs.gap.profiles")
    ] = 0
    negative_vp: Annotated[bool, About("victory points can fall below zero", "vs.gap.score")] = True
    engagement: Annotated[
        float, Field(ge=0, le=12), About("enemies this close are engaged", "vs.gap.melee", spell=inches)
    ] = 1
    strike_back: Annotated[bool, About("a charged unit's survivors strike back", "vs.gap.melee")] = True
    critical_damage: Annotated[int, Field(ge=0, le=10), About("damage for each critical", "vs.gap.critical")] = 1
    grievous: Annotated[bool, About("Force at or above Resolve needs no damage roll", "vs.gap.damage")] = True
    vehicle_damage: Annotated[int, Field(ge=0, le=10), About("HP lost when a Shield is beaten", "vs.gap.vehicle")] = 1
    cover_always: Annotated[bool, About("cover counts even without Defend", "vs.gap.cover")] = False
    guard_lapses: Annotated[bool, About("an unused Defend or Ditch ends with the turn", "vs.gap.guard")] = True
    overrun: Annotated[
        float, Field(ge=1, le=10), About("Overrun goes this many Moves", "vs.gap.overrun", spell="{:g}".format)
    ] = 3
    intervene: Annotated[
        float, Field(ge=0, le=48), About("Intervene needs a friend this close", "vs.gap.intervene", spell=inches)
    ] = 6
    snap_fire_restricts: Annotated[bool, About("Snap Fire applies Shoot", "vs.gap.snap-fire")] = False
    charge_responses: Annotated[bool, About("a response may be a Charge", "vs.gap.who-responds")] = False
    toxic_friends: Annotated[bool, About("Toxic affects its own side too", "vs.gap.toxic")] = True

    def change(self, name: str, typed: str) -> None:
        if name == "scenario":
            numbered = {str(each.number): each.name for each in scenarios().values()}
            typed = numbered.get(typed.strip(), typed)
            typed = match(typed, [NONE, *scenarios()], "scenario")
        super().change(name, typed)
