"""Building a declaration from buttons, one question at a time, up to a private preview."""

from typing import Any, Literal

from bot.commands.base import MAX_WORDS, Call, Command, Word
from bot.commands.play import Declare
from bot.messages import Button, Control, Form, Message, menus
from bot.services import prompts
from bot.services.tables import Table
from engine.answers import DRAFT_FIELDS, Declaration, Suggestion
from engine.narration import footnote
from engine.prompt import DeclareStep
from engine.referee import asked
from engine.text import bold

_QUESTIONS = {
    "command": "What will you declare?",
    "unit": "With whom?",
    "target": "At what?",
    "to": "Where to?",
    "weapon": "With which weapon?",
    "option": "Which option?",
    "say": "Your words, for the trace",
}
_AS_BUTTONS = 4


class Draft(Declare):
    command: Word = ""


async def guide(call: Call, options: Draft) -> Message:
    table = await call.look()
    seat, state = call.seat(table), table.game.state
    step = asked(table.game, seat, call.prompt)
    if not isinstance(step, DeclareStep):
        return Message(text=step.question(state), controls=prompts.controls(table, seat), replace=True)
    draft = options.declaration()
    if draft.command and not any(s.value == draft.command for s in step.suggest(state, seat, Declaration(), "command")):
        step.preview(state, seat, draft)  # Somebody else's button: let the rules say why it is not theirs.
    for field in DRAFT_FIELDS:
        if getattr(draft, field):
            continue
        offered, free = step.suggest(state, seat, draft, field), step.may_type(state, seat, draft, field)
        if free or len(offered) > 1:
            return _ask(table, draft, field, offered, free)
        if offered:
            draft = draft.but(**{field: offered[0].value})
    text = step.preview(state, seat, draft)
    confirm = table.answer("declare" if step.kind == "action" else "respond", **_args(draft))
    controls: list[Control] = [
        Button(label="Confirm", press=confirm, style="success"),
        Button(label="Add your words", press=table.answer("type", field="say", **_args(draft))),
        Button(label="Start over", press=table.answer("guide")),
    ]
    lines = [text, *([f"“{draft.say}”"] if draft.say else []), *footnote(text)]
    return Message(text="\n".join(lines), controls=controls, replace=True)


def _ask(table: Table, draft: Declaration, field: str, offered: list[Suggestion], free: bool) -> Message:
    press = table.answer("guide", **_args(draft))
    so_far = " · ".join(getattr(draft, name) for name in DRAFT_FIELDS if getattr(draft, name))
    lines = [*filter(None, [so_far]), bold(_QUESTIONS[field])]
    controls: list[Control]
    if len(offered) <= _AS_BUTTONS:
        lines += [f"• {s.value}: {s.note}" for s in offered if s.note]
        controls = [Button(label=s.value, press=press.given(**{field: s.value}), style="primary") for s in offered]
    else:
        controls = menus(_QUESTIONS[field], press, field, [prompts.item(s) for s in offered])
    if free:
        controls.append(Button(label="Type it…", press=table.answer("type", field=field, **_args(draft))))
    if so_far:
        controls.append(Button(label="Start over", press=table.answer("guide")))
    return Message(text="\n".join(lines), controls=controls, replace=True)


def _args(draft: Declaration) -> dict[str, str]:
    return {key: str(value) for key, value in draft.model_dump(exclude_defaults=True).items()}


class Typing(Draft):
    field: Literal["unit", "target", "to", "option", "say"]


async def type_(call: Call, options: Typing) -> Form:
    table = await call.look()
    asked(table.game, call.seat(table), call.prompt)
    draft = Declaration(**options.model_dump(exclude={"field"}))
    return Form(
        title=draft.command,
        label="x,y in inches, or a name and a distance" if options.field == "to" else _QUESTIONS[options.field],
        press=table.answer("guide", **_args(draft)),
        field=options.field,
        max_length=MAX_WORDS if options.field == "say" else 100,
    )


COMMANDS: list[Command[Any]] = [
    Command("guide", "Build a declaration", Draft, guide, slash=False),
    Command("type", "Type part of a declaration", Typing, type_, slash=False),
]
