"""Games worked out beforehand, so that no benchmark times the choosing of moves."""

from itertools import cycle
from random import Random

from bot.messages import User
from bot.services.games import committing, playing
from bot.services.games.change import Change
from engine import Pass, Reply
from tests.support.engine_game import EngineGame
from tests.support.live_game import as_slash
from tests.support.random_play import legal_reply
from tests.support.voidsiege_forces import ash


class Script:
    """`moves` holds a seat, a slash command and its options for each action after the start."""

    def __init__(self, table, length, choose):
        self.table, self.opening, self.moves = table, len(table.log), []
        for _ in range(length):
            reply = choose(table.game)
            self.moves.append((reply.seat, *as_slash(table.game, reply.answer)))
            table.play(Reply(seat=reply.seat, answer=reply.answer))

    async def save(self, app, place, user_ids, played=0):
        """As a game in the database, with this many of the moves played."""
        change = Change.opening(place, self.table.ruleset)
        change.loaded.game.dice.seed = self.table.game.dice.seed
        for seat in self.table.game.seats:
            change.seat(User(id=user_ids[seat], name=f"Player {seat}"))
        await playing.play(app, change, *(applied.action for applied in self.table.log[: self.opening + played]))
        async with app.transaction(place.guild_id) as tx:
            await committing.commit(tx, change)
        return change.loaded


def skirmish(length):
    """The peer's workload: twelve units that never die, and each Shoot answered by a pass, Defend or Covering Fire."""
    rng, answers = Random(1), cycle([None, "Defend", "Covering Fire"])

    def choose(game):
        step, seat = game.asking, game.waiting[0]
        wanted, options = "Shoot" if step.kind == "action" else next(answers), [*step.options(game.state, seat)]
        fitting = [each for each in options if each.command == wanted] or options * (step.kind == "action")
        return Reply(seat=seat, answer=rng.choice(fitting) if fitting else Pass())

    sides = [[ash(0, name=f"Unit {x}-{n}", at=(x, 14 + 4 * n), hp=99) for n in range(6)] for x in (10, 22)]
    return Script(EngineGame("voidsiege", sides, seed="bench"), length, choose)


def starter_game(name, seats, length):
    """Random play with the starter forces."""
    table, rng = EngineGame(name, [[]] * seats, seed="bench", start=False), Random(1)
    for seat in reversed(range(seats)):
        table.enlist(seat, "starter")
    table.begin(0)
    return Script(table, length, lambda game: legal_reply(game, rng))
