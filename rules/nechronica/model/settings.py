"""What a table may change."""

from typing import Annotated

from engine.common.language import later
from engine.common.settings import Level, SettingInfo, Settings
from rules.nechronica.model.terms import AreaName
from rules.nechronica.model.words import shown


class NechronicaSettings(Settings):
    dying_blows: Annotated[
        bool,
        SettingInfo(later("what an Action destroys still works until that Count ends"), "nc.ruling.destroyed-actor"),
    ] = True
    anticipate: Annotated[
        bool, SettingInfo(later("Anticipate can also cancel Check and Damage maneuvers"), "nc.ruling.anticipate-option")
    ] = False
    level: Level = "best"
    odds: Annotated[bool, SettingInfo(later("show players the odds"))] = True
    escape: Annotated[bool, SettingInfo(later("the Necromancer allows escape"), "nc.end.escape")] = True
    escape_from: Annotated[
        AreaName, SettingInfo(later("the area from which a Doll can escape"), "nc.end.escape", shown=shown)
    ] = "Eden"
