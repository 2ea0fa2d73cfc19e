"""Settings that players change by name, as text."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import ValidationError

from engine.common.faults import problem
from engine.common.language import later, tr
from engine.common.names import match
from engine.common.refusal import Refusal
from engine.common.stored import Stored
from engine.common.typed_text import normalise


@dataclass(frozen=True)
class SettingInfo:
    """Annotates a field of a `Settings` model."""

    description: str
    rule: str | None = None
    lobby_only: bool = False
    spell: Callable[[Any], str] = str
    choices: tuple[str, ...] = ()
    agreed: bool = False
    """It needs everyone's consent even in the lobby."""
    implies: Mapping[str, tuple[str, str]] = field(default_factory=dict, hash=False)
    """For a value, a clock setting and the value that this gives it."""


@dataclass(frozen=True)
class Setting:
    name: str
    raw: Any
    about: SettingInfo
    choices: tuple[str, ...]

    @property
    def value(self) -> str:
        return self.spell(self.raw)

    def spell(self, raw: Any) -> str:
        """A value of this setting, as a player would type it."""
        if isinstance(raw, bool):
            return "on" if raw else "off"
        return self.about.spell(raw)


Level = Annotated[Literal["easy", "best"], SettingInfo(later("how well Referee plays, when it has a seat"))]


class Settings(Stored, validate_assignment=True):
    def listed(self) -> dict[str, Setting]:
        found = {}
        for key, info in type(self).model_fields.items():
            about = next((note for note in info.metadata if isinstance(note, SettingInfo)), None)
            if about is None:
                continue
            choices = about.choices
            if info.annotation is bool:
                choices = ("on", "off")
            elif get_origin(info.annotation) is Literal:
                choices = get_args(info.annotation)
            name = key.replace("_", "-")
            found[name] = Setting(name, getattr(self, key), about, choices)
        return found

    def change(self, name: str, typed: str) -> None:
        setting = self.listed()[name]
        if setting.choices and setting.choices != ("on", "off"):
            typed = match(typed, setting.choices, name)
        try:
            setattr(self, name.replace("-", "_"), normalise(typed))
        except ValidationError as error:
            raise Refusal(
                tr(
                    "“{typed}” will not do for {name}: {problem}.",
                    typed=typed,
                    name=name,
                    problem=problem(error.errors()[0]),
                )
            ) from None
