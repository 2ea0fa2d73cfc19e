"""Opening the lobby that follows a finished game."""

from bot.services.games import playing
from bot.services.games.loaded_game import LoadedGame
from bot.services.transaction import Transaction
from bot.store import queries
from engine.common.actions import Action, CarryOn, Configure
from engine.common.refusal import Refusal
from engine.game import lobby
from engine.game.state import AnyGame
from engine.parts.standing_orders import Practice


def same_terms(loaded: LoadedGame, earlier: AnyGame) -> list[Configure]:
    usual = lobby.settings(loaded.ruleset, loaded.game)
    return [
        Configure(setting=name, value=setting.value)
        for name, setting in lobby.settings(loaded.ruleset, earlier).items()
        if name != "pace" and setting.value != usual[name].value
    ]


async def open_after(tx: Transaction, old: LoadedGame) -> LoadedGame:
    """Everyone keeps their seat, their units as the battle left them, and their standing orders."""
    ruleset, outcome = old.ruleset, old.game.outcome
    if outcome is None or old.tournament_id:
        raise Refusal("Finish this battle first, and then press Next battle. A tournament game has no next battle.")
    latest = await queries.games.in_channel(tx.sql, old.place.channel_id)
    if latest and latest.id != old.id:
        raise Refusal("This channel has moved on since that battle. Go on from its latest card, or with /game next.")
    if ruleset.referee is not None and ruleset.referee not in old.players:
        raise Refusal(
            f"The {ruleset.seat_title(ruleset.referee)} has left. /game new and /roster carry go on without her."
        )
    record = ruleset.campaigns.record(old.game.state, outcome)
    loaded = await playing.create(tx, old.place, ruleset)
    actions: list[Action] = []
    for seat, user in sorted(old.players.items()):
        actions.append(await playing.seat(tx, loaded, user, seat))
        if orders := old.game.orders.get(seat):
            fresh = orders.practice and Practice(own_force=True, hinted=orders.practice.hinted)
            loaded.game.orders[seat] = orders.model_copy(update={"practice": fresh})
    await playing.play(tx, loaded, *actions, *same_terms(loaded, old.game), CarryOn(record=record))
    return loaded
