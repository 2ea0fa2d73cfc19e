"""Reading why a roster was rejected. A reason could give a roster away, so it is never public."""

from typing import Any

from bot.commands.framework import Call, Command
from bot.commands.tournament.access import TournamentOptions, editing, impartial_judge, load_tournament
from bot.messages import Message
from engine.common.language import later, tr
from engine.common.refusal import Refusal
from engine.tournament.state import Entrant


async def reasons(call: Call, options: TournamentOptions, entrant: Entrant) -> list[str]:
    """A line for each rejection, if the caller is that player or a judge who is not playing."""
    tournament = await load_tournament(call, options)
    given, viewer = tournament.state.rejections.get(entrant), tournament.member(call.user.id)
    if not given or viewer is None:
        return []
    if viewer.number == entrant:
        return [tr("A judge rejected a roster of yours: {reason}", reason=reason) for reason in given]
    if not viewer.judge or viewer.number in tournament.state.active:
        return []
    lines = [
        tr("A judge rejected a roster of {player}: {reason}", player=tournament.members[entrant].name, reason=reason)
        for reason in given
    ]
    if tournament.state.status == "open" and viewer.number not in tournament.state.officiated:
        await _bar_from_entering(call, options)
        lines.append(tr("You have read about a hidden roster, so you cannot enter this tournament as a player."))
    return lines


async def _bar_from_entering(call: Call, options: TournamentOptions) -> None:
    async with editing(call, options) as (_, tournament):
        impartial_judge(call, tournament)


class Why(TournamentOptions):
    entrant: int


async def why(call: Call, options: Why) -> Message:
    if lines := await reasons(call, options, options.entrant):
        return Message(text="\n".join(lines))
    raise Refusal(tr("Only that player, and judges who are not playing, can read the reason."))


COMMANDS: list[Command[Any]] = [
    Command("tournament why-rejected", later("Read why a roster was rejected"), Why, why, slash=False),
]
