"""What a tournament leaves to be done later: the kinds of its outbox and deadline rows, and what they hold."""

from engine.common.stored import Stored
from engine.tournament.state import Entrant, Tournament

PAIR, REVISE, TABLE, POSTER, BRACKET, LEAGUE = "pair", "revise", "table", "poster", "bracket", "league"
"""Kinds of outbox row."""
ROUND, TABLE_END, NO_SHOW, CLAIM, CLOCKS, HALFWAY = "round", "table-end", "no-show", "claim", "clocks", "halfway"
"""Kinds of deadline row. Their subject is the tournament."""
PLAYERS_TIME = (ROUND, TABLE_END, NO_SHOW, CLAIM, HALFWAY)
"""Those that are put off for as long as the bot was down."""


class Job(Stored):
    event: int
    match: int = 0
    claim: int = 0


class Bracket(Job):
    state: Tournament | None = None
    """As it stood when this was queued, so that it tells nothing ahead of the posts behind it. Format 0002 has none."""


class Revision(Job):
    """Pair a round again. `match` is the corrected one, or 0 if a judge has asked."""

    round: int
    judge: Entrant
    decided: bool = False
    """The judge has seen what would differ, and wants it even though games have begun."""


class Watch(Job):
    """Look for players who have yet to move."""

    warned: list[Entrant] = []
    warned_at: float = 0


class Extension(Job):
    seconds: int
