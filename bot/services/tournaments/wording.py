"""A tournament in words. Entrants are marked as seats are, for a front end to name."""

from engine.common.durations import spell
from engine.common.markup import player, plural
from engine.tournament.state import Entrant, How, Match, Result, Tournament

_HOW: dict[How, str] = {
    "played": "played out",
    "conceded": "conceded",
    "on time": "on time",
    "no-show": "no-show",
    "reported": "as reported",
    "bye": "bye",
    "forfeit": "by forfeit",
    "deadline": "at the round deadline",
    "judge": "by a judge's ruling",
}


def outline(tournament: Tournament) -> str:
    terms, rounds = tournament.terms, tournament.league or tournament.terms.rounds
    name = {"swiss": "Swiss", "elimination": "Single elimination", "round-robin": "Round robin"}[terms.format]
    parts = [name, plural(rounds, "round") if rounds else "", f"then a top {terms.cut}" if terms.cut else ""]
    return f"{', '.join(filter(None, parts))}. Each round lasts up to {spell(terms.deadline)}."


def knockout_title(tables: int) -> str:
    return {1: "Final", 2: "Semi-finals", 4: "Quarter-finals"}.get(tables, f"Last {2 * tables}")


def round_title(tournament: Tournament, number: int) -> str:
    played = tournament.rounds[number - 1]
    return knockout_title(len(played.matches)) if played.knockout else f"Round {number}"


def table_title(tournament: Tournament, match: Match) -> str:
    title = round_title(tournament, match.round)
    return title if title == "Final" else f"{title}, table {match.table}"


def versus(match: Match) -> str:
    return " v ".join(map(player, match.players))


def result(match: Match, outcome: Result) -> str:
    if len(match.players) < 2:
        return f"{versus(match)} has a bye" if match.players else "nobody is left to play"
    return f"{score(match, outcome)} ({_HOW[outcome.how]})"


def score(match: Match, outcome: Result) -> str:
    """Victory points of 0 to 0 are left out where they would seem to deny the win."""
    first, second = sorted(match.players, key=lambda entrant: entrant != outcome.winner)
    vp = f", {outcome.vp.get(first, 0)} VP to {outcome.vp.get(second, 0)}" if outcome.vp else ""
    if outcome.winner is not None:
        return f"{player(first)} beats {player(second)}{vp if any(outcome.vp.values()) else ''}"
    ending = "draw" if outcome.drawn else "both lose"
    return f"{player(first)} and {player(second)} {ending}{vp}"


def next_title(tournament: Tournament) -> str:
    """The round that is to be paired next, as it reads inside a sentence."""
    if tournament.next_stage == "league":
        return f"round {len(tournament.rounds) + 1}"
    if tournament.seeds:
        return f"the {knockout_title(len(tournament.rounds[-1].matches) // 2).lower()}"
    return "the cut"


def pair(players: list[Entrant]) -> str:
    return " v ".join(map(player, players)) + (" (bye)" if len(players) == 1 else "")


def pairs(tables: list[list[Entrant]], most: int = 12) -> list[str]:
    """A line for each of the first few."""
    seated = [each for each in tables if each]
    rest = [f"and {plural(len(seated) - most, 'more table')}"] if len(seated) > most else []
    return [*(f"• {pair(each)}" for each in seated[:most]), *rest]
