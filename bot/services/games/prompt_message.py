"""The open prompt as words and controls: who is awaited, for what, until when, and what silence means."""

from collections import Counter
from typing import Any

from bot import fitting
from bot.messages import MENU_ITEMS, Button, Control, Item, Menu, menus
from bot.services.games import lobby_message
from bot.services.games.loaded_game import LoadedGame
from engine.common.actions import Correct
from engine.common.answers import Declaration, Suggestion
from engine.common.durations import rough
from engine.common.language import keyword, later, listing, sentences, tr
from engine.common.markup import mark, player
from engine.common.memo import unchanging
from engine.common.names import Shown
from engine.common.stored import Seat
from engine.explain.requests import describe
from engine.timing.agenda import PromptStep
from engine.timing.prompts import ChoiceStep, DeclareStep

_BUTTONS, _OPENERS = 4, 12
_SMALL_BUTTONS, _SMALL_LABEL = 10, 5
"""Buttons as narrow as "+1 VP" fit five to a row on a phone."""
MY_OPTIONS = later("My options")
COPY = " #"
"""Numbers the copies of a repeated choice, since the values in a menu must differ."""


def in_full(loaded: LoadedGame, viewer: Seat | None) -> tuple[str, list[Control]]:
    """The whole prompt, with its controls if the viewer is asked."""
    asked = viewer in (*loaded.game.waiting, *consulted(loaded))
    with unchanging(loaded.game.state):
        text = "\n".join(filter(None, [*situation(loaded), *outlook(loaded), asking(loaded)]))
        return text, controls(loaded, viewer) if asked else []


def finishing_touches(loaded: LoadedGame) -> tuple[list[str], list[Control]]:
    """What takes forecasts, and so is added only as the prompt is posted."""
    with unchanging(loaded.game.state):
        return outlook(loaded), controls(loaded)


def outlook(loaded: LoadedGame) -> list[str]:
    game = loaded.game
    return game.asking.outlook(game.state, game.waiting) if game.asking else []


def situation(loaded: LoadedGame) -> list[str]:
    """What the question is about."""
    game = loaded.game
    if game.status == "lobby" and not game.prompt:
        return lobby_message.situation(loaded)
    return game.asking.situation(game.state) if game.asking and not game.answering else []


def asking(loaded: LoadedGame) -> str:
    """What is wanted. A notification shows this and nothing else."""
    game, step = loaded.game, loaded.game.asking
    if game.status == "lobby" and not game.prompt:
        return "\n".join(filter(None, [*_request(loaded), lobby_message.asking(loaded)]))
    if step is None:
        return ""
    if game.answering:
        return tr("Automatic answers are being played. I will ping whoever is needed next.")
    said = [f"{listing(map(player, game.waiting))}: {step.question(game.state)}"]
    timed = [seat for seat in game.waiting if step.default(game.state, seat) is not None]
    if game.paused:
        said.append(tr("The clocks are paused."))
    elif last := [s for s in game.waiting if s in loaded.clocks and _clock_ends_first(loaded, s, s in timed)]:
        said += [
            tr("The round clock of {player} runs out {due}. Silence loses.", player=player(s), due=mark("due", s))
            for s in last
        ]
    elif timed and game.clock.allowance(step.kind):
        said += [tr("Closes {due}.", due=mark("due", ",".join(map(str, timed)))), step.silence(game.state)]
        said += [
            tr("Round clock when asked: {time}.", time=rough(loaded.clocks[s].left))
            for s in timed
            if s in loaded.clocks
        ]
    return "\n".join([sentences(*said), *_request(loaded)])


def _clock_ends_first(loaded: LoadedGame, seat: Seat, timed: bool) -> bool:
    allowance = loaded.game.clock.allowance(loaded.game.prompt.kind) if timed and loaded.game.prompt else None
    return not allowance or loaded.clocks[seat].left <= allowance


def _request(loaded: LoadedGame) -> list[str]:
    proposal, asked = loaded.game.proposal, [*map(player, consulted(loaded))] or [tr("Whoever joins")]
    if proposal is None:
        return []
    request = describe(loaded.ruleset, proposal.wish)[:600]
    return [tr("{asked}: agree to {request}?", asked=listing(asked, "or"), request=request)]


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
            Button(label=tr("Agree"), press=press.given(yes="True"), style="success"),
            Button(label=tr("Refuse"), press=press.given(yes="False")),
        ]
    if loaded.game.asking:
        on_the_battle_card = viewer is None and loaded.game.status != "lobby"
        found += _helpers(loaded, loaded.game.asking)
        found += [Button(label=tr("Orders"), press=loaded.press("orders"))]
        found += [Button(label=tr("Board"), press=loaded.press("board"))] if on_the_battle_card else []
        found += plan_ahead(loaded)
    return found


def plan_ahead(loaded: LoadedGame) -> list[Control]:
    """Offer planning wherever a player may have to wait for somebody else."""
    game = loaded.game
    against_the_bot_alone = game.practice_seat is not None and len(game.seats) == 2
    if game.status != "playing" or against_the_bot_alone or loaded.ruleset.one_phone(game.state):
        return []
    if not loaded.ruleset.orders.sets:
        return []
    return [Button(label=tr("Plan ahead"), press=loaded.press("guide", queued="True"))]


def _helpers(loaded: LoadedGame, step: PromptStep[Any]) -> list[Control]:
    ruleset, state = loaded.ruleset, loaded.game.state
    found: list[Control] = []
    if step.offered_order:
        press = loaded.answer("orders", do=step.offered_order, lasts="activation", quietly="True")
        found.append(
            Button(label=tr(ruleset.orders.judgement_orders[step.offered_order].words), press=press, style="success")
        )
    if step.kind != "choice" and ruleset.opponent.may_suggest(state) and not loaded.tournament_id:
        found.append(Button(label=tr("Suggest"), press=loaded.answer("suggest")))
    if ruleset.second_look(state) and loaded.game.checkpoints:
        found.append(Button(label=tr("It went otherwise"), press=loaded.answer("otherwise")))
    if isinstance(step, DeclareStep) and not step.needs_preview(state) and loaded.game.checkpoints:
        found.append(Button(label=tr("Undo"), press=loaded.answer("undo")))
    return found


def _answers(loaded: LoadedGame, viewer: Seat | None) -> list[Control]:
    game, step = loaded.game, loaded.game.asking
    if game.status == "lobby" and not game.prompt:
        return lobby_message.controls(loaded)
    if step is None:
        return []
    if viewer in game.waiting or len(game.waiting) == 1:
        step = step.facing(game.state, game.waiting[0] if viewer not in game.waiting else viewer or 0)
    if isinstance(step, ChoiceStep):
        return [*choices(loaded, step, viewer)]
    if not isinstance(step, DeclareStep):
        return [Button(label=tr("Choose"), press=loaded.answer("guide"), style="primary")]
    if step.kind == "action":
        units = step.openers(game.state, game.waiting[0])[:_OPENERS]
        openers = [
            Button(label=loaded.ruleset.views.shown(unit), press=loaded.answer("guide", unit=unit), style="primary")
            for unit in units
        ]
        return [Button(label=tr("Declare"), press=loaded.answer("guide"), style="primary"), *openers, *_entries(loaded)]
    return [
        *_responses(loaded, step, viewer),
        Button(
            label=step.declining, press=loaded.answer("pass"), style="success" if step.kind == "choice" else "danger"
        ),
    ]


def _entries(loaded: LoadedGame) -> list[Control]:
    """In a tournament, what would need a judge has no button."""
    corrections, state = loaded.ruleset.corrections, loaded.game.state
    return [
        Button(label=tr(ruling.label), press=loaded.press("screen-ask", label=ruling.label))
        for ruling in corrections.on_the_card(state)
        if not loaded.tournament_id or corrections.taken_on_trust(state, Correct(what=ruling.what))
    ]


def choices(loaded: LoadedGame, step: ChoiceStep[Any], viewer: Seat | None) -> list[Control]:
    state, press, shown = loaded.game.state, loaded.answer("choose"), loaded.ruleset.views.shown
    offered, picks = step.choices(state), step.picks(state)
    if any(choice.secret for choice in offered) and viewer != step.chooser(state):
        return [Button(label=tr("Choose"), press=loaded.answer("guide"), style="primary")]
    if picks > 1:
        seen: Counter[str] = Counter()
        items = []
        for choice in offered[:MENU_ITEMS]:
            seen[choice.value] += 1
            value = f"{choice.value}{COPY}{seen[choice.value]}"
            items.append(Item(label=_name(choice, shown), value=value, note=choice.note))
        if picks > len(items):
            return [
                Button(
                    label=tr("Take the default"), press=press.given(option=", ".join(c.value for c in offered[:picks]))
                )
            ]
        return [
            Menu(
                placeholder=tr("Choose {picks}", picks=picks),
                press=loaded.answer("pick"),
                field="picked",
                items=items,
                picks=picks,
            )
        ]
    distinct = list({choice.value: choice for choice in offered}.values())
    most = _SMALL_BUTTONS if all(len(label(choice, shown)) <= _SMALL_LABEL for choice in distinct) else _BUTTONS
    if len(distinct) > most or any(len(label(choice, shown)) > fitting.BUTTON for choice in distinct):
        usual = step.usual(state)
        first = (
            [Button(label=label(usual, shown), press=press.given(option=usual.value), style="primary")] if usual else []
        )
        return [
            *menus(tr("Choose one"), press, "option", [item(each, shown) for each in distinct if each != usual]),
            *first,
        ]
    return [Button(label=label(c, shown), press=press.given(option=c.value), style="primary") for c in distinct]


def label(suggestion: Suggestion, shown: Shown = str) -> str:
    name = _name(suggestion, shown)
    return suggestion.shown or (tr("{name} ({note})", name=name, note=suggestion.note) if suggestion.note else name)


def item(suggestion: Suggestion, shown: Shown = str) -> Item:
    return Item(label=_name(suggestion, shown), value=suggestion.value, note=suggestion.note)


def _name(suggestion: Suggestion, shown: Shown) -> str:
    return keyword(shown(suggestion.label))


def _responses(loaded: LoadedGame, step: DeclareStep[Any], viewer: Seat | None) -> list[Control]:
    """One player's, best first. Where several are awaited, each reaches her own in private."""
    game, press, shown = loaded.game, loaded.answer("guide"), loaded.ruleset.views.shown
    own = [Button(label=tr(MY_OPTIONS), press=press, style="primary")]
    if viewer not in game.waiting and len(game.waiting) > 1:
        return [*own]
    seat = viewer if viewer is not None and viewer in game.waiting else game.waiting[0]
    offered = step.suggest(game.state, seat, Declaration(), "command")
    public = [each for each in offered if not each.secret]
    hopeful = [each for each in public if not each.hopeless]
    best = hopeful if len(hopeful) <= _BUTTONS else hopeful[: _BUTTONS - 1]
    found: list[Control] = [
        Button(label=label(s, shown), press=press.given(command=s.value), style="primary") for s in best
    ]
    if len(public) < len(offered) or len(public) > len(best) + MENU_ITEMS:
        return [*found, *own]
    others = [Item(label=label(s, shown), value=s.value) for s in public if s not in best]
    return [*found, *menus(tr("More responses…"), press, "command", others)]
