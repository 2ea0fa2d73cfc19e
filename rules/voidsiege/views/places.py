"""The labels of the places that are offered for a move or a deployment."""

from engine.common.answers import Suggestion
from engine.common.language import later
from rules.voidsiege.model.geometry import spot
from rules.voidsiege.model.places import Place, Reason

_LABELS: dict[Reason, str] = {
    "objective": later("Onto {}"),
    "cover": later("Into the cover of {}"),
    "outranges": later("In range of {}, out of theirs"),
    "firing": later("To a shot at {}"),
    "hidden": later("Out of sight"),
    "toward": later("Toward {}"),
    "away": later("Away from {}"),
    "stay": later("Where it stands"),
    "facing": later("Nearest to {}"),
    "north": later("North flank"),
    "south": later("South flank"),
    "back": later("At the back"),
}


def offer(place: Place, value: str = "") -> Suggestion:
    """Word a place as a choice. Where the unit already stands needs no mark on the map."""
    mark = None if place.reason == "stay" else place.at
    return Suggestion(value or spot(place.at), at=mark, wording=_LABELS[place.reason].format(place.about))
