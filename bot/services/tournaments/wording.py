"""A tournament in words. Entrants are marked as seats are, for a front end to name."""

from engine.common.durations import spell
from engine.common.markup import player, plural
from engine.tournament.settings import TieBreak
from engine.tournament.standings import Standing
from engine.tournament.state import Match, Result, Tournament

LABELS: dict[TieBreak, str] = {"sos": "SoS", "vp": "VP", "head-to-head": "H2H", "seed": "seed"}
_HOW = {"forfeit": ", by forfeit", "deadline": ", at the round deadline", "judge": ", by a judge's ruling"}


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
    first, second = sorted(match.players, key=lambda entrant: entrant != outcome.winner)
    score = f", {outcome.vp.get(first, 0)} VP to {outcome.vp.get(second, 0)}" if outcome.vp else ""
    if outcome.winner is not None:
        return f"{player(first)} beats {player(second)}{score}{_HOW.get(outcome.how, '')}"
    ending = "draw" if outcome.drawn else "both lose"
    return f"{player(first)} and {player(second)} {ending}{score}{_HOW.get(outcome.how, '')}"


def figure(row: Standing, tie_break: TieBreak) -> str:
    return f"{float(row.sos):.3f}" if tie_break == "sos" else str(row.value(tie_break))


def standing(tournament: Tournament, row: Standing) -> str:
    who = f"{row.rank}. {player(row.entrant)}" if row.rank else player(row.entrant)
    score = f"{who}: {plural(row.points, 'match point')} ({row.wins}-{row.draws}-{row.losses})"
    rest = [f"{LABELS[each]} {figure(row, each)}" for each in tournament.terms.tie_breaks]
    return " · ".join([score, *(rest if row.rank else [tournament.players[row.entrant]])])
