"""A tournament in words. Entrants are marked as seats are, for a front end to name."""

from engine.common.durations import spell
from engine.common.markup import listing, player, plural
from engine.tournament.state import (
    Amended,
    Deed,
    Entrant,
    Extended,
    How,
    Match,
    OnPlayers,
    OnRound,
    Quoted,
    Referral,
    ReleasedCut,
    Result,
    SetResult,
    Stage,
    Tournament,
)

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
    "unplayed": "not played",
}
_REFERRALS: dict[Referral, str] = {
    "reports-differ": "the two reports differ",
    "vp-differ": "the two reports give different victory points",
    "disputed": "the reported result is disputed",
    "called-off": "the game was called off",
    "overran": "the round ended before this game did",
}


def outline(tournament: Tournament) -> str:
    terms, rounds = tournament.terms, tournament.league or tournament.terms.rounds
    if terms.format == "league":
        league = f"A league: everyone meets everyone once, in any order, within {spell(terms.deadline)}."
        return f"{league} The top {terms.cut} then play a knockout." if terms.cut else league
    name = {"swiss": "Swiss", "elimination": "Single elimination", "round-robin": "Round robin"}[terms.format]
    parts = [name, plural(rounds, "round") if rounds else "", f"then a top {terms.cut}" if terms.cut else ""]
    return f"{', '.join(filter(None, parts))}. Each round lasts up to {spell(terms.deadline)}."


def knockout_title(tables: int) -> str:
    return {1: "Final", 2: "Semi-finals", 4: "Quarter-finals"}.get(tables, f"Last {2 * tables}")


def stage_title(stage: Stage, table: int | None = None) -> str:
    title = "League" if stage.league else f"Round {stage.number}"
    if stage.knockout_tables is not None:
        title = knockout_title(stage.knockout_tables)
    return title if table is None or stage.knockout_tables == 1 else f"{title}, table {table}"


def round_title(tournament: Tournament, number: int) -> str:
    return stage_title(tournament.stage(number))


def table_title(tournament: Tournament, match: Match) -> str:
    return stage_title(tournament.stage(match.round), match.table)


def versus(match: Match) -> str:
    return " v ".join(map(player, match.players))


def result(players: list[Entrant], outcome: Result) -> str:
    if len(players) < 2:
        return f"{player(players[0])} has a bye" if players else "nobody is left to play"
    if outcome.how == "unplayed":
        return f"{player(players[0])} and {player(players[1])} did not play, and score nothing"
    return f"{score(players, outcome)} ({_HOW[outcome.how]})"


def score(players: list[Entrant], outcome: Result) -> str:
    """Victory points of 0 to 0 are left out where they would seem to deny the win."""
    first, second = sorted(players, key=lambda entrant: entrant != outcome.winner)
    vp = f", {outcome.vp.get(first, 0)} VP to {outcome.vp.get(second, 0)}" if outcome.vp else ""
    if outcome.winner is not None:
        return f"{player(first)} beats {player(second)}{vp if any(outcome.vp.values()) else ''}"
    ending = "draw" if outcome.drawn else "both lose"
    return f"{player(first)} and {player(second)} {ending}{vp}"


def next_title(tournament: Tournament) -> str:
    """The round that is to be paired next, as it reads inside a sentence."""
    return _in_sentence(stage) if (stage := tournament.coming) else "the cut"


def _in_sentence(stage: Stage) -> str:
    if stage.knockout_tables is None:
        return f"round {stage.number}"
    return f"the {knockout_title(stage.knockout_tables).lower()}"


def referral(why: Referral | Quoted) -> str:
    return f"“{why.words}”" if isinstance(why, Quoted) else _REFERRALS[why]


def deed(done: Deed) -> str:
    """What a judge did, to follow the judge's name."""
    match done:
        case Quoted():
            return f"“{done.words}”"
        case ReleasedCut():
            return "released the cut."
        case Amended():
            return f"set {done.setting} to {done.value}, for the rounds not yet paired."
        case Extended() if done.stage.league and done.table is None:
            return f"extended the league by {spell(done.seconds)}."
        case Extended():
            return f"extended {stage_title(done.stage, done.table)} by {spell(done.seconds)}."
        case SetResult():
            ruled = f"ruled on {stage_title(done.stage, done.table)}: {result(done.players, done.result)}."
            was = f"It was: {result(done.players, done.was)}." if done.was else ""
            return " ".join(filter(None, [ruled, was, done.reason]))
        case OnRound():
            title = stage_title(done.stage)
            return {
                "released": f"released {_in_sentence(done.stage)}.",
                "paired-again": f"had {title} paired again.",
                "kept-pairings": f"kept the pairings of {title}.",
                "wrote-off": "ruled that the league's unplayed games score nothing.",
                "swapped": f"swapped {listing(map(player, done.players))} in {title}.",
            }[done.did]
        case OnPlayers():
            who = listing(map(player, done.players[:30]))
            return {
                "entered": f"entered {who}.",
                "entered-late": f"entered {who}, from the next round.",
                "substituted": f"put {player(done.players[0])} in the place of {player(done.players[-1])}.",
                "dropped": f"dropped {who}",
                "disqualified": f"disqualified {who}: {done.reason}",
                "rejected": f"rejected the roster of {who}",
                "started-without": f"started without {who}, who had not checked in.",
            }[done.did]


def pair(players: list[Entrant]) -> str:
    return " v ".join(map(player, players)) + (" (bye)" if len(players) == 1 else "")


def pairs(tables: list[list[Entrant]], most: int = 12) -> list[str]:
    """A line for each of the first few."""
    seated = [each for each in tables if each]
    rest = [f"and {plural(len(seated) - most, 'more table')}"] if len(seated) > most else []
    return [*(f"• {pair(each)}" for each in seated[:most]), *rest]
