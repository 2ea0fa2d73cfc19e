"""Everything that is saved about one tournament."""

import hmac
from collections.abc import Iterator
from copy import deepcopy
from typing import Annotated, Any, Literal

from pydantic import Field, model_validator

from engine.common.stored import Stored
from engine.tournament.settings import TournamentSettings

Entrant = int
Presence = Literal["playing", "dropped", "disqualified"]
How = Literal["played", "conceded", "on time", "no-show", "reported", "bye", "forfeit", "deadline", "judge", "unplayed"]
Referral = Literal["reports-differ", "vp-differ", "disputed", "called-off", "overran"]
_REFERRALS_OF_FORMAT_2: dict[str, Referral] = {  # not shown
    "the two reports differ": "reports-differ",
    "the two reports give different victory points": "vp-differ",
    "the reported result is disputed": "disputed",
    "the game was called off": "called-off",
    "the round ended before this game did": "overran",
}


class Quoted(Stored):
    """Words that format 1 or 2 stored."""

    did: Literal["quoted"] = "quoted"
    words: str


class Result(Stored):
    winner: Entrant | None
    drawn: bool = False
    """With no winner and no draw, both lose, unless it is a league's unplayed game, which counts for nothing."""
    vp: dict[Entrant, int] = {}
    how: How = "played"

    @property
    def unplayed(self) -> bool:
        return self.how in ("bye", "forfeit", "no-show", "unplayed")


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
    referred: Referral | Quoted | None = None
    """Why it awaits a judge."""
    still_in: list[Entrant] = []
    """Who has asked not to be dropped for missing this game."""
    unready: list[Entrant] = []
    """In a league, who has yet to say that they are ready. It has no table until both have."""

    @property
    def invited(self) -> Entrant | None:
        """Whose opponent is ready, and waits for an answer."""
        return self.unready[0] if len(self.unready) == 1 else None

    def opponent(self, entrant: Entrant) -> Entrant | None:
        return next((other for other in self.players if other != entrant), None)


class Round(Stored):
    knockout: bool
    matches: list[Match]
    terms: TournamentSettings | None = None
    """The settings that it was paired under, if they have changed since."""


class Force(Stored):
    """What the organiser may be warned of about a roster."""

    cost: int
    starter: bool


class Stage(Stored):
    """A round as it was when a judge acted. It may since have been paired again, or discarded."""

    number: int
    knockout_tables: int | None = None
    league: bool = False


class OnPlayers(Stored):
    did: Literal["entered", "entered-late", "substituted", "dropped", "disqualified", "rejected", "started-without"]
    players: list[Entrant]
    reason: str = ""
    """In the judge's own words."""


class OnRound(Stored):
    did: Literal["released", "paired-again", "kept-pairings", "swapped", "wrote-off"]
    stage: Stage
    players: list[Entrant] = []


class ReleasedCut(Stored):
    did: Literal["released-cut"] = "released-cut"


class Extended(Stored):
    did: Literal["extended"] = "extended"
    stage: Stage
    table: int | None
    seconds: int


class Amended(Stored):
    did: Literal["amended"] = "amended"
    setting: str
    value: str


class SetResult(Stored):
    did: Literal["set-result"] = "set-result"
    stage: Stage
    table: int
    players: list[Entrant]
    result: Result
    was: Result | None
    reason: str = ""


Deed = Annotated[
    OnPlayers | OnRound | ReleasedCut | Extended | Amended | SetResult | Quoted, Field(discriminator="did")
]


class Ruling(Stored):
    at: int
    judge: Entrant
    deed: Deed


class Tournament(Stored):
    format: Literal[3] = 3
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
    released: int = 1
    """The last round that may be paired, under `advance=manual`."""
    guests: list[Entrant] = []
    """Players who are not in the server."""
    checked_in: list[Entrant] = []
    no_shows: list[Entrant] = []
    """Dropped for missing a game, and free to come back."""
    forces: dict[Entrant, Force] = {}
    rejections: dict[Entrant, list[str]] = {}
    """The reasons that judges gave for sending each player's rosters back. They are not public."""
    threads_lost: dict[int, float] = {}
    """When the thread of each match was deleted, until it has another."""
    credits_short_wins: bool = True
    """False if it was opened before that rule, so that its standings stay as they were."""
    cancelled: bool = False
    serial: int = 0

    @model_validator(mode="before")
    @classmethod
    def _upgrade(cls, saved: Any) -> Any:
        if not isinstance(saved, dict) or saved.get("format") not in (1, 2):
            return saved
        saved = deepcopy(saved)
        if saved["format"] == 1:  # Its players entered a tournament that had no rule about no-shows.
            saved["terms"] = saved.get("terms", {}) | {"no_show": None}
        for ruling in saved.get("rulings", []):
            ruling["deed"] = Quoted(words=ruling.pop("words")).model_dump()
        for match in (match for each in saved.get("rounds", []) for match in each["matches"]):
            if words := match.pop("referred", ""):
                match["referred"] = _REFERRALS_OF_FORMAT_2.get(words, {"words": words})
        return saved | {"format": 3, "credits_short_wins": False}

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
    def at_tables(self) -> list[Match]:
        """The unfinished matches that have a table, or are owed one."""
        return [match for match in self.unfinished if not match.unready]

    @property
    def in_league(self) -> bool:
        """Whether the latest round is a league, which is one round that holds every pair."""
        return self.terms.format == "league" and len(self.rounds) == 1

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
    def between_rounds(self) -> bool:
        return self.status == "playing" and not self.unfinished

    @property
    def held(self) -> bool:
        """The next round waits for the organiser."""
        return self.terms.advance == "manual" and self.released <= len(self.rounds) and self.between_rounds

    @property
    def to_pair(self) -> bool:
        return self.between_rounds and not self.held

    def terms_of(self, round_number: int) -> TournamentSettings:
        return self.rounds[round_number - 1].terms or self.terms

    def stage(self, round_number: int) -> Stage:
        played = self.rounds[round_number - 1]
        if played.knockout:
            return Stage(number=round_number, knockout_tables=len(played.matches))
        return Stage(number=round_number, league=self.terms.format == "league")

    @property
    def coming(self) -> Stage | None:
        """The round that is to be paired next, unless the cut comes first."""
        if self.next_stage == "league":
            return Stage(number=len(self.rounds) + 1)
        if self.seeds:
            return Stage(number=len(self.rounds) + 1, knockout_tables=len(self.rounds[-1].matches) // 2)
        return None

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
