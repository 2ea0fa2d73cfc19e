"""From results to ratings, by OpenSkill's Plackett-Luce model."""

from collections.abc import Iterable, Mapping

from openskill.models import PlackettLuce

from bot.store.queries.ladder import Rating, Result

START = 1000
_SCALE = 25
_MODEL = PlackettLuce()


def points(rating: Rating) -> int:
    """Give the skill that a player is all but sure to have, so that one lucky win does not top the ladder."""
    return round(START + _SCALE * _certain(rating))


def ranked(ratings: Iterable[Rating]) -> list[Rating]:
    return sorted(ratings, key=lambda each: (-_certain(each), each.name.casefold(), each.user_id))


def after(result: Result, before: Mapping[int, Rating]) -> tuple[Rating, Rating]:
    """Rate one result. A player who is not in `before` is new."""
    players = [(result.first_id, result.first_name), (result.second_id, result.second_name)]
    old = [before.get(user_id) or Rating(user_id, name, _MODEL.mu, _MODEL.sigma, 0, 0, 0) for user_id, name in players]
    lost = [result.winner not in (None, side) for side in (0, 1)]
    teams = _MODEL.rate([[_MODEL.rating(each.mu, each.sigma)] for each in old], ranks=[float(each) for each in lost])
    first, second = (
        Rating(
            *players[side],
            mu=skill.mu,
            sigma=skill.sigma,
            wins=old[side].wins + (result.winner == side),
            draws=old[side].draws + (result.winner is None),
            losses=old[side].losses + lost[side],
        )
        for side, (skill,) in enumerate(teams)
    )
    return first, second


def replay(results: list[Result], ratings: dict[int, Rating]) -> dict[int, tuple[int, int]]:
    """Carry `ratings` through these results. Return the points after each that has other points stored, by its id."""
    history = {}
    for result in results:
        first, second = after(result, ratings)
        ratings |= {first.user_id: first, second.user_id: second}
        if (left := (points(first), points(second))) != (result.first_rating, result.second_rating):
            history[result.id] = left
    return history


def _certain(rating: Rating) -> float:
    return rating.mu - 3 * rating.sigma
