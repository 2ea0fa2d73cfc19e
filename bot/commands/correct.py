"""/ref: rulings and corrections by the game's referee, a judge, or the players together."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from bot.commands import labels, screen
from bot.commands.framework import SUGGESTED, Call, Command, Options, Word, Words, continuing
from bot.messages import Message
from engine.common.actions import Correct
from engine.common.answers import Suggestion
from engine.common.language import later, tr
from engine.common.refusal import Refusal
from engine.parts.corrections import CLOSE


class Ref(Options):
    what: Annotated[Word | None, SUGGESTED] = Field(
        None, description=later("What to rule on; leave out for your screen")
    )
    unit: Annotated[Word | None, SUGGESTED] = Field(None, description=later("Whom it is about"))
    value: Annotated[Words | None, SUGGESTED] = Field(None, description=later("The new value"))


async def ref(call: Call, options: Ref) -> Message:
    if options.what is None:
        if options.value:
            raise Refusal(tr("Say `what` the `value` is for. Its list shows all that can be changed."))
        return screen.show(call, await call.load_game(), options.unit)
    _, answer = await screen.make(call, Correct(**options.model_dump()))
    return answer


async def complete(call: Call, option: str, typed: Mapping[str, Any]) -> list[Suggestion]:
    loaded = await call.load_game()
    if call.user.id not in loaded.judges and loaded.ruleset.referee not in (None, call.seat(loaded)):
        return []
    draft = Correct(what=str(typed.get("what") or ""), unit=str(typed.get("unit") or ""))
    offered = loaded.ruleset.corrections.suggest(loaded.game.state, draft, option)
    if option == "what":
        return labels.as_keywords([*offered, Suggestion(CLOSE, tr("shut the open prompt, with its defaults"))])
    return continuing(str(typed.get(option) or ""), offered) if option == "value" else offered


COMMANDS: list[Command[Any]] = [
    Command("ref", later("Make a ruling or correct the game, on the record"), Ref, ref, complete)
]
