"""What players settle between them: undo, pause, more time, substitutes and calling a game off."""

from typing import Any

from pydantic import Field

from bot.commands.framework import Call, Command, Options, Word, done
from bot.messages import Message, User
from bot.services.games import playing, seat_deadlines
from bot.services.games.loaded_game import LoadedGame
from bot.services.tournaments import loaded_tournament
from bot.services.transaction import Transaction
from engine.common import durations
from engine.common.refusal import Refusal
from engine.game.actions import Agree, Correct, End, Extend, Pause, Propose, Request, Resume, Substitute, Undo
from engine.tournament import judging

_JUDGES_ONLY = (
    "In a tournament only a judge who is not playing may pause it, correct it, end it or undo dice. "
    "You can /tournament call one, /tournament report a result, or /game concede."
)


async def request(call: Call, work: Transaction, table: LoadedGame, wish: Request, authority: bool = False) -> Message:
    """Carry a wish out if the caller may, or else put it to the others."""
    as_judge = await _judging(call, work, table)
    if table.tournament_id and not as_judge:
        _refuse_without_judge(call, table, wish)
    elif authority or as_judge:
        await playing.play(work, table, wish)
        return done("Done, and on the record.")
    await playing.play(work, table, Propose(seat=call.seat(table), wish=wish))
    asked = table.game.proposal and table.game.proposal.wish == wish
    return done("I have asked the others." if asked else "Done, and on the record.")


async def _judging(call: Call, work: Transaction, table: LoadedGame) -> bool:
    """Whether the caller steps in as a judge. One who has an interest in the game is refused."""
    if table.tournament_id is None or call.user.id not in table.judges:
        return False
    event = await loaded_tournament.load(work.sql, table.tournament_id)
    if event is None or (judge := event.member(call.user.id)) is None:
        return False
    seated = [event.member(user.id) for user in table.players.values()]
    judging.take_up(event.state, judge.number, [member.number for member in seated if member])
    await loaded_tournament.save(work, event)
    return True


def _refuse_without_judge(call: Call, table: LoadedGame, wish: Request) -> None:
    game = table.game
    last = game.checkpoints.get(wish.seat) if isinstance(wish, Undo) else None
    no_dice = isinstance(wish, Undo) and (last is None or last.drawn == game.dice.drawn)
    if not (no_dice or (isinstance(wish, Correct) and table.ruleset.taken_on_trust(game.state, wish))):
        raise Refusal(_JUDGES_ONLY)


class Whose(Options):
    player: User | None = Field(None, description="Whose move, if not your own")


async def undo(call: Call, options: Whose) -> Message:
    async with call.at_table() as (work, table):
        pending = table.game.proposal and table.game.proposal.wish
        if options.player is None and isinstance(pending, Undo):
            return await request(call, work, table, pending)
        moves, for_all = table.game.checkpoints, table.ruleset.one_phone(table.game.state)
        if options.player is None and (for_all or call.user.id in table.judges):
            seat = max(moves, key=lambda each: moves[each].entry, default=0)
        else:
            seat = call.seat(table, options.player)
        return await request(call, work, table, Undo(seat=seat))


class Answer(Options):
    proposal: int
    yes: bool


async def agree(call: Call, options: Answer) -> Message:
    async with call.at_table() as (work, table):
        await playing.play(work, table, Agree(seat=call.seat(table), proposal=options.proposal, yes=options.yes))
    return done("Your answer is in.")


async def pause(call: Call, options: Options) -> Message:
    async with call.at_table() as (work, table):
        return await request(call, work, table, Pause(), _outsider_moderates(call, table))


async def resume(call: Call, options: Options) -> Message:
    async with call.at_table() as (work, table):
        as_judge = await _judging(call, work, table)
        if table.tournament_id and not as_judge:
            raise Refusal(_JUDGES_ONLY)
        if not (call.moderator or as_judge):
            call.seat(table)
        await playing.play(work, table, Resume())
    return done("The clocks are running again.")


class More(Options):
    by: Word | None = Field(None, description="How much, such as 6h; one window if left out")


async def extend(call: Call, options: More) -> Message:
    async with call.at_table() as (work, table):
        seat, game = call.seat(table), table.game
        wait = (await seat_deadlines.of_game(work.sql, table.id)).get(seat)
        if wait is None or not wait.allowance:
            raise Refusal("No clock is running for you.")
        seconds = durations.parse(options.by) if options.by else min(game.clock.window or 0, game.bank(seat))
        wait.extend(seconds)
        await seat_deadlines.save(work, table.id, seat, wait)
        await playing.play(work, table, Extend(seat=seat, seconds=seconds))
    return done("You have more time.")


async def end(call: Call, options: Options) -> Message:
    async with call.at_table() as (work, table):
        official = _outsider_moderates(call, table) or call.user.id in table.judges
        left_alone = not official and table.abandoned_for(call.seat(table), work.now)
        reason = "it was abandoned" if left_alone else "the game was called off"
        return await request(call, work, table, End(reason=reason), official or left_alone)


class Replace(Options):
    player: User = Field(description="Who is leaving")
    substitute: User = Field(description="Who takes the seat")


async def replace(call: Call, options: Replace) -> Message:
    async with call.at_table() as (work, table):
        seat, mine = call.seat(table, options.player), table.seat_of(call.user.id)
        if table.tournament_id:
            raise Refusal("A tournament game cannot change its players. A judge can /tournament report its result.")
        deserted = mine is not None and seat in table.game.waiting and table.abandoned_for(mine, work.now)
        entitled = mine is not None and mine in (seat, table.ruleset.referee)
        if not (entitled or deserted or _outsider_moderates(call, table)):
            raise Refusal(
                "A seat can be given away by its player, the referee or a moderator who is not playing, "
                "or once it is abandoned."
            )
        if table.seat_of(options.substitute.id) is not None:
            raise Refusal(f"{options.substitute.mention} is already in this game.")
        await playing.reseat(work, table, seat, options.substitute)
        await playing.play(work, table, Substitute(seat=seat, voluntary=seat == mine))
    return done("The substitute is seated.")


def _outsider_moderates(call: Call, table: LoadedGame) -> bool:
    """A moderator who is playing needs consent like anyone else."""
    return call.moderator and table.seat_of(call.user.id) is None


COMMANDS: list[Command[Any]] = [
    Command("undo", "Take back your last move", Whose, undo),
    Command("agree", "Answer a request", Answer, agree, slash=False),
    Command("game pause", "Stop the clocks, by agreement", Options, pause),
    Command("game resume", "Start the clocks again", Options, resume),
    Command("game extend", "Take more time from your bank", More, extend),
    Command("game end", "Call the game off with no result", Options, end),
    Command("game replace", "Seat a substitute", Replace, replace),
]
