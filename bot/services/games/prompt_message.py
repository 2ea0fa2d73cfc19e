"""The open prompt as words and controls: who is awaited, for what, until when, and what silence means."""

from collections import Counter
from typing import Any

from bot.messages import MENU_ITEMS, Button, Control, Item, Menu, menus
from bot.services.games.loaded_game import LoadedGame
from engine.common.answers import Declaration, Suggestion
from engine.common.durations import rough
from engine.common.markup import listing, mark, player
from engine.common.stored import Seat
from engine.explain.requests import describe
from engine.timing.prompts import ChoiceStep, DeclareStep

_BUTTONS = 4
COPY = " #"
"""Numbers the copies of a repeated choice, since the values in a menu must differ."""


def words(loaded: LoadedGame) -> str:
    game = loaded.game
    if game.status == "lobby":
        return "\n".join([_lobby(loaded), *_request(loaded)])
    step = game.asking
    if step is None:
        return ""
    lines = [
        *step.situation(game.state),
        f"{listing(map(player, game.waiting))}: {step.question(game.state)}",
    ]
    timed = [seat for seat in game.waiting if step.default(game.state, seat) is not None]
    if game.paused:
        lines.append("The clocks are paused.")
    elif last := [s for s in game.waiting if s in loaded.clocks and _clock_ends_first(loaded, s, s in timed)]:
        lines += [f"The round clock of {player(seat)} runs out {mark('due', seat)}. Silence loses." for seat in last]
    elif timed and game.clock.allowance(step.kind):
        each = [mark("due", seat) + (f" for {player(seat)}" if len(timed) > 1 else "") for seat in timed]
        lines.append(f"Closes {listing(each)}. Silence {step.silence(game.state)}.")
        lines += [f"Round clock when asked: {rough(loaded.clocks[s].left)}." for s in timed if s in loaded.clocks]
    return "\n".join([*lines, *_request(loaded)])


def _clock_ends_first(loaded: LoadedGame, seat: Seat, timed: bool) -> bool:
    allowance = loaded.game.clock.allowance(loaded.game.prompt.kind) if timed and loaded.game.prompt else None
    return not allowance or loaded.clocks[seat].left <= allowance


def _request(loaded: LoadedGame) -> list[str]:
    proposal, asked = loaded.game.proposal, [*map(player, consulted(loaded))] or ["Whoever joins"]
    return [f"{listing(asked, 'or')}: agree to {describe(proposal.wish)[:600]}?"] if proposal else []


def consulted(loaded: LoadedGame) -> list[Seat]:
    """Who is asked about the open request."""
    proposal, referee = loaded.game.proposal, loaded.ruleset.referee
    seats = loaded.game.seats if referee is None else [referee]
    return [seat for seat in seats if proposal and seat not in proposal.agreed]


def controls(loaded: LoadedGame, viewer: Seat | None = None) -> list[Control]:
    """What everyone sees, or with a `viewer` what that seat may see privately."""
    found = _answers(loaded, viewer)
    if proposal := loaded.game.proposal:
        press = loaded.press("agree", proposal=str(proposal.id))
        found += [
            Button(label="Agree", press=press.given(yes="True"), style="success"),
            Button(label="Refuse", press=press.given(yes="False")),
        ]
    if loaded.game.asking:
        found += [Button(label="Orders", press=loaded.press("orders"))]
        found += [Button(label="Board", press=loaded.press("board"))] if viewer is None else []
    return found


def _answers(loaded: LoadedGame, viewer: Seat | None) -> list[Control]:
    game, step = loaded.game, loaded.game.asking
    if game.status == "lobby":
        return _lobby_buttons(loaded)
    if step is None:
        return []
    if viewer in game.waiting or len(game.waiting) == 1:
        step = step.facing(game.state, game.waiting[0] if viewer not in game.waiting else viewer or 0)
    if isinstance(step, ChoiceStep):
        return [*choices(loaded, step, viewer)]
    if not isinstance(step, DeclareStep):
        return [Button(label="Choose", press=loaded.answer("guide"), style="primary")]
    if step.kind == "action":
        return [Button(label="Declare", press=loaded.answer("guide"), style="primary")]
    return [
        *_responses(loaded, step),
        Button(
            label=step.declining, press=loaded.answer("pass"), style="success" if step.kind == "choice" else "danger"
        ),
    ]


def choices(loaded: LoadedGame, step: ChoiceStep[Any], viewer: Seat | None) -> list[Control]:
    state, press = loaded.game.state, loaded.answer("choose")
    offered, picks = step.choices(state), step.picks(state)
    if any(choice.secret for choice in offered) and viewer != step.chooser(state):
        return [Button(label="Choose", press=loaded.answer("guide"), style="primary")]
    if picks > 1:
        seen: Counter[str] = Counter()
        items = []
        for choice in offered[:MENU_ITEMS]:
            seen[choice.value] += 1
            items.append(Item(label=choice.value, value=f"{choice.value}{COPY}{seen[choice.value]}", note=choice.note))
        if picks > len(items):
            return [
                Button(label="Take the default", press=press.given(option=", ".join(c.value for c in offered[:picks])))
            ]
        return [
            Menu(
                placeholder=f"Choose {picks}",
                press=loaded.answer("pick"),
                field="picked",
                items=items,
                picks=picks,
            )
        ]
    distinct = list({choice.value: choice for choice in offered}.values())
    if len(distinct) > _BUTTONS:
        return menus("Choose one", press, "option", [item(choice) for choice in distinct])
    return [Button(label=label(c), press=press.given(option=c.value), style="primary") for c in distinct]


def label(suggestion: Suggestion) -> str:
    return suggestion.shown or (f"{suggestion.value} ({suggestion.note})" if suggestion.note else suggestion.value)


def item(suggestion: Suggestion) -> Item:
    return Item(label=suggestion.value, value=suggestion.value, note=suggestion.note)


def _responses(loaded: LoadedGame, step: DeclareStep[Any]) -> list[Control]:
    game, press = loaded.game, loaded.answer("guide")
    offered = [s for seat in game.waiting for s in step.suggest(game.state, seat, Declaration(), "command")]
    public = list({s.value: s for s in offered if not s.secret}.values())
    shown = public if len(public) <= _BUTTONS else public[: _BUTTONS - 1]
    found: list[Control] = [Button(label=label(s), press=press.given(command=s.value), style="primary") for s in shown]
    if any(s.secret for s in offered) or len(public) > len(shown) + MENU_ITEMS:
        return [*found, Button(label="My options", press=press, style="primary")]
    others = [Item(label=label(s), value=s.value) for s in public[len(shown) :]]
    return [*found, *menus("Other responses…", press, "command", others)]


def _lobby(loaded: LoadedGame) -> str:
    ruleset, game = loaded.ruleset, loaded.game
    needs_units = ruleset.rosters.needed(game.state)
    lines = [f"{ruleset.title} lobby. Answers time out after: {game.clock.listed()['window'].value}."]
    for seat in game.seats:
        line = f"• {ruleset.seat_title(seat)}, {player(seat)}"
        if units := ruleset.rosters.visible_units(game.state, seat, viewer=None):
            line += f": {listing(units)}"
        elif needs_units:
            line += ": no units yet"
        lines.append(line)
    if needs_units:
        return "\n".join([*lines, "Press Join, then Starter force (or use /roster import), then Start."])
    return "\n".join([*lines, "Press Join, then Start."])


def _lobby_buttons(loaded: LoadedGame) -> list[Control]:
    buttons: list[Control] = [Button(label="Join", press=loaded.press("game join"), style="primary")]
    if loaded.ruleset.rosters.needed(loaded.game.state):
        buttons.append(Button(label="Starter force", press=loaded.press("roster starter")))
        buttons.append(Button(label="My last roster", press=loaded.press("roster load")))
    return [*buttons, Button(label="Start", press=loaded.press("game start"), style="success")]
