"""What a player asks the others to agree to, in words."""

import json

from engine.common.actions import ACTIONS, Amend, Configure, Correct, Deed, End, Pause, Request, Undo
from engine.common.language import keyword, later, tr
from engine.common.markup import player
from engine.game.ruleset import AnyRuleset
from engine.timing.events import Proposed, UndoObstacle

_OBSTACLES: dict[UndoObstacle, str] = {
    "rolled": later("a die has been rolled"),
    "answered": later("it has been answered"),
    "retried": later("it was already taken back once"),
}


def describe(ruleset: AnyRuleset, request: Request) -> str:
    """Words to follow "asks to"."""
    match request:
        case Undo():
            return tr("take back the last move by {player}", player=player(request.seat))
        case Pause():
            return tr("pause the clocks")
        case End():
            return tr("call the game off")
        case Configure():
            value = keyword(ruleset.views.shown(request.value))
            return tr("set {setting} to {value}", setting=keyword(request.setting), value=value)
        case Correct():
            return ruleset.corrections.describe(
                request.model_copy(update={"unit": request.unit and ruleset.views.shown(request.unit)})
            )
        case Deed():
            return ruleset.campaigns.describe(request)
        case Amend():
            return tr("take on these house rules: {rules}", rules=json.dumps(request.content, ensure_ascii=False))


def proposed(ruleset: AnyRuleset, event: Proposed) -> str:
    request = ACTIONS.validate_python(event.request) if event.request else None
    asked = describe(ruleset, request) if isinstance(request, Request) else event.wish
    if isinstance(request, Undo) and request.seat == event.seat:
        asked = tr("take back their last move")
    if event.obstacle:
        return tr(
            "{player} asks to {asked} ({obstacle}).",
            player=player(event.seat),
            asked=asked,
            obstacle=tr(_OBSTACLES[event.obstacle]),
        )
    return tr("{player} asks to {asked}.", player=player(event.seat), asked=asked)
