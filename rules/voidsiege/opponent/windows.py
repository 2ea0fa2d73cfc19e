"""Whether to respond: each response against a pass, by how the turn would end."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from engine.common.answers import Declaration
from engine.common.refusal import Refusal
from rules.voidsiege.declaring.legality import Declaring
from rules.voidsiege.forecast.warnings import loses
from rules.voidsiege.opponent.lookahead import Lookahead

_CLEARLY = 0.02
"""A pass also sees the dice before it spends the CP, which the outline cannot value."""


class Judged(NamedTuple):
    declaration: Declaration
    margin: float
    """Over a pass, at the turn's end."""
    points: float
    """How many more VP than the enemy it would bring this turn, over a pass."""


def judge(declaring: Declaring) -> list[Judged]:
    """Best first. Any with a margin above zero is worth its CP."""
    return sorted(_judged(declaring), key=lambda each: -each.margin)


def _judged(declaring: Declaring) -> Iterator[Judged]:
    if declaring.original is None or declaring.original.unit is None:
        return
    ahead, seat = Lookahead(declaring.battle), declaring.seat
    if declaring.original.unit not in ahead.field.numbers:
        return  # Will of the Masters has destroyed it.
    start, ground, original = ahead.start, ahead.ground, ahead.field.order(declaring.original)
    responses = list(ahead.responses(start, original))
    if not responses:
        return
    passing = max(ahead.after_a_pass(start, original), key=lambda end: ground.value(end, seat))
    for response in responses:
        declaration = ahead.declaration(start, response)
        with suppress(Refusal):
            if not loses(declaring.battle, declaring.validate(declaration)):
                end = ahead.after(start, original, response)
                margin = ground.value(end, seat) - ground.value(passing, seat) - _CLEARLY
                points = (ground.score(end, seat) - ground.score(passing, seat)) / ground.a_point
                yield Judged(declaration, margin, points)
