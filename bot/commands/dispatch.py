"""Running a command for any front end: validate, handle, and word a refusal."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from time import monotonic
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from bot.commands import COMMANDS, labels, uploads
from bot.commands.framework import Call, Command, ListEntry, RefusalWithWayOut, Response, fixed_values
from bot.messages import MENU_ITEMS, Button, Control, Message
from bot.services.workers import turns
from bot.store.database import Unsaved
from engine.common.answers import Suggestion
from engine.common.faults import problem
from engine.common.language import keyword, later, sentences, tr
from engine.common.names import find, fold, hint, match, nearest
from engine.common.refusal import Refusal
from engine.explain.narration import footnote
from rules import RULESETS

logger = logging.getLogger(__name__)

_TO_READ_LABELS, _TO_SUGGEST = 0.1, 0.65
"""Seconds. Autocomplete cannot be deferred, and by then its player has typed on."""
UNSAVED = later(
    "I could not save that: my disk is full, or my database is not answering. Your game is safe, "
    "and /board shows where it stands. Please tell the host, and try again later."
)


@dataclass(frozen=True)
class Result:
    response: Response
    ok: bool = True


async def run(call: Call, name: str, args: Mapping[str, object]) -> Result:
    """The private answer to a command. Anything public goes through the outbox."""
    try:
        command = COMMANDS.get(name) or COMMANDS[match(name, COMMANDS, tr("slash command"), shown=str)]
        with turns.asked_by(call.user.id):
            result = Result(await uploads.handle(call, command.name, args, partial(_handle, call, command)))
    except Refusal as refusal:
        result = Result(refused(call, refusal), ok=False)
    except Unsaved as failure:
        logger.error("game=%s /%s could not be saved: %s", call.loaded and call.loaded.id, name, failure)
        result = Result(Message(text=tr(UNSAVED)), ok=False)
    if isinstance(message := result.response, Message) and call.loaded:
        message.text = call.loaded.named(message.text)
    return result


async def _handle(call: Call, command: Command[Any], args: Mapping[str, object]) -> Response:
    call.pressed = call.game_id is not None
    if not call.pressed:  # A game's buttons and menus send values only.
        args = await labels.to_values(call, command, args)
    return await command.handler(call, _validate(command, _chosen(command, args)))


def _chosen(command: Command[Any], args: Mapping[str, object]) -> dict[str, object]:
    """A value from a fixed list may be typed as it is shown. The handler refuses one that is not on the list."""
    chosen = dict(args)
    for option, field in command.options.model_fields.items():
        if isinstance(typed := args.get(option), str) and (values := fixed_values(field)):
            chosen[option] = find(typed[: labels.LIMIT], values, shown=keyword) or typed
    return chosen


async def complete(call: Call, name: str, option: str, typed: Mapping[str, Any]) -> list[Suggestion]:
    """Suggestions for an option: those that contain what has been typed, or else the nearest."""
    with turns.asked_by(call.user.id):
        return await _suggest(call, COMMANDS[name], option, typed)


async def _suggest(call: Call, command: Command[Any], option: str, typed: Mapping[str, Any]) -> list[Suggestion]:
    began = monotonic()
    call.suggest_by = began + _TO_READ_LABELS
    typed = await labels.to_values(call, command, typed)
    call.suggest_by = began + _TO_SUGGEST
    offered = [Suggestion(value) for value in fixed_values(command.options.model_fields[option])]
    try:
        if command.complete and not offered:
            offered = await command.complete(call, option, typed)
    except Refusal:
        return []
    shown = call.loaded.ruleset.views.shown if call.loaded else str
    if offered and not offered[0].shown:
        offered = _narrowed(offered, str(typed.get(option) or ""), shown)
    return labels.distinct([labels.renamed(each, shown) for each in offered[: 2 * MENU_ITEMS]])[:MENU_ITEMS]


def _narrowed(offered: list[Suggestion], typed: str, shown: Callable[[str], str]) -> list[Suggestion]:
    """In a list, only the last entry counts."""
    start = len(offered[0].earlier) if isinstance(offered[0], ListEntry) else 0
    so_far = fold(typed[start:][: labels.LIMIT]).strip()
    found = [
        each
        for each in offered
        if so_far in fold(each.value[start:] + each.wording + each.note)
        or so_far in fold(each.name if isinstance(each, labels.Renamed) else shown(each.value[start:]))
    ]
    found = found or [each for each in offered if _also_known_as(each.value[start:], so_far)]
    if found:
        return sorted(found, key=lambda each: not fold(each.value[start:]).startswith(so_far))
    near = nearest(so_far, (each.value[start:] for each in offered), limit=5)
    return [each for each in offered if each.value[start:] in near]


def _also_known_as(name: str, so_far: str) -> bool:
    return any(so_far in fold(other) for ruleset in RULESETS.values() for other in ruleset.lookups.other_names(name))


def refused(call: Call, refusal: Refusal) -> Message:
    lines = [refusal.reason]
    if call.loaded and refusal.rule:
        lines.append(tr("Rule: {citation}", citation=call.loaded.ruleset.rules[refusal.rule].citation))
    lines += [refusal.instead, *footnote(refusal.reason + refusal.instead)]
    table, controls = call.loaded, list[Control]()
    for label, retry in refusal.retries:
        if table and table.game.prompt:
            args = {key: str(value) for key, value in retry.model_dump(exclude_defaults=True).items()}
            press = table.answer("declare" if table.game.prompt.kind == "action" else "respond", **args)
            controls.append(Button(label=label, press=press, style="primary"))
    if isinstance(refusal, RefusalWithWayOut):
        controls.append(refusal.way_out)
    return Message(text="\n".join(filter(None, lines)), controls=controls)


def _validate(command: Command[Any], args: Mapping[str, object]) -> Any:
    try:
        return command.options.model_validate(args)
    except ValidationError as error:
        raise Refusal("\n".join(_fault(command, fault) for fault in error.errors()[:3])) from None


def _fault(command: Command[Any], fault: ErrorDetails) -> str:
    option = str(fault["loc"][0]) if fault["loc"] else command.name
    if fault["type"] == "missing":
        choices = fixed_values(command.options.model_fields[option])
        needs = tr("/{command} needs the option “{option}”.", command=command.name, option=option)
        return sentences(needs, hint("", choices, keyword))
    if fault["type"] == "extra_forbidden":
        unknown = tr("/{command} has no option “{option}”.", command=command.name, option=option[:100])
        return sentences(unknown, hint(option, command.typed_options))
    if fault["type"] in ("string_too_long", "too_long"):
        return tr(
            "“{option}” is too long: the limit is {limit} characters.", option=option, limit=fault["ctx"]["max_length"]
        )
    return tr("“{option}” will not do: {problem}.", option=option, problem=problem(fault))
