"""What a player asks the others to agree to, in words."""

import json

from engine.common.actions import ACTIONS, Amend, Configure, Correct, Deed, End, Pause, Request, Undo
from engine.common.markup import player
from engine.game.ruleset import AnyRuleset
from engine.timing.events import Proposed, UndoObstacle

_OBSTACLES: dict[UndoObstacle, str] = {
    "rolled": "a die has been rolled",
    "answered": "it has been answered",
    "retried": "it was already taken back once",
}


def describe(ruleset: AnyRuleset, request: Request) -> str:
    """Words to follow "asks to"."""
    match request:
        case Undo():
            return f"take back the last move by {player(request.seat)}"
        case Pause():
            return "pause the clocks"
        case End():
            return "call the game off"
        case Configure():
            return f"set {request.setting} to {request.value}"
        case Correct():
            return ruleset.corrections.describe(request)
        case Deed():
            return ruleset.campaigns.describe(request)
        case Amend():
            return f"take on these house rules: {json.dumps(request.content, ensure_ascii=False)}"


def proposed(ruleset: AnyRuleset, event: Proposed) -> str:
    request = ACTIONS.validate_python(event.request) if event.request else None
    asked = describe(ruleset, request) if isinstance(request, Request) else event.wish
    if event.obstacle:
        return f"{player(event.seat)} asks to {asked} ({_OBSTACLES[event.obstacle]})."
    return f"{player(event.seat)} asks to {asked}."
