"""Settings that players change by name, as text."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import ValidationError

from engine.common.faults import problem
from engine.common.language import ENGLISH, keyword, keywords, later, speaking, tr
from engine.common.names import find, match
from engine.common.refusal import Refusal
from engine.common.stored import Stored
from engine.common.typed_text import normalise

SWITCH = keywords("on", "off")
keywords("none", "auto", "yes", "no", "level", "easy", "best")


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
    shown: Callable[[str], str] = keyword
    """Puts one of its choices into the spoken language."""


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
        """Write a value of this setting as a player would type it in English, which is how actions hold it."""
        with speaking(ENGLISH):
            return self._spelt(raw)

    @property
    def label(self) -> str:
        return keyword(self.name)

    @property
    def description(self) -> str:
        return tr(self.about.description)

    @property
    def shown(self) -> str:
        return self.show(self.raw)

    def show(self, raw: Any) -> str:
        return self.show_choice(self._spelt(raw))

    def show_choice(self, choice: str) -> str:
        return keyword(self.about.shown(choice))

    def _spelt(self, raw: Any) -> str:
        if isinstance(raw, bool):
            return "on" if raw else "off"
        return self.about.spell(raw)


Level = Annotated[Literal["easy", "best"], SettingInfo(later("how well Referee plays, when it has a seat"))]


class Settings(Stored, validate_assignment=True):
    def listed(self) -> dict[str, Setting]:
        return {name: self.setting(name) for name in self.described()}

    def setting(self, name: str) -> Setting:
        return Setting(name, getattr(self, name.replace("-", "_")), *self.described()[name])

    @classmethod
    @cache
    def described(cls) -> dict[str, tuple[SettingInfo, tuple[str, ...]]]:
        """Give each setting's description and choices, by the name that players type."""
        found = {}
        for key, info in cls.model_fields.items():
            about = next((note for note in info.metadata if isinstance(note, SettingInfo)), None)
            if about is None:
                continue
            choices = about.choices
            if info.annotation is bool:
                choices = SWITCH
            elif get_origin(info.annotation) is Literal:
                choices = get_args(info.annotation)
            found[key.replace("_", "-")] = about, choices
        return found

    def change(self, name: str, typed: str) -> None:
        setting = self.setting(name)
        if setting.choices and setting.choices != SWITCH:
            typed = match(typed, setting.choices, setting.label, shown=setting.show_choice)
        elif not typed.isascii():
            typed = find(typed, (*SWITCH, "none", "auto", "yes", "no"), shown=keyword) or typed
        try:
            setattr(self, name.replace("-", "_"), normalise(typed))
        except ValidationError as error:
            raise Refusal(
                tr(
                    "“{typed}” will not do for {name}: {problem}.",
                    typed=typed,
                    name=setting.label,
                    problem=problem(error.errors()[0]),
                )
            ) from None
