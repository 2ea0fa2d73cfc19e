"""Opening the lobby that follows a finished game."""

from bot.services.games import campaigns, committing, loading, playing
from bot.services.games.change import Change
from bot.services.games.loaded_game import Lineage, LoadedGame
from bot.services.transaction import Place, Services, Transaction
from engine.common.actions import Action, CarryOn, End
from engine.common.language import tr
from engine.common.markup import mark
from engine.common.refusal import Refusal
from engine.game import lobby
from engine.parts.standing_orders import Practice


async def open_after(services: Services, member: LoadedGame, place: Place, asker: int) -> Change:
    """Go on from the latest game of a campaign. Everyone keeps their seat, their units and their standing orders."""
    async with services.database.read() as sql:
        old = await campaigns.latest(sql, member)
    ruleset, outcome = old.ruleset, old.game.outcome
    if outcome is None and old.game.status == "lobby" and old.lineage.campaign:
        raise Refusal(
            tr("The campaign has gone on already, in {channel}.", channel=mark("channel", old.place.channel_id))
        )
    if outcome is None or old.tournament_id:
        raise Refusal(tr("Finish this battle first, and then press Next battle. A tournament game has no next battle."))
    if old.seat_of(asker) is None:
        raise Refusal(tr("The campaign has gone on without you. /roster carry brings your Doll to any lobby."))
    if ruleset.referee is not None and ruleset.referee not in old.players:
        raise Refusal(
            tr(
                "The {seat_title} has left. /game new and /roster carry go on without her.",
                seat_title=ruleset.seat_title(ruleset.referee),
            )
        )
    record = ruleset.campaigns.record(old.game.state, outcome)
    leads = ruleset.referee in (old.seat_of(asker), old.game.practice_seat)
    if place != old.place and not leads:
        raise Refusal(
            tr(
                "Only the {seat_title} can take a campaign to another channel.",
                seat_title=ruleset.seat_title(ruleset.referee or 0),
            )
        )

    change = Change.opening(place, ruleset, lineage=Lineage(old.campaign))
    change.alongside.append(lambda tx: _make_way(tx, old, place, leads))
    loaded = change.loaded
    actions: list[Action] = []
    for seat, user in sorted(old.players.items()):
        actions.append(change.seat(user, seat))
        if orders := old.game.orders.get(seat):
            fresh = orders.practice and Practice(own_force=True, hinted=orders.practice.hinted)
            loaded.game.orders[seat] = orders.model_copy(update={"practice": fresh})
    await playing.play(services, change, *actions, *lobby.same_terms(ruleset, old.game), CarryOn(record=record))
    return change


async def _make_way(tx: Transaction, old: LoadedGame, place: Place, leads: bool) -> None:
    """A rematch that has not started gives way, if whoever would start it goes on with the campaign instead."""
    if (await campaigns.latest(tx.sql, old)).id != old.id:
        raise Refusal(tr("The campaign has gone on already."))
    here = await loading.in_channel(tx.sql, place.channel_id)
    if here is None or here.game.status == "over" or here.forsaken(tx.now):
        return
    if leads and here.lineage == Lineage(old.campaign, rematch=True) and here.game.status == "lobby":
        await committing.end(tx, here, End(cause="called-off"))
        return
    raise Refusal(
        tr(
            "This channel has another game open, and your campaign is kept as it was. Use /game next "
            "once that game is over, or have the {seat_title} use it in a new thread.",
            seat_title=old.ruleset.seat_title(old.ruleset.referee or 0),
        )
    )
