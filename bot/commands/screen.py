"""The referee's screen: a private panel with her units in full, and her usual rulings as buttons and menus."""

from typing import Any

from bot.commands import labels
from bot.commands.consent import request
from bot.commands.framework import Call, Command, Options, Response, Word, Words, done
from bot.commands.roster import building
from bot.messages import Button, Control, Form, Menu, Message, Press, menus
from bot.services.games import prompt_message
from bot.services.games.loaded_game import LoadedGame
from engine.common.actions import Correct
from engine.common.language import labelled, later, tr
from engine.common.markup import bold, player
from engine.common.names import find
from engine.common.refusal import Refusal
from engine.parts.corrections import Ruling, Screen

_UNIT_MENUS = 2
"""A message has five rows, and the overview needs the others."""
_BUTTONS = 10


def button(loaded: LoadedGame, label: str = "", unit: str | None = None) -> Button:
    return Button(label=label or tr("Screen"), press=loaded.press("ref", **_about(unit)))


def show(call: Call, loaded: LoadedGame, unit: str | None = None, news: str = "") -> Message:
    """Return the overview, or one unit's page."""
    screen = _screen(call, loaded, unit)
    controls = [_control(loaded, ruling, unit) for ruling in screen.rulings]
    if unit:
        controls.append(button(loaded, tr("Back")))
    else:
        units = menus(tr("Pick a unit…"), loaded.press("ref"), "unit", labels.items(loaded, screen.units))[:_UNIT_MENUS]
        controls = [*units, *_other_commands(call, loaded), *controls]
    controls.sort(key=lambda control: isinstance(control, Button))
    return done("\n".join([*screen.lines, news]).rstrip(), *controls)


def _screen(call: Call, loaded: LoadedGame, unit: str | None) -> Screen:
    ruleset, game = loaded.ruleset, loaded.game
    if ruleset.referee is None:
        raise Refusal(tr("Say `what` to rule on or correct. Its list shows all that can be changed."))
    seat = call.seat(loaded)
    # With the practice opponent as their referee, the players make the rulings.
    if ruleset.referee not in (seat, game.practice_seat):
        raise Refusal(
            tr(
                "Only {player} may look behind the screen. /board shows what you may know.",
                player=player(ruleset.referee),
            )
        )
    if game.status == "over":
        raise Refusal(tr("That game is over. /game new opens another."))
    return ruleset.corrections.screen(game.state, seat, unit)


def _other_commands(call: Call, loaded: LoadedGame) -> list[Control]:
    found: list[Control] = [Button(label=tr("Call a check"), press=loaded.press("call-check"))]
    if call.seat(loaded) == loaded.ruleset.referee:
        found.append(Button(label=tr("Add a sample enemy"), press=loaded.press("screen-add")))
    return found


def _control(loaded: LoadedGame, ruling: Ruling, unit: str | None) -> Control:
    if ruling.at_hand:
        return _menus(loaded, ruling, unit)[0]
    if ruling.choices or ruling.asks:
        return Button(label=tr(ruling.label), press=loaded.press("screen-ask", label=ruling.label, **_about(unit)))
    return Button(label=tr(ruling.label), press=_press(loaded, ruling, unit))


def _press(loaded: LoadedGame, ruling: Ruling, unit: str | None) -> Press:
    press = (loaded.answer if ruling.now else loaded.press)("screen-rule", what=ruling.what, **_about(unit))
    return press.given(value=ruling.value) if ruling.value else press


def _menus(loaded: LoadedGame, ruling: Ruling, unit: str | None) -> list[Control]:
    found = menus(f"{tr(ruling.label)}…", _press(loaded, ruling, unit), "value", labels.items(loaded, ruling.choices))
    return [each.model_copy(update={"several": ruling.several}) for each in found if isinstance(each, Menu)]


def _about(unit: str | None) -> dict[str, str]:
    return {"unit": unit} if unit else {}


class Asking(Options):
    label: Word
    unit: Word | None = None


async def ask(call: Call, options: Asking) -> Response:
    """Ask for the value of a ruling that needs one."""
    loaded, unit = await call.load_game(), options.unit
    if loaded.ruleset.referee is None:
        return _ask_from_the_card(call, loaded, options.label)
    ruling = next((each for each in _screen(call, loaded, unit).rulings if each.label == options.label), None)
    if ruling is None:
        return show(call, loaded, unit, tr("The game has moved on, and that ruling no longer applies."))
    if ruling.asks:
        return Form(tr(ruling.label), tr(ruling.asks), _press(loaded, ruling, unit), "value")
    heading = bold(labelled(loaded.ruleset.views.shown(unit), tr(ruling.label)) if unit else tr(ruling.label))
    return done(heading, *_menus(loaded, ruling, unit), button(loaded, tr("Back"), unit))


def _ask_from_the_card(call: Call, loaded: LoadedGame, label: str) -> Message:
    call.seat(loaded)
    if loaded.game.status == "over":
        raise Refusal(tr("That game is over. /game new opens another."))
    offered = loaded.ruleset.corrections.on_the_card(loaded.game.state)
    ruling = next((each for each in offered if each.label == label), None)
    if ruling is None:
        raise Refusal(tr("The game has moved on, and that button no longer applies."))
    press = loaded.press("ref", what=ruling.what)
    if len(ruling.choices) > _BUTTONS:
        return done(tr(ruling.asks), *menus(tr("Pick one…"), press, "value", labels.items(loaded, ruling.choices)))
    shown = loaded.ruleset.views.shown
    buttons = [
        Button(label=prompt_message.label(each, shown), press=press.given(value=each.value)) for each in ruling.choices
    ]
    return done(tr(ruling.asks), *buttons)


class Made(Options):
    what: Word
    unit: Word | None = None
    value: Words | None = None


async def rule(call: Call, options: Made) -> Message:
    loaded, answer = await make(call, Correct(**options.model_dump()))
    return answer if loaded.game.status == "over" else show(call, loaded, options.unit, answer.text)


async def make(call: Call, ruling: Correct) -> tuple[LoadedGame, Message]:
    """Make a ruling, or ask the others for it. The answer says if it was about a unit that is still a secret."""
    async with call.changing_game() as change:
        answer = await request(call, change, ruling)
    loaded = change.loaded
    ruleset, state = loaded.ruleset, loaded.game.state
    if ruleset.referee is not None and ruling.unit:
        unit = find(
            ruling.unit, ruleset.rosters.units(state, ruleset.referee), ruleset.lookups.other_names, ruleset.views.shown
        )
        if unit and unit not in ruleset.rosters.visible_units(state, ruleset.referee, viewer=None):
            answer = done(tr("Done, behind the screen."))
    return loaded, answer


class Sample(Options):
    template: Word | None = None


async def add(call: Call, options: Sample) -> Message:
    """In battle the newcomer waits in reserve, so that nothing is announced before she has placed it."""
    loaded = await call.load_game()
    _screen(call, loaded, None)
    rosters, seat = loaded.ruleset.rosters, call.seat(loaded)
    if options.template is None:
        samples = labels.items(loaded, rosters.suggest_addition(loaded.game.state, seat, "template"))
        picks = menus(tr("Pick one…"), loaded.press("screen-add"), "template", samples)
        return done(bold(tr("Add a sample enemy")), *picks, button(loaded, tr("Back")))
    had = rosters.units(loaded.game.state, seat)
    at = None if loaded.game.status == "lobby" else "reserve"
    await building.add(call, building.Add(template=options.template, at=at))
    loaded = await call.load_game()
    return show(call, loaded, next((name for name in rosters.units(loaded.game.state, seat) if name not in had), None))


COMMANDS: list[Command[Any]] = [
    Command("screen-ask", later("Ask for the value of a ruling"), Asking, ask, slash=False),
    Command("screen-rule", later("Make a ruling from the screen"), Made, rule, slash=False),
    Command("screen-add", later("Add a sample enemy from the screen"), Sample, add, slash=False),
]
