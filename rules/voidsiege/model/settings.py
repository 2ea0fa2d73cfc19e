"""What a table may change."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from engine.common.language import later, tr
from engine.common.settings import Level, SettingInfo, Settings
from engine.common.typed_text import normalise
from rules.voidsiege.model.geometry import inches
from rules.voidsiege.model.scenarios import OPEN_BATTLE, scenarios
from rules.voidsiege.model.words import match, shown

NONE = "none"


def _without_unit(value: object) -> object:
    return value.removesuffix('"').removesuffix("インチ") if isinstance(value, str) else value


Inches = Annotated[float, BeforeValidator(_without_unit)]
"""A length, which may be typed as it is shown."""


class VoidSiegeSettings(Settings):
    mode: Annotated[
        Literal["full", "table"],
        SettingInfo(
            later("table: you measure and roll"),
            "vs.gap.table-mode",
            lobby_only=True,
            implies={"table": ("window", "off")},
        ),
    ] = "full"
    edition: Annotated[
        Literal["current", "rulebook"],
        SettingInfo(later("rulebook: the older order"), "vs.time.editions", lobby_only=True),
    ] = "current"
    scenario: Annotated[
        str,
        SettingInfo(
            later("the objectives, and how they score"), lobby_only=True, choices=(NONE, *scenarios()), shown=shown
        ),
    ] = NONE
    terrain: Annotated[
        bool, SettingInfo(later("use the scenario's ready layout"), "vs.gap.terrain", lobby_only=True)
    ] = True
    one_phone: Annotated[
        bool, SettingInfo(later("either player may act for both"), "vs.gap.table-mode", agreed=True)
    ] = False
    assume: Annotated[
        Literal["off", "on", "not-this-time"],
        SettingInfo(later("table mode: take it that each step was carried out"), "vs.gap.table-mode", agreed=True),
    ] = "off"
    rated: Annotated[bool, SettingInfo(later("the result counts for /ladder"), lobby_only=True)] = False
    level: Level = "best"
    odds: Annotated[bool, SettingInfo(later("show players the odds"))] = True

    points: Annotated[int, Field(ge=1, le=50), SettingInfo(later("command points a turn"), "vs.gap.cp")] = 6
    last_goes_first: Annotated[
        bool, SettingInfo(later("whoever spent the last point starts the turn"), "vs.gap.end-turn")
    ] = True
    turn_limit: Annotated[
        int, Field(ge=1, le=25), SettingInfo(later("turns in a scenario with no end of its own"), "vs.gap.turn-limit")
    ] = 10
    threat: Annotated[
        int, Field(ge=0, le=10_000), SettingInfo(later("threat points a turn in scenario 1"), "vs.gap.profiles")
    ] = 6
    reserve_threat: Annotated[
        int,
        Field(ge=0, le=10_000),
        SettingInfo(later("threat points to start with in scenarios 2 to 6"), "vs.gap.profiles"),
    ] = 0
    negative_vp: Annotated[bool, SettingInfo(later("victory points can fall below zero"), "vs.gap.score")] = True
    engagement: Annotated[
        Inches, Field(ge=0, le=12), SettingInfo(later("enemies this close are engaged"), "vs.gap.melee", spell=inches)
    ] = 1
    strike_back: Annotated[bool, SettingInfo(later("a charged unit's survivors strike back"), "vs.gap.melee")] = True
    critical_damage: Annotated[
        int, Field(ge=0, le=10), SettingInfo(later("damage for each critical"), "vs.gap.critical")
    ] = 1
    grievous: Annotated[bool, SettingInfo(later("Force at or above Resolve needs no damage roll"), "vs.gap.damage")] = (
        True
    )
    vehicle_damage: Annotated[
        int, Field(ge=0, le=10), SettingInfo(later("HP lost when a Shield is beaten"), "vs.gap.vehicle")
    ] = 1
    cover_always: Annotated[bool, SettingInfo(later("cover counts even without Defend"), "vs.gap.cover")] = False
    guard_lapses: Annotated[
        bool, SettingInfo(later("an unused Defend or Ditch ends with the turn"), "vs.gap.guard")
    ] = True
    overrun: Annotated[
        float,
        Field(ge=1, le=10),
        SettingInfo(later("Overrun goes this many Moves"), "vs.gap.overrun", spell="{:g}".format),
    ] = 3
    intervene: Annotated[
        Inches,
        Field(ge=0, le=48),
        SettingInfo(later("Intervene needs a friend this close"), "vs.gap.intervene", spell=inches),
    ] = 6
    snap_fire_restricts: Annotated[bool, SettingInfo(later("Snap Fire applies Shoot"), "vs.gap.snap-fire")] = False
    charge_responses: Annotated[bool, SettingInfo(later("a response may be a Charge"), "vs.gap.who-responds")] = False
    toxic_friends: Annotated[bool, SettingInfo(later("Toxic affects its own side too"), "vs.gap.toxic")] = True

    def change(self, name: str, typed: str) -> None:
        if name == "scenario":
            numbered = {str(each.number): each.name for each in scenarios().values()}
            typed = numbered.get(normalise(typed), typed)
            typed = match(typed, [NONE, *scenarios()], tr("scenario"))
            self.points = _points(typed) if self.points == _points(self.scenario) else self.points
        super().change(name, typed)


def _points(scenario: str) -> int:
    """The CP that a scenario is meant for. A number that the players chose is left alone."""
    return scenarios().get(scenario, OPEN_BATTLE).points
