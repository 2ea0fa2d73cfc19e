"""What players settle between them: undo, pause, more time, substitutes and calling a game off."""

from typing import Any

from pydantic import Field

from bot.commands.framework import Call, Command, Options, Word, done, receipt
from bot.messages import Message, User
from bot.services.games import loading, playing
from bot.services.games.change import Change
from bot.services.games.loaded_game import LoadedGame
from bot.services.tournaments import loaded_tournament
from bot.services.tournaments.loaded_tournament import LoadedTournament
from bot.services.transaction import Transaction
from bot.store.database import Connection
from engine.common import durations
from engine.common.actions import Agree, Correct, End, Extend, Pause, Propose, Reply, Request, Resume, Substitute, Undo
from engine.common.language import later, tr
from engine.common.refusal import Refusal
from engine.tournament import judging

_JUDGES_ONLY = later(
    "In a tournament only a judge who is not playing may pause it, correct it, end it or undo "
    "dice. You can /tournament call one, /tournament report a result, or /game concede."
)


async def request(call: Call, change: Change, requested: Request, authority: bool = False) -> Message:
    """Carry a request out if the caller may, or else put it to the others."""
    loaded = change.loaded
    as_judge = await _judging(call, change)
    if loaded.tournament_id and not as_judge:
        _refuse_without_judge(call, loaded, requested)
    elif authority or as_judge or _practice_referee(call, loaded):
        await playing.play(call.app, change, requested)
        return done(tr("Done, and on the record."))
    await playing.play(call.app, change, Propose(seat=call.seat(loaded), wish=requested))
    is_open = loaded.game.proposal and loaded.game.proposal.wish == requested
    return receipt(tr("I have asked the others.") if is_open else tr("Done, and on the record."))


def _practice_referee(call: Call, loaded: LoadedGame) -> bool:
    """With the practice opponent as their referee, the players make the rulings."""
    referee = loaded.ruleset.referee
    return referee is not None and referee == loaded.game.practice_seat and loaded.seat_of(call.user.id) is not None


async def _judging(call: Call, change: Change) -> bool:
    """Say whether the caller steps in as a judge. One who has an interest in the game is refused."""
    if call.user.id not in change.loaded.judges:
        return False
    async with call.app.database.read() as sql:
        await _taken_up(sql, call, change.loaded)

    async def note_ruling(tx: Transaction) -> None:
        await loaded_tournament.save(tx, await _taken_up(tx.sql, call, change.loaded))

    change.alongside.append(note_ruling)
    return True


async def _taken_up(sql: Connection, call: Call, loaded: LoadedGame) -> LoadedTournament:
    """Return the game's tournament, with the caller noted as having ruled in it."""
    tournament = await loaded_tournament.load(sql, loaded.tournament_id or 0)
    if tournament is None or (judge := tournament.member(call.user.id)) is None:
        raise Refusal(tr(_JUDGES_ONLY))
    seated = [tournament.member(user.id) for user in loaded.players.values()]
    judging.take_up(tournament.state, judge.number, [member.number for member in seated if member])
    return tournament


def _refuse_without_judge(call: Call, loaded: LoadedGame, requested: Request) -> None:
    game = loaded.game
    last = game.checkpoints.get(requested.seat) if isinstance(requested, Undo) else None
    no_dice = isinstance(requested, Undo) and (last is None or last.drawn == game.dice.drawn)
    if not (
        no_dice or (isinstance(requested, Correct) and loaded.ruleset.corrections.taken_on_trust(game.state, requested))
    ):
        raise Refusal(tr(_JUDGES_ONLY))


class Whose(Options):
    player: User | None = Field(None, description=later("Whose move, if not your own"))


async def undo(call: Call, options: Whose) -> Message:
    async with call.changing_game() as change:
        loaded = change.loaded
        pending = loaded.game.proposal and loaded.game.proposal.wish
        if options.player is None and isinstance(pending, Undo):
            return await request(call, change, pending)
        moves, for_all = loaded.game.checkpoints, loaded.ruleset.one_phone(loaded.game.state)
        if options.player is None and (for_all or call.user.id in loaded.judges):
            seat = max(moves, key=lambda each: moves[each].entry, default=0)
        else:
            seat = call.seat(loaded, options.player)
        return await request(call, change, Undo(seat=seat))


async def otherwise(call: Call, options: Options) -> Message:
    """Play the last move again, this time asking how it went."""
    async with call.changing_game() as change:
        loaded = change.loaded
        call.asked(loaded, call.acting(loaded))
        asking, moves = loaded.ruleset.second_look(loaded.game.state), loaded.game.checkpoints
        if asking is None or not moves or not loaded.ruleset.one_phone(loaded.game.state):
            raise Refusal(tr("Nothing was assumed about the last move. /ref can correct the game."))
        seat = max(moves, key=lambda each: moves[each].entry)
        async with call.app.database.read() as sql:
            entry, *_ = await loading.entries(sql, loaded, first=moves[seat].entry)
        again = Reply.model_validate(entry.action).model_copy(update={"prompt": None})
        await playing.play(call.app, change, Undo(seat=seat), asking, again)
    return receipt(tr("Tell me how it went."))


class Answer(Options):
    proposal: int
    yes: bool


async def agree(call: Call, options: Answer) -> Message:
    async with call.changing_game(at_any_prompt=True) as change:
        await playing.play(
            call.app, change, Agree(seat=call.seat(change.loaded), proposal=options.proposal, yes=options.yes)
        )
    return receipt(tr("Your answer is in."))


async def pause(call: Call, options: Options) -> Message:
    async with call.changing_game(at_any_prompt=True) as change:
        return await request(call, change, Pause(), _outsider_moderates(call, change.loaded))


async def resume(call: Call, options: Options) -> Message:
    async with call.changing_game(at_any_prompt=True) as change:
        loaded = change.loaded
        as_judge = await _judging(call, change)
        if loaded.tournament_id and not as_judge:
            raise Refusal(tr(_JUDGES_ONLY))
        if not (call.moderator or as_judge):
            call.seat(loaded)
        await playing.play(call.app, change, Resume())
    return done(tr("The clocks are running again."))


class More(Options):
    by: Word | None = Field(None, description=later("How much, such as 6h; one window if left out"))


async def extend(call: Call, options: More) -> Message:
    async with call.changing_game() as change:
        loaded = change.loaded
        seat, game = call.seat(loaded), loaded.game
        deadline = loaded.deadlines.get(seat)
        if deadline is None or not deadline.allowance:
            raise Refusal(tr("No clock is running for you."))
        seconds = durations.parse(options.by) if options.by else min(game.clock.window or 0, game.bank(seat))
        await playing.play(call.app, change, Extend(seat=seat, seconds=seconds))
    return done(tr("You have more time."))


async def end(call: Call, options: Options) -> Message:
    async with call.changing_game(at_any_prompt=True) as change:
        loaded = change.loaded
        official = _outsider_moderates(call, loaded) or call.user.id in loaded.judges
        left_alone = not official and loaded.abandoned_for(call.seat(loaded), call.app.clock())
        cause = "abandoned" if left_alone else "called-off"
        return await request(call, change, End(cause=cause), official or left_alone)


class Replace(Options):
    player: User = Field(description=later("Who is leaving"))
    substitute: User = Field(description=later("Who takes the seat"))


async def replace(call: Call, options: Replace) -> Message:
    async with call.changing_game(at_any_prompt=True) as change:
        loaded = change.loaded
        seat, mine = call.seat(loaded, options.player), loaded.seat_of(call.user.id)
        if loaded.tournament_id:
            raise Refusal(tr("A tournament game cannot change its players. A judge can /tournament report its result."))
        deserted = mine is not None and seat in loaded.game.waiting and loaded.abandoned_for(mine, call.app.clock())
        entitled = mine is not None and mine in (seat, loaded.ruleset.referee)
        if not (entitled or deserted or _outsider_moderates(call, loaded)):
            raise Refusal(
                tr(
                    "A seat can be given away by its player, the referee or a moderator who is not playing, or "
                    "once it is abandoned."
                )
            )
        if loaded.seat_of(options.substitute.id) is not None:
            raise Refusal(tr("{player} is already in this game.", player=options.substitute.mention))
        loaded.players[seat] = options.substitute
        await playing.play(call.app, change, Substitute(seat=seat, voluntary=seat == mine))
    return done(tr("The substitute is seated."))


def _outsider_moderates(call: Call, loaded: LoadedGame) -> bool:
    """A moderator who is playing needs consent like anyone else."""
    return call.moderator and loaded.seat_of(call.user.id) is None


COMMANDS: list[Command[Any]] = [
    Command("undo", later("Take back your last move"), Whose, undo),
    Command("otherwise", later("Say that it went otherwise"), Options, otherwise, slash=False),
    Command("agree", later("Answer a request"), Answer, agree, slash=False),
    Command("game pause", later("Stop the clocks, by agreement"), Options, pause),
    Command("game resume", later("Start the clocks again"), Options, resume),
    Command("game extend", later("Take more time from your bank"), More, extend),
    Command("game end", later("Call the game off with no result"), Options, end),
    Command("game replace", later("Seat a substitute"), Replace, replace),
]
