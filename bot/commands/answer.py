"""/declare, /respond, /pass and /choose: answering the open prompt."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated, Any

from pydantic import Field

from bot.commands import labels, pad, plans
from bot.commands.declaration_options import Absent, Declare, Declaring
from bot.commands.framework import (
    SUGGESTED,
    Call,
    Command,
    Listing,
    Options,
    continuing,
    done,
    receipt,
)
from bot.messages import Message, User
from bot.services.games import playing, prompt_message
from bot.services.games.change import Change
from bot.services.games.loaded_game import LoadedGame
from bot.services.games.prompt_message import COPY
from bot.services.workers import thinking
from engine.common.actions import Reply
from engine.common.answers import DRAFT_FIELDS, Answer, Choice, Declaration, Pass, Suggestion
from engine.common.language import later, tr
from engine.common.names import find
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.common.typed_text import COMMAS, split_list
from engine.orders import groups
from engine.orders.plans import declared, rehearsal
from engine.timing.prompts import ChoiceStep, DeclareStep


async def declare(call: Call, options: Declare) -> Message:
    try:
        return await _declare(call, options)
    except Refusal as refusal:
        raise await plans.offering_to_queue(call, options, _with_nearest(call, options, refusal)) from None


def _with_nearest(call: Call, options: Declaring, refusal: Refusal) -> Refusal:
    if refusal.nearest is None or call.loaded is None or options.player:
        return refusal
    return pad.offering_nearest(refusal, call.loaded.answer("guide"), options.declaration())


async def _declare(call: Call, options: Declare) -> Message:
    async with call.changing_game() as change:
        loaded = change.loaded
        first = _reply_for(call, loaded, options.declaration(), options.player, responding=False)
        group = await _group(call, loaded, first.seat, options)
        together = {"prompt": None, "joined": True}
        replies = [first.model_copy(update={"answer": group[0]})]
        replies += [first.model_copy(update={"answer": each, **together}) for each in group[1:]]
        news = await _play(call, change, *replies)
    if call.pressed:
        news = []  # The menus began with it.
    words = tr("Declared. I will keep at it, and ask you if it should stop.") if options.repeat else tr("Declared.")
    plan_ahead = prompt_message.plan_ahead(loaded)
    return done("\n".join([words, *news]), *plan_ahead) if news or plan_ahead else receipt(words)


async def _group(call: Call, loaded: LoadedGame, seat: Seat, options: Declare) -> list[Declaration]:
    """Return each unit's declaration, having noted whatever the player says along with it."""
    ruleset, game, declaration = loaded.ruleset, loaded.game, options.declaration()
    step = call.asked(loaded, seat)
    says_more = options.repeat or options.if_missed
    if says_more and seat != call.acting(loaded):
        raise Refusal(tr("Only a unit's own player can have it keep at something."))
    if not isinstance(step, DeclareStep) or step.kind != "action":
        if says_more and step.kind == "choice":
            raise Refusal(tr("Only an activation or an Action can be repeated."))
        return [declaration]

    group = await thinking.think(loaded.large, groups.members, game.state, step, seat, declaration)
    if len(group) > 1 or says_more or (seat in game.orders and game.orders[seat].queue):
        group = await thinking.think(loaded.large, groups.checked, game.state, ruleset, step, seat, declaration)
        declared(ruleset, game, seat, group, options.plan())
    return group


async def respond(call: Call, options: Declaring) -> Message:
    try:
        return await _answer(call, options.declaration(), tr("Your response is in."), options.player, responding=True)
    except Refusal as refusal:
        raise _with_nearest(call, options, refusal) from None


class Passing(Options):
    player: Absent = None


async def pass_(call: Call, options: Passing) -> Message:
    return await _answer(call, Pass(), tr("You pass."), options.player)


class Choose(Options):
    option: Annotated[Listing, SUGGESTED] = Field(description=later("Your choice; separate several with commas"))
    player: Absent = None


async def choose(call: Call, options: Choose) -> Message:
    return await _answer(call, Choice(option=options.option), tr("Chosen."), options.player)


class Pick(Options):
    picked: str = Field(max_length=3000)


async def pick(call: Call, options: Pick) -> Message:
    """Several choices from a menu, where copies are numbered."""
    picked = [each.rpartition(COPY)[0] for each in split_list(options.picked)]
    return await _answer(call, Choice(option=",".join(picked)), tr("Chosen."))


async def _answer(
    call: Call, answer: Answer, words: str, absent: User | None = None, responding: bool | None = None
) -> Message:
    async with call.changing_game() as change:
        step = change.loaded.game.asking
        if isinstance(answer, Pass) and isinstance(step, DeclareStep) and step.kind == "choice":
            words = tr("{declining}: done.", declining=step.declining)
        news = await _play(call, change, _reply_for(call, change.loaded, answer, absent, responding))
    if isinstance(answer, Choice) and (more := _next_pick(change.loaded, call.acting(change.loaded))):
        return more
    return done("\n".join([words, *news])) if news else receipt(words)


def _next_pick(loaded: LoadedGame, seat: Seat) -> Message | None:
    """Where several players each build a list, the card has nobody's menu, so hers comes back in private."""
    game = loaded.game
    if game.asking is None or game.answering or seat not in game.waiting or len(game.waiting) == 1:
        return None
    step = game.asking.facing(game.state, seat)
    if isinstance(step, ChoiceStep) and step.usual(game.state):
        return done(step.question(game.state), *prompt_message.choices(loaded, step, seat))
    return None


def _reply_for(call: Call, loaded: LoadedGame, answer: Answer, absent: User | None, responding: bool | None) -> Reply:
    mine = call.acting(loaded)
    seat = call.seat(loaded, absent) if absent else mine
    acts_for_another = seat != mine
    if acts_for_another and mine != loaded.ruleset.referee:
        raise Refusal(tr("Only a game's referee can act for another player."))
    deadline = loaded.deadlines.get(seat)
    return Reply(
        seat=seat,
        answer=answer,
        origin="referee" if acts_for_another else "player",
        due=int(deadline.deadline) if deadline and deadline.deadline else None,
        prompt=call.prompt,
        responding=responding,
    )


async def _play(call: Call, change: Change, first: Reply, *others: Reply) -> list[str]:
    """Play the replies, and return what their player has yet to hear of her orders' doings."""
    news = []
    if first.origin == "player":
        news = plans.since_last_move(change.loaded, first.seat)
        plans.note_caught_up(change.loaded, first.seat)
    await playing.play(call.app, change, first, *others)
    return news


def _speaking_for(call: Call, loaded: LoadedGame, typed: Mapping[str, Any]) -> Seat:
    absent = loaded.seat_of(getattr(typed.get("player"), "id", 0))
    return absent if absent is not None and call.seat(loaded) == loaded.ruleset.referee else call.acting(loaded)


async def complete_declaration(call: Call, option: str, typed: Mapping[str, Any]) -> list[Suggestion]:
    """Suggest what is legal now or, ahead of its time, what could be queued."""
    loaded = await call.load_game()
    game, seat = loaded.game, _speaking_for(call, loaded, typed)
    if game.status != "playing" or typed.get("player") or not loaded.ruleset.orders.sets:
        return await _for_the_prompt(call, loaded, option, typed)
    if seat in game.waiting and isinstance(game.asking, DeclareStep) and game.asking.kind == "action":
        with suppress(Refusal):  # The unit that she has named may not be due.
            if offered := await _for_the_prompt(call, loaded, option, typed):
                return offered
    state, step = rehearsal(loaded.ruleset, game, seat)
    return await _suggestions(call, loaded, state, step, seat, option, typed)


async def complete_response(call: Call, option: str, typed: Mapping[str, Any]) -> list[Suggestion]:
    return await _for_the_prompt(call, await call.load_game(), option, typed)


async def _for_the_prompt(call: Call, loaded: LoadedGame, option: str, typed: Mapping[str, Any]) -> list[Suggestion]:
    seat = _speaking_for(call, loaded, typed)
    step = call.asked(loaded, seat)
    if not isinstance(step, DeclareStep):
        return []
    return await _suggestions(call, loaded, loaded.game.state, step, seat, option, typed)


async def _suggestions(
    call: Call,
    loaded: LoadedGame,
    state: Any,
    step: DeclareStep[Any],
    seat: Seat,
    option: str,
    typed: Mapping[str, Any],
) -> list[Suggestion]:
    offered = await call.suggestions(loaded, groups.suggest, state, step, seat, draft_of(typed, option), option)
    if option != "unit" or not step.takes_groups or len(offered) < 2:
        return offered
    offered, so_far = groups.single_units(state, step, seat, offered), str(typed.get(option) or "")
    if any(comma in so_far for comma in COMMAS):
        named = split_list(so_far[: max(map(so_far.rfind, COMMAS))])
        return continuing(so_far, [each for each in offered if not find(each.value, named)])
    if {each.value for each in offered}.issuperset(step.units_named(state, seat, "all")):
        return [*labels.as_keywords([Suggestion("all")]), *offered]
    return offered


def draft_of(typed: Mapping[str, Any], without: str) -> Declaration:
    """What has been typed so far, apart from the option being completed."""
    given = {field: str(typed[field])[:100] for field in DRAFT_FIELDS if field != without and typed.get(field)}
    return Declaration(charge=typed.get("charge") is True).but(**given)


async def complete_choice(call: Call, option: str, typed: Mapping[str, Any]) -> list[Suggestion]:
    loaded = await call.load_game()
    step = call.asked(loaded, _speaking_for(call, loaded, typed))
    if not isinstance(step, ChoiceStep):
        return []
    distinct = {choice.value: choice for choice in step.choices(loaded.game.state)}
    if step.picks(loaded.game.state) == 1:
        return labels.as_keywords(distinct.values())
    return continuing(str(typed.get(option) or ""), list(distinct.values()))


COMMANDS: list[Command[Any]] = [
    Command("declare", later("Take your activation or Action"), Declare, declare, complete_declaration),
    Command("respond", later("Answer in the open window"), Declaring, respond, complete_response),
    Command("pass", later("Decline the open window"), Passing, pass_),
    Command("choose", later("Make the choice you were asked for"), Choose, choose, complete_choice),
    Command("pick", later("Make a choice from a menu"), Pick, pick, slash=False),
]
