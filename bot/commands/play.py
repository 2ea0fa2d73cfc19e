"""/declare, /respond, /pass and /choose: answering the open prompt."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from bot.commands.base import SUGGESTED, Call, Command, Listing, Options, Word, Words, continuing, done
from bot.messages import Message
from bot.services import games
from bot.services.prompts import COPY
from engine.actions import Reply
from engine.answers import DRAFT_FIELDS, Answer, Choice, Declaration, Pass, Suggestion
from engine.prompt import ChoiceStep, DeclareStep
from engine.referee import asked

Suggested = Annotated[Word | None, SUGGESTED]


class Declare(Options):
    command: Annotated[Word, SUGGESTED] = Field(description="The command or maneuver")
    unit: Suggested = Field(None, description="Who carries it out")
    target: Suggested = Field(None, description="What it is aimed at")
    to: Suggested = Field(None, description="Where to move")
    say: Words | None = Field(None, description="Your own words, for the trace")
    charge: bool = Field(False, description="VoidSiege: make this command a Charge")
    weapon: Suggested = Field(None, description="VoidSiege: which weapon")
    option: Suggested = Field(None, description="Anything else that it lets you pick")

    def declaration(self) -> Declaration:
        return Declaration(**self.model_dump())


async def declare(call: Call, options: Declare) -> Message:
    await _reply(call, options.declaration(), responding=False)
    return done("Declared.")


async def respond(call: Call, options: Declare) -> Message:
    await _reply(call, options.declaration(), responding=True)
    return done("Your response is in.")


async def pass_(call: Call, options: Options) -> Message:
    await _reply(call, Pass())
    return done("You pass.")


class Choose(Options):
    option: Annotated[Listing, SUGGESTED] = Field(description="Your choice; separate several with commas")


async def choose(call: Call, options: Choose) -> Message:
    await _reply(call, Choice(option=options.option))
    return done("Chosen.")


class Pick(Options):
    picked: str = Field(max_length=3000)


async def pick(call: Call, options: Pick) -> Message:
    """Several choices from a menu, where copies are numbered."""
    await _reply(call, Choice(option=",".join(each.rpartition(COPY)[0] for each in options.picked.split(","))))
    return done("Chosen.")


async def _reply(call: Call, answer: Answer, responding: bool | None = None) -> None:
    async with call.at_table() as (work, table):
        reply = Reply(seat=call.seat(table), answer=answer, prompt=call.prompt, responding=responding)
        await games.play(work, table, reply)


async def complete_declaration(call: Call, option: str, typed: Mapping[str, Any]) -> list[Suggestion]:
    table = await call.look()
    seat = call.seat(table)
    step = asked(table.game, seat)
    if not isinstance(step, DeclareStep):
        return []
    given = {field: str(typed[field])[:100] for field in DRAFT_FIELDS if field != option and typed.get(field)}
    draft = Declaration(charge=typed.get("charge") is True).but(**given)
    return step.suggest(table.game.state, seat, draft, option)


async def complete_choice(call: Call, option: str, typed: Mapping[str, Any]) -> list[Suggestion]:
    table = await call.look()
    step = asked(table.game, call.seat(table))
    if not isinstance(step, ChoiceStep):
        return []
    distinct = {choice.value: choice for choice in step.choices(table.game.state)}
    return continuing(str(typed.get(option) or ""), list(distinct.values()))


COMMANDS: list[Command[Any]] = [
    Command("declare", "Take your activation or Action", Declare, declare, complete_declaration),
    Command("respond", "Answer in the open window", Declare, respond, complete_declaration),
    Command("pass", "Decline the open window", Options, pass_),
    Command("choose", "Make the choice you were asked for", Choose, choose, complete_choice),
    Command("pick", "Make a choice from a menu", Pick, pick, slash=False),
]
