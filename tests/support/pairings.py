"""Tournaments played on the engine alone."""

from engine.tournament import registration, results, rounds
from engine.tournament.settings import TournamentSettings
from engine.tournament.state import Result, Tournament


def started(players, seed="seed", **terms):
    tournament = Tournament(seed=seed, terms=TournamentSettings(**terms))
    for entrant in range(players):
        registration.enter(tournament, entrant)
    rounds.start(tournament)
    return tournament


def next_round(tournament, pairs=None):
    rounds.open_round(tournament, pairs or rounds.pair(tournament))
    return [match.players for match in tournament.rounds[-1].matches]


def finish_at_random(tournament, rng):
    for match in tournament.unfinished:
        winner = rng.choice([*match.players * 3, None])
        vp = {entrant: rng.randrange(8) for entrant in match.players}
        results.settle(tournament, match, Result(winner=winner, drawn=winner is None, vp=vp))


def play_round(tournament, *games):
    """Each game is (player, opponent, their victory points), or one player for a bye."""
    next_round(tournament, [list(game[:2]) for game in games])
    for match, (first, second, vp, against) in zip(tournament.unfinished, games, strict=False):
        winner = None if vp == against else first if vp > against else second
        results.settle(tournament, match, Result(winner=winner, drawn=winner is None, vp={first: vp, second: against}))
