"""/declare, /respond, /pass and /choose: answering the open prompt."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from bot.commands import orders
from bot.commands.framework import (
    NOTED,
    SUGGESTED,
    Call,
    Command,
    Listing,
    Options,
    Word,
    Words,
    continuing,
    receipt,
)
from bot.messages import Message, User
from bot.services.games import playing
from bot.services.games.loaded_game import LoadedGame
from bot.services.games.prompt_message import COPY
from engine.common.actions import Reply
from engine.common.answers import DRAFT_FIELDS, Answer, Choice, Declaration, Pass, Suggestion
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.common.typed_text import split_list
from engine.timing.prompts import ChoiceStep, DeclareStep

Suggested = Annotated[Word | None, SUGGESTED, NOTED]
Absent = Annotated[User | None, Field(description="Referee: act for this absent player")]


class Declare(Options):
    command: Annotated[Word, SUGGESTED, NOTED] = Field(description="The command or maneuver")
    unit: Suggested = Field(None, description="Who carries it out")
    target: Suggested = Field(None, description="What it is aimed at")
    to: Suggested = Field(None, description="Where to move")
    say: Words | None = Field(None, description="Your own words, for the trace")
    charge: bool = Field(False, description="VoidSiege: make this command a Charge")
    weapon: Suggested = Field(None, description="VoidSiege: which weapon")
    option: Suggested = Field(None, description="Anything else that it lets you pick")
    anyway: bool = Field(False, description="Play it despite a warning")
    player: Absent = None

    def declaration(self) -> Declaration:
        return Declaration(**self.model_dump(include=set(Declaration.model_fields)))


async def declare(call: Call, options: Declare) -> Message:
    return await _reply(call, options.declaration(), "Declared.", options.player, responding=False)


async def respond(call: Call, options: Declare) -> Message:
    return await _reply(call, options.declaration(), "Your response is in.", options.player, responding=True)


class Passing(Options):
    player: Absent = None


async def pass_(call: Call, options: Passing) -> Message:
    return await _reply(call, Pass(), "You pass.", options.player)


class Choose(Options):
    option: Annotated[Listing, SUGGESTED, NOTED] = Field(description="Your choice; separate several with commas")
    player: Absent = None


async def choose(call: Call, options: Choose) -> Message:
    return await _reply(call, Choice(option=options.option), "Chosen.", options.player)


class Pick(Options):
    picked: str = Field(max_length=3000)


async def pick(call: Call, options: Pick) -> Message:
    """Several choices from a menu, where copies are numbered."""
    picked = [each.rpartition(COPY)[0] for each in split_list(options.picked)]
    return await _reply(call, Choice(option=",".join(picked)), "Chosen.")


async def _reply(
    call: Call, answer: Answer, words: str, absent: User | None = None, responding: bool | None = None
) -> Message:
    """Play the answer. The receipt for a player's first window also offers standing orders."""
    async with call.changing_game() as change:
        loaded = change.loaded
        mine = call.acting(loaded)
        seat = call.seat(loaded, absent) if absent else mine
        acts_for_another = seat != mine
        if acts_for_another and mine != loaded.ruleset.referee:
            raise Refusal("Only a game's referee can act for another player.")
        deadline = loaded.deadlines.get(seat)
        reply = Reply(
            seat=seat,
            answer=answer,
            origin="player" if seat == mine else "referee",
            due=int(deadline.deadline) if deadline and deadline.deadline else None,
            prompt=call.prompt,
            responding=responding,
        )
        step = loaded.game.asking
        if isinstance(answer, Pass) and isinstance(step, DeclareStep) and step.kind == "choice":
            words = f"{step.declining}: done."
        offer = None if acts_for_another else orders.first_offer(loaded, seat, words)
        await playing.play(call.app, change, reply)
    return offer or receipt(words)


def _speaking_for(call: Call, loaded: LoadedGame, typed: Mapping[str, Any]) -> Seat:
    absent = loaded.seat_of(getattr(typed.get("player"), "id", 0))
    return absent if absent is not None and call.seat(loaded) == loaded.ruleset.referee else call.acting(loaded)


async def complete_declaration(call: Call, option: str, typed: Mapping[str, Any]) -> list[Suggestion]:
    loaded = await call.load_game()
    seat = _speaking_for(call, loaded, typed)
    step = call.asked(loaded, seat)
    if not isinstance(step, DeclareStep):
        return []
    return await call.suggestions(loaded, step.suggest, loaded.game.state, seat, draft_of(typed, option), option)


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
        return list(distinct.values())
    return continuing(str(typed.get(option) or ""), list(distinct.values()))


COMMANDS: list[Command[Any]] = [
    Command("declare", "Take your activation or Action", Declare, declare, complete_declaration),
    Command("respond", "Answer in the open window", Declare, respond, complete_declaration),
    Command("pass", "Decline the open window", Passing, pass_),
    Command("choose", "Make the choice you were asked for", Choose, choose, complete_choice),
    Command("pick", "Make a choice from a menu", Pick, pick, slash=False),
]
