"""Everything that is saved about one tournament."""

import hmac
from collections.abc import Iterator
from typing import Literal

from engine.common.stored import Stored
from engine.tournament.settings import TournamentSettings

Entrant = int
Presence = Literal["playing", "dropped", "disqualified"]


class Result(Stored):
    winner: Entrant | None
    drawn: bool = False
    """With no winner and no draw, both lose."""
    vp: dict[Entrant, int] = {}
    how: Literal["played", "reported", "bye", "forfeit", "deadline", "judge"] = "played"


class Claim(Stored):
    """A reported result that the opponent has yet to confirm."""

    id: int
    by: Entrant
    result: Result


class Match(Stored):
    id: int
    round: int
    table: int
    players: list[Entrant]
    """The higher ranked first. One player has a bye; a bracket can also have an empty place."""
    result: Result | None = None
    claim: Claim | None = None
    referred: str = ""
    """Why it awaits a judge."""

    def opponent(self, entrant: Entrant) -> Entrant | None:
        return next((other for other in self.players if other != entrant), None)


class Round(Stored):
    knockout: bool
    matches: list[Match]


class Ruling(Stored):
    at: int
    judge: Entrant
    words: str


class Tournament(Stored):
    format: Literal[1] = 1
    terms: TournamentSettings = TournamentSettings()
    seed: str
    players: dict[Entrant, Presence] = {}
    league: int | None = None
    """The rounds before any knockout, from the start on."""
    rounds: list[Round] = []
    seeds: list[Entrant] = []
    """The knockout's players, best first."""
    rulings: list[Ruling] = []
    officiated: list[Entrant] = []
    """Judges who have ruled or seen a hidden roster, and so cannot enter."""
    cancelled: bool = False
    serial: int = 0

    @property
    def active(self) -> list[Entrant]:
        return [entrant for entrant, presence in self.players.items() if presence == "playing"]

    @property
    def status(self) -> Literal["open", "playing", "over"]:
        if self.league is None and not self.cancelled:
            return "open"
        return "playing" if not self.cancelled and (self.unfinished or self.next_stage) else "over"

    @property
    def unfinished(self) -> list[Match]:
        return [match for last in self.rounds[-1:] for match in last.matches if match.result is None]

    @property
    def next_stage(self) -> Literal["league", "knockout"] | None:
        if self.seeds:
            return "knockout" if len(self.rounds[-1].matches) > 1 else None
        if len(self.active) < 2:
            return None
        if len(self.rounds) < (self.league or 0):
            return "league"
        return "knockout" if self.terms.cut or self.terms.format == "elimination" else None

    @property
    def takes_late_entries(self) -> bool:
        allowed = self.terms.late_entry and self.terms.format == "swiss"
        return allowed and self.status == "playing" and self.next_stage == "league"

    @property
    def to_pair(self) -> bool:
        return self.status == "playing" and not self.unfinished

    def matches(self) -> Iterator[Match]:
        return (match for each in self.rounds for match in each.matches)

    def matches_of(self, entrant: Entrant) -> list[Match]:
        return [match for match in self.matches() if entrant in match.players]

    def match(self, match_id: int) -> Match | None:
        return next((match for match in self.matches() if match.id == match_id), None)

    def is_knockout(self, match: Match) -> bool:
        return self.rounds[match.round - 1].knockout

    def lot(self, entrant: Entrant) -> int:
        """The random tie-break, which a late entry does not disturb."""
        return int.from_bytes(hmac.digest(self.seed.encode(), str(entrant).encode(), "sha256")[:8]) % 10**6

    def fresh_id(self) -> int:
        self.serial += 1
        return self.serial
