"""What a table may change."""

from typing import Annotated

from pydantic import Field

from engine.settings import About, Settings
from rules.voidsiege.geometry import inches


class VoidSiegeSettings(Settings):
    points: Annotated[int, Field(ge=1, le=50), About("command points a turn", "vs.gap.cp")] = 6
    engagement: Annotated[
        float, Field(ge=0, le=12), About("enemies this close are engaged", "vs.gap.melee", spell=inches)
    ] = 1
    critical_damage: Annotated[int, Field(ge=0, le=10), About("damage for each critical", "vs.gap.critical")] = 1
    grievous: Annotated[bool, About("Force at or above Resolve needs no damage roll", "vs.gap.damage")] = True
    strike_back: Annotated[bool, About("a charged unit's survivors strike back", "vs.gap.melee")] = True
    cover_always: Annotated[bool, About("cover counts even without Defend", "vs.gap.cover")] = False
