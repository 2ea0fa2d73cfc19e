"""A tournament in words. Entrants are marked as seats are, for a front end to name."""

from engine.common.durations import spell
from engine.common.language import later, listing, tr, trn
from engine.common.markup import player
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
    "played": later("played out"),
    "conceded": "conceded",
    "on time": later("on time"),
    "no-show": "no-show",
    "reported": later("as reported"),
    "bye": "bye",
    "forfeit": later("by forfeit"),
    "deadline": later("at the round deadline"),
    "judge": later("by a judge's ruling"),
    "unplayed": later("not played"),
}
_REFERRALS: dict[Referral, str] = {
    "reports-differ": later("the two reports differ"),
    "vp-differ": later("the two reports give different victory points"),
    "disputed": later("the reported result is disputed"),
    "called-off": later("the game was called off"),
    "overran": later("the round ended before this game did"),
}


def outline(tournament: Tournament) -> str:
    terms, rounds = tournament.terms, tournament.league or tournament.terms.rounds
    if terms.format == "league":
        league = tr(
            "A league: everyone meets everyone once, in any order, within {spell}.", spell=spell(terms.deadline)
        )
        return tr("{league} The top {cut} then play a knockout.", league=league, cut=terms.cut) if terms.cut else league
    name = {"swiss": "Swiss", "elimination": tr("Single elimination"), "round-robin": tr("Round robin")}[terms.format]
    parts = [
        name,
        trn("{n} round", "{n} rounds", rounds) if rounds else "",
        tr("then a top {cut}", cut=terms.cut) if terms.cut else "",
    ]
    return tr(
        "{filter}. Each round lasts up to {spell}.", filter=", ".join(filter(None, parts)), spell=spell(terms.deadline)
    )


def knockout_title(tables: int) -> str:
    return {1: "Final", 2: "Semi-finals", 4: "Quarter-finals"}.get(tables, tr("Last {value}", value=2 * tables))


def stage_title(stage: Stage, table: int | None = None) -> str:
    title = "League" if stage.league else tr("Round {number}", number=stage.number)
    if stage.knockout_tables is not None:
        title = knockout_title(stage.knockout_tables)
    return (
        title if table is None or stage.knockout_tables == 1 else tr("{title}, table {table}", title=title, table=table)
    )


def round_title(tournament: Tournament, number: int) -> str:
    return stage_title(tournament.stage(number))


def table_title(tournament: Tournament, match: Match) -> str:
    return stage_title(tournament.stage(match.round), match.table)


def versus(match: Match) -> str:
    return " v ".join(map(player, match.players))


def result(players: list[Entrant], outcome: Result) -> str:
    if len(players) < 2:
        return tr("{player} has a bye", player=player(players[0])) if players else tr("nobody is left to play")
    if outcome.how == "unplayed":
        return tr(
            "{player} and {other_player} did not play, and score nothing",
            player=player(players[0]),
            other_player=player(players[1]),
        )
    return f"{score(players, outcome)} ({_HOW[outcome.how]})"


def score(players: list[Entrant], outcome: Result) -> str:
    """Victory points of 0 to 0 are left out where they would seem to deny the win."""
    first, second = sorted(players, key=lambda entrant: entrant != outcome.winner)
    vp = (
        tr(", {get} VP to {other_get}", get=outcome.vp.get(first, 0), other_get=outcome.vp.get(second, 0))
        if outcome.vp
        else ""
    )
    if outcome.winner is not None:
        return tr(
            "{player} beats {other_player}{vp}",
            player=player(first),
            other_player=player(second),
            vp=vp if any(outcome.vp.values()) else "",
        )
    ending = "draw" if outcome.drawn else tr("both lose")
    return tr(
        "{player} and {other_player} {ending}{vp}",
        player=player(first),
        other_player=player(second),
        ending=ending,
        vp=vp,
    )


def next_title(tournament: Tournament) -> str:
    """The round that is to be paired next, as it reads inside a sentence."""
    return _in_sentence(stage) if (stage := tournament.coming) else tr("the cut")


def _in_sentence(stage: Stage) -> str:
    if stage.knockout_tables is None:
        return tr("round {number}", number=stage.number)
    return tr("the {knockout_title}", knockout_title=knockout_title(stage.knockout_tables).lower())


def referral(why: Referral | Quoted) -> str:
    return f"“{why.words}”" if isinstance(why, Quoted) else _REFERRALS[why]


def deed(done: Deed) -> str:
    """What a judge did, to follow the judge's name."""
    match done:
        case Quoted():
            return f"“{done.words}”"
        case ReleasedCut():
            return tr("released the cut.")
        case Amended():
            return tr("set {setting} to {done}, for the rounds not yet paired.", setting=done.setting, done=done.value)
        case Extended() if done.stage.league and done.table is None:
            return tr("extended the league by {spell}.", spell=spell(done.seconds))
        case Extended():
            return tr(
                "extended {stage_title} by {spell}.",
                stage_title=stage_title(done.stage, done.table),
                spell=spell(done.seconds),
            )
        case SetResult():
            ruled = tr(
                "ruled on {stage_title}: {result}.",
                stage_title=stage_title(done.stage, done.table),
                result=result(done.players, done.result),
            )
            was = tr("It was: {result}.", result=result(done.players, done.was)) if done.was else ""
            return " ".join(filter(None, [ruled, was, done.reason]))
        case OnRound():
            title = stage_title(done.stage)
            return {
                "released": tr("released {in_sentence}.", in_sentence=_in_sentence(done.stage)),
                "paired-again": tr("had {title} paired again.", title=title),
                "kept-pairings": tr("kept the pairings of {title}.", title=title),
                "wrote-off": tr("ruled that the league's unplayed games score nothing."),
                "swapped": tr("swapped {players} in {title}.", players=listing(map(player, done.players)), title=title),
            }[done.did]
        case OnPlayers():
            who = listing(map(player, done.players[:30]))
            return {
                "entered": tr("entered {who}.", who=who),
                "entered-late": tr("entered {who}, from the next round.", who=who),
                "substituted": tr(
                    "put {player} in the place of {other_player}.",
                    player=player(done.players[0]),
                    other_player=player(done.players[-1]),
                ),
                "dropped": tr("dropped {who}", who=who),
                "disqualified": tr("disqualified {who}: {reason}", who=who, reason=done.reason),
                "rejected": tr("rejected the roster of {who}", who=who),
                "started-without": tr("started without {who}, who had not checked in.", who=who),
            }[done.did]


def pair(players: list[Entrant]) -> str:
    return " v ".join(map(player, players)) + (tr(" (bye)") if len(players) == 1 else "")


def pairs(tables: list[list[Entrant]], most: int = 12) -> list[str]:
    """A line for each of the first few."""
    seated = [each for each in tables if each]
    rest = [trn("and {n} more table", "and {n} more tables", len(seated) - most)] if len(seated) > most else []
    return [*(f"• {pair(each)}" for each in seated[:most]), *rest]
