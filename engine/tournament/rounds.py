"""Starting, pairing and opening rounds."""

from itertools import combinations

from engine.common.language import keyword, listing, sentences, tr, trn
from engine.common.refusal import Refusal
from engine.tournament import swiss
from engine.tournament.settings import FIXED_AT_START, MAX_LEAGUE, MAX_ROUND_ROBIN, TournamentSettings
from engine.tournament.standings import standings
from engine.tournament.state import Entrant, Match, Result, Round, Tournament

Pairs = list[list[Entrant]]


def start(tournament: Tournament) -> None:
    count = len(tournament.active)
    if tournament.status != "open":
        raise Refusal(tr("This tournament has already started."))
    if count < 2:
        raise Refusal(tr("A tournament needs at least two players, and this one has {count}.", count=count))
    if tournament.terms.format == "round-robin" and count > MAX_ROUND_ROBIN:
        raise Refusal(tr("A round robin takes {max_round_robin} players at most.", max_round_robin=MAX_ROUND_ROBIN))
    if tournament.terms.format == "league" and count > MAX_LEAGUE:
        raise Refusal(
            tr(
                "A league takes {max_league} players at most. Run divisions, each in a channel of its own.",
                max_league=MAX_LEAGUE,
            )
        )
    tournament.league = _league(
        tournament, tr("Wait for more players, or use /tournament start rounds:{count}.", count=count - 1)
    )


def _league(tournament: Tournament, cure: str) -> int:
    terms, count = tournament.terms, len(tournament.active)
    if terms.rounds and terms.rounds >= count:
        fault = trn(
            "{rounds} rounds are too many: each player has only {n} possible opponent.",
            "{rounds} rounds are too many: each player has only {n} possible opponents.",
            count - 1,
            rounds=terms.rounds,
        )
        raise Refusal(sentences(fault, cure))
    return {
        "swiss": terms.rounds or (count - 1).bit_length(),
        "round-robin": count - 1 + count % 2,
        "league": 1,
        "elimination": 0,
    }[terms.format]


def amend(tournament: Tournament, terms: TournamentSettings) -> None:
    """Change the settings of a running tournament, for the rounds that have yet to be paired."""
    old, new = tournament.terms.listed(), terms.listed()
    for name in (name for name in old if old[name].raw != new[name].raw):
        if name in FIXED_AT_START:
            raise Refusal(tr("The setting {name} is fixed: the tournament has started.", name=keyword(name)))
        if name in ("rounds", "cut") and tournament.seeds:
            raise Refusal(tr("The setting {name} is fixed: the knockout has been seeded.", name=keyword(name)))
    for paired in tournament.rounds:
        paired.terms = paired.terms or tournament.terms
    tournament.terms = terms
    if old["rounds"].raw != terms.rounds:
        tournament.league = _league(tournament, "")
        if tournament.league < len(tournament.rounds):
            raise Refusal(
                trn(
                    "{n} round has been paired already.",
                    "{n} rounds have been paired already.",
                    len(tournament.rounds),
                )
            )


def release(tournament: Tournament) -> None:
    """Let a held round be paired."""
    if tournament.status != "playing":
        raise Refusal(
            tr("This tournament has not started.") if tournament.status == "open" else tr("This tournament is over.")
        )
    if unfinished := tournament.unfinished:
        tables = listing(str(match.table) for match in unfinished[:10])
        if unfinished[10:]:
            tables = tr("{tables}, and more", tables=tables)
        raise Refusal(
            trn(
                "This round is unfinished, with {n} game to go (table {tables}). A judge can settle one with "
                "/tournament report.",
                "This round is unfinished, with {n} games to go (table {tables}). A judge can settle one "
                "with /tournament report.",
                len(unfinished),
                tables=tables,
            )
        )
    if not tournament.held:
        raise Refusal(tr("The next round is being paired already."))
    tournament.released = len(tournament.rounds) + 1


def pair(tournament: Tournament) -> Pairs:
    """The next round's tables. It changes nothing, so it can run anywhere."""
    if tournament.seeds:
        return advancing(tournament, tournament.rounds[-1])
    if tournament.next_stage == "knockout":
        seeds = seeding(tournament)
        return [[seeds[seed] for seed in pair if seed < len(seeds)] for pair in bracket_order(len(seeds))]
    if tournament.terms.format == "round-robin":
        return _circle(tournament)
    if tournament.terms.format == "league":
        return [list(pair) for pair in combinations(tournament.active, 2)]
    return swiss.pair([row for row in standings(tournament) if row.rank])


def open_round(tournament: Tournament, pairs: Pairs) -> None:
    knockout, number = tournament.next_stage == "knockout", len(tournament.rounds) + 1
    if knockout and not tournament.seeds:
        tournament.seeds = seeding(tournament)
    matches = [new_match(tournament, number, table, players) for table, players in enumerate(pairs, 1)]
    tournament.rounds.append(Round(knockout=knockout, matches=matches))
    if tournament.in_league:
        for match in matches:
            match.unready = list(match.players)


def new_match(tournament: Tournament, round_number: int, table: int, players: list[Entrant]) -> Match:
    bye = Result(winner=next(iter(players), None), how="bye") if len(players) < 2 else None
    return Match(id=tournament.fresh_id(), round=round_number, table=table, players=players, result=bye)


def advancing(tournament: Tournament, played: Round) -> Pairs:
    winners, active = [match.result.winner if match.result else None for match in played.matches], tournament.active
    return [
        sorted((each for each in pair if each is not None and each in active), key=tournament.seeds.index)
        for pair in zip(winners[::2], winners[1::2], strict=True)
    ]


def bracket_order(count: int) -> list[tuple[int, int]]:
    """Seeds from 0: the best meets the worst, and the two best can meet only in the final."""
    order = [0, 1]
    while len(order) < count:
        order = [each for seed in order for each in (seed, 2 * len(order) - 1 - seed)]
    return list(zip(order[::2], order[1::2], strict=True))


def seeding(tournament: Tournament) -> list[Entrant]:
    return [row.entrant for row in standings(tournament) if row.rank][: tournament.terms.cut]


def _circle(tournament: Tournament) -> Pairs:
    """One player stays put while the rest rotate. Those who have left keep their places, as byes."""
    fixed, *ring = sorted(tournament.players, key=tournament.lot)
    if len(tournament.players) % 2:
        ring.append(-1)  # Whoever meets this empty place has the bye.
    turn, active = len(tournament.rounds), tournament.active
    seated = [fixed, *ring[turn:], *ring[:turn]]
    pairs = ([each for each in (seated[n], seated[-1 - n]) if each in active] for n in range(len(seated) // 2))
    return sorted(filter(None, pairs), key=len, reverse=True)
