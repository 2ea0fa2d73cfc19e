"""The card for a move: what happened, how things stand, and what is wanted next."""

from collections.abc import Sequence
from typing import Final

from bot import formatting
from bot.messages import Button, Card, Control, Message, people
from bot.services.games import loading, prompt_message, seat_deadlines
from bot.services.games.loaded_game import LoadedGame
from bot.services.outbox import queuing
from bot.services.outbox.queuing import Post
from bot.services.transaction import Transaction
from bot.store import queries
from engine.common.actions import CarryOn, Narrate, Reply, Substitute
from engine.common.markup import HOUSE, detail, listing, player
from engine.common.stored import Seat
from engine.explain import narration
from engine.game.applying import Applied
from engine.game.state import AnyGame
from engine.log.chain import standing_events
from engine.orders.autoplay import practice_seat
from engine.timing import events as common
from engine.timing.events import Event

ANCHOR = "prompt"
_FOOTNOTE = f"{HOUSE} house ruling"
_OUTLOOK = "\n" + "." * 450
"""Room kept on a prompt's card for the odds, which are added as it is posted."""
_IN_THE_LOBBY_LIST = (common.Seated, common.Left, common.Enlisted, common.Configured)

Played = list[tuple[Applied, int]]


async def announce(
    tx: Transaction, loaded: LoadedGame, before: AnyGame, played: Played, hints: Sequence[str] = (), moved: bool = False
) -> None:
    """`moved` says that the board has changed. While automatic answers go on, nobody is asked or pinged."""
    game, views = loaded.game, loaded.ruleset.views
    events = [event for applied, _ in played for event in applied.events]
    if game.status == "lobby":
        events = [event for event in events if not isinstance(event, _IN_THE_LOBBY_LIST)]
    elif loaded.tournament_id and before.status == "lobby":  # The table's welcome has said who plays, and how.
        events = [event for event in events if not isinstance(event, common.Seated | common.Configured)]
    retold = await _story_so_far(tx, loaded, before, len(played))
    events = [*retold, *events]
    unfinished = views.unfinished(events) if game.status == "playing" and views.mid_story(game.state) else []
    settled = narration.tell(loaded.ruleset, events[: len(events) - len(unfinished)])
    for_now = [*narration.tell(loaded.ruleset, unfinished), *(detail(f"💡 {hint}") for hint in hints)]
    for_now += prompt_message.situation(loaded)
    ended = game.status == "over" and before.status == "playing"
    if ended:
        whole_game = standing_events(loaded.ruleset, await loading.entries(tx.sql, loaded))
        settled = narration.result_first(loaded.ruleset, game, settled, whole_game)

    asking = prompt_message.asking(loaded)
    awaited = _newly_awaited(loaded, before, played)
    carried_on = any(isinstance(applied.action, CarryOn) for applied, _ in played)
    notified = sorted(loaded.players) if ended or carried_on else awaited
    message = Message(
        text=loaded.named(_after_the_game(loaded, before) if ended else asking),
        card=Card(
            text=loaded.named("\n".join(for_now)),
            small=_small_print(loaded, before, house=HOUSE in "".join([*settled, *for_now, asking])),
            colour=views.colour(game.state, events),
        ),
        controls=_ending_buttons(loaded) if ended else _why_button(loaded, played),
        ping=people(loaded.players[seat] for seat in notified if seat in loaded.players),
    )
    room = _OUTLOOK if game.prompt and game.prompt.kind not in ("action", "choice") else ""
    *earlier, last = _posts(message, loaded.named("\n".join(settled)), lasting_text=ended, room=room)
    last.anchor = ANCHOR
    if not game.answering:
        last.entry, last.prompt = loaded.entries, game.prompt.id if game.prompt else None
        last.draws = game.status != "lobby" and (ended or moved or bool(before.answering))
    # With one phone between them, nobody needs a ping, so one panel serves until the exchange is over.
    same_panel = loaded.ruleset.one_phone(game.state) and not _why_button(loaded, played)
    last.amends = not earlier and (same_panel or not awaited) and _continues(before, game, played)
    await queuing.queue(tx, loaded.place, "post", [*earlier, last], loaded.id)


async def _story_so_far(tx: Transaction, loaded: LoadedGame, before: AnyGame, new_entries: int) -> list[Event]:
    """An attack that was waiting on a window is told again from its start, so that it ends up on one card."""
    ruleset = loaded.ruleset
    if before.status != "playing" or not ruleset.views.mid_story(before.state):
        return []
    exchange, last = ruleset.exchange(before.state), loaded.entries - new_entries
    first = await queries.games.start_of_exchange(tx.sql, loaded.id, exchange, last)
    earlier = loading.parsed(await queries.games.read_log(tx.sql, loaded.id, first, last, exchange))
    return list(ruleset.views.unfinished(standing_events(ruleset, earlier)))


def _newly_awaited(loaded: LoadedGame, before: AnyGame, played: Played) -> list[Seat]:
    game = loaded.game
    if game.answering:
        return []
    earlier = {} if before.answering else seat_deadlines.asks(before)
    found = {seat for seat, ask in seat_deadlines.asks(game).items() if earlier.get(seat) != ask}
    substitutes = {applied.action.seat for applied, _ in played if isinstance(applied.action, Substitute)}
    found |= substitutes.intersection(game.waiting)
    if game.proposal and (before.answering or game.proposal != before.proposal):
        found.update(prompt_message.consulted(loaded))
    return sorted(found)


def _continues(before: AnyGame, game: AnyGame, played: Played) -> bool:
    """Whether this only carries on a lobby or a prompt that has its message already."""
    if game.status == "lobby":
        news = any(applied.rolls or isinstance(applied.action, Narrate) for applied, _ in played)
        return bool(before.seats and played) and not news
    answers = bool(played) and all(isinstance(applied.action, Reply) for applied, _ in played)
    return answers and game.status == before.status == "playing"


def _after_the_game(loaded: LoadedGame, before: AnyGame) -> str:
    """The line names every player, so that each is notified."""
    players = listing(player(seat) for seat in loaded.game.seats if seat != practice_seat(before))
    return f"{players}: /game export game:{loaded.id} gives a battle report, and the log to check the dice against."


def _small_print(loaded: LoadedGame, before: AnyGame, house: bool) -> str:
    game = loaded.game
    standing = [loaded.ruleset.views.standing(game.state)] if game.status != "lobby" else []
    lines = [" · ".join(filter(None, [*standing, _FOOTNOTE if house else ""]))]
    if before.status == "lobby" and game.status == "playing":
        lines.append(narration.seal(game))
    if before.status == "playing" and game.status == "over":
        lines += [f"Dice seed: {', then '.join(game.dice.seeds)}", f"Log head: {loaded.head}"]
    return "\n".join(filter(None, lines))


def with_footnote(small_print: str) -> str:
    if _FOOTNOTE in small_print:
        return small_print
    first, *rest = small_print.split("\n")
    return "\n".join([" · ".join(filter(None, [first, _FOOTNOTE])), *rest])


def _why_button(loaded: LoadedGame, played: Played) -> list[Control]:
    for applied, exchange in reversed(played):
        if any(isinstance(event, common.Finished) for event in applied.events):
            return [Button(label="Why this order?", press=loaded.press("why", exchange=str(exchange)), lasting=True)]
    return []


def _ending_buttons(loaded: LoadedGame) -> list[Control]:
    ruleset, state = loaded.ruleset, loaded.game.state
    buttons: list[Control] = []
    goes_on = ruleset.campaigns.carries_on and not loaded.tournament_id
    if goes_on:
        buttons.append(Button(label="Next battle", press=loaded.press("game next"), style="primary", lasting=True))
    if not loaded.tournament_id:
        style: Final = "secondary" if goes_on else "primary"
        buttons.append(Button(label="Rematch", press=loaded.press("rematch"), style=style, lasting=True))
    if ruleset.exchange(state) or ruleset.views.has_picture(state):
        buttons.append(Button(label="Replay", press=loaded.press("replay"), lasting=True))
    why = loaded.press("why", exchange=str(ruleset.exchange(state)))
    return [*buttons, Button(label="Why this order?", press=why, lasting=True)] if ruleset.exchange(state) else buttons


def _posts(message: Message, settled: str, lasting_text: bool, room: str) -> list[Post]:
    """One post if it all fits. The message's own card holds what is true only while its prompt is open."""
    assert message.card is not None
    card = message.card
    pieces = formatting.split(settled)
    lasting = pieces.pop() if pieces else ""
    for_now = card.text
    if not formatting.fits("\n".join([lasting, message.unframed]) + room):
        pieces += filter(None, [lasting])
        lasting = ""
    if not formatting.fits(message.unframed):
        pieces += formatting.split(for_now)
        for_now = ""
    *long_question, question = formatting.split(message.text) or [""]
    if not formatting.fits(f"{question}\n{card.small}"):
        long_question, question = [*long_question, question], "…"

    earlier = [Message(text="", card=Card(text=piece, colour=card.colour)) for piece in pieces]
    earlier += [Message(text=piece, ping=message.ping) for piece in long_question]
    whole = card.model_copy(update={"text": "\n".join(filter(None, [lasting, for_now]))})
    last = message.model_copy(update={"text": question, "card": whole if whole.text or whole.small else None})
    resting = Message(
        text=question if lasting_text else "",
        card=card.model_copy(update={"text": lasting}) if lasting else None,
        controls=message.controls,
    )
    return [*(Post(message=each) for each in earlier), Post(message=last, resting=resting)]
