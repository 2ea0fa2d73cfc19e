"""How long players have. The engine never reads a clock: time arrives inside each action."""

from typing import Annotated

from pydantic import BeforeValidator

from engine import durations
from engine.agenda import PromptKind
from engine.durations import DAY
from engine.names import fold
from engine.refusal import Refusal
from engine.settings import About, Settings

SHORTEST, LONGEST = 15, 14 * DAY


def _timeout(value: object) -> object:
    if not isinstance(value, str):
        return value
    if fold(value) in ("off", "none", "never"):
        return None
    seconds = durations.parse(value)
    if not SHORTEST <= seconds <= LONGEST:
        raise Refusal(f"A timeout runs from 15 seconds to 14 days, or is off; “{value}” is outside that.")
    return seconds


def _spell(seconds: int | None) -> str:
    return durations.spell(seconds) if seconds else "off"


Timeout = Annotated[int | None, BeforeValidator(_timeout)]


class ClockSettings(Settings):
    window: Annotated[Timeout, About("time to answer a window or a choice", spell=_spell)] = DAY

    def allowance(self, kind: PromptKind) -> int | None:
        """Seconds to answer a prompt of this kind, or None for no limit."""
        return None if kind == "action" else self.window
