"""Swiss pairing, as a maximum-weight matching."""

from collections.abc import Sequence

import rustworkx

from engine.tournament.standings import Standing
from engine.tournament.state import Entrant

_NEAR = 12


def pair(ranked: Sequence[Standing]) -> list[list[Entrant]]:
    """Tables from the top down, then any bye.

    Matching takes cubic time, so only near ranks are linked at first. The graph is widened while it forces a
    rematch, or moves the bye from whoever is due it.
    """
    met = [{other for other, _ in row.met} for row in ranked]
    due = min(range(len(ranked)), key=lambda rank: (ranked[rank].free_wins, -rank))
    reach = _NEAR
    while True:
        tables = _match(ranked, met, reach)
        flawed = any(t != [due] if len(t) == 1 else ranked[t[1]].entrant in met[t[0]] for t in tables)
        if not flawed or reach >= len(ranked):
            return [[ranked[rank].entrant for rank in table] for table in tables]
        reach *= 3


def _match(ranked: Sequence[Standing], met: list[set[Entrant]], reach: int) -> list[list[int]]:
    count, spread = len(ranked), max(row.points for row in ranked) - min(row.points for row in ranked)
    # Each cost outweighs any total of those before it: rank, score, the bye, a rematch.
    score = count * count
    bye = score * count * (spread * spread + 1)
    rematch = bye * count * (max(row.free_wins for row in ranked) + 2)
    costs = [
        (a, b, (b - a) + score * (ranked[a].points - ranked[b].points) ** 2 + rematch * (ranked[b].entrant in met[a]))
        for a in range(count)
        for b in range(a + 1, min(count, a + reach + 1))
    ]
    if count % 2:
        costs += [(rank, count, bye * (row.free_wins * count + count - 1 - rank)) for rank, row in enumerate(ranked)]
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list([(a, b, 2 * rematch - cost) for a, b, cost in costs])
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    tables = [sorted(rank for rank in edge if rank < count) for edge in found]
    return sorted(tables, key=lambda table: (len(table) == 1, table))
