"""/odds: what a declaration would come to. It changes nothing."""

from collections.abc import Mapping
from typing import Any

from pydantic import Field

from bot.commands.answer import draft_of
from bot.commands.declaration_options import Declaring, Suggested
from bot.commands.framework import Call, Command
from bot.messages import Message
from bot.services.workers import thinking
from engine.common.answers import Suggestion
from engine.common.language import later
from engine.explain.narration import footnote
from engine.explain.what_if import owners, suppose
from engine.odds.chances import Odds


class Suppose(Declaring):
    response: Suggested = Field(None, description=later("What the other side answers with"))


class OddsAnswer(Message):
    odds: Odds
    """For scripts to read, as `place` is."""
    place: Mapping[str, list[str]] | None = None


async def odds(call: Call, options: Suppose) -> OddsAnswer:
    loaded = await call.load_game()
    asker = None if loaded.seat_of(call.user.id) is None else call.acting(loaded)
    if options.player and asker == loaded.ruleset.referee and asker is not None:
        asker = call.seat(loaded, options.player)
    declaration = options.declaration()
    what_if = loaded.ruleset.forecasts.what_if
    supposing = suppose(loaded.ruleset, loaded.game, asker, declaration)
    answer = await thinking.think(loaded.large, what_if, *supposing, declaration, options.response)
    return OddsAnswer(text="\n".join([answer.text, *footnote(answer.text)]), odds=answer.odds, place=answer.place)


async def complete(call: Call, option: str, typed: Mapping[str, Any]) -> list[Suggestion]:
    loaded = await call.load_game()
    draft = draft_of(typed, without=option)
    state, step, seat = suppose(loaded.ruleset, loaded.game, loaded.seat_of(call.user.id), draft)
    if option == "response":
        names = await call.suggestions(loaded, loaded.ruleset.forecasts.responses, state, step, seat, draft)
        return [Suggestion(name) for name in names]
    offered = await call.suggestions(loaded, step.suggest, state, seat, draft, option)
    if option == "unit":
        owned_by = owners(loaded.ruleset, loaded.game, loaded.seat_of(call.user.id))
        return [*offered, *(Suggestion(unit) for unit, owner in owned_by.items() if owner != seat)]
    return offered


COMMANDS: list[Command[Any]] = [Command("odds", later("What if? The odds of a declaration"), Suppose, odds, complete)]
