"""What autocomplete shows for a suggestion, and the way back from there to its value.

A Discord client puts the label in the field, and often submits it in place of the value.
"""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.commands.framework import NOTED, SUGGESTED, Call, Command, ListEntry, notes
from bot.formatting import clip
from bot.services.games import prompt_message
from bot.services.games.loaded_game import LoadedGame
from engine.common.answers import DRAFT_FIELDS, Declaration, Suggestion
from engine.common.names import find
from engine.common.refusal import Refusal
from engine.common.typed_text import COMMAS, normalise
from engine.timing.prompts import DeclareStep

LIMIT = 100
"""Discord's, for a choice's name and for its value."""
_ROOM_FOR_A_NOTE = 10
_LONGEST_LIST = 3500
_NOTE_OPENS = re.compile(r"(?<=\S) \(")
_JSON_TEXT = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"')
_NOTE_ENDINGS = (")", "…", "...")


def label(suggestion: Suggestion) -> str:
    """It holds the whole value, unless it is `shown` in the value's place."""
    if isinstance(suggestion, ListEntry):
        return suggestion.value
    if not suggestion.shown and len(suggestion.value) > LIMIT - _ROOM_FOR_A_NOTE:
        return suggestion.value
    return clip(prompt_message.label(suggestion), LIMIT)


def distinct(offered: Sequence[Suggestion]) -> list[Suggestion]:
    """The suggestions that Discord can carry, each with a label that stands for no other."""
    values = {suggestion.value for suggestion in offered}
    by_label: dict[str, Suggestion] = {}
    for suggestion in offered:
        if label(suggestion) in values:
            suggestion = replace(suggestion, note="", shown="")
        if len(suggestion.value) <= LIMIT:
            by_label.setdefault(label(suggestion), suggestion)
    return list(by_label.values())


async def to_values(call: Call, command: Command[Any], args: Mapping[str, Any]) -> dict[str, Any]:
    """The arguments with each label replaced by its value. Nothing is looked up unless one looks like a label."""
    fields = command.options.model_fields
    noted = [name for name, typed in args.items() if _has_note(typed)]
    suspects = [name for name in fields if name in noted and SUGGESTED in notes(fields[name])]
    # An option's suggestions depend on the options before it, and a label would only mislead them.
    values = {name: value for name, value in args.items() if name not in suspects}
    for name in suspects:
        values[name] = await _value(call, command, name, args[name], values)
    return values


def _has_note(typed: object) -> bool:
    return isinstance(typed, str) and len(typed) <= _LONGEST_LIST and bool(_NOTE_OPENS.search(normalise(typed)))


async def _value(call: Call, command: Command[Any], option: str, typed: str, others: Mapping[str, Any]) -> str:
    async def suggestions(so_far: str) -> list[Suggestion]:
        try:
            return await command.complete(call, option, {**others, option: so_far}) if command.complete else []
        except Refusal:
            return []

    offered = await suggestions("")
    if not offered or offered[0].shown:
        # Such a list is narrowed by what has been typed, so an empty field does not bring up all of it.
        for so_far in [typed[:LIMIT], *_without_note(typed)[-1:]]:
            offered = [*offered, *await suggestions(so_far)]
    in_list = any(isinstance(suggestion, ListEntry) for suggestion in offered)
    reader = _Reader(offered, in_list)
    if NOTED in notes(command.options.model_fields[option]) and call.loaded:
        reader.names = [normalise(name).casefold() for name in _bracketed(call.loaded.game.state.model_dump_json())]
        reader.any_note = not _takes_anything(call, call.loaded, option, others)
    if not in_list or find(typed, reader.values):
        return reader.value(typed)
    entries = _entries(typed)
    values = [reader.value(entry) for entry in entries]
    return typed if values == entries else ", ".join(values)


@dataclass
class _Reader:
    """Reads the labels of one option. Brackets that may be the player's own are left alone."""

    offered: list[Suggestion]
    in_list: bool
    names: Sequence[str] = ()
    """The game's own names that hold brackets, whether or not they are on offer."""
    any_note: bool = False
    """Brackets that belong to no name can only be a note, even where none is offered any more."""

    @property
    def values(self) -> list[str]:
        return [suggestion.value for suggestion in self.offered]

    def value(self, typed: str) -> str:
        if typed in self.values:
            return typed
        plain = normalise(typed)
        for suggestion in self.offered:
            if normalise(clip(prompt_message.label(suggestion), LIMIT)) == plain:
                return suggestion.value
        if self._is_name(plain):
            return typed
        # The note may have changed since the label was offered.
        heads = _without_note(typed)
        for head in heads:
            if self._is_name(head):
                return head if self.any_note or self._is_noted(head) else typed
        return heads[0] if heads and self.any_note else typed

    def _is_name(self, typed: str) -> bool:
        return bool(find(typed, self.values)) or typed.casefold().endswith(tuple(self.names))

    def _is_noted(self, typed: str) -> bool:
        noted = [suggestion.value for suggestion in self.offered if suggestion.note or suggestion.shown]
        return not self.in_list and bool(find(typed, noted))


def _without_note(typed: str) -> list[str]:
    """What may be left of a label once its note is taken off, longest first."""
    plain = normalise(typed)
    if len(typed) > LIMIT or not plain.endswith(_NOTE_ENDINGS):
        return []
    heads = [plain[: found.start()] for found in _NOTE_OPENS.finditer(plain)]
    outside_brackets = [head for head in heads if head.count("(") <= head.count(")")]
    return (outside_brackets or heads)[::-1]


def _entries(typed: str) -> list[str]:
    """Unlike `split_list`, this keeps the commas inside a note. A clipped note ends at its ellipsis."""
    entries, depth = [""], 0
    for character in typed:
        if character in COMMAS and depth == 0:
            entries.append("")
            continue
        entries[-1] += character
        if character == "(":
            depth += 1
        elif character == ")":
            depth = max(0, depth - 1)
        elif character == "…":
            depth = 0
    return [entry.strip() for entry in entries]


def _bracketed(state_as_json: str) -> list[str]:
    """Every text in a state that holds a bracket. Players name units, weapons and parts as they like."""
    texts = {each for each in _JSON_TEXT.findall(state_as_json) if "(" in each or not each.isascii()}
    return [text for text in map(json.loads, texts) if "(" in normalise(text)]


def _takes_anything(call: Call, loaded: LoadedGame, option: str, others: Mapping[str, Any]) -> bool:
    """Whether the open prompt welcomes values that it does not offer, such as a new unit's name."""
    step, seat = loaded.game.asking, loaded.seat_of(call.user.id)
    if not isinstance(step, DeclareStep) or seat is None:
        return False
    draft = Declaration().but(**{field: str(others[field]) for field in DRAFT_FIELDS if others.get(field)})
    try:
        return step.may_type(loaded.game.state, seat, draft, option)
    except Refusal:
        return False
