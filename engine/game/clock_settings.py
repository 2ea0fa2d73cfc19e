"""How long players have. The engine never reads a clock: time arrives inside each action."""

from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator, Field

from engine.common import durations
from engine.common.durations import DAY, HOUR, MINUTE
from engine.common.language import keyword, keywords, later, tr
from engine.common.names import find
from engine.common.refusal import Refusal
from engine.common.settings import SettingInfo, Settings
from engine.timing.agenda import PromptKind

SHORTEST, LONGEST = 15, 14 * DAY


def _timeout(value: object) -> object:
    if not isinstance(value, str):
        return value
    if find(value, ("off", "none", "never"), shown=keyword):
        return None
    seconds = durations.parse(value)
    if not SHORTEST <= seconds <= LONGEST:
        raise Refusal(
            tr("A timeout runs from 15 seconds to 14 days, or is off; “{value}” is outside that.", value=value)
        )
    return seconds


def _spell(seconds: int | None) -> str:
    return durations.spell(seconds) if seconds else "off"


Timeout = Annotated[int | None, BeforeValidator(_timeout)]


Pace = Literal["live", "daily", "relaxed", "custom"]
keywords("live", "daily", "relaxed", "custom")
PACES = {"live": 2 * MINUTE, "daily": DAY, "relaxed": 3 * DAY}
MAX_LAPSES = 3


class ClockSettings(Settings):
    pace: Annotated[Pace, SettingInfo(later("a preset window: live 2 minutes, daily 1 day, relaxed 3 days"))] = "daily"
    window: Annotated[Timeout, SettingInfo(later("time to answer a window or a choice"), spell=_spell)] = DAY
    activation: Annotated[Timeout, SettingInfo(later("time for one's own activation"), spell=_spell)] = None
    bank: Annotated[int, Field(ge=0, le=20), SettingInfo(later("each player's time bank, in windows"))] = 2
    lapses: Annotated[Literal["pause", "forfeit"], SettingInfo(later("what three missed activations in a row do"))] = (
        "pause"
    )

    @property
    def live(self) -> bool:
        """Everyone is at the table, so quiet hours do not count."""
        return bool(self.window and self.window < HOUR)

    def allowance(self, kind: PromptKind) -> int | None:
        """Seconds to answer a prompt of this kind, or None for no limit."""
        return self.activation if kind == "action" else self.window

    def change(self, name: str, typed: str) -> None:
        super().change(name, typed)
        if name == "pace":
            self.window = PACES.get(self.pace, self.window)
        self.pace = next((pace for pace in get_args(Pace) if PACES.get(pace, 0) == self.window), "custom")
