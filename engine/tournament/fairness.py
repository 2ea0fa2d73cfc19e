"""What an organiser should know about the rosters before the start."""

from engine.tournament.state import Entrant, Tournament

_FAR_APART = 1.5


def far_apart(tournament: Tournament) -> tuple[int, int] | None:
    """The least and the most that a roster costs, if the most is half as much again."""
    costs = [tournament.forces[entrant].cost for entrant in tournament.active if entrant in tournament.forces]
    if costs and max(costs) > min(costs) and max(costs) >= _FAR_APART * min(costs):
        return min(costs), max(costs)
    return None


def starters(tournament: Tournament) -> list[Entrant]:
    """Who has only a starter force."""
    forces = tournament.forces
    return [entrant for entrant in tournament.active if entrant in forces and forces[entrant].starter]
