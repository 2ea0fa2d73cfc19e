"""Completing settings, for a game and for a tournament alike."""

from collections.abc import Mapping
from typing import Any

from bot.commands import labels
from engine.common.answers import Suggestion
from engine.common.language import keyword, tr
from engine.common.names import find
from engine.common.settings import Setting


def suggest_setting(known: Mapping[str, Setting], option: str, typed: Mapping[str, Any]) -> list[Suggestion]:
    if option == "setting":
        return labels.as_keywords(Suggestion(name, tr("now {value}", value=each.shown)) for name, each in known.items())
    name = find(str(typed.get("setting")), known, shown=keyword)
    if name is None:
        return []
    return choices(known[name]) or [Suggestion(value) for value in [known[name].value] if value]


def choices(setting: Setting) -> list[Suggestion]:
    return [labels.renamed(Suggestion(value), setting.show_choice) for value in setting.choices if value]
