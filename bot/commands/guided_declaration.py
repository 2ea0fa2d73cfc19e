"""Building a declaration from buttons, one question at a time, up to a private preview."""

from contextlib import suppress
from typing import Any, Literal

from pydantic import Field

from bot.commands import answer, labels, pad, plans
from bot.commands.declaration_options import Declare, Declaring, as_args
from bot.commands.framework import MAX_WORDS, Call, Command, Word
from bot.messages import MENU_ITEMS, Button, Control, File, Form, Item, Message, Press, menus
from bot.services.games import prompt_message
from bot.services.games.loaded_game import LoadedGame
from bot.services.workers import pool, thinking
from engine.common.answers import DRAFT_FIELDS, Declaration, Suggestion
from engine.common.language import labelled, later, tr
from engine.common.markup import bold, quote
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.common.typed_text import split_list
from engine.explain.narration import footnote
from engine.orders import groups, wording
from engine.orders.editing import orders_of
from engine.orders.plans import placing, rehearsal
from engine.parts.standing_orders import Queued
from engine.timing.agenda import PromptStep
from engine.timing.prompts import DeclareStep

_QUESTIONS = {
    "command": later("What will you declare?"),
    "unit": later("With whom?"),
    "target": later("At what?"),
    "to": later("Where to?"),
    "weapon": later("With which weapon?"),
    "option": later("Which option?"),
    "say": later("Your words, for the post"),
}
_AS_BUTTONS = 5
_SHORT_ROW = 3


class Draft(Declare):
    command: Word = ""
    queued: bool = False
    """It is for a later activation."""
    shortcut: int | None = None
    """The place of a ready declaration in the prompt's list of them."""
    step: float = Field(pad.STEPS[0], ge=min(pad.STEPS), le=max(pad.STEPS))
    """How far an arrow of the pad goes."""
    more: bool = False
    """The next question offers its hopeless answers too."""


async def guide(call: Call, options: Draft) -> Message:
    loaded = await call.load_game()
    try:
        message = await _next_step(call, loaded, options)
    except Refusal as refusal:
        if refusal.nearest is None:
            raise
        raise pad.offering_nearest(refusal, _start(loaded, options.queued), options.declaration()) from None
    if not options.command and options.shortcut is None and not message.receipt:
        seat = call.seat(loaded) if options.queued else call.acting(loaded)
        news = [line for line in plans.since_last_move(loaded, seat, options.queued) if line not in message.text]
        message.text = "\n".join([*news, message.text])
    return message


async def confirm(call: Call, options: Declare) -> Message:
    """Declare, and go straight on to the player's other units that are due."""
    declared = await answer.declare(call, options)
    call.prompt = None
    with suppress(Refusal):  # The declaration stands, whatever becomes of the next question.
        loaded = await call.load_game()
        step = call.asked(loaded, call.acting(loaded))
        if isinstance(step, DeclareStep) and step.kind == "action" and step.needs_preview(loaded.game.state):
            following = await guide(call, Draft())
            following.text = f"{declared.text}\n{following.text}"
            return following
    return declared


async def _next_step(call: Call, loaded: LoadedGame, options: Draft) -> Message:
    seat, state = call.seat(loaded) if options.queued else call.acting(loaded), loaded.game.state
    step: PromptStep[Any]
    if options.queued:
        layout = placing(loaded.ruleset, loaded.game, seat, options.command)
        state, step = layout or rehearsal(loaded.ruleset, loaded.game, seat)
    else:
        step = call.asked(loaded, seat)
    start = _start(loaded, options.queued)
    if not isinstance(step, DeclareStep):
        return Message(text=step.question(state), controls=prompt_message.controls(loaded, seat), replace=True)
    draft = options.declaration()
    if options.shortcut is not None:
        draft = _shortcut(await thinking.think(loaded.large, step.shortcuts, state, seat), options.shortcut)
    elif draft.command and not await thinking.think(loaded.large, step.offers, state, seat, draft.command):
        await preview(loaded, step, state, seat, draft)  # Somebody else's button: the rules say why it is not theirs.

    for field in DRAFT_FIELDS:
        if getattr(draft, field):
            continue
        if field == "to" and (places := await thinking.think(loaded.large, step.places, state, seat, draft)):
            question = _ask(loaded, start, draft, field, [], free=True)
            await pad.add_places(question, loaded.ruleset.views, state, start, draft, places)
            return question
        offered = await thinking.think(loaded.large, groups.suggest, state, step, seat, draft, field)
        free = step.may_type(state, seat, draft, field)
        if free or len(offered) > 1:
            shown = [each for each in offered if options.more or not each.hopeless] or offered
            held_back = len(shown) < len(offered)
            question = _ask(loaded, start, draft, field, shown, free)
            if field == "unit" and step.takes_groups:
                offered = groups.single_units(state, step, seat, offered)
                everyone = draft.but(unit=", ".join(each.value for each in offered))
                aims = await thinking.think(loaded.large, groups.aims, state, step, seat, everyone)
                question.controls = _group_controls(loaded, start, draft, offered, aims)
            if field == "command" and (step.kind == "action" or options.queued):
                shortcuts = await thinking.think(loaded.large, step.shortcuts, state, seat)
                if step.takes_groups and seat == loaded.ruleset.referee and not options.queued and not draft.unit:
                    ready = await thinking.think(loaded.large, groups.ready, state, step, seat, offered[:_AS_BUTTONS])
                    question.controls = [*(_ready_button(loaded, start, each) for each in ready), *question.controls]
                question.controls = [*_shortcut_menu(loaded, start, shortcuts, options.more), *question.controls]
                held_back |= not options.more and any(each.hopeless for each, _ in shortcuts)
                await _add_plans(question, loaded, step, seat, options.queued)
            if held_back:
                question.controls.append(Button(label=tr("More"), press=start.given(more="True", **as_args(draft))))
            return question
        if offered:
            draft = draft.but(**{field: offered[0].value})

    if options.queued or step.needs_preview(state):
        return await preview(loaded, step, state, seat, draft, options.queued, options.if_missed, options.step)
    if step.kind == "action":
        return await answer.declare(call, Declare.model_validate(as_args(draft)))
    return await answer.respond(call, Declaring.model_validate(as_args(draft)))


async def preview(
    loaded: LoadedGame,
    step: DeclareStep[Any],
    state: Any,
    seat: Seat,
    draft: Declaration,
    queued: bool = False,
    if_missed: str | None = None,
    nudge: float = pad.STEPS[0],
) -> Message:
    shown = await thinking.think(loaded.large, groups.preview, state, loaded.ruleset, step, seat, draft)
    start = _start(loaded, queued)
    args = as_args(draft) | ({"if_missed": if_missed} if if_missed else {})
    controls: list[Control]
    if queued and step.kind == "choice":
        controls = [Button(label=tr("Queue it"), press=loaded.press("plan", **args), style="success")]
    elif queued:
        controls = _queueing(loaded, seat, draft, loaded.press("plan", **args), shown.may_repeat)
    else:
        command = "declare" if step.kind in ("action", "choice") else "respond"
        play = loaded.answer("confirm" if step.takes_groups and seat == loaded.ruleset.referee else command, **args)
        controls = [Button(label=tr("Confirm"), press=play, style="success")]
        controls += [
            Button(label=tr("Keep at it"), press=play.given(repeat="True"), style="primary")
        ] * shown.may_repeat
    nudges = await thinking.think(loaded.large, step.nudges, state, seat, draft, nudge) if draft.to else {}
    if nudges:
        controls.append(Button(label=tr("Other places"), press=start.given(**as_args(draft.but(to=None)))))
    controls += [
        Button(
            label=tr("Add your words"), press=start.given(field="say", **args).model_copy(update={"command": "type"})
        ),
        Button(label=tr("Start over"), press=start),
    ]
    lines = [shown.text, *([quote(draft.say)] if draft.say else [])]
    if nudges:
        controls = pad.above(controls, start.given(**args), nudges, nudge)
        lines.append(pad.legend(nudge))
    items = labels.items(loaded, shown.if_missed)
    lines += [tr("**If it misses:** {label}", label=each.label) for each in items if each.value == if_missed]
    controls += menus(tr("If it misses…"), start.given(**args), "if_missed", items)
    drawn = await pool.run(pool.PICTURE, step.picture, state, seat, draft) if step.has_picture(state, draft) else None
    lines += [drawn.key] if drawn and drawn.key else []
    files = [File(name="preview.png", content=drawn.png, alt=drawn.alt)] if drawn else []
    return Message(text="\n".join([*lines, *footnote(shown.text)]), controls=controls, files=files, replace=True)


def _queueing(loaded: LoadedGame, seat: Seat, draft: Declaration, queue: Press, may_repeat: bool) -> list[Control]:
    buttons: list[Control] = [Button(label=tr("Queue it"), press=queue, style="success")]
    named = [draft.unit, *split_list(draft.unit)]
    repeats = [each for each in orders_of(loaded.game, seat).queue if each.repeat and each.declaration.unit in named]
    if may_repeat and repeats:
        buttons.append(Button(label=tr("Keep at it instead"), press=queue.given(repeat="True"), style="primary"))
        buttons.append(Button(label=tr("Keep at it afterwards"), press=queue.given(repeat="True", afterwards="True")))
    elif may_repeat:
        buttons.append(Button(label=tr("Queue it, and keep at it"), press=queue.given(repeat="True"), style="primary"))
    else:
        buttons.append(Button(label=tr("Queue it, unless I am attacked"), press=queue.given(careful="True")))
    return buttons


def _group_controls(
    loaded: LoadedGame, start: Press, draft: Declaration, offered: list[Suggestion], aims: list[Declaration]
) -> list[Control]:
    press, shown = start.given(**as_args(draft)), loaded.ruleset.views.shown
    plain = [each for each in offered if split_list(each.value) == [each.value]]  # A comma in a name would split it.
    controls = menus(tr("Pick one or several"), press, "unit", labels.items(loaded, offered))
    if len(plain) == len(offered):
        controls = [each.model_copy(update={"several": True}) for each in controls]
        everyone = press.given(unit=", ".join(each.value for each in offered))
        controls.append(Button(label=tr("All {n}", n=len(offered)), press=everyone, style="primary"))
        for aim in aims[:_SHORT_ROW]:
            label = (
                tr("All {n} at {target}", n=len(offered), target=shown(aim.target))
                if aim.target
                else tr("All {n} to {to}", n=len(offered), to=shown(aim.to or ""))
            )
            controls.append(Button(label=label, press=start.given(**as_args(aim))))
    return [*controls, Button(label=tr("Start over"), press=start)]


def _ready_button(loaded: LoadedGame, start: Press, group: Declaration) -> Button:
    shown = loaded.ruleset.views.shown
    label = tr(
        "{command} ×{n} at {target}",
        command=shown(group.command),
        n=len(split_list(group.unit)),
        target=shown(group.target or ""),
    )
    return Button(label=label, press=start.given(**as_args(group)), style="success")


async def _add_plans(question: Message, loaded: LoadedGame, step: DeclareStep[Any], seat: Seat, queued: bool) -> None:
    """Add the player's plans to the first question or, if she is due, a way to carry on with what has just stopped."""
    if queued:
        lines, controls = plans.listed(loaded, seat)
        question.text = "\n".join([*lines, question.text])
        question.controls += controls
        return
    stopped = await thinking.think(loaded.large, groups.interrupted, loaded.game, loaded.ruleset, step, seat)
    for each in stopped[:_SHORT_ROW]:
        press = loaded.answer("confirm", repeat="True", **as_args(each))
        label = tr("Carry on: {plan}", plan=wording.plan(Queued(declaration=each), loaded.ruleset.views.shown))
        question.controls.append(Button(label=label, press=press, style="success"))


def _start(loaded: LoadedGame, queued: bool) -> Press:
    return loaded.press("guide", queued="True") if queued else loaded.answer("guide")


def _shortcut(known: list[tuple[Suggestion, Declaration]], place: int) -> Declaration:
    if not 0 <= place < len(known):
        raise Refusal(tr("That is no longer on offer. Press Declare for what is."))
    return known[place][1]


def _shortcut_menu(
    loaded: LoadedGame, start: Press, known: list[tuple[Suggestion, Declaration]], more: bool
) -> list[Control]:
    items = [
        Item(label=loaded.ruleset.views.shown(each.label), value=str(place), note=each.note)
        for place, (each, _) in enumerate(known)
        if more or not each.hopeless
    ]
    return menus(tr("Attack: best first…"), start, "shortcut", items[:MENU_ITEMS])


def _typing(start: Press, draft: Declaration, field: str) -> Press:
    return start.given(field=field, **as_args(draft)).model_copy(update={"command": "type"})


def _ask(
    loaded: LoadedGame, start: Press, draft: Declaration, field: str, offered: list[Suggestion], free: bool
) -> Message:
    press = start.given(**as_args(draft))
    so_far = " · ".join(labels.listed(loaded, getattr(draft, name)) for name in DRAFT_FIELDS if getattr(draft, name))
    lines = [*filter(None, [so_far]), bold(tr(_QUESTIONS[field]))]
    controls: list[Control]
    if len(offered) <= _AS_BUTTONS:
        items = labels.items(loaded, offered)
        lines += [f"• {labelled(s.label, s.note)}" for s in items if s.note]
        controls = [Button(label=s.label, press=press.given(**{field: s.value}), style="primary") for s in items]
    else:
        controls = menus(tr(_QUESTIONS[field]), press, field, labels.items(loaded, offered))
    if free:
        controls.append(Button(label=tr("Type it…"), press=_typing(start, draft, field)))
    if so_far:
        controls.append(Button(label=tr("Start over"), press=start))
    return Message(text="\n".join(lines), controls=controls, replace=True)


class Typing(Draft):
    field: Literal["unit", "target", "to", "option", "say"]


async def type_(call: Call, options: Typing) -> Form:
    loaded = await call.load_game()
    if not options.queued:
        call.asked(loaded, call.acting(loaded))
    draft, start = options.declaration(), _start(loaded, options.queued)
    return Form(
        title=loaded.ruleset.views.shown(draft.command),
        label=tr(loaded.ruleset.views.typing_hints.get(options.field, _QUESTIONS[options.field])),
        press=start.given(**as_args(draft), **({"if_missed": options.if_missed} if options.if_missed else {})),
        field=options.field,
        max_length=MAX_WORDS if options.field == "say" else 100,
    )


COMMANDS: list[Command[Any]] = [
    Command("guide", later("Build a declaration"), Draft, guide, slash=False),
    Command("confirm", later("Declare, and go on to the next unit"), Declare, confirm, slash=False),
    Command("type", later("Type part of a declaration"), Typing, type_, slash=False),
]
