"""The labels of the places that are offered for a move or a deployment."""

from engine.common.answers import Suggestion
from engine.common.language import later
from rules.voidsiege.model.geometry import spot
from rules.voidsiege.model.places import Place, Reason
from rules.voidsiege.model.words import tr

_LABELS: dict[Reason, str] = {
    "objective": later("Onto {name}"),
    "cover": later("Into the cover of {name}"),
    "outranges": later("In range of {name}, out of theirs"),
    "firing": later("To a shot at {name}"),
    "hidden": later("Out of sight"),
    "toward": later("Toward {name}"),
    "away": later("Away from {name}"),
    "stay": later("Where it stands"),
    "facing": later("Nearest to {name}"),
    "north": later("North flank"),
    "south": later("South flank"),
    "back": later("At the back"),
}


def offer(place: Place, value: str = "") -> Suggestion:
    """Word a place as a choice. Where the unit already stands needs no mark on the map."""
    mark = None if place.reason == "stay" else place.at
    return Suggestion(value or spot(place.at), at=mark, wording=tr(_LABELS[place.reason], name=place.about))
