"""/orders: standing orders and queued activations, built one menu at a time."""

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any

from pydantic import Field

from bot.commands import dial, labels
from bot.commands.framework import (
    BUTTON_ONLY,
    SUGGESTED,
    Call,
    Command,
    Options,
    Word,
    Words,
    continuing,
    receipt,
)
from bot.commands.guided_declaration import Draft, guide
from bot.commands.plans import fingerprint, since_last_move
from bot.messages import MENU_ITEMS, Button, Control, Item, Message, menus
from bot.services.games import playing
from bot.services.games.change import Change
from bot.services.games.loaded_game import LoadedGame
from bot.services.workers import thinking
from engine.common.actions import Reply
from engine.common.answers import DRAFT_FIELDS, Choice, Declaration, Suggestion
from engine.common.language import keyword, keywords, later, sentences, tr
from engine.common.markup import bold
from engine.common.names import find, match
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.common.typed_text import split_list
from engine.orders import editing, plans, wording
from engine.orders.editing import SPANS, describe, orders_of
from engine.parts.standing_orders import ANY, DIAL, IF_MISSED, JudgementOrder, Order, Orders, Queued

Suggested = Annotated[Word | None, SUGGESTED]
_QUESTIONS = {
    "unit": later("For which unit?"),
    "command": later("To use what?"),
    "when": later("When?"),
    "otherwise": later("And in other windows?"),
    "lasts": later("For how long?"),
    "option": later("Which part next?"),
}
_SPANS = {
    "exchange": later("For this exchange"),
    "activation": later("Until my next activation"),
    "turn": later("For this turn"),
    "game": later("For the game"),
}
_KINDS = keywords("use", "pass", "autopilot", "queue", "remove", "clear")
_OTHERWISE = keywords("ask", "pass")


class Give(Options):
    do: Suggested = Field(None, description=later("The kind of order; leave out to see yours"))
    unit: Suggested = Field(None, description=later("Whose order it is"))
    command: Suggested = Field(None, description=later("What to use or queue"))
    when: Suggested = Field(None, description=later("What sets it off"))
    lasts: Suggested = Field(None, description=later("exchange, activation, turn or game (the default)"))
    otherwise: Suggested = Field(None, description=later("With use: ask (the default) or pass in other windows"))
    target: Suggested = Field(None, description=later("With queue: what it is aimed at"))
    to: Suggested = Field(None, description=later("With queue: where to move"))
    weapon: Suggested = Field(None, description=later("With queue: which weapon"))
    option: Annotated[Words | None, SUGGESTED] = Field(
        None, description=later("Parts in order, or the number to remove")
    )
    charge: bool = Field(False, description=later("With queue: make it a Charge"))
    careful: bool = Field(False, description=later("With queue: ask again if I am attacked"))
    say: Words | None = Field(None, description=later("With queue: your own words, for the post"))
    guided: Annotated[bool, BUTTON_ONLY] = False
    saved: Annotated[bool, BUTTON_ONLY] = False
    quietly: Annotated[bool, BUTTON_ONLY] = False

    def args(self) -> dict[str, str]:
        return {key: str(value) for key, value in self.model_dump(exclude_defaults=True).items()}


async def orders(call: Call, options: Give) -> Message:
    loaded = await call.load_game()
    seat = call.seat(loaded)
    if loaded.game.status == "over":
        raise Refusal(tr("That game is over."))
    if options.do is None:
        return _panel(loaded, seat)
    policy = loaded.ruleset.orders
    unlisted = [name for name in (*policy.sets, *policy.judgement_orders) if name != IF_MISSED]
    offered = [each.value for each in _values(loaded, seat, options, "do")]
    options.do = find(options.do, unlisted, shown=keyword) or match(options.do, offered, tr("kind of order"))
    if options.do == "queue" and not options.command:
        return await guide(call, Draft(queued=True, unit=options.unit))
    if question := _next_question(loaded, seat, options):
        return question
    timeless = options.do != "queue" and options.lasts in (None, "game")
    async with call.changing_game(at_any_prompt=timeless) as change:
        loaded = change.loaded
        with thinking.briefly():
            note = _carry_out(loaded, call.seat(loaded), options)
        await playing.play(call.app, change)  # The new orders at once answer anything open that they cover.
    if options.quietly:
        return receipt(tr("Done."))
    return _panel(loaded, seat, note, _answers_given(change, seat))


def _carry_out(loaded: LoadedGame, seat: Seat, given: Give) -> str:
    ruleset, game, mine = loaded.ruleset, loaded.game, orders_of(loaded.game, seat)
    lasts = next(span for span in SPANS if span == match(given.lasts or "game", SPANS, tr("length of order")))
    when = find(given.when or ANY, [ANY, *ruleset.orders.occasions], shown=keyword) or given.when or ANY
    if given.do in ruleset.orders.sets:
        editing.give_set(ruleset, game, seat, given.do or "")
        gives_up = ruleset.orders.gives_up.get(given.do or "")
        return tr(gives_up) if gives_up and given.do not in DIAL else ""
    if given.do == "clear":
        mine.standing, mine.queue, mine.notices = [], [], []
    elif given.do == "remove":
        _remove(loaded, seat, given.option or "")
    elif given.do == "queue":
        declaration = Declaration(**given.model_dump(include={*DRAFT_FIELDS, "charge", "say"}))
        return plans.enqueue(ruleset, game, seat, Queued(declaration=declaration, careful=given.careful))
    elif given.do == "autopilot":
        if loaded.tournament_id:
            raise Refusal(tr("In a tournament I play for nobody."))
        editing.give(ruleset, game, seat, Order(do="autopilot", unit=given.unit, lasts=lasts))
    elif given.do == "use":
        editing.give(
            ruleset, game, seat, Order(do="use", name=given.command or "", unit=given.unit, when=when, lasts=lasts)
        )
        if match(given.otherwise or "ask", _OTHERWISE, tr("value for otherwise")) == "pass":
            editing.give(ruleset, game, seat, Order(do="pass", lasts=lasts))
    elif given.do == "pass":
        if given.unit and when == ANY:
            raise Refusal(tr("A window is put to you, not to one unit. Say `when`, or leave `unit` out."))
        editing.give(ruleset, game, seat, Order(do="pass", unit=given.unit, when=when, lasts=lasts))
    else:
        judgement = ruleset.orders.judgement_orders[given.do or ""]
        if given.unit and not (judgement.ranks or judgement.for_one_unit):
            raise Refusal(tr("That order is for all your units, so leave `unit` out."))
        values = split_list(given.option) if judgement.ranks else []
        editing.give(
            ruleset, game, seat, Order(do="habit", name=given.do or "", unit=given.unit, values=values, lasts=lasts)
        )
    return ""


def _answers_given(change: Change, seat: Seat) -> list[str]:
    """Say what a seat's orders have just done, each thing once."""
    answers = []
    for applied, _ in change.run.played if change.run else []:
        reply = applied.action
        if not (isinstance(reply, Reply) and reply.origin == "order" and reply.seat == seat):
            continue
        if isinstance(reply.answer, Declaration):
            answers.append(
                tr("I declared {command} for you.", command=labels.listed(change.loaded, reply.answer.command))
            )
        elif isinstance(reply.answer, Choice):
            answers.append(tr("I chose {option} for you.", option=labels.listed(change.loaded, reply.answer.option)))
        else:
            answers.append(tr("I passed for you."))
    return list(dict.fromkeys(answers))


def _listed(loaded: LoadedGame, seat: Seat) -> list[str]:
    mine = orders_of(loaded.game, seat)
    standing = [describe(loaded.ruleset, order) for order in mine.standing]
    return [
        *standing,
        *(tr("Queued: {plan}", plan=wording.plan(each, loaded.ruleset.views.shown)) for each in mine.queue),
    ]


def _remove(loaded: LoadedGame, seat: Seat, typed: str) -> None:
    """By its number, or by a menu's value, whose fingerprint guards against a list that has since changed."""
    listed, mine = _listed(loaded, seat), orders_of(loaded.game, seat)
    # Menus that format 0002 posted send the label, cut to fit.
    labels = [(str(n), _fingerprint(mine, n), _label(n, words)[:100].strip()) for n, words in enumerate(listed, 1)]
    index = next((index for index, names in enumerate(labels) if find(typed, names)), None)
    if index is None:
        raise Refusal(tr("You have no such order. /orders lists them with their numbers."))
    if index < len(mine.standing):
        del mine.standing[index]
    else:
        del mine.queue[index - len(mine.standing)]


def _fingerprint(mine: Orders, number: int) -> str:
    entries: list[Order | Queued] = [*mine.standing, *mine.queue]
    return f"{number}:{fingerprint(entries[number - 1])}"


def _label(number: int, words: str) -> str:
    return f"{number}. {words}"


def _panel(loaded: LoadedGame, seat: Seat, note: str = "", used: Sequence[str] = ()) -> Message:
    press, position = loaded.press("orders", guided="True"), dial.standing(loaded, seat)
    mine = orders_of(loaded.game, seat)
    of_the_dial = loaded.ruleset.orders.sets[position] if position else []
    hidden = [number for number, order in enumerate(mine.standing, 1) if order in of_the_dial]
    numbered = [(number, words) for number, words in enumerate(_listed(loaded, seat), 1) if number not in hidden]

    lines = (
        [tr("Your order was used at once: {answers}", answers=sentences(*used))]
        if used
        else since_last_move(loaded, seat)
    )
    lines.append(tr("**Your orders** are private. They answer for you, and the post reads as if you had."))
    lines += [dial.meaning(loaded, position)] if position else []
    lines += [f"{number}. {words}" for number, words in numbered]
    lines.append(note)
    kinds = [
        each for each in _values(loaded, seat, Give(), "do") if each.value not in (*DIAL, "remove", "clear", "queue")
    ]
    removable = [Item(label=_label(number, words), value=_fingerprint(mine, number)) for number, words in numbered]
    controls: list[Control] = [
        *dial.buttons(loaded, position),
        *([Button(label=tr("Clear all"), press=press.given(do="clear"), style="danger")] if numbered else []),
        *menus(tr("Add an order…"), press, "do", [Item(label=each.note, value=each.value) for each in kinds]),
        *menus(tr("Remove one…"), press.given(do="remove"), "option", removable)[:1],
    ]
    if (
        loaded.ruleset.opponent.runs_single_units
        and len(units := loaded.ruleset.rosters.units(loaded.game.state, seat)) > 1
    ):
        items = [Item(label=loaded.ruleset.views.shown(name), value=name) for name in units[:MENU_ITEMS]]
        controls += menus(tr("Let one run itself…"), loaded.press("orders", do="autopilot"), "unit", items)
    return Message(text="\n".join(filter(None, lines)), controls=controls, replace=True)


def _needed(given: Give, judgement: JudgementOrder[Any] | None) -> list[str]:
    """The fields that this kind of order must have and, from the menus, those that it is also asked for."""
    if given.do == "use":
        needed, asked = ["unit", "command"], ["when", "otherwise", "lasts"]
    elif given.do == "pass":
        needed, asked = [], ["when", "lasts"]
    elif given.do == "autopilot":
        needed, asked = [], ["lasts"]
    elif judgement:
        needed, asked = ["unit", "option"] if judgement.ranks else [], ["lasts"]
    else:
        return []
    return needed + asked if given.guided else needed


def _next_question(loaded: LoadedGame, seat: Seat, given: Give) -> Message | None:
    judgement = loaded.ruleset.orders.judgement_orders.get(given.do or "")
    needed = _needed(given, judgement)
    for field in needed:
        more = field == "option" and given.guided and not given.saved
        if getattr(given, field) and not more:
            continue
        offered = _values(loaded, seat, given, field)
        if not offered and not getattr(given, field):
            raise Refusal(tr("There is nothing to give that order to."))
        if len(offered) == 1 and not more:
            setattr(given, field, offered[0].value)
            continue
        press = loaded.press("orders", **given.args() | {"guided": "True"})
        shown = loaded.ruleset.views.shown
        items = [
            Item(label=shown(each.note or each.value), value=each.value) for each in offered if len(each.value) <= 100
        ]
        save = (
            [Button(label=tr("That is all"), press=press.given(saved="True"), style="success")]
            if more and given.option
            else []
        )
        so_far = " · ".join(labels.listed(loaded, each) for each in (given.unit, given.command, given.option) if each)
        controls = [
            *menus(tr(_QUESTIONS[field]), press, field, items),
            *save,
            Button(label=tr("Back"), press=loaded.press("orders")),
        ]
        return Message(text=f"{so_far}\n{bold(tr(_QUESTIONS[field]))}".strip(), controls=controls, replace=True)
    return None


def _values(loaded: LoadedGame, seat: Seat, given: Give, field: str) -> list[Suggestion]:
    ruleset, state, policy = loaded.ruleset, loaded.game.state, loaded.ruleset.orders
    unit = (
        editing.own_unit(ruleset, loaded.game, seat, given.unit) if given.unit and field not in ("do", "unit") else ""
    )
    responses, judgement = policy.responses(state, unit), policy.judgement_orders.get(given.do or "")
    command = find(given.command or "", responses, ruleset.lookups.other_names, ruleset.views.shown)
    taken = split_list(given.option) if given.guided else []
    occasions = responses[command] if command else policy.occasions
    rankable = judgement.ranks(state, unit) if judgement and judgement.ranks else []
    makers: dict[str, Callable[[], Mapping[str, str]]] = {
        "do": lambda: {
            **{name: tr(dial.LABELS[name]) for name in DIAL if name in policy.sets},
            "use": tr("Use a response when…"),
            "pass": tr("Pass when…"),
            **{name: tr(each.words) for name, each in policy.judgement_orders.items() if each.listed},
            **({"autopilot": tr("Let Referee play for me")} if ruleset.opponent.plays else {}),
            "queue": tr("Queue an activation"),
            "remove": tr("Remove one, by its number"),
            "clear": tr("Remove them all"),
        },
        "unit": lambda: {
            name: ""
            for name in ruleset.rosters.units(state, seat)
            if given.do != "use" or policy.responses(state, name)
        },
        "command": lambda: dict.fromkeys(responses, ""),
        "when": lambda: {
            **{each: tr("When {occasion}", occasion=tr(policy.occasions[each])) for each in occasions},
            ANY: tr("Whenever possible"),
        },
        "otherwise": lambda: {"ask": tr("Otherwise ask me"), "pass": tr("Otherwise pass")},
        "lasts": lambda: {span: tr(_SPANS[span]) for span in SPANS},
        "option": lambda: {",".join(filter(None, [*taken, part])): part for part in rankable if part not in taken},
    }
    return [Suggestion(value, note) for value, note in makers.get(field, dict)().items()]


async def complete(call: Call, option: str, typed: Mapping[str, Any]) -> list[Suggestion]:
    loaded = await call.load_game()
    seat = call.seat(loaded)
    given = {key: str(typed[key])[:100] for key in DRAFT_FIELDS if key != option and typed.get(key)}
    do = find(str(typed.get("do") or "")[:100], [*_KINDS, *loaded.ruleset.orders.judgement_orders], shown=keyword)
    if do == "queue" and option in DRAFT_FIELDS:
        state, step = plans.rehearsal(loaded.ruleset, loaded.game, seat)
        return await call.suggestions(loaded, step.suggest, state, seat, Declaration().but(**given), option)
    offered = _values(loaded, seat, Give().model_copy(update=given | {"do": do}), option)
    if option in ("do", "when", "lasts", "otherwise"):
        return labels.as_keywords(offered)
    return continuing(str(typed.get(option) or ""), offered) if option == "option" else offered


COMMANDS: list[Command[Any]] = [
    Command("orders", later("Standing orders and queued activations"), Give, orders, complete)
]
