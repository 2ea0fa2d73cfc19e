"""Completing settings, for a game and for a tournament alike."""

from collections.abc import Mapping
from typing import Any

from engine.common.answers import Suggestion
from engine.common.language import tr
from engine.common.names import find
from engine.common.settings import Setting


def suggest_setting(known: Mapping[str, Setting], option: str, typed: Mapping[str, Any]) -> list[Suggestion]:
    if option == "setting":
        return [Suggestion(name, tr("now {setting}", setting=setting.value)) for name, setting in known.items()]
    name = find(str(typed.get("setting")), known)
    if name is None:
        return []
    values = known[name].choices or [known[name].value]
    return [Suggestion(value) for value in values if value]
