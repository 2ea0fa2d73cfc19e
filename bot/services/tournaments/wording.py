"""A tournament in words. Entrants are marked as seats are, for a front end to name."""

from engine.common.durations import spell
from engine.common.language import commas, keyword, later, listing, sentences, tr, trc, trn
from engine.common.markup import player
from engine.game.ruleset import AnyRuleset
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

_HOW: dict[How, str] = {  # not shown
    "played": later("played out"),
    "conceded": later("conceded"),
    "on time": later("on time"),
    "no-show": later("no-show"),
    "reported": later("as reported"),
    "bye": later("bye"),
    "forfeit": later("by forfeit"),
    "deadline": later("at the round deadline"),
    "judge": later("by a judge's ruling"),
    "unplayed": later("not played"),
}
_JUDGE_NEEDED: dict[Referral, str] = {
    "reports-differ": later("{judges}: a judge is needed, since the two reports differ."),
    "vp-differ": later("{judges}: a judge is needed, since the two reports give different victory points."),
    "disputed": later("{judges}: a judge is needed, since the reported result is disputed."),
    "called-off": later("{judges}: a judge is needed, since the game was called off."),
    "overran": later("{judges}: a judge is needed, since the deadline came before this game ended."),
}
_AWAITS_JUDGE: dict[Referral, str] = {
    "reports-differ": later("awaits a judge, since the two reports differ"),
    "vp-differ": later("awaits a judge, since the two reports give different victory points"),
    "disputed": later("awaits a judge, since the reported result is disputed"),
    "called-off": later("awaits a judge, since the game was called off"),
    "overran": later("awaits a judge, since the deadline came before this game ended"),
}
_FORMATS = {"swiss": later("Swiss"), "elimination": later("Single elimination"), "round-robin": later("Round robin")}
_KNOCKOUTS = {1: later("Final"), 2: later("Semi-finals"), 4: later("Quarter-finals")}
_KNOCKOUTS_IN_SENTENCE = {1: later("the final"), 2: later("the semi-finals"), 4: later("the quarter-finals")}
_ON_ROUND = {
    "paired-again": later("{judge} had {round} paired again."),
    "kept-pairings": later("{judge} kept the pairings of {round}."),
    "wrote-off": later("{judge} ruled that the league's unplayed games score nothing."),
    "swapped": later("{judge} swapped {players} in {round}."),
}
_ON_PLAYERS = {
    "entered": later("{judge} entered {players}."),
    "entered-late": later("{judge} entered {players}, from the next round."),
    "dropped": later("{judge} dropped {players}"),
    "disqualified": later("{judge} disqualified {players}: {reason}"),
    "rejected": later("{judge} rejected the roster of {players}"),
    "started-without": later("{judge} started without {players}, who had not checked in."),
}


def outline(tournament: Tournament) -> str:
    terms, rounds = tournament.terms, tournament.league or tournament.terms.rounds
    if terms.format == "league":
        return sentences(
            tr("A league: everyone meets everyone once, in any order, within {time}.", time=spell(terms.deadline)),
            tr("The top {cut} then play a knockout.", cut=terms.cut) if terms.cut else "",
        )
    name = tr(_FORMATS[terms.format])
    if rounds:
        name = trn("{format}, {n} round", "{format}, {n} rounds", rounds, format=name)
    return sentences(
        tr("{format}, then a top {cut}.", format=name, cut=terms.cut) if terms.cut else tr("{format}.", format=name),
        tr("Each round lasts up to {time}.", time=spell(terms.deadline)),
    )


def scenarios(ruleset: AnyRuleset, names: list[str]) -> str:
    return commas(map(ruleset.views.shown, names))


def knockout_title(tables: int) -> str:
    return tr(_KNOCKOUTS[tables]) if tables in _KNOCKOUTS else tr("Last {players}", players=2 * tables)


def stage_title(stage: Stage, table: int | None = None) -> str:
    title = tr("League") if stage.league else trc("tournament", "Round {number}", number=stage.number)
    if stage.knockout_tables is not None:
        title = knockout_title(stage.knockout_tables)
    if table is None or stage.knockout_tables == 1:
        return title
    return tr("{round}, table {table}", round=title, table=table)


def round_title(tournament: Tournament, number: int) -> str:
    return stage_title(tournament.stage(number))


def table_title(tournament: Tournament, match: Match) -> str:
    return stage_title(tournament.stage(match.round), match.table)


def headed(heading: str, text: str) -> str:
    return tr("{heading}: {text}", heading=heading, text=text)


def some(entrants: list[Entrant], most: int) -> str:
    """List the first few, and say whether there are more."""
    return listing([*map(player, entrants[:most]), *([trc("players", "others")] if entrants[most:] else [])])


def against(names: list[str]) -> str:
    return tr("{first} v {second}", first=names[0], second=names[1]) if len(names) == 2 else "".join(names)


def versus(match: Match) -> str:
    return against([player(each) for each in match.players])


def result(players: list[Entrant], outcome: Result) -> str:
    if len(players) < 2:
        return tr("{player} has a bye", player=player(players[0])) if players else tr("nobody is left to play")
    if outcome.how == "unplayed":
        first, second = map(player, players)
        return tr("{first} and {second} did not play, and score nothing", first=first, second=second)
    return tr("{score} ({how})", score=score(players, outcome), how=tr(_HOW[outcome.how]))


def score(players: list[Entrant], outcome: Result) -> str:
    """Victory points of 0 to 0 are left out where they would seem to deny the win."""
    first, second = sorted(players, key=lambda entrant: entrant != outcome.winner)
    if outcome.winner is not None:
        ending = tr("{winner} beats {loser}", winner=player(first), loser=player(second))
    elif outcome.drawn:
        ending = tr("{first} and {second} draw", first=player(first), second=player(second))
    else:
        ending = tr("{first} and {second} both lose", first=player(first), second=player(second))
    if not outcome.vp or (outcome.winner is not None and not any(outcome.vp.values())):
        return ending
    first_vp, second_vp = outcome.vp.get(first, 0), outcome.vp.get(second, 0)
    return tr("{result}, {first} VP to {second}", result=ending, first=first_vp, second=second_vp)


def next_title(tournament: Tournament) -> str:
    """The round that is to be paired next, as it reads inside a sentence."""
    return _in_sentence(stage) if (stage := tournament.coming) else tr("the cut")


def _in_sentence(stage: Stage) -> str:
    if stage.knockout_tables is None:
        return trc("tournament", "round {number}", number=stage.number)
    if stage.knockout_tables in _KNOCKOUTS_IN_SENTENCE:
        return tr(_KNOCKOUTS_IN_SENTENCE[stage.knockout_tables])
    return tr("the last {players}", players=2 * stage.knockout_tables)


def judge_needed(why: Referral | Quoted, judges: str) -> str:
    if isinstance(why, Quoted):
        return tr("{judges}: a judge is needed, since “{words}”.", judges=judges, words=why.words)
    return tr(_JUDGE_NEEDED[why], judges=judges)


def awaits_judge(why: Referral | Quoted) -> str:
    return tr("awaits a judge, since “{words}”", words=why.words) if isinstance(why, Quoted) else tr(_AWAITS_JUDGE[why])


def deed(done: Deed, judge: str) -> str:
    """Say what a judge did."""
    match done:
        case Quoted():
            return f"{judge} “{done.words}”"
        case ReleasedCut():
            return tr("{judge} released {round}.", judge=judge, round=tr("the cut"))
        case Amended():
            return tr(
                "{judge} set {setting} to {value}, for the rounds not yet paired.",
                judge=judge,
                setting=keyword(done.setting),
                value=keyword(done.value),
            )
        case Extended() if done.stage.league and done.table is None:
            return tr("{judge} extended the league by {time}.", judge=judge, time=spell(done.seconds))
        case Extended():
            title = stage_title(done.stage, done.table)
            return tr("{judge} extended {round} by {time}.", judge=judge, round=title, time=spell(done.seconds))
        case SetResult():
            title, ruled = stage_title(done.stage, done.table), result(done.players, done.result)
            return sentences(
                tr("{judge} ruled on {table}: {result}.", judge=judge, table=title, result=ruled),
                tr("It was: {result}.", result=result(done.players, done.was)) if done.was else "",
                done.reason,
            )
        case OnRound(did="released"):
            return tr("{judge} released {round}.", judge=judge, round=_in_sentence(done.stage))
        case OnRound():
            who = listing(map(player, done.players))
            return tr(_ON_ROUND[done.did], judge=judge, round=stage_title(done.stage), players=who)
        case OnPlayers(did="substituted"):
            new, old = player(done.players[0]), player(done.players[-1])
            return tr("{judge} put {substitute} in the place of {player}.", judge=judge, substitute=new, player=old)
        case OnPlayers():
            who = listing(map(player, done.players[:30]))
            return tr(_ON_PLAYERS[done.did], judge=judge, players=who, reason=done.reason)


def pair(players: list[Entrant]) -> str:
    names = [player(each) for each in players]
    return tr("{player} (bye)", player=names[0]) if len(names) == 1 else against(names)


def pairs(tables: list[list[Entrant]], most: int = 12) -> list[str]:
    """A line for each of the first few."""
    seated = [each for each in tables if each]
    rest = [trn("and {n} more table", "and {n} more tables", len(seated) - most)] if len(seated) > most else []
    return [*(f"• {pair(each)}" for each in seated[:most]), *rest]
