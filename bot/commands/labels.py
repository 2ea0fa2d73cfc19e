"""What autocomplete shows for a suggestion, and the way back from there to its value.

A Discord client puts the label in the field, and often submits it in place of the value.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.commands.framework import SUGGESTED, Call, Command, ListEntry, notes
from bot.formatting import clip
from bot.messages import Item
from bot.services.games import prompt_message
from bot.services.games.loaded_game import LoadedGame
from engine.common.answers import Suggestion
from engine.common.language import commas, keyword
from engine.common.refusal import Refusal
from engine.common.typed_text import normalise, split_list

LIMIT = 100
"""Discord's, for a choice's name and for its value."""
SEPARATOR = "\N{EN SPACE}· "
"""Parts a value from its note. No name holds it, since `tidy` turns every kind of space into a plain one."""
_ROOM_FOR_A_NOTE = 10


@dataclass(frozen=True)
class Renamed(Suggestion):
    """One of a game's names that reads otherwise in the spoken language. The rules take it in either form."""

    name: str = ""


def renamed(suggestion: Suggestion, shown: Callable[[str], str]) -> Suggestion:
    earlier = suggestion.earlier if isinstance(suggestion, ListEntry) else ""
    name = earlier + shown(suggestion.value.removeprefix(earlier))
    if name == suggestion.value or suggestion.shown or len(name) > LIMIT:
        return suggestion
    if isinstance(suggestion, ListEntry):
        return Renamed(suggestion.value, name=name)
    wording = "" if suggestion.wording == name else suggestion.wording
    return Renamed(suggestion.value, suggestion.note, suggestion.secret, wording=wording, name=name)


def as_keywords(offered: Iterable[Suggestion]) -> list[Suggestion]:
    """Show values that are words of ours, such as a setting's name, in the spoken language."""
    return [renamed(each, keyword) for each in offered]


def items(loaded: LoadedGame, offered: Iterable[Suggestion]) -> list[Item]:
    """Return a menu's items, which show the game's names in the spoken language."""
    return [prompt_message.item(each, loaded.ruleset.views.shown) for each in offered]


def listed(loaded: LoadedGame, value: str) -> str:
    """Show a name, or several with commas, in the spoken language."""
    names = split_list(value)
    shown = [loaded.ruleset.views.shown(name) for name in names]
    return value if shown == names else commas(shown)


def label(suggestion: Suggestion) -> str:
    """It begins with the whole value or its translation, unless it is `shown` in the value's place."""
    if suggestion.shown:
        return clip(suggestion.shown, LIMIT)
    name = suggestion.name if isinstance(suggestion, Renamed) else suggestion.value
    note, room = commas(filter(None, [suggestion.wording, suggestion.note])), LIMIT - len(name)
    if not note or room < _ROOM_FOR_A_NOTE or isinstance(suggestion, ListEntry):
        return name
    return name + SEPARATOR + clip(note, room - len(SEPARATOR))


def distinct(offered: Sequence[Suggestion]) -> list[Suggestion]:
    """The suggestions that Discord can carry, each with a label that stands for no other."""
    values = {suggestion.value for suggestion in offered}
    by_label: dict[str, Suggestion] = {}
    for suggestion in offered:
        if isinstance(suggestion, Renamed) and suggestion.name in values:
            suggestion = replace(suggestion, name=suggestion.value)
        if label(suggestion) in values:
            suggestion = replace(suggestion, shown="")
        if len(suggestion.value) <= LIMIT:
            by_label.setdefault(label(suggestion), suggestion)
    return list(by_label.values())


async def to_values(call: Call, command: Command[Any], args: Mapping[str, Any]) -> dict[str, Any]:
    """The arguments with each label replaced by its value."""
    values, bracketed = dict(args), []
    for name, field in command.options.model_fields.items():
        typed = args.get(name)
        if not isinstance(typed, str) or SUGGESTED not in notes(field):
            continue
        if SEPARATOR in typed:
            values[name] = typed.partition(SEPARATOR)[0]
        elif len(typed) <= LIMIT and " (" in normalise(typed):
            # An option's suggestions depend on the options before it, and a label would only mislead them.
            bracketed.append(name)
            del values[name]
    for name in bracketed:
        values[name] = await _look_up(call, command, name, args[name], values)
    return values


async def _look_up(call: Call, command: Command[Any], option: str, typed: str, others: Mapping[str, Any]) -> str:
    """The value of a label without a separator: one that is `shown`, or a button's. It must be on offer now."""
    # A list of `shown` labels is narrowed by what has been typed, so an empty field does not bring up all of it.
    for so_far in ("", typed, typed.rpartition(" (")[0]):
        try:
            offered = await command.complete(call, option, {**others, option: so_far}) if command.complete else []
        except Refusal:
            break
        if any(each.value == typed for each in offered):
            break
        shown = call.loaded.ruleset.views.shown if call.loaded else str
        for each in offered:
            if normalise(clip(prompt_message.label(each, shown), LIMIT)).casefold() == normalise(typed).casefold():
                return each.value
        if offered and not offered[0].shown:
            break
    return typed
