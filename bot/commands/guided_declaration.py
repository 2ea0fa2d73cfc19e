"""Building a declaration from buttons, one question at a time, up to a private preview."""

from typing import Any, Literal

from bot.commands.answer import Declare
from bot.commands.framework import MAX_WORDS, Call, Command, Word
from bot.messages import Button, Control, Form, Message, Press, menus
from bot.services.games import prompt_message
from engine.common.answers import DRAFT_FIELDS, Declaration, Suggestion
from engine.common.markup import bold
from engine.explain.narration import footnote
from engine.game.applying import asked
from engine.orders.editing import rehearsal
from engine.timing.agenda import PromptStep
from engine.timing.prompts import DeclareStep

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
    queued: bool = False
    """It is for a later activation."""


async def guide(call: Call, options: Draft) -> Message:
    loaded = await call.load_game()
    seat, state = call.seat(loaded) if options.queued else call.acting(loaded), loaded.game.state
    step: PromptStep[Any]
    if options.queued:
        state, step = rehearsal(loaded.ruleset, loaded.game, seat)
    else:
        step = asked(loaded.game, seat, call.prompt)
    start = loaded.press("guide", queued="True") if options.queued else loaded.answer("guide")
    if not isinstance(step, DeclareStep):
        return Message(text=step.question(state), controls=prompt_message.controls(loaded, seat), replace=True)
    draft = options.declaration()
    if draft.command and not any(s.value == draft.command for s in step.suggest(state, seat, Declaration(), "command")):
        step.preview(state, seat, draft)  # Somebody else's button: let the rules say why it is not theirs.
    for field in DRAFT_FIELDS:
        if getattr(draft, field):
            continue
        offered, free = step.suggest(state, seat, draft, field), step.may_type(state, seat, draft, field)
        if free or len(offered) > 1:
            return _ask(start, draft, field, offered, free)
        if offered:
            draft = draft.but(**{field: offered[0].value})
    text = step.preview(state, seat, draft)
    if options.queued:
        queue = loaded.press("orders", do="queue", **_args(draft))
        confirm = [
            Button(label="Queue it", press=queue, style="success"),
            Button(label="Queue it, but ask again if I am attacked", press=queue.given(careful="True")),
        ]
    else:
        play = loaded.answer("declare" if step.kind in ("action", "choice") else "respond", **_args(draft))
        confirm = [Button(label="Confirm", press=play, style="success")]
    controls: list[Control] = [
        *confirm,
        Button(label="Add your words", press=_typing(start, draft, "say")),
        Button(label="Start over", press=start),
    ]
    lines = [text, *([f"“{draft.say}”"] if draft.say else []), *footnote(text)]
    return Message(text="\n".join(lines), controls=controls, replace=True)


def _typing(start: Press, draft: Declaration, field: str) -> Press:
    return start.given(field=field, **_args(draft)).model_copy(update={"command": "type"})


def _ask(start: Press, draft: Declaration, field: str, offered: list[Suggestion], free: bool) -> Message:
    press = start.given(**_args(draft))
    so_far = " · ".join(getattr(draft, name) for name in DRAFT_FIELDS if getattr(draft, name))
    lines = [*filter(None, [so_far]), bold(_QUESTIONS[field])]
    controls: list[Control]
    if len(offered) <= _AS_BUTTONS:
        lines += [f"• {s.value}: {s.note}" for s in offered if s.note]
        controls = [Button(label=s.value, press=press.given(**{field: s.value}), style="primary") for s in offered]
    else:
        controls = menus(_QUESTIONS[field], press, field, [prompt_message.item(s) for s in offered])
    if free:
        controls.append(Button(label="Type it…", press=_typing(start, draft, field)))
    if so_far:
        controls.append(Button(label="Start over", press=start))
    return Message(text="\n".join(lines), controls=controls, replace=True)


def _args(draft: Declaration) -> dict[str, str]:
    return {key: str(value) for key, value in draft.model_dump(exclude_defaults=True).items()}


class Typing(Draft):
    field: Literal["unit", "target", "to", "option", "say"]


async def type_(call: Call, options: Typing) -> Form:
    loaded = await call.load_game()
    if not options.queued:
        asked(loaded.game, call.acting(loaded), call.prompt)
    draft, start = (
        options.declaration(),
        loaded.press("guide", queued="True") if options.queued else loaded.answer("guide"),
    )
    return Form(
        title=draft.command,
        label=loaded.ruleset.views.typing_hints.get(options.field, _QUESTIONS[options.field]),
        press=start.given(**_args(draft)),
        field=options.field,
        max_length=MAX_WORDS if options.field == "say" else 100,
    )


COMMANDS: list[Command[Any]] = [
    Command("guide", "Build a declaration", Draft, guide, slash=False),
    Command("type", "Type part of a declaration", Typing, type_, slash=False),
]
