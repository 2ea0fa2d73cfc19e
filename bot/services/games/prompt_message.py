"""The open prompt as words and controls: who is awaited, for what, until when, and what silence means."""

from collections import Counter
from typing import Any

from bot.messages import MENU_ITEMS, Button, Control, Item, Menu, menus
from bot.services.games.loaded_game import LoadedGame
from engine.common.answers import Declaration, Suggestion
from engine.common.durations import rough
from engine.common.markup import listing, mark, player
from engine.common.stored import Seat
from engine.game.consent import describe
from engine.timing.prompts import ChoiceStep, DeclareStep

_BUTTONS = 4
COPY = " #"
"""Numbers the copies of a repeated choice, since the values in a menu must differ."""


def words(table: LoadedGame) -> str:
    game = table.game
    if game.status == "lobby":
        return "\n".join([_lobby(table), *_request(table)])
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
    elif last := [s for s in game.waiting if s in table.clocks and _clock_ends_first(table, s, s in timed)]:
        lines += [f"The round clock of {player(seat)} runs out {mark('due', seat)}. Silence loses." for seat in last]
    elif timed and game.clock.allowance(step.kind):
        each = [mark("due", seat) + (f" for {player(seat)}" if len(timed) > 1 else "") for seat in timed]
        lines.append(f"Closes {listing(each)}. Silence {step.silence(game.state)}.")
        lines += [f"Round clock when asked: {rough(table.clocks[s].left)}." for s in timed if s in table.clocks]
    return "\n".join([*lines, *_request(table)])


def _clock_ends_first(table: LoadedGame, seat: Seat, timed: bool) -> bool:
    allowance = table.game.clock.allowance(table.game.prompt.kind) if timed and table.game.prompt else None
    return not allowance or table.clocks[seat].left <= allowance


def _request(table: LoadedGame) -> list[str]:
    proposal, asked = table.game.proposal, [*map(player, consulted(table))] or ["Whoever joins"]
    return [f"{listing(asked, 'or')}: agree to {describe(proposal.wish)[:600]}?"] if proposal else []


def consulted(table: LoadedGame) -> list[Seat]:
    """Who is asked about the open request."""
    proposal, referee = table.game.proposal, table.ruleset.referee
    seats = table.game.seats if referee is None else [referee]
    return [seat for seat in seats if proposal and seat not in proposal.agreed]


def controls(table: LoadedGame, viewer: Seat | None = None) -> list[Control]:
    """What everyone sees, or with a `viewer` what that seat may see privately."""
    found = _answers(table, viewer)
    if proposal := table.game.proposal:
        press = table.press("agree", proposal=str(proposal.id))
        found += [
            Button(label="Agree", press=press.given(yes="True"), style="success"),
            Button(label="Refuse", press=press.given(yes="False")),
        ]
    if table.game.asking:
        found += [Button(label="Orders", press=table.press("orders"))]
        found += [Button(label="Board", press=table.press("board"))] if viewer is None else []
    return found


def _answers(table: LoadedGame, viewer: Seat | None) -> list[Control]:
    game, step = table.game, table.game.asking
    if game.status == "lobby":
        return [
            Button(label="Join", press=table.press("game join"), style="primary"),
            Button(label="Starter force", press=table.press("roster starter")),
            Button(label="My last roster", press=table.press("roster load")),
            Button(label="Start", press=table.press("game start"), style="success"),
        ]
    if step is None:
        return []
    if viewer in game.waiting or len(game.waiting) == 1:
        step = step.facing(game.state, game.waiting[0] if viewer not in game.waiting else viewer or 0)
    if isinstance(step, ChoiceStep):
        return [*choices(table, step, viewer)]
    if not isinstance(step, DeclareStep):
        return [Button(label="Choose", press=table.answer("guide"), style="primary")]
    if step.kind == "action":
        return [Button(label="Declare", press=table.answer("guide"), style="primary")]
    return [
        *_responses(table, step),
        Button(
            label=step.declining, press=table.answer("pass"), style="success" if step.kind == "choice" else "danger"
        ),
    ]


def choices(table: LoadedGame, step: ChoiceStep[Any], viewer: Seat | None) -> list[Control]:
    state, press = table.game.state, table.answer("choose")
    offered, picks = step.choices(state), step.picks(state)
    if any(choice.secret for choice in offered) and viewer != step.chooser(state):
        return [Button(label="Choose", press=table.answer("guide"), style="primary")]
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
                press=table.answer("pick"),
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


def _responses(table: LoadedGame, step: DeclareStep[Any]) -> list[Control]:
    game, press = table.game, table.answer("guide")
    offered = [s for seat in game.waiting for s in step.suggest(game.state, seat, Declaration(), "command")]
    public = list({s.value: s for s in offered if not s.secret}.values())
    shown = public if len(public) <= _BUTTONS else public[: _BUTTONS - 1]
    found: list[Control] = [Button(label=label(s), press=press.given(command=s.value), style="primary") for s in shown]
    if any(s.secret for s in offered) or len(public) > len(shown) + MENU_ITEMS:
        return [*found, Button(label="My options", press=press, style="primary")]
    others = [Item(label=label(s), value=s.value) for s in public[len(shown) :]]
    return [*found, *menus("Other responses…", press, "command", others)]


def _lobby(table: LoadedGame) -> str:
    ruleset, game = table.ruleset, table.game
    lines = [f"{ruleset.title} lobby. Answers time out after: {game.clock.listed()['window'].value}."]
    for seat in game.seats:
        units = ruleset.visible_units(game.state, seat, viewer=None)
        lines.append(f"• {ruleset.seat_title(seat)}, {player(seat)}: {listing(units) if units else 'no units yet'}")
    return "\n".join([*lines, "Press Join, then Starter force (or use /roster import), then Start."])
