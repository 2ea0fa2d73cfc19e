"""Pairing a round again, after a correction or at a judge's word. A table that comes out the same is left alone."""

from itertools import count

from engine.common.language import tr
from engine.common.refusal import Refusal
from engine.tournament import rounds
from engine.tournament.rounds import Pairs
from engine.tournament.state import Entrant, Match, Tournament


def resting_on(tournament: Tournament, match: Match) -> int | None:
    """The round whose pairing this match's result bears on. Swiss rounds that are over stand as they were played."""
    last = len(tournament.rounds)
    if match.round == last:
        return None
    if tournament.is_knockout(match):
        return match.round + 1
    if tournament.seeds:
        return next(number for number, each in enumerate(tournament.rounds, 1) if each.knockout)
    return last if tournament.terms.format == "swiss" else None


def before(tournament: Tournament, number: int) -> Tournament:
    """All that the pairing of this round depends on, as it stands now. It shares its rounds with `tournament`."""
    earlier = tournament.rounds[: number - 1]
    return Tournament(
        terms=tournament.terms,
        seed=tournament.seed,
        players=tournament.players,
        league=tournament.league,
        credits_short_wins=tournament.credits_short_wins,
        rounds=earlier,
        seeds=tournament.seeds if earlier and earlier[-1].knockout else [],
    )


def differences(tournament: Tournament, number: int, pairs: Pairs) -> tuple[list[Match], Pairs]:
    """The matches that would go, and the pairs that would come in their place."""
    played = tournament.rounds[number - 1]
    present, wanted = {frozenset(match.players) for match in played.matches}, set(map(frozenset, pairs))
    going = [match for match in played.matches if frozenset(match.players) not in wanted]
    return going, [pair for pair in pairs if frozenset(pair) not in present]


def only_this_place(tournament: Tournament, number: int, corrected: Match) -> Pairs:
    """A knockout round as it is, but for the place that a corrected match leads to, wherever a swap has put that."""
    matches = tournament.rounds[number - 1].matches
    seated = (index for index, match in enumerate(matches) if set(match.players) & set(corrected.players))
    index = next(seated, (corrected.table - 1) // 2)
    pairs = [[entrant for entrant in match.players if entrant not in corrected.players] for match in matches]
    winner = corrected.result.winner if corrected.result else None
    if winner is not None and winner in tournament.active:
        pairs[index] = sorted([*pairs[index], winner], key=tournament.seeds.index)
    return pairs if len(pairs[index]) <= 2 else rounds.advancing(tournament, tournament.rounds[number - 2])


def replace(tournament: Tournament, number: int, pairs: Pairs) -> None:
    """Any later rounds go, since they rest on this one."""
    paired = tournament.rounds[number - 1]
    kept = {frozenset(match.players): match for match in paired.matches if match.players}
    tables = list(range(1, len(pairs) + 1)) if paired.knockout else _tables(kept, pairs)
    matches = []
    for table, pair in zip(tables, pairs, strict=True):
        match = kept.get(frozenset(pair)) or rounds.new_match(tournament, number, table, pair)
        match.table = table
        matches.append(match)
    paired.matches = sorted(matches, key=lambda match: match.table)
    del tournament.rounds[number:]
    tournament.released = number


def reseed(tournament: Tournament, number: int) -> None:
    """Before `replace`, if this round opens the knockout."""
    basis = before(tournament, number)
    if tournament.rounds[number - 1].knockout and not basis.seeds:
        tournament.seeds = rounds.seeding(basis)


def swapped(tournament: Tournament, one: Entrant, other: Entrant) -> Pairs:
    """The present round with two players in each other's places."""
    present, active = tournament.rounds[-1], tournament.active
    if tournament.terms.format == "round-robin" and not present.knockout:
        raise Refusal(tr("In a round robin everyone meets everyone once, so players cannot be swapped."))
    tables = [match for match in present.matches if one in match.players or other in match.players]
    seated = [entrant for match in tables for entrant in match.players if entrant in active]
    if one not in seated or other not in seated:
        raise Refusal(tr("Both players must be playing in this round."))
    if len(tables) == 1:
        raise Refusal(tr("They are at the same table, so swapping them changes nothing."))
    places = {one: other, other: one}
    pairs = [match.players for match in present.matches]
    for match in tables:
        pair = [places.get(entrant, entrant) for entrant in match.players if entrant in active]
        pairs[present.matches.index(match)] = sorted(pair, key=tournament.seeds.index) if present.knockout else pair
    return pairs


def _tables(kept: dict[frozenset[Entrant], Match], pairs: Pairs) -> list[int]:
    """A match that stays keeps its number, which is in its thread's name."""
    staying = [kept[frozenset(pair)].table if frozenset(pair) in kept else None for pair in pairs]
    taken = set(staying)
    free = (table for table in count(1) if table not in taken)
    return [table or next(free) for table in staying]
