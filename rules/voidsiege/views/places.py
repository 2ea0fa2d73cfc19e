"""The labels of the places that are offered for a move or a deployment."""

from engine.common.answers import Suggestion
from rules.voidsiege.model.geometry import spot
from rules.voidsiege.model.places import Place, Reason

_LABELS: dict[Reason, str] = {
    "objective": "Onto {}",
    "cover": "Into the cover of {}",
    "outranges": "In range of {}, out of theirs",
    "firing": "To a shot at {}",
    "hidden": "Out of sight",
    "toward": "Toward {}",
    "away": "Away from {}",
    "stay": "Where it stands",
    "facing": "Nearest to {}",
    "north": "North flank",
    "south": "South flank",
    "back": "At the back",
}


def offer(place: Place, value: str = "") -> Suggestion:
    """Word a place as a choice. Where the unit already stands needs no mark on the map."""
    mark = None if place.reason == "stay" else place.at
    return Suggestion(value or spot(place.at), at=mark, wording=_LABELS[place.reason].format(place.about))
