"""Choosing a place on a map by tapping: a few lettered places, and then arrows that nudge the choice."""

from collections.abc import Mapping
from string import ascii_lowercase
from typing import Any

from bot.commands.declaration_options import as_args
from bot.commands.framework import RefusalWithWayOut
from bot.messages import Button, Control, File, Message, Press
from bot.services.workers import pool
from engine.common.answers import Arrow, Declaration, Suggestion
from engine.common.language import tr
from engine.common.refusal import Refusal
from engine.parts.views import Views

STEPS = (1.0, 3.0, 0.5)
"""How far an arrow goes, in inches. The pad's middle button goes through them in turn."""
_GLYPHS = (("↖️", "⬆️", "↗️"), ("⬅️", "", "➡️"), ("↙️", "⬇️", "↘️"))
"""All emoji, since phones draw the plain diagonals as emoji anyway."""
_IN_A_ROW = 5


async def add_places(
    question: Message, views: Views[Any], state: Any, start: Press, draft: Declaration, places: list[Suggestion]
) -> None:
    """Put a button for each place ahead of the question's other controls, and a map with their letters."""
    press, buttons = start.given(**as_args(draft)), list[Control]()
    marks: dict[str, tuple[float, float]] = {}
    for place in places:
        label = views.shown(place.label)
        if place.at:
            letter = ascii_lowercase[len(marks)]
            marks[letter], label = place.at, f"{letter} · {label}"
        buttons.append(Button(label=label, press=press.given(to=place.value), style="primary"))
    question.controls = [*buttons, *question.controls]
    question.text += "\n" + tr("Pick a place. You can then nudge it with arrows.")
    if drawn := await pool.run(pool.PICTURE, views.destinations, state, draft, marks):
        question.files = [File(name="destinations.png", content=drawn.png, alt=drawn.alt)]
        question.text = f"{question.text}\n{drawn.key}".rstrip("\n")


def above(controls: list[Control], press: Press, nudges: Mapping[Arrow, str], step: float) -> list[Control]:
    """Lay out the pad, with these controls below it. An arrow that leads nowhere keeps its place, greyed."""
    here = press if step == STEPS[0] else press.given(step=f"{step:g}")
    following = STEPS[(STEPS.index(step) + 1) % len(STEPS)] if step in STEPS else STEPS[0]
    pad: list[Control] = []
    for row, glyphs in enumerate(_GLYPHS):
        for column, glyph in enumerate(glyphs):
            if not glyph:
                change = press.given(step=f"{following:g}")
                pad.append(Button(label=f'{step:g}"', press=change, style="primary", row=row))
            elif to := nudges.get((column - 1, row - 1)):
                pad.append(Button(label=glyph, press=here.given(to=to), row=row))
            else:
                pad.append(Button(label=glyph, press=here, row=row, disabled=True))
    for number, control in enumerate(controls):
        pad.append(control.model_copy(update={"row": len(_GLYPHS) + number // _IN_A_ROW}))
    return pad


def legend(step: float) -> str:
    return tr('An arrow nudges it {step:g}". The middle button changes the step.', step=step)


def offering_nearest(refusal: Refusal, start: Press, draft: Declaration) -> Refusal:
    """Add a button that previews the nearest legal place, if the refusal knows one."""
    if refusal.nearest is None:
        return refusal
    press = start.given(**as_args(draft.but(to=refusal.nearest)))
    return RefusalWithWayOut(
        refusal, Button(label=tr("Preview {nearest}", nearest=refusal.nearest), press=press, style="primary")
    )
